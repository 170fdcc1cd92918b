//! Chooses a move to play, from two opinions that seldom err together: the reading's and that of playouts.

use itertools::Itertools;

use super::line::FIRST_MOVE;
use super::monte_carlo::{self, Comparison};
use super::planner::{Choice, Planner, unread_move};
use super::state::State;
use crate::analysis::grid::Spot;
use crate::analysis::local::{Depth, sign};
use crate::analysis::policy::{discrepancy, rank};
use crate::search::{Budget, Searched};

/// The readings of the position. Wider ones than the last were not found to choose better.
const READINGS: [Depth; 4] =
    [Depth::for_play(2, 1), Depth::for_play(8, 2), FIRST_MOVE, Depth::for_play(17, 3)];
/// The playouts for each candidate in each round, and the points by which the best must lead to end the comparison.
const ROUNDS: [(usize, f32); 4] = [(300, 10.0), (600, 5.0), (2000, 3.0), (4000, 0.0)];
/// Playouts are so noisy that they have no say about this many points.
const NOISE: f32 = 4.0;
/// The reading's choice stands unless another move beats it by this many points.
const LOYALTY: f32 = 1.0;

pub struct Counsel {
    pub spot: Option<Spot>,
    /// Whether a limit left out a reading or some playouts.
    pub stopped_early: bool,
}

/// A move, and the points that speak against it before any playout is run.
#[derive(Clone, Copy)]
struct Candidate {
    spot: Option<Spot>,
    cost: f32,
}

/// The move to play. `may_end` says that the opponent has just passed.
pub fn advise(planner: &mut Planner, state: &State, may_end: bool, budget: &Budget) -> Counsel {
    let read = |share: &Budget| {
        let mut read = |depth| {
            let state = planner.corrected(state, depth, share)?;
            Searched::Ok((planner.choose(&state, depth, share)?, state, depth))
        };
        READINGS.into_iter().map_while(|depth| read(depth).ok()).collect_vec()
    };
    let readings = budget.share(4, read);
    let is_narrow = readings.len() < READINGS.len();
    let Some(&(choice, ref state, _)) = readings.last() else {
        return Counsel { spot: unread_move(state), stopped_early: true };
    };
    if may_end && choice.spot.is_none() {
        return Counsel { spot: None, stopped_early: is_narrow };
    }
    let favourite = budget.share(3, |share| monte_carlo::favourite(state, share));
    let &(check, _, depth) =
        readings.iter().rfind(|(.., depth)| *depth <= FIRST_MOVE).unwrap_or(&readings[0]);
    let mut adviser = Adviser { planner, state, choice, check, depth };
    let counsel = match budget.share(6, |share| adviser.candidates(favourite.ok().flatten(), share)) {
        Ok(candidates) => cheapest(state, &candidates, budget),
        Err(_) => Counsel { spot: choice.spot, stopped_early: true },
    };
    Counsel { stopped_early: counsel.stopped_early || is_narrow || favourite.is_err(), ..counsel }
}

/// The candidate that costs least once its loss in playouts is added. They go on while the decision is close, or
/// goes against the first candidate, since most of what playouts find turns out to have an answer.
fn cheapest(state: &State, candidates: &[Candidate], budget: &Budget) -> Counsel {
    let spots = candidates.iter().map(|candidate| candidate.spot).collect_vec();
    let mut counsel = Counsel { spot: spots[0], stopped_early: false };
    if spots.len() == 1 {
        return counsel;
    }
    let mut comparison = Comparison::new(state, &spots);
    for (playouts, margin) in ROUNDS {
        let Ok(leads) = comparison.leads(playouts, budget) else {
            return Counsel { stopped_early: true, ..counsel };
        };
        let most = leads.iter().copied().fold(f32::MIN, f32::max);
        let loss = |lead: f32| (most - lead - NOISE).max(0.0);
        let costs = candidates.iter().zip(&leads).map(|(candidate, &lead)| candidate.cost + loss(lead));
        let best = costs.position_min_by(f32::total_cmp).unwrap_or(0);
        counsel.spot = spots[best];
        // A rival could take over if its lead rose by this much, or that of the best fell.
        let slack = |index: usize| {
            let dearer = candidates[index].cost - candidates[best].cost;
            leads[best] - leads[index] + dearer + NOISE.copysign(dearer)
        };
        let margin = if best == 0 { margin } else { 3.0 * margin };
        if (0..spots.len()).all(|index| index == best || slack(index) >= margin) {
            break;
        }
    }
    counsel
}

