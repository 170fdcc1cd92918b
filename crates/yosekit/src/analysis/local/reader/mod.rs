//! Reads a region on the real board: minimax with passes, in which each stone costs a point.
//!
//! The cost makes area scoring into territory scoring: a dame gains one point of area and so is worth nothing. A line
//! ends with two passes, and the judge scores it.
//!
//! This is a limited discrepancy search. Each side may follow the policy's favourite moves for any length, but has an
//! *allowance* for departing from them. So every line is read to a quiet end, and the effort goes where the policy is
//! in doubt. A ko has no threats here: whoever may not retake it must pass before she may, and so gives its taker one
//! move to finish it.

mod lines;
mod moves;

use rustc_hash::FxHashMap;

use super::region::Region;
use crate::analysis::grid::{Board, Set, Spot};
use crate::analysis::killers::Killers;
use crate::analysis::life::{Verdict, corrected_area, judge};
use crate::analysis::policy::{Candidate, Candidates};
use crate::board::Colour;
use crate::search::{Budget, Searched, Stop};

/// A line this long is scored as it stands.
const LONGEST_LINE: usize = 60;
/// The nodes that judging a position is charged as.
const JUDGING: u64 = 3;

/// The discrepancy of the first killer in a position. Each further one costs a unit more, or else many killers would
/// make the search explode.
const FIRST_KILLER: u8 = 2;

/// What a position takes in the table with its candidates, and while the table grows.
const BYTES_PER_NODE: u64 = 400;

/// A bound on a result, and the allowance of the side that failed to beat it.
#[derive(Clone, Copy)]
struct Bound {
    value: i16,
    allowance: u8,
}

/// What is known about one side moving first.
#[derive(Clone, Copy, Default)]
struct Entry {
    lower: Option<Bound>,
    upper: Option<Bound>,
    /// The index of the candidate that reached the lower bound.
    best: Option<u8>,
}

/// A position in the transposition table.
struct Node {
    /// Black's lead in area if nobody plays on.
    lead: i16,
    /// For each side, where her candidates start in [`Reader::candidates`] and how many they are, once ranked.
    ranked: [(u32, u8); 2],
    /// For each side, without and with a pass just before.
    entries: [[Entry; 2]; 2],
    on_line: bool,
}

/// Reads one region. Results are the area at the end of the line, less the stones played from now on, for the side to
/// move.
pub struct Reader<'a> {
    pub board: Board,
    region: &'a Region,
    budget: &'a Budget,
    /// The empty points at the start, by which new stones are known.
    start: [Set; 2],
    index: FxHashMap<u64, u32>,
    nodes: Vec<Node>,
    candidates: Vec<Candidate>,
    /// The verdict on the node that was made last, which as a rule is ranked next.
    latest: (usize, Verdict),
    depth: usize,
    pub killers: Killers,
    /// The side whose results are being proved for a size, and the points that she pays for taking a ko.
    pub toll: Option<(Colour, i16)>,
}

impl<'a> Reader<'a> {
    pub fn new(board: &Board, region: &'a Region, budget: &'a Budget) -> Self {
        let mut board = board.clone();
        board.forget_moves();
        board.ko = None;
        let start = [board.stones(Colour::Black), board.stones(Colour::White)];
        let (index, nodes, candidates, killers, depth, toll) = Default::default();
        let latest = (usize::MAX, Verdict::default());
        let mut reader =
            Self { board, region, budget, start, index, nodes, candidates, latest, depth, killers, toll };
        reader.node();
        reader
    }

    /// The result for `colour` if nobody plays on.
    pub fn standing(&mut self, colour: Colour) -> i16 {
        let node = self.node();
        self.nodes[node].lead * sign(colour)
    }

    pub fn verdict(&self) -> Verdict {
        judge_position(&self.board, self.region)
    }

    /// The result when `colour` moves first, which game theory calls her *stop*. It is found by a series of yes-or-no
    /// searches, as in MTD(f).
    pub fn stop(&mut self, colour: Colour, allowance: u8) -> Searched<i16> {
        self.stop_up_to(colour, i16::MAX, allowance)
    }

    /// The stop of `colour`, or a lower bound on it that is `enough`.
    pub fn stop_up_to(&mut self, colour: Colour, enough: i16, allowance: u8) -> Searched<i16> {
        let node = self.node();
        let entry = self.nodes[node].entries[colour as usize][0];
        let mut target = entry.lower.map_or(self.standing(colour), |bound| bound.value);
        let (mut lower, mut upper) = (i16::MIN, i16::MAX);
        while lower < upper.min(enough) {
            target = target.min(enough);
            let allowances = self.allowances(colour, target, allowance);
            let value = self.search(node, colour, false, target, allowances)?;
            if value >= target {
                (lower, target) = (value, value + 1);
            } else {
                (upper, target) = (value, value);
            }
        }
        Ok(lower.min(upper))
    }

