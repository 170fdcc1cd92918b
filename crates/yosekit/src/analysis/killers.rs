//! The killer heuristic: a move that was best in one position is tried in others that look the same around it.
//!
//! The policy rates a tesuji as unlikely each time anew. Without this, a threat that was found before some other move
//! would be missed after it.

use rustc_hash::FxHashSet;

use super::grid::{Board, Set, Spot};
use crate::board::Colour;

/// Moves that have proved themselves, each with its 3x3 pattern.
#[derive(Clone, Default)]
pub struct Killers {
    spots: [Set; 2],
    patterns: FxHashSet<(Spot, Colour, u16)>,
}

impl Killers {
    /// Whether the move is new.
    pub fn add(&mut self, board: &Board, spot: Spot, colour: Colour) -> bool {
        self.spots[colour as usize].insert(spot);
        self.patterns.insert((spot, colour, pattern(board, spot)))
    }

    pub fn len(&self) -> usize {
        self.patterns.len()
    }

    pub fn extend(&mut self, other: &Self) {
        self.spots = [0, 1].map(|side| self.spots[side] | other.spots[side]);
        self.patterns.extend(&other.patterns);
    }

    #[inline(always)]
    pub fn contains(&self, board: &Board, spot: Spot, colour: Colour) -> bool {
        self.spots[colour as usize].contains(spot)
            && self.patterns.contains(&(spot, colour, pattern(board, spot)))
    }

    /// The legal killers of `colour` in a zone.
    pub fn within(&self, zone: Set, board: &Board, colour: Colour) -> impl Iterator<Item = Spot> {
        let spots = (self.spots[colour as usize] & zone).into_iter();
        spots.filter(move |&spot| board.is_legal(spot, colour) && self.contains(board, spot, colour))
    }
}

fn pattern(board: &Board, spot: Spot) -> u16 {
    let around = spot.neighbours().into_iter().chain(spot.diagonals());
    around.fold(0, |pattern, next| pattern << 2 | board.cell(next) as u16)
}
