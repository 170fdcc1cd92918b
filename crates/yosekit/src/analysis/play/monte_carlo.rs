//! Monte Carlo tree search on the whole board, with rapid action value estimation (Gelly and Silver, 2007).
//!
//! It knows no regions, and plays every game out before it counts. So it is blind to a point or two, but sees fights for
//! whole groups that the reading misses.

use itertools::Itertools;

use super::state::State;
use crate::analysis::grid::{Board, Recent, SPOTS, Spot};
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
    to: Option<usize>,
}

impl Edge {
    fn new(spot: Option<Spot>, prior: f32) -> Self {
        Self { spot, prior, first: Mean::default(), ever: Mean::default(), to: None }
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
    fn new(board: &Board, premises: &Premises, colour: Colour, recent: Recent) -> Self {
        let verdict = judge(board, premises);
        let likely = rank(board, &verdict, colour, board.all, recent);
        let spots = plausible(board, &verdict, colour, board.all).into_iter();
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

struct Search<'a> {
    state: &'a State,
    premises: Premises,
    /// The root comes first.
    nodes: Vec<Node>,
    playout: Playout,
}

impl<'a> Search<'a> {
    /// A search in which the root's first moves are `spots`.
    fn new(state: &'a State, spots: &[Option<Spot>]) -> Self {
        let premises = state.status.premises();
        let mut root = Node::new(&state.board, &premises, state.to_play, state.recent);
        root.edges
            .retain(|edge| !spots.contains(&edge.spot) && edge.spot.is_none_or(|spot| state.allows(spot)));
        root.edges.splice(..0, spots.iter().map(|&spot| Edge::new(spot, 0.0)));
        Self { state, premises, nodes: vec![root], playout: Playout::new(&state.board) }
    }

    /// Runs one playout that starts with the root's move of this index.
    fn sample(&mut self, mut index: usize, budget: &Budget) -> Searched<()> {
        // A playout takes as long as a node for every two points of the board.
        budget.spend(self.state.board.all.len().div_ceil(2) as u64)?;
        self.playout.restart(&self.state.board);
        let (mut node, mut colour, mut path) = (0, self.state.to_play, Vec::new());
        let mut recent = self.state.recent;
        let last = loop {
            let edge = self.nodes[node].edges[index];
            path.push((node, index, colour, self.playout.board.moves().count()));
            self.playout.play(edge.spot, colour);
            (recent, colour) = ([edge.spot.map(|spot| (spot, colour)), recent[0]], colour.opponent());
            if edge.to.is_none() && edge.first.weight >= RIPE {
                self.nodes[node].edges[index].to = Some(self.nodes.len());
                self.nodes.push(Node::new(&self.playout.board, &self.premises, colour, recent));
            }
            let Some(next) = self.nodes[node].edges[index].to else { break edge.spot };
            (node, index) = (next, self.nodes[next].most_urgent());
        };
        let [black, white] = self.playout.finish(colour, last);
        self.credit(&path, black.len() as f32 - white.len() as f32);
        Ok(())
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

    /// Makes the playouts so far count little at the root, since the tree knew less when they ran.
    fn discount(&mut self) {
        for Edge { first, .. } in &mut self.nodes[0].edges {
            *first = Mean { weight: first.weight / 8.0, sum: first.sum / 8.0 };
        }
    }
}

/// The move that a search of the whole board tries most, unless that is a pass. Half of the playouts are enough for an
/// opinion, so it fails only if a limit comes before those.
pub fn favourite(state: &State, budget: &Budget) -> Searched<Option<Spot>> {
    const PLAYOUTS: usize = 8000;
    let mut search = Search::new(state, &[]);
    let mut run_half =
        || (0..PLAYOUTS / 2).try_for_each(|_| search.sample(search.nodes[0].most_urgent(), budget));
    run_half()?;
    _ = run_half();
    Ok(search.nodes[0].edges.iter().max_by_key(|edge| edge.first.weight as u32).and_then(|edge| edge.spot))
}

/// A search in which some first moves get equally many playouts.
pub struct Comparison<'a> {
    search: Search<'a>,
    moves: usize,
}

impl<'a> Comparison<'a> {
    pub fn new(state: &'a State, spots: &[Option<Spot>]) -> Self {
        Self { search: Search::new(state, spots), moves: spots.len() }
    }

    /// The mover's mean lead in area after each move, once it has had so many more playouts.
    pub fn leads(&mut self, playouts: usize, budget: &Budget) -> Searched<Vec<f32>> {
        let Self { search, moves } = self;
        search.discount();
        let playouts = playouts * *moves;
        (0..*moves).cycle().take(playouts).try_for_each(|index| search.sample(index, budget))?;
        Ok(search.nodes[0].edges[..*moves].iter().map(|edge| edge.first.value()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;
    use crate::analysis::setting::Setting;
    use crate::board::{Game, Point, Record};

    #[test]
    fn playouts_find_the_vital_point_of_a_group() {
        let record = Record::read(b"...XO..\nXXXXO..\nXXXXOOO\nOOOOO..\n.......\n", None).unwrap();
        let (game, budget) = (Game::from(record.position().clone()), Budget::new(&Control::default()));
        let Setting { frame, state, .. } = Setting::standard(&game, &Default::default(), &[]);
        let vital = Some(frame.spot("B5".parse::<Point>().unwrap()));
        assert_eq!(favourite(&state, &budget), Ok(vital));
        // Twelve points change hands with the group.
        let leads = Comparison::new(&state, &[vital, None]).leads(600, &budget).unwrap();
        assert!((20.0..28.0).contains(&(leads[0] - leads[1])), "{leads:?}");
    }
}
