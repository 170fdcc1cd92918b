//! Reads a region on the real board: minimax with passes, in which each stone costs a point.
//!
//! The cost makes area scoring into territory scoring: a dame gains one point of area and so is worth nothing. A line
//! ends with two passes, and the judge scores it.
//!
//! This is a limited discrepancy search. Each side may follow the policy's favourite moves for any length, but has an
//! *allowance* for departing from them. So every line is read to a quiet end, and the effort goes where the policy is
//! in doubt. A ko has no threats here: whoever may not retake it must pass before she may, and so gives its taker one
//! move to finish it.

use rustc_hash::FxHashMap;

use super::killers::Killers;
use super::ladder::capturing_atari;
use super::region::{RACING, Region, race};
use crate::analysis::grid::{Board, Set, Spot};
use crate::analysis::life::{Verdict, judge};
use crate::analysis::policy::{self, Candidate, Candidates};
use crate::board::Colour;
use crate::search::{Budget, Searched, Stop};

/// A line this long is scored as it stands.
const LONGEST_LINE: usize = 60;
/// The nodes that judging a position, and ranking its moves, are charged as.
const JUDGING: u64 = 3;
const RANKING: u64 = 12;

/// The most that a killer departs from the policy.
const KILLER: u8 = 1;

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
    killers: Killers,
}

