//! One region at a time: finding the regions, reading them, and valuing their plays.

mod form;
mod reader;
mod region;
mod tree;

pub use form::reduced_form;
pub use reader::{Killers, Reader, sign};
pub use region::{RACING, Region, Survey, WEAK};
pub use tree::{Depth, Edge, Tree};
