//! The positions that a play's size depends on, with their thermographs as far as they are known.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::provers::Stop;
use crate::analysis::grid::Spot;
use crate::analysis::life::COLOURS;
use crate::analysis::local::Edge;
use crate::board::Colour;
use crate::cgt::{Number, Thermograph, Trajectory};

/// What tells positions apart: a hash of the stones, and the ko that may not be retaken.
pub type Key = (u64, Option<Spot>);

pub struct Node {
    pub stops: [Stop; 2],
    /// Black's lead if nobody plays on.
    standing: Number,
    pub edges: [SmallVec<[Edge; 2]>; 2],
    /// If a ko may not be retaken here, the node to which a move elsewhere leads.
    pub lifted: Option<usize>,
    /// Each side's result by moving first, from her own point of view.
    walls: [Trajectory; 2],
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// How many edges they have.
    pub moves: usize,
    index: FxHashMap<Key, usize>,
}

impl Graph {
    pub const ROOT: usize = 0;

    pub fn find(&self, key: Key) -> Option<usize> {
        self.index.get(&key).copied()
    }

    /// Adds a position without moves, which counts as a simple gote between its stops.
    pub fn add(&mut self, key: Key, stops: [Stop; 2], standing: Number, lifted: Option<usize>) -> usize {
        let (node, walls) = (self.nodes.len(), stops.map(|stop| Trajectory::constant(stop.result)));
        self.nodes.push(Node { stops, standing, edges: Default::default(), lifted, walls });
        self.index.insert(key, node);
        self.back_up(node);
        node
    }

    /// Adds a move, unless it is there.
    pub fn link(&mut self, node: usize, edge: Edge, colour: Colour) -> Edge {
        let edges = &mut self.nodes[node].edges[colour as usize];
        if edges.iter().all(|other| other.spot != edge.spot) {
            edges.push(edge);
            self.moves += 1;
        }
        edge
    }

    /// What `colour` gets at each tax by moving first.
    pub fn wall(&self, node: usize, colour: Colour) -> &Trajectory {
        &self.nodes[node].walls[colour as usize]
    }

    /// What `colour` gets at each tax by a move. The stone itself costs a point, beside the tax.
    pub fn worth(&self, edge: Edge, colour: Colour) -> Trajectory {
        self.wall(edge.to, colour.opponent()).negated().plus(-Number::ONE, -1)
    }

    /// The move of `colour` that is worth most at a tax, and among equals without one.
    pub fn best_edge(&self, node: usize, colour: Colour, tax: Number) -> Option<Edge> {
        let edges = self.nodes[node].edges[colour as usize].iter().copied();
        edges.min_by_key(|edge| [tax, Number::ZERO].map(|tax| self.wall(edge.to, colour.opponent()).at(tax)))
    }

    /// The best move, unless there is a ko and waiting does as well.
    pub fn needed_edge(&self, node: usize, colour: Colour, tax: Number) -> Option<Edge> {
        let waiting = self.nodes[node].lifted.map(|lifted| -self.wall(lifted, colour.opponent()).at(tax));
        self.best_edge(node, colour, tax).filter(|&edge| Some(self.worth(edge, colour).at(tax)) > waiting)
    }

    /// What `colour` gets by her stop if her move there is not in the graph: as much, less one tax.
    pub fn unexplored(&self, node: usize, colour: Colour) -> Option<Trajectory> {
        let (Node { stops, edges, .. }, side) = (&self.nodes[node], colour as usize);
        let is_explored = edges[side].iter().any(|edge| Some(edge.spot) == stops[side].spot);
        (!is_explored).then(|| Trajectory::line(stops[side].result, -1))
    }

    /// What `colour` gets at each tax by her best stone.
    pub fn scaffold(&self, node: usize, colour: Colour) -> Trajectory {
        let worths = self.nodes[node].edges[colour as usize].iter().map(|&edge| self.worth(edge, colour));
        Trajectory::highest(worths.chain(self.unexplored(node, colour))).expect("a stop is explored or not")
    }

    /// Computes a node's walls from those after its moves, and says whether they changed.
    pub fn back_up(&mut self, node: usize) -> bool {
        let walls = if let Some(lifted) = self.nodes[node].lifted {
            COLOURS.map(|colour| {
                let mut wall = self.scaffold(node, colour);
                wall.raise(&self.wall(lifted, colour.opponent()).negated());
                wall
            })
        } else {
            let [mut black, white] = COLOURS.map(|colour| self.scaffold(node, colour));
            let second = Trajectory::moving_second(&black, &white.negated(), self.nodes[node].standing);
            black.raise(&second);
            [black, second.negated()]
        };
        let has_changed = walls != self.nodes[node].walls;
        self.nodes[node].walls = walls;
        has_changed
    }

    /// Backs all nodes up until they agree. Kos make cycles, which as a rule settle in two or three sweeps.
    pub fn settle(&mut self) {
        const MOST_SWEEPS: usize = 12;
        for _ in 0..MOST_SWEEPS {
            if (0..self.nodes.len()).rev().filter(|&node| self.back_up(node)).count() == 0 {
                break;
            }
        }
    }

    pub fn thermograph(&self, node: usize) -> Thermograph {
        let [black, white] = &self.nodes[node].walls;
        Thermograph::from_walls(black.clone(), white.negated())
    }
}