impl<'a> Reader<'a> {
    pub fn new(board: &Board, region: &'a Region, budget: &'a Budget) -> Self {
        let mut board = board.clone();
        board.forget_moves();
        board.ko = None;
        let start = [board.stones(Colour::Black), board.stones(Colour::White)];
        let (index, nodes, candidates, killers, depth) = Default::default();
        let latest = (usize::MAX, Verdict::default());
        let mut reader =
            Self { board, region, budget, start, index, nodes, candidates, latest, depth, killers };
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
        let node = self.node();
        let entry = self.nodes[node].entries[colour as usize][0];
        let mut target = entry.lower.map_or(self.standing(colour), |bound| bound.value);
        let (mut lower, mut upper) = (i16::MIN, i16::MAX);
        while lower < upper {
            let allowances = self.allowances(colour, target, allowance);
            let value = self.search(colour, false, target, allowances)?;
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
        let allowances = self.allowances(colour, target, allowance);
        Ok(self.search(colour, false, target, allowances)? >= target)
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
        self.spot_of(node, colour, self.nodes[node].entries[colour as usize][0].best?)
    }

    fn spot_of(&self, node: usize, colour: Colour, candidate: u8) -> Option<Spot> {
        self.candidates[self.nodes[node].ranked[colour as usize].0 as usize + usize::from(candidate)].spot
    }

    /// The best move of `colour` if she may not take the ko that she would take otherwise. The reader lets whoever takes a
    /// ko first win it, so it would never think of the move that makes the ko needless.
    pub fn best_without_ko(&mut self, colour: Colour, allowance: u8) -> Searched<Option<Spot>> {
        let Some(spot) = self.best_move(colour).filter(|&spot| self.board.takes_ko(spot, colour)) else {
            return Ok(None);
        };
        let before = self.board.ko.replace((spot, colour));
        let best = self.stop(colour, allowance).map(|_| self.best_move(colour));
        self.board.ko = before;
        best
    }

    /// The spots of the best moves of both sides in turn, from `colour`'s on, and the verdict at their end.
    pub fn principal_line(&mut self, mut colour: Colour, allowance: u8) -> Searched<(Set, Verdict)> {
        const LONGEST: usize = 24;
        let (before, mut line) = (self.board.clone(), Vec::new());
        while line.len() < LONGEST && !line.ends_with(&[None, None]) {
            self.stop(colour, allowance)?;
            let spot = self.best_move(colour);
            match spot {
                Some(spot) => play(&mut self.board, spot, colour),
                None => self.board.ko = None,
            }
            line.push(spot);
            colour = colour.opponent();
        }
        let verdict = self.verdict();
        self.board = before;
        Ok((line.into_iter().flatten().take(12).collect(), verdict))
    }

    /// Makes killers of the first moves of the best line that is known, from `colour`'s on.
    pub fn learn_line(&mut self, mut colour: Colour) {
        const PLIES: usize = 6;
        let (before, mut passed) = (self.board.clone(), false);
        for _ in 0..PLIES {
            let node = self.node();
            let entries = self.nodes[node].entries[colour as usize];
            let Some(best) = entries[usize::from(passed)].best.or(entries[usize::from(!passed)].best) else {
                break;
            };
            let spot = self.spot_of(node, colour, best);
            match spot {
                Some(spot) => {
                    self.killers.add(&self.board, spot, colour);
                    play(&mut self.board, spot, colour);
                }
                None if passed => break,
                None => self.board.ko = None,
            }
            (colour, passed) = (colour.opponent(), spot.is_none());
        }
        self.board = before;
    }

    /// The candidate moves of `colour`, from the favourite down.
    pub fn candidates(&mut self, colour: Colour) -> Candidates {
        let node = self.node();
        let range = self.ranked(node, colour);
        self.candidates[range].into()
    }

    /// Does some work in the position after a move.
    pub fn after<T>(&mut self, spot: Spot, colour: Colour, work: impl FnOnce(&mut Self) -> T) -> T {
        play(&mut self.board, spot, colour);
        let result = work(self);
        undo(&mut self.board);
        result
    }

    fn node(&mut self) -> usize {
        let ko = self.board.ko.map_or(0, |(spot, _)| spot.index() as u64);
        *self.index.entry(self.board.hash() ^ ko).or_insert_with(|| {
            self.budget.count(JUDGING);
            self.latest = (self.nodes.len(), judge_position(&self.board, self.region));
            let lead = self.latest.1.lead_in(self.region.counted);
            self.nodes.push(Node { lead, ranked: [(0, 0); 2], entries: Default::default(), on_line: false });
            self.latest.0 as u32
        }) as usize
    }

    fn ranked(&mut self, node: usize, colour: Colour) -> std::ops::Range<usize> {
        if self.nodes[node].ranked[colour as usize].1 == 0 {
            self.budget.count(RANKING);
            if self.latest.0 != node {
                self.latest = (node, self.verdict());
            }
            let mut candidates = rank_moves(&self.board, self.region, &self.start, &self.latest.1, colour);
            self.follow_ladder(&mut candidates, colour);
            let open = self.region.window - self.region.barred[colour as usize];
            for spot in self.killers.within(open, &self.board, colour).map(Some) {
                if candidates.iter().all(|candidate| candidate.spot != spot) {
                    candidates.push(Candidate { spot, discrepancy: u8::MAX });
                }
            }
            self.nodes[node].ranked[colour as usize] = (self.candidates.len() as u32, candidates.len() as u8);
            self.candidates.extend_from_slice(&candidates);
        }
        let (first, count) = self.nodes[node].ranked[colour as usize];
        first as usize..first as usize + usize::from(count)
    }

    /// Makes it cheap to capture living stones beside the last moves, at once or in a ladder, and free to go on with a
    /// ladder that works.
    fn follow_ladder(&mut self, candidates: &mut Candidates, colour: Colour) {
        let recent: Set = self.board.moves().take(2).map(|(spot, _)| spot).collect();
        let prey = self.board.chains_in(recent.grown() & self.latest.1.alive[colour.opponent() as usize]);
        let prey: Set =
            prey.filter(|chain| chain.liberties <= 2).filter_map(|chain| chain.stones.first()).collect();
        for stone in prey {
            let chain = *self.board.chain(stone);
            let is_running = chain.size > 1 && chain.stones.meets(recent) && (recent - chain.halo).is_empty();
            let dearest = if is_running { 0 } else { 3 };
            let is_dear = |candidate: &Candidate| {
                candidate.discrepancy > dearest
                    && candidate.spot.is_some_and(|spot| chain.halo.contains(spot))
            };
            if candidates.iter().any(is_dear) {
                let last_liberty = (chain.halo & self.board.empty).first();
                let spot = if chain.liberties == 1 {
                    last_liberty
                } else {
                    capturing_atari(&mut self.board, stone, colour)
                };
                if let Some(candidate) =
                    candidates.iter_mut().find(|candidate| spot.is_some() && candidate.spot == spot)
                {
                    candidate.discrepancy = candidate.discrepancy.min(dearest);
                    candidates.sort_by_key(|candidate| candidate.discrepancy);
                }
            }
        }
    }

    /// Gives a lower bound on the result if that reaches `target`, and otherwise an upper bound. The allowances are
    /// those of the side to move and of her opponent.
    fn search(&mut self, colour: Colour, passed: bool, target: i16, allowances: [u8; 2]) -> Searched<i16> {
        let node = self.node();
        self.search_node(node, colour, passed, target, allowances)
    }

    fn search_node(
        &mut self,
        node: usize,
        colour: Colour,
        passed: bool,
        target: i16,
        [own, other]: [u8; 2],
    ) -> Searched<i16> {
        self.budget.spend(1)?;
        if !self.budget.affords(self.nodes.len() as u64 * BYTES_PER_NODE) {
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
        self.depth += 1;
        let (mut best, mut reached) = (if passed { standing } else { i16::MIN }, None);
        let mut outcome = Ok(());
        for index in known.into_iter().chain((0..range.len()).filter(|&index| Some(index) != known)) {
            let Candidate { spot, discrepancy } = self.candidates[range.start + index];
            // The first move of a line is the hardest to guess.
            let mut discrepancy = if node == 0 { discrepancy / 2 } else { discrepancy };
            if discrepancy > KILLER
                && spot.is_some_and(|spot| self.killers.contains(&self.board, spot, colour))
            {
                discrepancy = KILLER;
            }
            // A move that has proved itself here is no longer a departure.
            let left = if Some(index) == known { Some(own) } else { own.checked_sub(discrepancy) };
            let Some(left) = left.or((best == i16::MIN).then_some(0)) else { continue };
            match self.try_move(spot, colour, passed, target, [other, left]) {
                Ok(value) => best = best.max(value.unwrap_or(i16::MIN)),
                Err(stop) => outcome = Err(stop),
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

    /// The result of a move, or `None` if it repeats a position or is the second pass, which the caller has scored.
    fn try_move(
        &mut self,
        spot: Option<Spot>,
        colour: Colour,
        passed: bool,
        target: i16,
        allowances: [u8; 2],
    ) -> Searched<Option<i16>> {
        let Some(spot) = spot else {
            if passed {
                return Ok(None);
            }
            // A pass that waits for a ko to open is no offer to end the game.
            let ko = self.board.ko.take();
            let is_waiting = ko.is_some_and(|(_, banned)| banned == colour);
            let value = self.search(colour.opponent(), !is_waiting, 1 - target, allowances);
            self.board.ko = ko;
            return Ok(Some(-value?));
        };
        let ko = self.board.ko;
        self.after(spot, colour, |reader| {
            let is_still_ko = |&(spot, banned): &(Spot, Colour)| {
                reader.board.empty.contains(spot) && reader.board.takes_ko(spot, banned)
            };
            reader.board.ko = reader.board.ko.or(ko.filter(is_still_ko));
            let node = reader.node();
            if reader.nodes[node].on_line {
                return Ok(None);
            }
            Ok(Some(-1 - reader.search_node(node, colour.opponent(), false, -target, allowances)?))
        })
    }

    /// Where the line may go on.
    #[cfg(feature = "training")]
    pub fn zone(&self, verdict: &Verdict) -> Set {
        zone(&self.board, self.region, &self.start, verdict)
    }
}

pub fn sign(colour: Colour) -> i16 {
    if colour == Colour::Black { 1 } else { -1 }
}

// These two keep one copy of the board's inlined code, instead of one for each caller.
fn play(board: &mut Board, spot: Spot, colour: Colour) {
    board.play(spot, colour);
}

fn undo(board: &mut Board) {
    board.undo();
}

#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn judge_position(board: &Board, region: &Region) -> Verdict {
    judge(board, &region.premises)
}

#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
fn rank_moves(
    board: &Board,
    region: &Region,
    start: &[Set; 2],
    verdict: &Verdict,
    colour: Colour,
) -> Candidates {
    let zone = zone(board, region, start, verdict) - region.barred[colour as usize];
    policy::rank(board, verdict, colour, zone, board.recent())
}

/// Where the line may go on: in the window, around its own stones, and wherever a chain or a group that it has
/// weakened must be attacked or saved. So a ladder is followed however far it runs.
#[inline(always)]
fn zone(board: &Board, region: &Region, start: &[Set; 2], verdict: &Verdict) -> Set {
    let new = (board.stones(Colour::Black) - start[0]) | (board.stones(Colour::White) - start[1]);
    let vacated = (start[0] | start[1]) & board.empty;
    let mut urgent = (new & region.foreign).grown_in(board.empty, 2) | vacated;
    let mut near = (new.grown_in(board.all, 1).grown_in(board.empty, 1) & region.reach)
        | (verdict.fragile - (region.fragile - region.reach));
    for chain in board.chains_in(new.grown()) {
        if chain.liberties <= 2 {
            urgent |= chain.halo;
            for rival in board.chains_in(chain.halo - chain.stones) {
                if rival.liberties <= chain.liberties {
                    urgent |= rival.halo;
                }
            }
        } else if chain.liberties <= RACING {
            near |= race(board, chain, verdict);
        }
    }
    if !verdict.eyeless.is_empty() {
        urgent |= (verdict.eyeless & (region.window | new).grown_in(board.all, 2))
            .flood(verdict.eyeless.grown_in(board.empty, 1))
            .grown_in(board.empty, 2);
    }
    region.window | (near - region.foreign) | urgent
}
