//! Monte Carlo tree search in one part of the board, with rapid action value estimation (Gelly and Silver, 2007).
//!
//! It knows no regions, and plays every game out before it counts. So it is blind to a point or two, but sees fights for
//! whole groups that the reading misses.

use itertools::Itertools;

use super::focus::Focus;
use super::state::State;
use crate::analysis::grid::{Board, Recent, SPOTS, Set, Spot};
use crate::analysis::life::{Playout, Premises, is_eye, judge};
use crate::analysis::local::sign;
use crate::analysis::policy::{discrepancy, plausible, rank};
use crate::board::Colour;
use crate::search::{Budget, Searched};

/// A move gets a node of its own after so many playouts.
const RIPE: f32 = 3.0;

/// A weighted mean of the mover's lead in area.
#[derive(Clone, Copy, Default)]
struct Mean {
    weight: f32,
    sum: f32,
}

impl Mean {
    fn add(&mut self, lead: f32, weight: f32) {
        *self = Self { weight: self.weight + weight, sum: self.sum + lead * weight };
    }

    /// The mean, as if a `guess` had been added with some weight.
    fn with(self, guess: f32, weight: f32) -> f32 {
        (self.sum + guess * weight) / (self.weight + weight)
    }

    fn value(self) -> f32 {
        self.with(0.0, f32::EPSILON)
    }
}

#[derive(Clone, Copy)]
struct Edge {
    spot: Option<Spot>,
    /// The policy's odds of the move against its favourite.
    prior: f32,
    /// The playouts that start with the move.
    first: Mean,
    /// The playouts in which the mover is first on its spot, at once or later.
    ever: Mean,
    /// The node after the move, and the one in which its ko may be retaken at once.
    to: [Option<usize>; 2],
}

impl Edge {
    fn new(spot: Option<Spot>, prior: f32) -> Self {
        Self { spot, prior, first: Mean::default(), ever: Mean::default(), to: [None; 2] }
    }

    /// How much the move deserves the next playout of a node that has had `all`.
    fn urgency(&self, all: Mean) -> f32 {
        /// With so many playouts of its own, a move relies on them as much as on all others.
        const EQUIVALENCE: f32 = 300.0;
        let (usual, first, ever) = (all.value(), self.first.weight, self.ever.weight);
        let share = ever / (ever + first + ever * first / EQUIVALENCE + f32::EPSILON);
        let lead = share * self.ever.with(usual, 8.0) + (1.0 - share) * self.first.with(usual, 1.0);
        lead + 2.0 * self.prior * (all.weight + 1.0).sqrt() / (1.0 + first)
    }
}

struct Node {
    edges: Vec<Edge>,
    all: Mean,
}

impl Node {
    fn new(board: &Board, premises: &Premises, colour: Colour, recent: Recent, window: Set) -> Self {
        // A ladder is followed out of the window.
        let short = board.chains_in(board.recent_spots().grown()).filter(|chain| chain.liberties <= 2);
        let (zone, verdict) = (short.fold(window, |zone, chain| zone | chain.halo), judge(board, premises));
        let likely = rank(board, &verdict, colour, zone, recent);
        let spots = plausible(board, &verdict, colour, zone).into_iter();
        let edges = spots.filter(|&spot| !is_eye(board, spot, colour)).map(|spot| {
            // Unlike a power, a product rounds alike on every machine.
            Edge::new(Some(spot), (0..discrepancy(&likely, Some(spot))).map(|_| 0.8).product())
        });
        Self { edges: edges.chain([Edge::new(None, 0.01)]).collect(), all: Mean::default() }
    }

    /// The index of the most urgent move.
    fn most_urgent(&self) -> usize {
        let urgencies = self.edges.iter().map(|edge| edge.urgency(self.all));
        urgencies.position_max_by(f32::total_cmp).unwrap_or(0)
    }
}

/// A search whose leads are those of the side to play, in the area that its focus counts.
pub struct Search<'a> {
    state: &'a State,
    focus: &'a Focus,
    premises: Premises,
    /// The root comes first.
    nodes: Vec<Node>,
    playout: Playout,
}

impl<'a> Search<'a> {
    pub fn new(state: &'a State, focus: &'a Focus) -> Self {
        let premises = state.status.premises();
        let mut root = Node::new(&state.board, &premises, state.to_play, state.recent, focus.window);
        root.edges.retain(|edge| edge.spot.is_none_or(|spot| state.allows(spot)));
        let mut playout = Playout::new(&state.board);
        playout.ground = focus.ground;
        Self { state, focus, premises, nodes: vec![root], playout }
    }

