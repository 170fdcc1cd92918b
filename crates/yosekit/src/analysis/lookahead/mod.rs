//! The lookahead: a search of the whole board that the evaluator guides, and a player that follows it.

mod node;
mod player;
mod search;

pub use player::Player;
pub use search::Lookahead;
