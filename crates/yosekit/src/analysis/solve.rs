//! Plays a position out again and again, each time with more care, until its result stands still.

use std::ops::Range;

use super::duel::Duel;
use super::evaluator::Evaluation;
use super::evidence::Evidence;
use super::grid::{Set, Spot};
use super::life::proved_living;
use super::line::Line;
use super::local::{Depth, Survey, sign};
use super::lookahead::{Lookahead, Player};
use super::play::Planner;
use super::state::State;
use crate::board::Colour;
use crate::search::{Budget, Searched, Stop, Turn};

/// The depths at which the regions are read.
const READINGS: [Depth; 5] = [
    Depth::GLANCE,
    Depth::for_play(8, 2),
    Depth::for_play(12, 3),
    Depth::for_play(14, 3),
    Depth::for_play(16, 3),
];
/// For each round, the visits for each move of the lookahead, and the depth at which the regions then give their opinion.
const ROUNDS: [(usize, Option<Depth>); 7] = [
    (6, None),
    (12, Some(READINGS[1])),
    (24, None),
    (48, Some(READINGS[2])),
    (96, None),
    (192, Some(READINGS[3])),
    (384, None),
];

/// The best line that was found, and what is known against it.
pub struct Solution {
    pub line: Line,
    /// The result that the lines support most. Only in an estimate can it differ from this line's.
    pub result: i16,
    /// Whether the line goes on to the end. If a limit came too early for that, it is one move.
    pub is_played_out: bool,
    pub is_proved: bool,
    pub is_early: bool,
    /// Why the rounds ended, if that was before the result stood still.
    pub stopped: Option<Stop>,
    /// Where the forecast changed along the line, if the result did not stand still.
    pub unsteady: Option<Set>,
    /// A ko that the line fights, if the result did not stand still, and what its other outcome would give Black.
    pub close_ko: Option<(Spot, i16)>,
    /// Other lines that were found, with other results.
    pub rivals: Vec<Line>,
}

impl Solution {
    fn of(line: Line) -> Self {
        let (is_proved, is_early, rivals) = (false, false, Vec::new());
        let (result, stopped, unsteady, close_ko) = (line.result(), None, None, None);
        Self { line, result, is_played_out: true, is_proved, is_early, stopped, unsteady, close_ko, rivals }
    }

    /// The evaluator's first impression. Where it `is_overruled` about some stones, the result is the count as it stands.
    fn unread(state: &State, is_overruled: bool) -> Self {
        let evaluation = Evaluation::new(&state.board, state.to_play);
        let line = Line::of(state.clone(), state.likeliest_move(&evaluation));
        let solution = Self { is_played_out: false, ..Self::of(line) };
        let result = evaluation.lead.round() as i16 * sign(state.to_play);
        if is_overruled { solution } else { Self { result, ..solution } }
    }

    fn stands_still(&self) -> bool {
        !self.is_early && self.stopped.is_none() && self.unsteady.is_none()
    }

    /// Whether only the length of the line keeps the result from being solved. In real games, about one result in four
    /// that stands still on a longer line is a point off.
    pub fn is_too_long(&self) -> bool {
        const MOST_STONES: usize = 40;
        self.stands_still() && self.line.spots().iter().flatten().count() > MOST_STONES
    }

    pub fn is_solved(&self) -> bool {
        self.stands_still() && !self.is_too_long()
    }
}

/// Solves positions in one frame, and remembers what it has read for the next.
pub struct Solver {
    pub planner: Planner,
    lookahead: Lookahead,
    /// The nodes for one position. Below the start, another round is begun even if the result stands still, and from the
    /// end on none is.
    effort: Range<u64>,
    has_ended: bool,
}

impl Solver {
    /// A solver that gives a position about so many nodes at most.
    pub fn new(patience: u64) -> Self {
        const THOROUGH: u64 = 1_000_000;
        let (planner, lookahead) = Default::default();
        Self { planner, lookahead, effort: THOROUGH.min(patience / 4)..patience, has_ended: false }
    }

    /// A solver for a game that the players have ended. A count should be quick.
    pub fn counting() -> Self {
        Self { effort: 50_000..u64::MAX, has_ended: true, ..Self::new(0) }
    }

