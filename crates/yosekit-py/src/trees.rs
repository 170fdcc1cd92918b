//! Trees and their games. Nodes cross to Python by name.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use yosekit::hackenbush::{self, Play, fibonacci};
use yosekit::tree::{self, Reader, RootedGraph, Tree};
use yosekit::tree_go::{Detail, Position, Solution, Stop};
use yosekit::{BigUint, Control, decode_text, draw};

use crate::document::Document;
use crate::failure::{Outcome, bad_input};
use crate::positions::colour_name;
use crate::resources::Resources;

/// Trees up to this size are solved in less time than a thread takes to start.
const MOST_NODES_UNWATCHED: usize = 32;

/// In subtree removal: the name of a node, or those of an edge's two ends.
type Move = Vec<String>;

/// A tree, or a connected graph with a root.
#[pyclass(frozen, module = "yosekit._native")]
pub struct Rooted(Arc<tree::Rooted>);

#[pymethods]
impl Rooted {
    /// Also gives the notes for the user.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        data: &[u8],
        format: Option<&str>,
        root: Option<&str>,
        allow_cycles: bool,
    ) -> Outcome<(Self, Vec<String>)> {
        let format = format.map(str::parse).transpose()?;
        let reader = format.into_iter().fold(Reader::default(), Reader::with_format);
        let reader = root.into_iter().fold(reader, Reader::with_root);
        let reading = py.detach(|| reader.read(&decode_text(data)?))?;
        let notes = reading.notes().to_vec();
        let rooted =
            if allow_cycles { Self(reading.into_rooted().into()) } else { reading.into_tree()?.into() };
        Ok((rooted, notes))
    }

    #[staticmethod]
    fn from_parents(parents: Vec<usize>) -> Outcome<Self> {
        Ok(Tree::from_parents(parents)?.into())
    }

    #[staticmethod]
    fn fibonacci(py: Python<'_>, order: BigUint) -> Outcome<Self> {
        Ok(py.detach(|| Tree::fibonacci(order.try_into().unwrap_or(u64::MAX)))?.into())
    }

    fn node_count(&self) -> usize {
        match &*self.0 {
            tree::Rooted::Tree(tree) => tree.node_count(),
            tree::Rooted::Graph(rooted) => rooted.graph().vertex_count(),
        }
    }

    /// Whether every name is a whole number, as Python would print it.
    fn is_numbered(&self) -> bool {
        let is_number = |name: &str| name.parse::<i128>().is_ok_and(|number| number.to_string() == name);
        (0..self.node_count()).all(|node| match &*self.0 {
            tree::Rooted::Tree(tree) => is_number(&tree.name(node)),
            tree::Rooted::Graph(rooted) => is_number(&rooted.graph().name(node)),
        })
    }

    fn names(&self) -> Outcome<Vec<String>> {
        let tree = self.tree()?;
        Ok((0..tree.node_count()).map(|node| tree.name(node).into()).collect())
    }

    fn parents(&self) -> Outcome<Vec<usize>> {
        let tree = self.tree()?;
        Ok((0..tree.node_count()).filter_map(|node| tree.parent(node)).collect())
    }

    /// Solves from the position after the moves `after`, in which `None` is a pass.
    fn tree_go<'py>(
        &self,
        py: Python<'py>,
        after: Vec<Option<String>>,
        line: bool,
        moves: bool,
        resources: Resources,
    ) -> Outcome<Bound<'py, PyDict>> {
        let tree = self.tree()?;
        let after = after.iter().map(|name| name.as_deref().map(|name| find(tree, name)).transpose());
        let after = after.collect::<yosekit::Result<Vec<_>>>()?;
        let mut position = Position::new(tree);
        for &node in &after {
            match node {
                Some(node) => position.play(node)?,
                None => position.pass()?,
            }
        }
        let detail = match (moves, line) {
            (true, _) => Detail::Moves,
            (_, true) => Detail::Line,
            _ => Detail::Score,
        };
        let solution = match tree.node_count() {
            ..=MOST_NODES_UNWATCHED => position.solve(detail, &resources.control()?),
            _ => resources.watch(py, |control| Ok(position.solve(detail, control)))?,
        };
        let first_moves = solution.moves.iter().map(|first| {
            (tree.name(first.node), first.score.exact(), first.score.lower(), first.score.upper())
        });
        Ok(dict!(py,
            nodes: tree.node_count(),
            to_play: colour_name(position.to_play()),
            score: solution.score.exact(),
            lower: solution.score.lower(),
            upper: solution.score.upper(),
            line: solution.line.iter().map(|&node| tree.name(node)).collect::<Vec<_>>(),
            line_is_complete: solution.line_is_complete,
            moves: moves.then(|| first_moves.collect::<Vec<_>>()),
            stopped: solution.stopped.map(|stop| if stop == Stop::Memory { "memory" } else { "time" }),
            picture: self.tree_go_picture(solution, after),
        ))
    }

    /// The winner, the nim-value and, if asked for, the winning moves.
    fn subtree_removal(
        &self,
        py: Python<'_>,
        misere: bool,
        moves: bool,
        resources: Resources,
    ) -> Outcome<(String, BigUint, Option<Vec<Move>>)> {
        let solve = |control: &Control| {
            let verdict = match &*self.0 {
                tree::Rooted::Tree(tree) => hackenbush::solve(tree, play(misere)),
                tree::Rooted::Graph(graph) => hackenbush::solve_graph(graph),
            };
            let moves = moves.then(|| self.winning_moves(play(misere), control)).transpose()?;
            Ok((verdict.winner.to_string(), verdict.nim_value, moves))
        };
        match &*self.0 {
            tree::Rooted::Tree(tree) if tree.node_count() <= MOST_NODES_UNWATCHED => {
                Ok(solve(&resources.control()?)?)
            }
            _ => resources.watch(py, solve),
        }
    }

    /// What a move of subtree removal leaves.
    fn without(&self, names: Move) -> Outcome<Self> {
        let left = match (&*self.0, &names[..]) {
            (tree::Rooted::Tree(tree), [name]) => tree.without(find(tree, name)?).map(tree::Rooted::Tree),
            (tree::Rooted::Graph(graph), [a, b]) => {
                graph.without(find_edge(graph, a, b)?).map(tree::Rooted::Graph)
            }
            _ => Err(bad_input("a move is a node of a tree, or an edge of a graph with cycles"))?,
        };
        Ok(Self(left.ok_or_else(|| bad_input("the root may not be removed"))?.into()))
    }

    fn is_tree(&self) -> bool {
        self.tree().is_ok()
    }

    fn removal_picture(&self, misere: bool) -> Document {
        let rooted = Arc::clone(&self.0);
        Document::new(move || match &*rooted {
            tree::Rooted::Tree(tree) => draw::subtree_removal(tree, play(misere)),
            tree::Rooted::Graph(graph) => draw::edge_cutting(graph),
        })
    }
}

