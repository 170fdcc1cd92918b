//! The board that the analysis plays on: boards of up to 19x19, built for speed.

mod board;
mod set;

pub use board::{Board, Cell, Chain, Recent};
pub use set::{LONGEST_SIDE, SPOTS, Set, Spot};
