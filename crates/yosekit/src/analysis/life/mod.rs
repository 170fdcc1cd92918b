//! Life and death: which stones live, and whose the points are.

mod benson;
mod bent_four;
pub mod eyes;
mod judge;
mod ownership;
mod playout;
mod status;
mod tactics;

pub use benson::proved_living;
pub use judge::{COLOURS, Premises, Verdict, judge, linked};
pub use ownership::Ownership;
pub use playout::Playout;
pub use status::Status;
pub use tactics::is_eye;