    /// Whether `colour` gets at least `target` by moving first.
    pub fn reaches(&mut self, colour: Colour, target: i16, allowance: u8) -> Searched<bool> {
        let (node, allowances) = (self.node(), self.allowances(colour, target, allowance));
        Ok(self.search(node, colour, false, target, allowances)? >= target)
    }

    /// The allowances of `colour` and her opponent. A large gain at the start is more often a missed answer than a real
    /// tesuji, so the side that would suffer it may look further.
    fn allowances(&mut self, colour: Colour, target: i16, allowance: u8) -> [u8; 2] {
        if self.board.moves().next().is_some() {
            return [allowance; 2];
        }
        let gain = target - self.nodes[0].lead * sign(colour);
        let extra = |loss: i16| match loss {
            6.. => 8,
            2.. => 4,
            _ => 0,
        };
        [allowance + extra(1 - gain), allowance + extra(gain)]
    }

    /// The move that got the most for `colour` so far, unless that is a pass.
    pub fn best_move(&mut self, colour: Colour) -> Option<Spot> {
        let node = self.node();
        self.candidate(node, colour, self.nodes[node].entries[colour as usize][0].best?).spot
    }

    fn candidate(&self, node: usize, colour: Colour, index: u8) -> Candidate {
        self.candidates[self.nodes[node].ranked[colour as usize].0 as usize + usize::from(index)]
    }

    /// The candidate moves of `colour`, from the favourite down.
    pub fn candidates(&mut self, colour: Colour) -> Candidates {
        let node = self.node();
        let range = self.ranked(node, colour);
        self.candidates[range].into()
    }

    /// The stones of `colour` that are killers, or have at most this discrepancy.
    pub fn likely_moves(&mut self, colour: Colour, most: u8) -> impl Iterator<Item = Spot> {
        self.candidates(colour).into_iter().filter_map(move |Candidate { spot, discrepancy }| {
            spot.filter(|&spot| discrepancy <= most || self.killers.contains(&self.board, spot, colour))
        })
    }

    /// Does some work in the position after a move.
    pub fn after<T>(&mut self, spot: Spot, colour: Colour, work: impl FnOnce(&mut Self) -> T) -> T {
        self.play(spot, colour);
        let result = work(self);
        self.undo();
        result
    }

    // These two keep one copy of the board's inlined code, instead of one for each caller.
    fn play(&mut self, spot: Spot, colour: Colour) {
        self.board.play(spot, colour);
    }

    pub fn undo(&mut self) {
        self.board.undo();
    }

    /// Plays a move that is no ko threat: a ko that could not be retaken before it cannot be after it.
    pub fn play_under_ban(&mut self, spot: Spot, colour: Colour) {
        let ko = self.board.ko;
        self.play(spot, colour);
        let board = &mut self.board;
        board.ko = board
            .ko
            .or(ko.filter(|&(spot, banned)| board.empty.contains(spot) && board.takes_ko(spot, banned)));
    }

    fn node(&mut self) -> usize {
        let ko = self.board.ko.map_or(0, |(spot, _)| spot.index() as u64);
        *self.index.entry(self.board.hash() ^ ko).or_insert_with(|| {
            self.budget.count(JUDGING);
            let (verdict, lead) = score_position(&mut self.board, self.region);
            self.latest = (self.nodes.len(), verdict);
            self.nodes.push(Node { lead, ranked: [(0, 0); 2], entries: Default::default(), on_line: false });
            self.latest.0 as u32
        }) as usize
    }

