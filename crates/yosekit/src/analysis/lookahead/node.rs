//! A position of the lookahead, and what its moves are worth so far.

use itertools::Itertools;

use crate::analysis::evaluator::Evaluation;
use crate::analysis::grid::{Set, Spot};

#[derive(Clone, Copy)]
pub struct Edge {
    pub spot: Option<Spot>,
    /// The policy's probability of the move.
    pub prior: f32,
    pub visits: f32,
    /// The mover's lead after it, once it has had a visit.
    pub lead: f32,
    pub to: Option<u32>,
}

impl Edge {
    fn new(spot: Option<Spot>, prior: f32) -> Self {
        Self { spot, prior, visits: 0.0, lead: 0.0, to: None }
    }
}

/// Its leads are those of the side to play.
pub struct Node {
    /// What the evaluator says.
    pub guess: f32,
    /// What the search says.
    pub lead: f32,
    pub visits: f32,
    pub edges: Vec<Edge>,
    /// How many killers were known when the edges were last given theirs.
    pub killers_known: usize,
}

impl Node {
    pub fn new(evaluation: &Evaluation, barred: Set) -> Self {
        const MOST_MOVES: usize = 20;
        let moves = evaluation.moves.iter().enumerate();
        let kept = moves
            .filter(|(rank, (spot, _))| spot.is_none_or(|spot| *rank < MOST_MOVES && !barred.contains(spot)));
        let edges = kept.map(|(_, &(spot, prior))| Edge::new(spot, prior)).collect();
        Self { guess: evaluation.lead, lead: evaluation.lead, visits: 1.0, edges, killers_known: 0 }
    }

    /// Makes sure that a legal move is tried soon, however unlikely the policy finds it.
    pub fn promote(&mut self, spot: Spot) {
        const PRIOR: f32 = 0.2;
        match self.edges.iter_mut().find(|edge| edge.spot == Some(spot)) {
            Some(edge) => edge.prior = edge.prior.max(PRIOR),
            None => self.edges.push(Edge::new(Some(spot), PRIOR)),
        }
    }

    fn tried(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| edge.visits > 0.0)
    }

    /// The index of the move that deserves the next visit, by AlphaZero's rule with points in place of winning chances.
    pub fn most_urgent(&self) -> usize {
        const EXPLORATION: f32 = 1.5;
        /// An untried move is taken to lose up to this much, once the likely ones have been tried.
        const PESSIMISM: f32 = 0.4;
        let untried = self.lead - PESSIMISM * self.tried().map(|edge| edge.prior).sum::<f32>().sqrt();
        let reach = EXPLORATION * self.visits.sqrt();
        let urgency = |edge: &Edge| {
            (if edge.visits > 0.0 { edge.lead } else { untried }) + reach * edge.prior / (1.0 + edge.visits)
        };
        self.edges.iter().map(urgency).position_max_by(f32::total_cmp).unwrap_or(0)
    }

    /// Makes the lead a mean over the visits. Moves that do worse than the most visited one count little, or else each
    /// blunder that was only tried would drag it down.
    pub fn back_up(&mut self) {
        const STEEPNESS: f32 = 1.5;
        let samples = || self.tried().map(|edge| (edge.lead, edge.visits)).chain([(self.guess, 1.0)]);
        let (usual, _) = samples().fold((0.0, 0.0), |most, next| if next.1 > most.1 { next } else { most });
        let (mut sum, mut total) = (0.0, 0.0);
        for (lead, visits) in samples() {
            let shortfall = STEEPNESS * (usual - lead).max(0.0);
            let weight = visits / (1.0 + shortfall * shortfall);
            (sum, total) = (sum + weight * lead, total + weight);
        }
        self.lead = sum / total;
    }

    /// The move to play. The lead of a move with few visits is taken with caution, and the policy breaks near ties.
    pub fn best(&self) -> Edge {
        const CAUTION: f32 = 1.5;
        const POLICY_WEIGHT: f32 = 0.05;
        let merit =
            |edge: &&Edge| edge.lead - CAUTION / edge.visits.sqrt() + POLICY_WEIGHT * libm::logf(edge.prior);
        *self.tried().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(&self.edges[0])
    }
}
