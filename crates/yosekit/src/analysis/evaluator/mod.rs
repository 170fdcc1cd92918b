//! The evaluator: a network that looks at the whole board, and guesses whose each point will be, the result, and the
//! best move. It is often a point off, but unlike the reader it knows no regions, and seldom misjudges a whole group.

pub mod graph;
mod kernel;
mod network;

use self::graph::Graph;
use self::network::{NETWORK, OUTPUTS};
use super::grid::{Board, SPOTS, Spot};
use crate::board::Colour;

/// What the network makes of a position, for the side to play.
pub struct Evaluation {
    /// Her lead in area at the end, less the stones that she will play, plus those that her opponent will.
    pub lead: f32,
    /// For each spot, from -1 where the opponent is sure to own it, to 1 where she is.
    pub ownership: [f32; SPOTS],
    /// Her legal moves and the pass, from the likeliest down, each with its probability.
    pub moves: Vec<(Option<Spot>, f32)>,
}

impl Evaluation {
    pub fn new(board: &Board, colour: Colour) -> Self {
        /// What a node's correction is worth, in points.
        const CORRECTION: f32 = 0.1;
        let graph = Graph::new(board, colour);
        let outputs = NETWORK.outputs(&graph);
        let (mut lead, mut ownership) = (0.0, [0.0; SPOTS]);
        for (node, &[_, _, owner, correction]) in graph.nodes.iter().zip(&outputs) {
            // Unlike the system's functions, those of libm round alike on every machine.
            let share = libm::tanhf(owner);
            lead += share * node.points.len() as f32 + CORRECTION * correction;
            node.points.into_iter().for_each(|spot| ownership[spot.index()] = share);
        }
        Self { lead, ownership, moves: moves(board, colour, &outputs) }
    }
}

/// Mixes the two policies. The soft one gives more to the unlikely moves, among which a tesuji hides.
fn moves(board: &Board, colour: Colour, outputs: &[[f32; OUTPUTS]]) -> Vec<(Option<Spot>, f32)> {
    const LARGEST_LOGIT: f32 = 60.0;
    const SOFT_SHARE: f32 = 0.3;
    let odds = |logit: f32| libm::expf(logit.min(LARGEST_LOGIT));
    let legal = board.empty.into_iter().zip(outputs).filter(|&(spot, _)| board.is_legal(spot, colour));
    // The logits are measured from that of the pass.
    let all: Vec<_> = legal
        .map(|(spot, &[sharp, soft, ..])| (Some(spot), [odds(sharp), odds(soft)]))
        .chain([(None, [1.0; 2])])
        .collect();
    let totals = [0, 1].map(|policy| all.iter().map(|(_, odds)| odds[policy]).sum::<f32>());
    let mixed =
        |[sharp, soft]: [f32; 2]| (1.0 - SOFT_SHARE) * sharp / totals[0] + SOFT_SHARE * soft / totals[1];
    let mut moves: Vec<_> = all.into_iter().map(|(spot, odds)| (spot, mixed(odds))).collect();
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    moves
}

#[cfg(test)]
mod tests;
