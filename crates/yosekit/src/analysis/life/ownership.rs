//! Guesses the fate of the stones, by the evaluator.

use super::judge::COLOURS;
use crate::analysis::evaluator::Evaluation;
use crate::analysis::grid::{Board, SPOTS, Set};

/// How the stone on each spot fares, from -1, sure to be lost, to 1, sure to live.
pub struct Ownership {
    /// If its owner plays first.
    defended: [f32; SPOTS],
    /// If her opponent does.
    attacked: [f32; SPOTS],
    stones: Set,
}

impl Ownership {
    pub fn new(board: &Board) -> Self {
        let (mut defended, mut attacked) = ([0.0; SPOTS], [0.0; SPOTS]);
        for first in COLOURS {
            let ownership = Evaluation::new(board, first).ownership;
            board.stones(first).into_iter().for_each(|spot| defended[spot.index()] = ownership[spot.index()]);
            for spot in board.stones(first.opponent()) {
                attacked[spot.index()] = -ownership[spot.index()];
            }
        }
        Self { defended, attacked, stones: board.all - board.empty }
    }

    /// The stones whose fates, if defended and if attacked, pass a test.
    pub fn stones(&self, test: impl Fn(f32, f32) -> bool) -> Set {
        self.stones
            .into_iter()
            .filter(|spot| test(self.defended[spot.index()], self.attacked[spot.index()]))
            .collect()
    }
}
