//! Monte Carlo tree search on the whole board, with rapid action value estimation (Gelly and Silver, 2007).
//!
//! It knows no regions, and plays every game out before it counts. So it is blind to a point or two, but sees fights for
//! whole groups that the reading misses.

use std::cmp::Reverse;

use itertools::Itertools;

use super::state::State;
use crate::analysis::grid::{Board, LONGEST_SIDE, SPOTS, Set, Spot};
use crate::analysis::life::{Playout, Premises, is_eye, judge};
use crate::analysis::local::sign;
use crate::analysis::policy::{plausible, rank};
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
    fn new(board: &Board, premises: &Premises, colour: Colour) -> Self {
        const UNLIKELY: u8 = 24;
        let verdict = judge(board, premises);
        let likely = rank(board, &verdict, colour, board.all);
        let spots = plausible(board, &verdict, colour, board.all).into_iter();
        let edges = spots.filter(|&spot| !is_eye(board, spot, colour)).map(|spot| {
            let known = likely.iter().find(|candidate| candidate.spot == Some(spot));
            let discrepancy = known.map_or(UNLIKELY, |candidate| candidate.discrepancy.min(UNLIKELY));
            // Unlike a power, a product rounds alike on every machine.
            Edge::new(Some(spot), (0..discrepancy).map(|_| 0.8).product())
        });
        Self { edges: edges.chain([Edge::new(None, 0.01)]).collect(), all: Mean::default() }
    }

    /// The index of the most urgent move, among those from the index `from` on.
    fn most_urgent(&self, from: usize) -> usize {
        let urgencies = self.edges[from..].iter().map(|edge| edge.urgency(self.all));
        from + urgencies.position_max_by(f32::total_cmp).unwrap_or(0)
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
        let mut root = Node::new(&state.board, &premises, state.to_play);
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
        let last = loop {
            let edge = self.nodes[node].edges[index];
            path.push((node, index, colour, self.playout.board.moves().count()));
            self.playout.play(edge.spot, colour);
            colour = colour.opponent();
            if edge.to.is_none() && edge.first.weight >= RIPE {
                self.nodes[node].edges[index].to = Some(self.nodes.len());
                self.nodes.push(Node::new(&self.playout.board, &self.premises, colour));
            }
            let Some(next) = self.nodes[node].edges[index].to else { break edge.spot };
            (node, index) = (next, self.nodes[next].most_urgent(0));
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

    /// The root's most tried moves that do better than its first one by `margin`.
    fn better(&self, margin: f32) -> Vec<Option<Spot>> {
        let [own, others @ ..] = &self.nodes[0].edges[..] else { return Vec::new() };
        let tried = others.iter().filter(|edge| edge.first.weight * 6.0 > own.first.weight);
        let better = tried.filter(|edge| edge.first.value() >= own.first.value() + margin);
        better.sorted_by_key(|edge| Reverse(edge.first.weight as u32)).map(|edge| edge.spot).collect()
    }
}

/// The playouts that take as long on this board as so many do on 19x19.
fn scaled(playouts: usize, state: &State) -> usize {
    playouts * LONGEST_SIDE.pow(2) / state.board.all.len().max(7 * 7)
}

/// Up to two moves that do clearly better in playouts than `spot`. The search goes on while there are such moves, since
/// most of them turn out to have an answer.
pub fn rivals(state: &State, spot: Option<Spot>, budget: &Budget) -> Vec<Option<Spot>> {
    /// The playouts of each round, and the points that a move must then gain for another round.
    const ROUNDS: [(usize, f32); 4] = [(1200, 1.0), (1200, 3.0), (2400, 5.0), (4800, f32::INFINITY)];
    const CLEARLY: f32 = 4.0;
    let (mut search, mut found) = (Search::new(state, &[spot]), Vec::new());
    if search.nodes[0].edges.len() == 1 {
        return found;
    }
    for (playouts, margin) in ROUNDS {
        let mut sample = |turn: usize| {
            search.sample(if turn.is_multiple_of(2) { 0 } else { search.nodes[0].most_urgent(1) }, budget)
        };
        if (0..scaled(playouts, state)).try_for_each(&mut sample).is_err() {
            break;
        }
        found = search.better(CLEARLY);
        if search.better(margin).is_empty() {
            break;
        }
        search.discount();
    }
    found.truncate(2);
    found
}

/// The move of `zone` that does best in playouts.
pub fn best_in(state: &State, zone: Set, budget: &Budget) -> Searched<Option<Spot>> {
    const PLAYOUTS: usize = 1000;
    let mut search = Search::new(state, &[]);
    search.nodes[0].edges.retain(|edge| edge.spot.is_some_and(|spot| zone.contains(spot)));
    if search.nodes[0].edges.len() > 1 {
        for _ in 0..scaled(PLAYOUTS, state) {
            search.sample(search.nodes[0].most_urgent(0), budget)?;
        }
    }
    Ok(search.nodes[0].edges.iter().max_by_key(|edge| edge.first.weight as u32).and_then(|edge| edge.spot))
}

/// The mover's mean lead in area after each of these moves, which get equally many playouts.
pub fn leads(state: &State, spots: &[Option<Spot>], budget: &Budget) -> Searched<Vec<f32>> {
    const ROUNDS: [usize; 2] = [300, 600];
    let mut search = Search::new(state, spots);
    for playouts in ROUNDS {
        search.discount();
        (0..spots.len())
            .cycle()
            .take(scaled(playouts, state) * spots.len())
            .try_for_each(|index| search.sample(index, budget))?;
    }
    Ok(search.nodes[0].edges[..spots.len()].iter().map(|edge| edge.first.value()).collect())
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
        assert_eq!(rivals(&state, None, &budget)[0], vital);
        assert_eq!(rivals(&state, vital, &budget), []);
        assert_eq!(best_in(&state, state.board.all, &budget), Ok(vital));
        // Twelve points change hands with the group.
        let leads = leads(&state, &[vital, None], &budget).unwrap();
        assert!((20.0..28.0).contains(&(leads[0] - leads[1])), "{leads:?}");
    }
}
