//! The whole board: choosing moves from the values of the regions, and playing the game out.

mod advice;
mod fate;
mod focus;
mod ko;
mod line;
mod monte_carlo;
mod planner;
mod second_opinion;
mod sites;
mod state;
mod sum;

pub use advice::advise;
pub use fate::examined;
pub use line::{FIRST_MOVE, LEFT_AT_THE_END, Line, best_line};
pub use planner::{Planner, unread_move};
pub use state::State;
