//! Graphs and their file formats.

mod dot;
mod edge_list;
mod names;
mod nauty;
mod rows;
mod union_find;

use std::borrow::Cow;

pub(crate) use edge_list::{has_edge_header, nested_start};
pub(crate) use names::Names;
pub(crate) use rows::{data_lines, unquote, without_point};
pub(crate) use union_find::UnionFind;

use crate::{Error, Result};

/// The most vertices, and the most edges, that a graph or a tree may have.
pub(crate) const MOST_VERTICES: usize = 100_000_000;

/// A way to write a graph as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphFormat {
    /// Two names a line, after an optional count line or header. One name alone is a vertex.
    Edges,
    /// The language of Graphviz.
    Dot,
    /// nauty's format for dense graphs.
    Graph6,
    /// nauty's format for sparse graphs.
    Sparse6,
}

/// An undirected graph with named vertices, numbered from 0. It may have loops and repeated edges.
///
/// ```
/// use yosekit::graph::Graph;
///
/// let graph = Graph::parse("graph { a -- b -- c -- a; d }")?;
/// assert_eq!((graph.vertex_count(), graph.edges().len()), (4, 3));
/// assert_eq!(graph.name(3), "d");
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) names: Names,
    pub(crate) edges: Vec<(u32, u32)>,
    /// Whether the input says that each edge runs from its first end to its second.
    pub(crate) directed: bool,
}

/// What a reader knows beforehand, which settles what the first lines of an edge list are.
#[derive(Clone, Copy)]
pub(crate) struct Expect {
    pub connected: bool,
    /// The user named the format.
    pub forced: bool,
}

impl Graph {
    /// The graph on `0..vertex_count` with these edges. Each vertex is named by its number.
    ///
    /// # Errors
    /// If an edge ends at no vertex, or there are more than 100 million vertices or edges.
    pub fn from_edges(vertex_count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        check_size(vertex_count as u64, "vertices")?;
        let checked = edges.into_iter().map(|(a, b)| {
            if a.max(b) >= vertex_count {
                return Err(Error::input(format!(
                    "the edge {a} {b} leaves a graph of {vertex_count} vertices, numbered from 0"
                )));
            }
            Ok((a as u32, b as u32))
        });
        let edges = checked.collect::<Result<Vec<_>>>()?;
        check_size(edges.len() as u64, "edges")?;
        Ok(Self { names: Names::numbered(0, vertex_count), edges, directed: false })
    }

    /// Reads an edge list, DOT, graph6 or sparse6, in about linear time. The format is guessed, and a title above
    /// the data is skipped.
    ///
    /// # Errors
    /// If the text is malformed or ambiguous, or has more than 100 million vertices or edges.
    pub fn parse(text: &str) -> Result<Self> {
        let format = marked_format(text).unwrap_or(GraphFormat::Edges);
        Self::read(text, format, Expect { connected: false, forced: false }).map(|(graph, _)| graph)
    }

    /// The graph, and the byte offset at which each edge is written, for the formats that have one.
    pub(crate) fn read(text: &str, format: GraphFormat, expect: Expect) -> Result<(Self, Vec<usize>)> {
        if rows::data_lines(text).next().is_none() {
            return Err(Error::input("the input is empty").with_help("write one edge a line, like `0 1`"));
        }
        match format {
            GraphFormat::Edges => edge_list::read(text, expect),
            GraphFormat::Dot => dot::read(text),
            GraphFormat::Graph6 | GraphFormat::Sparse6 => Ok((nauty::read(text, format)?, Vec::new())),
        }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.names.len()
    }

    /// The edges as the input gave them, loops and repeats included.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone + '_ {
        self.edges.iter().map(|&(a, b)| (a as usize, b as usize))
    }

    /// The input's own name for a vertex.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn name(&self, vertex: usize) -> Cow<'_, str> {
        self.names.get(vertex)
    }

    /// The vertex of this name. It takes linear time.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.find(name)
    }
}

/// The format of a text that bears the marks of one. An edge list has none.
pub(crate) fn marked_format(text: &str) -> Option<GraphFormat> {
    dot::start(text).map(|_| GraphFormat::Dot).or_else(|| nauty::guess(text))
}

pub(crate) fn check_size(count: u64, things: &str) -> Result<()> {
    if count > MOST_VERTICES as u64 {
        return Err(Error::limit(format!("{count} {things} are more than the limit of {MOST_VERTICES}")));
    }
    Ok(())
}

/// The byte offset of `part`, a slice of `text`.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}