    /// The move that is tried most in so many more playouts, if there is any but a pass.
    pub fn favourite(&mut self, playouts: usize, budget: &Budget) -> Searched<Option<Spot>> {
        let mut tries = vec![0; self.nodes[0].edges.len()];
        for _ in 0..playouts {
            let index = self.nodes[0].most_urgent();
            tries[index] += 1;
            self.sample(index, budget)?;
        }
        let moves =
            self.nodes[0].edges.iter().zip(tries).filter_map(|(edge, tries)| Some((tries, edge.spot?)));
        Ok(moves.max().map(|(_, spot)| spot))
    }

    /// The mean lead after a legal move, once it has had so many more playouts. The early ones count little, since the
    /// tree knew less when they ran.
    pub fn lead(&mut self, spot: Option<Spot>, playouts: usize, budget: &Budget) -> Searched<f32> {
        let edges = &mut self.nodes[0].edges;
        let index = edges.iter().position(|edge| edge.spot == spot).unwrap_or_else(|| {
            edges.push(Edge::new(spot, 0.0));
            edges.len() - 1
        });
        (0..playouts / 3).try_for_each(|_| self.sample(index, budget))?;
        let early = self.nodes[0].edges[index].first;
        (playouts / 3..playouts).try_for_each(|_| self.sample(index, budget))?;
        let all = self.nodes[0].edges[index].first;
        Ok(Mean { weight: all.weight - early.weight, sum: all.sum - early.sum }.value())
    }

    /// The line of the most tried moves, as far as they have been tried often.
    pub fn principal_line(&self) -> impl Iterator<Item = Option<Spot>> {
        const OFTEN: f32 = 30.0;
        let most_tried =
            |node: usize| self.nodes[node].edges.iter().max_by_key(|edge| edge.first.weight as u32);
        let edges = std::iter::successors(most_tried(0), move |edge| most_tried(edge.to[0]?));
        edges.take_while(|edge| edge.first.weight >= OFTEN).map(|edge| edge.spot)
    }

    /// Runs one playout that starts with the root's move of this index.
    fn sample(&mut self, mut index: usize, budget: &Budget) -> Searched<()> {
        self.playout.restart(&self.state.board);
        let (mut node, mut colour, mut path) = (0, self.state.to_play, Vec::new());
        let (mut recent, mut has_threat) = (self.state.recent, true);
        let last = loop {
            let edge = self.nodes[node].edges[index];
            path.push((node, index, colour, self.playout.board.moves().count()));
            self.playout.play(edge.spot, colour);
            // The threats lie outside the focus. So the opponent may retake the first ko at once in every second playout.
            let is_first_ko = colour == self.state.to_play
                && self.playout.board.ko.is_some()
                && std::mem::take(&mut has_threat);
            let branch = usize::from(is_first_ko && edge.first.weight % 2.0 == 1.0);
            if branch == 1 {
                self.playout.board.ko = None;
            }
            (recent, colour) = ([edge.spot.map(|spot| (spot, colour)), recent[0]], colour.opponent());
            let is_over = path.len() > 1 && recent == [None; 2];
            if edge.to[branch].is_none() && edge.first.weight >= RIPE && !is_over {
                self.nodes[node].edges[index].to[branch] = Some(self.nodes.len());
                let board = &self.playout.board;
                self.nodes.push(Node::new(board, &self.premises, colour, recent, self.focus.window));
            }
            let Some(next) = self.nodes[node].edges[index].to[branch] else { break edge.spot };
            (node, index) = (next, self.nodes[next].most_urgent());
        };
        let [black, white] = self.playout.finish(colour, last).map(|area| (area & self.focus.counted).len());
        self.credit(&path, black as f32 - white as f32);
        // Each move of a playout takes about as long as a node.
        budget.spend(30 + self.playout.board.moves().count() as u64)
    }

    /// Adds Black's `lead` in the last playout to its path. Each step of that has a node, the index of its move, the
    /// mover, and the number of stones that were played before.
    fn credit(&mut self, path: &[(usize, usize, Colour, usize)], lead: f32) {
        let total = self.playout.board.moves().count();
        let mut moves = self.playout.board.moves().zip((0..total).rev()).peekable();
        let mut firsts = [None; SPOTS];
        for &(node, index, colour, before) in path.iter().rev() {
            while let Some(((spot, by), time)) = moves.next_if(|&(_, time)| time >= before) {
                firsts[spot.index()] = Some((by, time as u16));
            }
            let (node, lead) = (&mut self.nodes[node], lead * f32::from(sign(colour)));
            node.all.add(lead, 1.0);
            node.edges[index].first.add(lead, 1.0);
            for edge in &mut node.edges {
                if let Some((by, time)) = edge.spot.and_then(|spot| firsts[spot.index()])
                    && by == colour
                {
                    // The later a move comes, the less it says about playing it now.
                    let earliness = (total - usize::from(time)) as f32 / (total - before) as f32;
                    edge.ever.add(lead, earliness * earliness);
                }
            }
        }
    }
}
