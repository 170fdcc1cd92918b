//! Connected graphs with a root.

use super::{SpanningTree, Tree};
use crate::graph::Graph;
use crate::text::quoted;
use crate::{Error, Result};

/// A connected graph with a root. It may have cycles, loops and repeated edges.
///
/// Making one, and cutting an edge, each take about linear time.
///
/// ```
/// use yosekit::graph::Graph;
/// use yosekit::tree::RootedGraph;
///
/// let kite = RootedGraph::new(Graph::from_edges(4, [(0, 1), (1, 2), (2, 0), (2, 3)])?, 0)?;
/// let triangle = kite.without(3).unwrap();
/// assert_eq!((triangle.graph().vertex_count(), triangle.root()), (3, 0));
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RootedGraph {
    graph: Graph,
    root: usize,
}

impl RootedGraph {
    /// Roots a graph at a vertex.
    ///
    /// # Errors
    /// If there is no such vertex, or the graph is not connected.
    pub fn new(graph: Graph, root: usize) -> Result<Self> {
        if root >= graph.vertex_count() {
            return Err(Error::input(format!("there is no vertex {root} to be the root")));
        }
        Self::spanned(graph, root, |error, _| error).map(|(rooted, _)| rooted)
    }

    /// `place` puts an error at an edge of the input.
    pub(super) fn spanned(
        graph: Graph,
        root: usize,
        place: impl Fn(Error, usize) -> Error,
    ) -> Result<(Self, SpanningTree)> {
        let (vertices, edges) = (graph.vertex_count(), graph.edges.len());
        let help = "join the parts, or give one at a time";
        // A few bytes can declare millions of vertices, so this comes before any memory is spent on them.
        if vertices > 2 * edges + 1000 {
            let cause = format!("the input is a forest: {edges} edges cannot join {vertices} nodes");
            return Err(place(Error::input(cause).with_help(help), 0));
        }
        let span = SpanningTree::of(vertices, &graph.edges, root);
        if let Some(stray) = span.places.iter().position(|&place| place == SpanningTree::UNREACHED) {
            let [stray_name, root_name] = [stray, root].map(|vertex| quoted(&graph.name(vertex)));
            let cause = format!(
                "the input is a forest, or in parts: no path joins {stray_name} to the root {root_name}"
            );
            let edge = graph.edges().position(|(a, b)| a == stray || b == stray);
            return Err(place(Error::input(cause).with_help(help), edge.unwrap_or(edges)));
        }
        Ok((Self { graph, root }, span))
    }

    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The root's vertex.
    pub fn root(&self) -> usize {
        self.root
    }

    /// What still hangs from the root once an edge is cut. The rest keep their names and order.
    /// There is none if there is no such edge.
    pub fn without(&self, edge: usize) -> Option<Self> {
        self.graph.edges.get(edge)?;
        let mut edges = self.graph.edges.clone();
        edges.remove(edge);
        let span = SpanningTree::of(self.graph.vertex_count(), &edges, self.root);
        let kept: Vec<usize> =
            (0..span.places.len()).filter(|&vertex| span.places[vertex] != SpanningTree::UNREACHED).collect();
        let place = |vertex: u32| kept.binary_search(&(vertex as usize)).ok().map(|place| place as u32);
        let edges = edges.iter().filter_map(|&(a, b)| Some((place(a)?, place(b)?))).collect();
        let names = kept.iter().map(|&vertex| self.graph.name(vertex)).collect();
        Some(Self { graph: Graph { names, edges, directed: false }, root: place(self.root as u32)? as usize })
    }

    pub(crate) fn spanning_tree(&self) -> SpanningTree {
        SpanningTree::of(self.graph.vertex_count(), &self.graph.edges, self.root)
    }

    /// The tree of `span`, with the graph's names.
    pub(crate) fn into_tree(self, span: SpanningTree) -> Tree {
        Tree { parents: span.parents, names: self.graph.names, labels: Some(span.vertices) }
    }
}
