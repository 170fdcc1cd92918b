//! Breadth-first spanning trees.

use super::Children;

/// The vertices that the root reaches, level by level.
#[derive(Clone)]
pub(crate) struct SpanningTree {
    pub vertices: Vec<u32>,
    /// Of each vertex in that order, as places in that order.
    pub parents: Vec<u32>,
    /// The edge by which each is reached. The root's means nothing.
    pub edges: Vec<u32>,
    /// The place of each vertex of the graph, or [`SpanningTree::UNREACHED`].
    pub places: Vec<u32>,
}

impl SpanningTree {
    pub const UNREACHED: u32 = u32::MAX;

    pub fn of(vertex_count: usize, edges: &[(u32, u32)], root: usize) -> Self {
        let ends = edges.iter().zip(0..).flat_map(|(&(a, b), edge)| [(a, (b, edge)), (b, (a, edge))]);
        let neighbours = Children::grouped(vertex_count, ends);
        let mut places = vec![Self::UNREACHED; vertex_count];
        places[root] = 0;
        let mut span = Self { vertices: vec![root as u32], parents: vec![0], edges: vec![0], places };
        let mut place = 0;
        while let Some(&vertex) = span.vertices.get(place) {
            for &(other, edge) in neighbours.of(vertex as usize) {
                if span.places[other as usize] == Self::UNREACHED {
                    span.places[other as usize] = span.vertices.len() as u32;
                    span.vertices.push(other);
                    span.parents.push(place as u32);
                    span.edges.push(edge);
                }
            }
            place += 1;
        }
        span
    }

    /// The edges outside the spanning tree, each with the places of its ends.
    pub fn chords(&self, edges: &[(u32, u32)]) -> Vec<(usize, [usize; 2])> {
        let ends = edges.iter().map(|&(a, b)| [a, b].map(|end| self.places[end as usize] as usize));
        let is_chord = |&(edge, [a, b]): &(usize, [usize; 2])| {
            a != Self::UNREACHED as usize && (a == b || self.edges[a.max(b)] as usize != edge)
        };
        ends.enumerate().filter(is_chord).collect()
    }
}
