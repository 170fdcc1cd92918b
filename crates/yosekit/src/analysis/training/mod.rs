//! Trains the policy, and makes positions for training the evaluator.
//! It is for the library's developers, and no part of its interface.

mod learn;
mod positions;
mod samples;

pub use learn::learn;
pub use positions::positions;
pub use samples::{Sample, samples};