impl Rooted {
    fn tree(&self) -> yosekit::Result<&Tree> {
        match &*self.0 {
            tree::Rooted::Tree(tree) => Ok(tree),
            tree::Rooted::Graph(_) => Err(bad_input("the graph has a cycle, and a tree has none")),
        }
    }

    fn winning_moves(&self, play: Play, control: &Control) -> yosekit::Result<Vec<Move>> {
        Ok(match &*self.0 {
            tree::Rooted::Tree(tree) => hackenbush::winning_moves(tree, play)
                .iter()
                .map(|&node| vec![tree.name(node).into()])
                .collect(),
            tree::Rooted::Graph(rooted) => {
                let graph = rooted.graph();
                let edges: Vec<[usize; 2]> = graph.edges().map(Into::into).collect();
                let ends = |&cut: &usize| edges[cut].map(|end| graph.name(end).into()).into();
                hackenbush::winning_cuts(rooted, control)?.iter().map(ends).collect()
            }
        })
    }

    /// A picture numbers the stones from the start, so the moves so far go before the line.
    fn tree_go_picture(&self, mut solution: Solution, after: Vec<Option<usize>>) -> Document {
        let has_pass = after.contains(&None);
        if !after.is_empty() {
            solution.line.splice(..0, after.into_iter().flatten());
            solution.moves.clear();
        }
        let rooted = Self(Arc::clone(&self.0));
        Document::new(move || match has_pass {
            true => Err(bad_input("a game with a pass cannot be drawn")),
            false => draw::tree_go(rooted.tree()?, &solution),
        })
    }
}

impl From<Tree> for Rooted {
    fn from(tree: Tree) -> Self {
        Self(tree::Rooted::Tree(tree).into())
    }
}

/// The winner, the nim-value and, if asked for, the number of winning moves.
#[pyfunction]
pub fn fibonacci_removal(
    py: Python<'_>,
    order: BigUint,
    misere: bool,
    moves: bool,
    resources: Resources,
) -> Outcome<(String, BigUint, Option<BigUint>)> {
    let count =
        || resources.watch(py, |control| fibonacci::winning_move_count(&order, play(misere), control));
    let verdict = fibonacci::solve(&order, play(misere));
    Ok((verdict.winner.to_string(), verdict.nim_value, moves.then(count).transpose()?))
}

fn play(misere: bool) -> Play {
    if misere { Play::Misere } else { Play::Normal }
}

fn find(tree: &Tree, name: &str) -> yosekit::Result<usize> {
    tree.find(name).ok_or_else(|| bad_input(format!("there is no node {name:?}")))
}

fn find_edge(rooted: &RootedGraph, a: &str, b: &str) -> yosekit::Result<usize> {
    let graph = rooted.graph();
    let ends = graph.find(a).zip(graph.find(b));
    let edge = ends.and_then(|(a, b)| graph.edges().position(|edge| edge == (a, b) || edge == (b, a)));
    edge.ok_or_else(|| bad_input(format!("there is no edge from {a:?} to {b:?}")))
}
