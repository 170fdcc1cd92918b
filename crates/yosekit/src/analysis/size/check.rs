//! Checks what the graph says of its root, and adds the moves that say otherwise.
//!
//! As in alpha-beta search, a claim needs one move of the prover's and all of her opponent's. Most of those are answered
//! by an untaxed bound, and never enter the graph.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::provers::Provers;
use crate::analysis::grid::Spot;
use crate::analysis::life::COLOURS;
use crate::analysis::local::Edge;
use crate::board::Colour;
use crate::cgt::Number;
use crate::search::{Budget, Searched};

/// No line of the graph is checked beyond so many moves.
const LONGEST_LINE: usize = 30;
/// So many moves of the main lines are checked in the graph even if a bound holds, since it tries unlikelier moves.
const OPENING: usize = 3;
/// The nodes that a visit to a position of the graph is charged as.
const VISIT: u64 = 6;

/// That `prover` gets at least `goal` at a tax.
#[derive(Clone, Copy)]
struct Claim {
    prover: Colour,
    goal: Number,
    tax: Number,
    /// Whether her opponent has played only her best moves so far. Otherwise no more of her other moves are tried.
    is_main: bool,
}

impl Claim {
    /// The claim after a stone of `colour`'s.
    fn after(self, colour: Colour) -> Self {
        let cost = self.tax + Number::ONE;
        Self { goal: if colour == self.prover { self.goal + cost } else { self.goal - cost }, ..self }
    }
}

/// The graph of a region, grown until both scaffolds of its root hold without a tax, and at and just below its
/// temperature.
pub fn grow(provers: Provers, budget: &Budget) -> Searched<Graph> {
    let (graph, line, checked) = Default::default();
    let mut checker = Checker { graph, provers, budget, line, checked };
    checker.node(None)?;
    while checker.finds_moves()? {
        budget.spend(checker.graph.nodes.len() as u64)?;
        checker.graph.settle();
    }
    Ok(checker.graph)
}

/// A step in the tax that is small beside the sizes which players tell apart.
fn nudge() -> Number {
    Number::ONE.over(48)
}

struct Checker<'a> {
    graph: Graph,
    provers: Provers<'a>,
    budget: &'a Budget,
    /// The nodes on the way from the root.
    line: Vec<usize>,
    /// For a node, a prover, a mover and a tax, the goal that this round has checked, and whether on a main line.
    checked: FxHashMap<(usize, Colour, Colour, Number), (Number, bool)>,
}