    /// The depths at which to look for plays. Players who have ended a game have left none that is hard to see.
    pub fn depths(&self) -> &'static [Depth] {
        &READINGS[..if self.has_ended { 2 } else { 3 }]
    }

    /// The nodes to spend on the size of each play.
    pub fn effort_per_play(&self) -> u64 {
        self.effort.start / 10
    }

    pub fn solve(&mut self, state: &State, budget: &Budget) -> Solution {
        if let Some(living) = proved_living(&state.board).filter(|_| state.status.declared.is_empty()) {
            return Solution { is_proved: true, ..Solution::of(Line::filling_dame(state, living)) };
        }
        let (is_early, mut evidence) =
            (Survey::new(&state.board, &state.status).is_early(), Evidence::default());
        let rounds = if is_early { 1 } else { usize::MAX };
        // The evaluator cannot be told which stones live. Where the user or the rules overrule it, the regions play alone.
        let is_overruled = state.status.is_overruled(&state.board);
        let outcome = match is_overruled {
            true => self.read(state, rounds, &mut evidence, budget),
            false => self.look_ahead(state, rounds, &mut evidence, budget),
        };
        let (stopped, result) = (outcome.err().filter(|_| !evidence.stands_still()), evidence.result());
        // Where only dame are left, even a quick line should get the count right.
        let is_steady = evidence.stands_still() && (!self.has_ended || evidence.is_unanimous());
        let Some((result, (line, others))) =
            result.and_then(|result| Some((result, evidence.into_lines(result)?)))
        else {
            return Solution { is_early, stopped, ..Solution::unread(state, is_overruled) };
        };
        let is_unsteady = !is_steady && !is_early;
        Solution {
            result,
            is_early,
            stopped,
            unsteady: is_unsteady.then(|| line.surprises()),
            close_ko: line.fought_ko().filter(|_| is_unsteady).map(|(spot, loser)| (spot, sign(loser))),
            rivals: others
                .into_iter()
                .filter(|other| !is_steady && other.result() != line.result())
                .collect(),
            ..Solution::of(line)
        }
    }

    /// Solves a game that two passes have ended. Its players took the stones that look dead to be so. If best play
    /// would save some, those are declared dead in the `state`.
    pub fn solve_as_it_stands(&mut self, state: &mut State, budget: &Budget) -> Solution {
        let trial = budget.share(4, |share| self.solve(state, share));
        let [black, white] = trial.line.tally.alive;
        let saved = state.status.dead(&state.board)
            & ((black & state.board.stones(Colour::Black)) | (white & state.board.stones(Colour::White)));
        if trial.is_proved || saved.is_empty() && trial.stopped.is_none() {
            return trial;
        }
        state.status.declared |= saved;
        self.solve(state, budget)
    }

    /// Whether a move is allowed, and a quick lookahead finds it about as good as the best.
    pub fn is_sound(&mut self, state: &State, spot: Option<Spot>, budget: &Budget) -> Searched<bool> {
        const VISITS: usize = 32;
        const NOISE: f32 = 0.2;
        if spot.is_some_and(|spot| !state.allows(spot)) {
            return Ok(false);
        }
        self.lookahead.obey(state);
        let [after, before] =
            [&state.after(spot), state].map(|state| self.lookahead.search(state, VISITS, budget));
        Ok(f32::from(sign(state.to_play)) * (before?.lead - after?.lead) < NOISE)
    }

    /// Plays up to so many rounds of the lookahead.
    fn look_ahead(
        &mut self,
        state: &State,
        rounds: usize,
        evidence: &mut Evidence,
        budget: &Budget,
    ) -> Searched<()> {
        let start = budget.spent();
        self.lookahead.obey(state);
        for (visits, depth) in ROUNDS.into_iter().take(rounds) {
            let line = Player::new(&mut self.lookahead, visits).play_out(state, budget)?;
            evidence.add((visits as f32).sqrt(), line);
            if let Some((depth, result)) = depth.zip(evidence.likeliest()) {
                if self.has_ended && reopens(state, result, budget)? {
                    (*evidence, self.planner) = Default::default();
                    return self.read(state, rounds, evidence, budget);
                }
                self.planner.library.hints = self.lookahead.key_moves(state, budget)?;
                let duel = Duel { planner: &mut self.planner, depth, lookahead: &mut self.lookahead, visits };
                // A large fight can take the reader far longer than all the rounds.
                let opinion = budget.within(10 * depth.nodes(), || duel.opinion(state, result, budget))?;
                if let Turn::Finished(opinion) = opinion {
                    evidence.hear(opinion);
                }
            }
            // More care seldom changes a result that five lines in a row have given.
            let is_final = evidence.stands_still() || evidence.agree(5, f32::MAX);
            if budget.spent() - start >= if is_final { self.effort.start } else { self.effort.end } {
                break;
            }
        }
        Ok(())
    }

    /// Plays up to so many rounds of the sum of the regions.
    fn read(
        &mut self,
        state: &State,
        rounds: usize,
        evidence: &mut Evidence,
        budget: &Budget,
    ) -> Searched<()> {
        for depth in READINGS.into_iter().take(rounds) {
            evidence.add(depth.allowance.into(), self.planner.play_out(state, depth, budget)?);
            if evidence.stands_still() {
                break;
            }
        }
        Ok(())
    }
}

/// Whether the lookahead's `result` rests on a fight that the reader does not see by itself. Then the players who ended the
/// game have not seen it either, or it is not there.
fn reopens(state: &State, result: i16, budget: &Budget) -> Searched<bool> {
    Ok(state.holds_fight(result)
        && !state.holds_fight(Planner::default().choose(state, READINGS[1], budget)?.forecast))
}
