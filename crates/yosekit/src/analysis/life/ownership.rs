//! Guesses the dead stones: they are those that are lost in most playouts.

use super::judge::COLOURS;
use super::playout::Playout;
use crate::analysis::grid::{Board, SPOTS, Set};
use crate::board::Colour;

/// For each spot, the share of playouts in which Black owned it less the share in which White did.
pub struct Ownership([f32; SPOTS]);

impl Ownership {
    /// Runs an even number of playouts, of which each side starts half.
    pub fn sample(board: &Board, playouts: usize) -> Self {
        let mut shares = [0.0; SPOTS];
        let mut playout = Playout::new(board);
        for first in COLOURS.into_iter().cycle().take(playouts) {
            playout.restart(board);
            let [black, white] = playout.finish(first, None);
            black.into_iter().for_each(|spot| shares[spot.index()] += 1.0);
            white.into_iter().for_each(|spot| shares[spot.index()] -= 1.0);
        }
        Self(shares.map(|lead| lead / playouts as f32))
    }

    /// How well some stones of one colour fared: from -1, always lost, to 1, never lost.
    pub fn of(&self, stones: Set, colour: Colour) -> f32 {
        let lead = stones.into_iter().map(|spot| self.0[spot.index()]).sum::<f32>() / stones.len() as f32;
        if colour == Colour::Black { lead } else { -lead }
    }

    /// The chains that fared worse than `level`.
    pub fn below(&self, board: &Board, level: f32) -> Set {
        let mut found = Set::EMPTY;
        for colour in COLOURS {
            for chain in board.chains_in(board.stones(colour)) {
                if self.of(chain.stones, colour) < level {
                    found |= chain.stones;
                }
            }
        }
        found
    }
}