impl Checker<'_> {
    /// Checks the root once, and says whether that added moves.
    fn finds_moves(&mut self) -> Searched<bool> {
        let (moves, hot) = (self.graph.moves, self.graph.thermograph(Graph::ROOT).temperature());
        self.checked.clear();
        COLOURS.into_iter().try_for_each(|colour| self.follow(Graph::ROOT, colour, hot))?;
        self.line.push(Graph::ROOT);
        for tax in [hot, (hot - nudge()).max(Number::ZERO), Number::ZERO] {
            if self.graph.moves > moves {
                break;
            }
            for prover in COLOURS {
                let (goal, wall) = (
                    self.graph.scaffold(Graph::ROOT, prover).at(tax),
                    self.graph.wall(Graph::ROOT, prover).at(tax),
                );
                let claim = Claim { prover, goal, tax, is_main: true };
                self.all_stones(
                    Graph::ROOT,
                    Claim { prover: prover.opponent(), goal: -goal.max(wall), ..claim },
                    tax,
                )?;
                self.best_stone(Graph::ROOT, claim)?;
            }
        }
        self.line.pop();
        Ok(self.graph.moves > moves)
    }

    /// Puts the best moves from `colour`'s on into the graph, for as long as the place stays at least as `hot`. They are
    /// the line that a player is shown.
    fn follow(&mut self, node: usize, colour: Colour, hot: Number) -> Searched<()> {
        if self.graph.thermograph(node).temperature() < hot.max(Number::EPSILON) || self.is_cut(node) {
            return Ok(());
        }
        if let Some(spot) = self.graph.nodes[node].stops[colour as usize].spot {
            self.edge(node, spot, colour)?;
        }
        let Some(edge) = self.graph.best_edge(node, colour, hot - Number::EPSILON) else { return Ok(()) };
        self.line.push(node);
        self.after(edge.spot, colour, |checker| checker.follow(edge.to, colour.opponent(), hot))?;
        self.line.pop();
        self.graph.back_up(node);
        Ok(())
    }

    fn is_cut(&self, node: usize) -> bool {
        self.line.len() >= LONGEST_LINE || self.line.contains(&node)
    }

    fn is_opening(&self, claim: Claim) -> bool {
        claim.is_main && self.line.len() < OPENING
    }

    /// Checks a claim about a position in which `mover` moves first, if the graph still makes it.
    fn check(&mut self, node: usize, mover: Colour, claim: Claim) -> Searched<()> {
        let Claim { prover, goal, tax, is_main } = claim;
        self.budget.spend(VISIT)?;
        let (key, result) = ((node, prover, mover, tax), self.graph.wall(node, mover).at(tax));
        if (if mover == prover { result } else { -result }) < goal
            || self.is_cut(node)
            || self.checked.get(&key).is_some_and(|&(higher, was_main)| higher >= goal && was_main >= is_main)
            || !self.is_opening(claim) && self.provers.proves(prover, mover, goal, tax)?
        {
            return Ok(());
        }
        self.checked.insert(key, (goal, is_main));
        self.line.push(node);
        let latest = self.graph.scaffold(node, prover).last_reaching(goal, 0, tax);
        if mover == prover && latest == Some(tax) {
            self.best_stone(node, claim)?;
        } else if let Some(lifted) = self.graph.nodes[node].lifted {
            if mover != prover {
                self.all_stones(node, claim, tax)?;
            }
            self.without_ban(|checker| checker.check(lifted, mover.opponent(), claim))?;
        } else {
            let meeting = latest.map_or(Number::ZERO, |latest| self.meeting(node, claim, latest));
            self.all_stones(node, Claim { tax: meeting, ..claim }, tax)?;
            self.best_stone(node, Claim { tax: meeting, ..claim })?;
        }
        self.line.pop();
        self.graph.back_up(node);
        Ok(())
    }

    /// While nobody moves, the tax falls. The prover's stone reaches her goal from the tax `latest` down, so she must
    /// show that her opponent gains nothing before. This is a tax at which both proofs have room to spare.
    fn meeting(&self, node: usize, Claim { prover, goal, .. }: Claim, latest: Number) -> Number {
        let [own, other] = [prover, prover.opponent()].map(|colour| self.graph.scaffold(node, colour));
        let threat = other.last_reaching(Number::EPSILON - goal, 0, latest);
        let earliest = threat.map_or(Number::ZERO, |tax| (tax + Number::EPSILON).min(latest));
        // Up to this tax her stop reaches the goal, which costs no more reading.
        let free = self.graph.nodes[node].stops[prover as usize].result - goal;
        let middle = (earliest + latest).over(2).max(free.min(latest));
        // A ko can make her stone worth less at a lower tax.
        if own.at(middle) >= goal { middle } else { latest }
    }

    /// Checks the prover's best move, if the claim rests on it.
    fn best_stone(&mut self, node: usize, claim: Claim) -> Searched<()> {
        let Claim { prover, goal, tax, .. } = claim;
        if self.graph.unexplored(node, prover).is_some_and(|stop| stop.at(tax) >= goal) {
            let is_doubted =
                self.is_opening(claim) && self.graph.thermograph(node).temperature() > Number::ZERO;
            match self.graph.nodes[node].stops[prover as usize].spot {
                Some(spot) if is_doubted || !self.provers.proves(prover, prover, goal, tax)? => {
                    self.edge(node, spot, prover)?
                }
                _ => return Ok(()),
            };
        }
        let Some(edge) = self.graph.best_edge(node, prover, tax) else { return Ok(()) };
        self.check_move(edge, prover, claim)
    }

    /// Checks the moves of the prover's opponent at the taxes from the claim's up to `highest`, until one refutes it.
    fn all_stones(&mut self, node: usize, claim: Claim, highest: Number) -> Searched<()> {
        let (prover, mover) = (claim.prover, claim.prover.opponent());
        let best = self.graph.best_edge(node, mover, claim.tax).map(|edge| edge.spot);
        let stop = self.graph.unexplored(node, mover).and(self.graph.nodes[node].stops[mover as usize].spot);
        let main = [best, stop].into_iter().flatten().map(|spot| (spot, claim));
        let others = self.provers.objections(prover, claim.is_main).into_iter();
        let moves = main.chain(others.map(|spot| (spot, Claim { is_main: false, ..claim })));
        for (spot, claim) in moves.unique_by(|&(spot, _)| spot) {
            let Claim { goal, tax, .. } = claim.after(mover);
            if !(Some(spot) == best && self.is_opening(claim))
                && self.after(spot, mover, |checker| checker.provers.proves(prover, prover, goal, tax))?
            {
                continue;
            }
            let edge = self.edge(node, spot, mover)?;
            self.check_move(edge, mover, claim)?;
            // A move gains from a higher tax if its answer must win a ko. So it is checked again where that gain ends.
            let worth = self.graph.worth(edge, mover);
            let rise = worth.segments().windows(2).rfind(|pair| pair[0].slope > 0 && pair[0].from < highest);
            if let Some(tax) =
                rise.map(|pair| (pair[1].from + nudge()).min(highest)).filter(|&peak| peak > tax)
            {
                self.check_move(edge, mover, Claim { tax, ..claim })?;
            }
            if self.graph.worth(edge, mover).at(tax) > -claim.goal {
                break;
            }
        }
        Ok(())
    }

    fn check_move(&mut self, edge: Edge, colour: Colour, claim: Claim) -> Searched<()> {
        self.after(edge.spot, colour, |checker| {
            checker.check(edge.to, colour.opponent(), claim.after(colour))
        })
    }

    fn after<T>(&mut self, spot: Spot, colour: Colour, work: impl FnOnce(&mut Self) -> T) -> T {
        self.provers.play(spot, colour);
        let result = work(self);
        self.provers.undo();
        result
    }

    /// Does some work in the position after a move elsewhere.
    fn without_ban<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let ko = self.provers.replace_ko(None);
        let result = work(self);
        self.provers.replace_ko(ko);
        result
    }

    /// A move of the graph, which is added if need be.
    fn edge(&mut self, node: usize, spot: Spot, colour: Colour) -> Searched<Edge> {
        let to = self.after(spot, colour, |checker| checker.node(Some(colour.opponent())))?;
        Ok(self.graph.link(node, Edge { spot, to }, colour))
    }

    /// The node of the present position, which is added if need be. `next` is the side that did not move to it.
    fn node(&mut self, next: Option<Colour>) -> Searched<usize> {
        let ko = self.provers.board().ko;
        let key = (self.provers.board().hash(), ko.map(|(spot, _)| spot));
        if let Some(node) = self.graph.find(key) {
            return Ok(node);
        }
        let Some((retake, banned)) = ko else {
            let stops = self.provers.stops(next)?;
            return Ok(self.graph.add(key, stops, self.provers.standing(), None));
        };
        let lifted = self.without_ban(|checker| checker.node(next))?;
        let mut stops = self.graph.nodes[lifted].stops;
        stops[banned as usize] = self.provers.stop(banned, i16::MAX)?;
        let node = self.graph.add(key, stops, self.provers.standing(), Some(lifted));
        // The stops hold tolls, so without the move that retakes it the ko would look won already.
        self.without_ban(|checker| checker.edge(lifted, retake, banned))?;
        self.graph.back_up(lifted);
        self.graph.back_up(node);
        Ok(node)
    }
}
