//! Subtree removal on whichever was read: a tree, where a move is a node, or a graph, where it is an edge.

use itertools::Itertools;
use yosekit::Control;
use yosekit::hackenbush::{self, Play, Verdict};
use yosekit::tree::Rooted;

use super::words;

pub fn verdict(rooted: &Rooted, play: Play) -> Verdict {
    match rooted {
        Rooted::Tree(tree) => hackenbush::solve(tree, play),
        Rooted::Graph(graph) => hackenbush::solve_graph(graph),
    }
}

/// The winning nodes of a tree, or edges of a graph.
pub fn winning_moves(rooted: &Rooted, play: Play, control: &Control) -> yosekit::Result<Vec<usize>> {
    match rooted {
        Rooted::Tree(tree) => Ok(hackenbush::winning_moves(tree, play)),
        Rooted::Graph(graph) => hackenbush::winning_cuts(graph, control),
    }
}

pub fn move_names(rooted: &Rooted, moves: &[usize]) -> String {
    match rooted {
        Rooted::Tree(tree) => words::nodes(tree, moves.iter().copied()),
        Rooted::Graph(graph) => {
            let edges = words::edges(graph.graph());
            moves.iter().map(|&edge| &edges[edge]).join(" ")
        }
    }
}
