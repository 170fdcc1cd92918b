//! One region at a time: finding the regions, reading them, and valuing their plays.

mod form;
mod reader;
mod region;
mod tree;

pub use form::reduced_form;
pub use reader::{Reader, sign};
pub use region::{Region, Survey};
pub use tree::{Depth, Edge, Tree};
