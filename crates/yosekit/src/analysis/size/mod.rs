//! The size of a play: its thermograph, by a search that values only the positions which it depends on.

mod check;
mod graph;
mod provers;

use self::graph::Graph;
use self::provers::Provers;
use super::grid::{Board, Spot};
use super::killers::Killers;
use super::life::COLOURS;
use super::local::{Edge, Region, Tree, sign};
use crate::board::Colour;
use crate::cgt::{Number, Thermograph};
use crate::endgame::Kind;
use crate::search::{Budget, Searched};

/// What a play is worth, and how it goes.
pub struct Size {
    pub thermograph: Thermograph,
    /// For each side that starts, the moves for as long as the place stays at least as hot as it was, and the count after
    /// them less the count before.
    pub lines: [(Vec<Option<Spot>>, Number); 2],
}

impl Size {
    /// Reads a region whose temperature is about `hot`.
    pub fn read(
        board: &Board,
        region: &Region,
        killers: &Killers,
        hot: Number,
        allowance: u8,
        budget: &Budget,
    ) -> Searched<Self> {
        let graph = check::grow(Provers::new(board, region, killers, hot, allowance, budget), budget)?;
        Ok(Self::new(
            Graph::ROOT,
            |node| graph.thermograph(node),
            |node, colour, tax| graph.needed_edge(node, colour, tax),
        ))
    }

    /// The size by a tree, which is rougher but quick.
    pub fn of(tree: &Tree) -> Self {
        let best = |node: usize, colour, _| tree.ranked_edges(&tree.nodes[node], colour).first().copied();
        Self::new(tree.nodes.len() - 1, |node| tree.nodes[node].thermograph.clone(), best)
    }

    /// `best` gives a side's move in a node at a tax.
    fn new(
        root: usize,
        thermograph: impl Fn(usize) -> Thermograph,
        best: impl Fn(usize, Colour, Number) -> Option<Edge>,
    ) -> Self {
        let whole = thermograph(root);
        let hot = whole.temperature();
        let lines = COLOURS.map(|mut colour| {
            let (mut node, mut seen, mut spots, mut stones) = (root, Vec::new(), Vec::new(), 0);
            while thermograph(node).temperature() >= hot.max(Number::EPSILON)
                && !seen.contains(&node)
                && let Some(edge) = best(node, colour, hot - Number::EPSILON)
            {
                seen.push(node);
                spots.push(Some(edge.spot));
                (node, stones, colour) = (edge.to, stones + sign(colour), colour.opponent());
            }
            let end = thermograph(node);
            let wall = if colour == Colour::Black { end.left_wall() } else { end.right_wall() };
            (spots, wall.at(hot) - Number::whole(stones.into()) - whole.mean())
        });
        Self { thermograph: whole, lines }
    }

    pub fn temperature(&self) -> Number {
        self.thermograph.temperature()
    }

    pub fn kind(&self) -> Kind {
        match self.thermograph.extra_moves() {
            _ if self.temperature() == Number::ZERO => Kind::Settled,
            [0, 1] => Kind::Sente(Colour::Black),
            [1, 0] => Kind::Sente(Colour::White),
            [0 | 1, 0 | 1] => Kind::Gote,
            _ => Kind::Ko,
        }
    }
}
