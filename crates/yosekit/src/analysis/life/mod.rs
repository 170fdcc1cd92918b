//! Life and death: which stones live, and whose the points are.

mod atari;
mod benson;
mod bent_four;
pub mod eyes;
mod judge;
pub mod ladder;
mod ownership;
mod status;

pub use atari::corrected_area;
pub use benson::proved_living;
pub use judge::{COLOURS, Premises, Verdict, judge, linked};
pub use status::Status;
