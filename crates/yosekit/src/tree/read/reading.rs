//! What a reader has found.

use super::Format;
use crate::tree::{RootedGraph, Tree};
use crate::{Error, Result};

/// A tree, or a connected graph that is none.
///
/// ```
/// use yosekit::tree::{Reader, Rooted};
///
/// let triangle = Reader::default().read("graph { a -- b -- c -- a }")?.into_rooted();
/// assert!(matches!(triangle, Rooted::Graph(_)));
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub enum Rooted {
    /// The input has no cycle.
    Tree(Tree),
    /// The input has a cycle, a loop or a repeated edge.
    Graph(RootedGraph),
}

/// What a [`Reader`](super::Reader) has found in a text, and how it took that text.
///
/// ```
/// use yosekit::tree::{Format, Reader};
///
/// let reading = Reader::default().read("[5,3,8]")?;
/// assert_eq!((reading.format(), reading.notes().len()), (Format::LevelOrder, 1));
/// assert_eq!(reading.into_tree()?.name(0), "5");
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) found: Found,
    pub(super) format: Format,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Found {
    Tree(Tree),
    /// The refusal is made while the text is at hand, so that it can point at the edge that closes a cycle.
    Graph {
        graph: RootedGraph,
        refusal: Error,
    },
}

impl Reading {
    /// The format that was named, or guessed.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What the user should be told about how the text was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The tree.
    ///
    /// # Errors
    /// If the input has a cycle, a loop or a repeated edge.
    pub fn into_tree(self) -> Result<Tree> {
        match self.found {
            Found::Tree(tree) => Ok(tree),
            Found::Graph { refusal, .. } => Err(refusal),
        }
    }

    /// The tree, or the graph if it is none.
    pub fn into_rooted(self) -> Rooted {
        match self.found {
            Found::Tree(tree) => Rooted::Tree(tree),
            Found::Graph { graph, .. } => Rooted::Graph(graph),
        }
    }
}
