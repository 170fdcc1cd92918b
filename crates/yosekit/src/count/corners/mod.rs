//! The corner plan: near-square boards, in square-root memory.
//!
//! ```text
//!     . . . n . . .      Fix the states of the west arm w and the pivot P. Sweep a column in from the west
//!     . . . n . . .      edge to the north arm n, and turn that through the corner to the east arm e.
//!     w w w P e e e      Do the same below, and pair the two results on e.
//! ```
//!
//! The outer points of the west arm differ from lane to lane, and its inner points are walked depth first.

mod classes;
mod gluing;
mod layout;
mod pairing;
mod sweep;
mod transfer;
mod walk;

pub use layout::{Layout, Prefix};
pub use sweep::Sweep;

/// The longest arm that the plan takes. Its heights are within the reach of the reserved primes.
pub const MOST_ARM_POINTS: usize = 10;
