//! Monte Carlo tree search with the evaluator in place of playouts. Lines that reach one position share its node, since
//! an endgame has many orders of the same moves.

use rustc_hash::FxHashMap;

use super::node::{Edge, Node};
use crate::analysis::evaluator::Evaluation;
use crate::analysis::grid::{Board, Set, Spot};
use crate::analysis::killers::Killers;
use crate::analysis::life::COLOURS;
use crate::analysis::local::sign;
use crate::analysis::state::{Key, State};
use crate::board::Colour;
use crate::search::{Budget, Searched, Stop};

/// A visit goes no deeper than this.
const LONGEST_PATH: usize = 50;
/// What a node takes with its edges, and while the tables grow.
const BYTES_PER_NODE: u64 = 800;

/// A move, and Black's lead after it in the units of a forecast.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub spot: Option<Spot>,
    pub lead: f32,
}

#[derive(Default)]
pub struct Lookahead {
    /// The node of each position, without and with a pass just before.
    index: FxHashMap<(Key, bool), usize>,
    nodes: Vec<Node>,
    barred: [Set; 2],
    killers: Killers,
}

impl Lookahead {
    /// Keeps each side from the points that are barred to her in this state. If those are new, all is forgotten.
    pub fn obey(&mut self, state: &State) {
        let barred = COLOURS.map(|colour| state.barred(colour));
        if barred != self.barred {
            *self = Self { barred, ..Self::default() };
        }
    }

    /// Gives a position so many more visits, and returns its best move with the lead of the position.
    pub fn search(&mut self, state: &State, visits: usize, budget: &Budget) -> Searched<Prospect> {
        let (mut board, root) = (state.board.clone(), self.root(state, budget)?);
        for _ in 0..visits {
            self.visit(root, &mut board, state.to_play, false, &mut Vec::new(), budget)?;
        }
        let node = &self.nodes[root];
        let lead = node.lead * f32::from(sign(state.to_play)) - f32::from(state.stones);
        Ok(Prospect { spot: node.best().spot, lead })
    }

    /// The moves of a position, from the likeliest down.
    pub fn moves(&mut self, state: &State, budget: &Budget) -> Searched<Vec<Spot>> {
        let root = self.root(state, budget)?;
        Ok(self.nodes[root].edges.iter().filter_map(|edge| edge.spot).collect())
    }

    /// The killers, which are tried soon wherever they fit.
    pub fn killers(&mut self) -> &mut Killers {
        &mut self.killers
    }

    /// The killers, with the first moves of each side's best line.
    pub fn key_moves(&mut self, state: &State, budget: &Budget) -> Searched<Killers> {
        const VISITS: usize = 12;
        let mut moves = self.killers.clone();
        for start in [state, &state.after(None)] {
            self.search(start, VISITS, budget)?;
            for (state, spot) in self.best_line(start, budget)? {
                moves.add(&state.board, spot, state.to_play);
            }
        }
        Ok(moves)
    }

    /// The first moves of the best line, as far as they have had a second visit, each with the position before it.
    pub fn best_line(&mut self, state: &State, budget: &Budget) -> Searched<Vec<(State, Spot)>> {
        const PLIES: usize = 5;
        let (mut state, mut node, mut line) = (state.clone(), self.root(state, budget)?, Vec::new());
        while line.len() < PLIES
            && let Edge { spot: Some(spot), to: Some(to), visits: 2.0.., .. } = self.nodes[node].best()
        {
            let next = state.after(Some(spot));
            line.push((state, spot));
            (state, node) = (next, to as usize);
        }
        Ok(line)
    }

    fn root(&mut self, state: &State, budget: &Budget) -> Searched<usize> {
        self.node(&state.board, state.to_play, false, budget)
    }

    fn node(&mut self, board: &Board, colour: Colour, passed: bool, budget: &Budget) -> Searched<usize> {
        let key = ((board.hash(), colour, board.ko.map(|(spot, _)| spot)), passed);
        if let Some(&node) = self.index.get(&key) {
            return Ok(node);
        }
        // An evaluation takes about as long as this many nodes of the reader.
        budget.spend(50 + 2 * board.all.len() as u64)?;
        if !budget.affords(self.nodes.len() as u64 * BYTES_PER_NODE) {
            return Err(Stop::Memory);
        }
        self.index.insert(key, self.nodes.len());
        self.nodes.push(Node::new(&Evaluation::new(board, colour), self.barred[colour as usize]));
        Ok(self.nodes.len() - 1)
    }

    /// Follows the most urgent moves from a node to one that is new, and backs its lead up. The `path` leads to the node.
    fn visit(
        &mut self,
        node: usize,
        board: &mut Board,
        colour: Colour,
        passed: bool,
        path: &mut Vec<usize>,
        budget: &Budget,
    ) -> Searched<()> {
        budget.spend(2)?;
        if std::mem::replace(&mut self.nodes[node].killers_known, self.killers.len()) != self.killers.len() {
            let killers = self.killers.within(board.all - self.barred[colour as usize], board, colour);
            killers.for_each(|spot| self.nodes[node].promote(spot));
        }
        self.refresh(node);
        let index = self.nodes[node].most_urgent();
        let (edge, ko) = (self.nodes[node].edges[index], board.ko);
        if edge.spot.is_none() && passed {
            // Nothing counts the board here, so a second pass is worth what the opponent could do by playing on.
            let resumed = self.node(board, colour.opponent(), false, budget)?;
            self.nodes[node].edges[index].lead = -self.nodes[resumed].guess;
        } else {
            match edge.spot {
                Some(spot) => board.play(spot, colour),
                None => board.ko = None,
            }
            // A pass that waits for a ko to open is no offer to end the game.
            let (passes, known) = (edge.spot.is_none() && ko.is_none(), self.nodes.len());
            let child = self.node(board, colour.opponent(), passes, budget)?;
            path.push(node);
            // A child that other lines have visited more often has news without a further visit.
            let has_news = child >= known || self.nodes[child].visits > edge.visits;
            if !has_news && path.len() < LONGEST_PATH && !path.contains(&child) {
                self.visit(child, board, colour.opponent(), passes, path, budget)?;
            }
            path.pop();
            match edge.spot {
                Some(_) => board.undo(),
                None => board.ko = ko,
            }
            self.nodes[node].edges[index].to = Some(child as u32);
        }
        self.nodes[node].edges[index].visits += 1.0;
        self.nodes[node].visits += 1.0;
        self.refresh(node);
        self.nodes[node].back_up();
        Ok(())
    }

    /// Gives the edges of a node the present leads of their children. A stone costs a point.
    fn refresh(&mut self, node: usize) {
        for index in 0..self.nodes[node].edges.len() {
            if let Edge { spot, to: Some(to), .. } = self.nodes[node].edges[index] {
                self.nodes[node].edges[index].lead =
                    -self.nodes[to as usize].lead - f32::from(spot.is_some());
            }
        }
    }
}