struct Adviser<'a> {
    planner: &'a mut Planner,
    state: &'a State,
    /// What the widest reading chose.
    choice: Choice,
    /// What the reading chose whose depth checks all candidates. Forecasts of two depths often differ by a point.
    check: Choice,
    depth: Depth,
}

impl Adviser<'_> {
    /// The reading's choice and its rivals, of which the `favourite` of the playouts is one.
    fn candidates(&mut self, favourite: Option<Spot>, budget: &Budget) -> Searched<Vec<Candidate>> {
        /// A smaller fall is a fault of the forecast as a rule.
        const BLUNDER: i16 = 3;
        /// The points that are held against a move for each point of its fall.
        const WEIGHT: f32 = 1.5;
        /// A larger fall says no more, since it may be a missed answer.
        const LARGEST_FALL: i16 = 8;
        let cost = |fall: i16| WEIGHT * f32::from(fall.clamp(0, LARGEST_FALL));
        let (state, own) = (self.state, self.choice.spot);
        let (fall, reply) = self.fall(&state.after(own), budget)?;
        let refutation = reply.filter(|_| fall >= BLUNDER);
        // The opponent's key point is often the mover's too, and a dame can wait.
        let mut rivals =
            refutation.map_or(Vec::new(), |spot| vec![(Some(spot), 0.0), (self.check.spot, 0.0)]);
        rivals.extend((self.choice.is_idle && fall > 0).then_some((None, 0.0)));
        rivals.extend(favourite.map(|spot| (Some(spot), self.oddness(spot))));
        rivals.retain(|&(spot, _)| spot != own && spot.is_none_or(|spot| state.allows(spot)));

        let mut candidates = vec![Candidate { spot: own, cost: cost(fall) - LOYALTY }];
        for (spot, oddness) in rivals.into_iter().unique_by(|&(spot, _)| spot) {
            let next = state.after(spot);
            let mut fall = self.fall(&next, budget)?.0;
            // The reading that found the refutation after one move may miss it after another.
            if refutation.is_some_and(|spot| next.allows(spot)) {
                fall = fall.max(self.fall(&next.after(refutation), budget)?.0);
            }
            candidates.push(Candidate { spot, cost: cost(fall) + oddness });
        }
        Ok(candidates)
    }

    /// The points held against a move of the playouts that the policy finds less likely than the reading's choice, or
    /// the few in favour of a likelier one. Playouts are fond of threats that only they fail to answer.
    fn oddness(&self, spot: Spot) -> f32 {
        const POINTS_PER_UNIT: f32 = 0.3;
        const MOST_IN_FAVOUR: f32 = 3.0;
        let State { board, status, to_play, recent, .. } = self.state;
        let likely = rank(board, &status.verdict(board), *to_play, board.all, *recent);
        let [rival, own] = [Some(spot), self.choice.spot].map(|spot| f32::from(discrepancy(&likely, spot)));
        (POINTS_PER_UNIT * (rival - own)).max(-MOST_IN_FAVOUR)
    }

    /// The points by which the mover's forecast has fallen in a `later` position, and the move that is chosen there.
    fn fall(&mut self, later: &State, budget: &Budget) -> Searched<(i16, Option<Spot>)> {
        let Choice { forecast, spot, .. } = self.planner.choose(later, self.depth, budget)?;
        Ok((sign(self.state.to_play) * (self.check.forecast - forecast), spot))
    }
}