    /// Gives a lower bound on the result if that reaches `target`, and otherwise an upper bound. The allowances are
    /// those of the side to move and of her opponent.
    fn search(
        &mut self,
        node: usize,
        colour: Colour,
        passed: bool,
        target: i16,
        [own, other]: [u8; 2],
    ) -> Searched<i16> {
        self.budget.spend(1)?;
        // The two provers of a size share the memory.
        let readers = 1 + u64::from(self.toll.is_some());
        if !self.budget.affords(readers * self.nodes.len() as u64 * BYTES_PER_NODE) {
            return Err(Stop::Memory);
        }
        let standing = self.nodes[node].lead * sign(colour);
        if passed && standing >= target || self.depth >= LONGEST_LINE {
            return Ok(standing);
        }
        let entry = self.nodes[node].entries[colour as usize][usize::from(passed)];
        let lower = entry.lower.filter(|bound| bound.value >= target && bound.allowance >= other);
        if let Some(bound) =
            lower.or(entry.upper.filter(|bound| bound.value < target && bound.allowance >= own))
        {
            return Ok(bound.value);
        }

        let range = self.ranked(node, colour);
        let known = entry.best.map(usize::from);
        let was_on_line = std::mem::replace(&mut self.nodes[node].on_line, true);
        // The first move of a line is the hardest to guess. Each question about a size starts a line of its own.
        let is_first = node == 0 || self.depth == 0 && self.toll.is_some();
        self.depth += 1;
        let (mut best, mut reached) = (if passed { standing } else { i16::MIN }, None);
        let mut outcome = Ok(());
        let mut killer = FIRST_KILLER;
        for index in known.into_iter().chain((0..range.len()).filter(|&index| Some(index) != known)) {
            let Candidate { spot, discrepancy } = self.candidates[range.start + index];
            let mut discrepancy = if is_first { discrepancy / 2 } else { discrepancy };
            if discrepancy > killer
                && spot.is_some_and(|spot| self.killers.contains(&self.board, spot, colour))
            {
                (discrepancy, killer) = (killer, killer + 1);
            }
            // A move that has proved itself here is no longer a departure.
            let left = if Some(index) == known { Some(own) } else { own.checked_sub(discrepancy) };
            let Some(left) = left.or((best == i16::MIN).then_some(0)) else { continue };
            let cost = spot.map_or(0, |spot| self.cost(spot, colour));
            let reply = |reader: &mut Self, node, passed| {
                reader.search(node, colour.opponent(), passed, 1 - cost - target, [other, left])
            };
            match self.step(spot, colour, passed, reply) {
                Some(Ok(value)) => best = best.max(-cost - value),
                Some(Err(stop)) => outcome = Err(stop),
                None => {}
            }
            if best >= target || outcome.is_err() {
                reached = Some(index as u8);
                break;
            }
        }
        self.depth -= 1;
        self.nodes[node].on_line = was_on_line;
        outcome?;

        let entry = &mut self.nodes[node].entries[colour as usize][usize::from(passed)];
        if reached.is_some() {
            (entry.lower, entry.best) = (Some(Bound { value: best, allowance: other }), reached);
            entry.upper = entry.upper.filter(|bound| bound.value >= best);
        } else {
            entry.upper = Some(Bound { value: best, allowance: own });
            entry.lower = entry.lower.filter(|bound| bound.value <= best);
        }
        Ok(best)
    }

    /// The points that a stone costs.
    fn cost(&self, spot: Spot, colour: Colour) -> i16 {
        let toll = self.toll.filter(|&(prover, _)| prover == colour && self.board.takes_ko(spot, colour));
        1 + toll.map_or(0, |(_, toll)| toll)
    }

    /// Does some work after a move or a pass, unless that repeats a position or is the second pass. The work gets the
    /// new node, and whether another pass would end the line there.
    #[inline(always)]
    fn step<T>(
        &mut self,
        spot: Option<Spot>,
        colour: Colour,
        passed: bool,
        work: impl FnOnce(&mut Self, usize, bool) -> T,
    ) -> Option<T> {
        let ko = self.board.ko;
        let Some(spot) = spot else {
            if passed {
                return None;
            }
            self.board.ko = None;
            // A pass that waits for a ko to open is no offer to end the game.
            let (node, is_waiting) = (self.node(), ko.is_some_and(|(_, banned)| banned == colour));
            let result = work(self, node, !is_waiting);
            self.board.ko = ko;
            return Some(result);
        };
        self.play_under_ban(spot, colour);
        let node = self.node();
        let result = (!self.nodes[node].on_line).then(|| work(self, node, false));
        self.undo();
        result
    }
}

pub fn sign(colour: Colour) -> i16 {
    if colour == Colour::Black { 1 } else { -1 }
}

#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn judge_position(board: &Board, region: &Region) -> Verdict {
    judge(board, &region.premises)
}

/// The verdict on a position, and Black's lead there.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn score_position(board: &mut Board, region: &Region) -> (Verdict, i16) {
    let verdict = judge_position(board, region);
    let area = corrected_area(board, &verdict, (region.window | board.recent_spots()).grown());
    (verdict, Verdict { area: area.unwrap_or(verdict.area), ..verdict }.lead_in(region.counted))
}
