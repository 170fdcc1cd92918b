//! The whole board as a sum of regions: choosing moves from their values, and playing the game out.

mod planner;
mod sites;
mod sum;

pub use planner::Planner;
pub use sites::Site;
