//! Reads a position again and again, each time wider, until its result stands still.

use super::estimate::{likeliest, most_credible};
use super::grid::{Set, Spot};
use super::life::proved_living;
use super::local::{Depth, Survey};
use super::play::{FIRST_MOVE, Line, Planner, State, best_line, unread_move};
use crate::search::{Budget, Searched, Stop};

/// The readings, in the order in which they are made, and whether each gives the players second tries. The cost doubles
/// with every two units of allowance.
const READINGS: [(Depth, bool); 10] = [
    (Depth::GLANCE, false),
    (Depth::for_play(6, 2), false),
    (Depth::for_play(8, 2), false),
    (Depth::for_play(9, 3), true),
    (Depth::for_play(10, 2), false),
    (Depth::for_play(12, 3), true),
    (Depth::for_play(13, 2), false),
    (Depth::for_play(14, 3), true),
    (Depth::for_play(16, 3), true),
    (Depth::for_play(18, 4), true),
];
/// No narrower reading is trusted with the result.
const TRUSTED_ALLOWANCE: u8 = 12;

/// The best line that was found, and what is known against it.
pub struct Solution {
    pub line: Line,
    /// The result that the readings support most. Only in an estimate can it differ from the line's.
    pub result: i16,
    /// The reading that the line comes from, unless not even the first one finished.
    pub depth: Option<Depth>,
    pub is_proved: bool,
    pub is_early: bool,
    /// Why the reading ended, if that was before the result stood still.
    pub stopped: Option<Stop>,
    /// Where the forecast changed along the line, if the result did not stand still.
    pub unsteady: Option<Set>,
    /// A ko whose count of threats is close, and the points at stake for Black.
    pub close_ko: Option<(Spot, i16)>,
    /// Other lines that were found, with other results.
    pub rivals: Vec<Line>,
}

impl Solution {
    fn of(line: Line, depth: Option<Depth>) -> Self {
        let (is_proved, is_early, rivals) = (false, false, Vec::new());
        let (result, stopped, unsteady, close_ko) = (line.result(), None, None, None);
        Self { line, result, depth, is_proved, is_early, stopped, unsteady, close_ko, rivals }
    }

    pub fn is_solved(&self) -> bool {
        !self.is_early && self.stopped.is_none() && self.unsteady.is_none() && self.close_ko.is_none()
    }
}

pub fn solve(planner: &mut Planner, state: &State, budget: &Budget) -> Solution {
    if let Some(living) = proved_living(&state.board).filter(|_| state.status.declared.is_empty()) {
        return Solution { is_proved: true, ..Solution::of(Line::filling_dame(state, living), None) };
    }
    let is_early = Survey::new(&state.board, &state.status).is_early();
    let mut lines: Vec<(Depth, Line)> = Vec::new();
    let (mut forecasts, mut first_move) = (Vec::new(), None);
    let mut read = || -> Searched<()> {
        // A limit may come before any line is played out.
        for depth in [READINGS[0].0, READINGS[2].0, FIRST_MOVE] {
            let corrected = planner.corrected(state, depth, budget)?;
            let choice = planner.choose(&corrected, depth, budget)?;
            forecasts.push((depth, choice.forecast));
            first_move = Some(choice.spot);
        }
        for (depth, second_tries) in READINGS.into_iter().take(if is_early { 1 } else { READINGS.len() }) {
            lines.push((depth, best_line(planner, state, depth, second_tries, budget)?));
            // The next reading may find an equal line without the ko.
            let tries_again =
                depth.allowance == TRUSTED_ALLOWANCE && lines[lines.len() - 1].1.lost_kos().next().is_some();
            if (stands_still(&lines) || is_stuck(&lines)) && !tries_again {
                break;
            }
        }
        Ok(())
    };
    let stopped = read().err();
    let is_steady = stands_still(&lines);
    // Where little more than dame is left, a count says more than any forecast.
    let is_counted = is_steady || lines.last().is_some_and(|(_, line)| line.is_clean_up());
    let estimate = likeliest(&forecasts, &lines).filter(|_| !is_counted && !is_early);
    let Some(chosen) = (if is_steady { Some(lines.len() - 1) } else { most_credible(&lines, estimate) })
    else {
        let line = Line::of(state.clone(), first_move.unwrap_or_else(|| unread_move(state)));
        return Solution {
            result: estimate.unwrap_or(line.result()),
            is_early,
            stopped,
            ..Solution::of(line, None)
        };
    };
    let recent = lines.len().saturating_sub(3).min(chosen);
    let (depth, line) = lines.remove(chosen);
    let rivals = lines
        .drain(recent..)
        .map(|(_, rival)| rival)
        .filter(|rival| !is_steady && rival.result() != line.result());
    Solution {
        result: estimate.unwrap_or(line.result()),
        is_early,
        stopped,
        unsteady: (!is_steady && !is_early).then(|| line.surprises()),
        close_ko: line.close_ko(budget),
        rivals: rivals.collect(),
        ..Solution::of(line, Some(depth))
    }
}

/// Whether the last two readings agree, and playing the game out bore out every forecast of the last one. Where little
/// more than dame is left, a third reading makes up for a surprise of one point, which is a protective move as a rule.
fn stands_still(lines: &[(Depth, Line)]) -> bool {
    let [.., (_, third), (_, before), (depth, last)] = lines else { return false };
    let surprise = i16::from(last.is_clean_up() && third.result() == last.result());
    depth.allowance >= TRUSTED_ALLOWANCE
        && before.result() == last.result()
        && last.worst_surprise() <= surprise
}

/// Whether four readings in a row give one count, with a small surprise. Wider ones seldom change either.
fn is_stuck(lines: &[(Depth, Line)]) -> bool {
    let Some(recent @ [.., (depth, last)]) = lines.last_chunk::<4>() else { return false };
    let agree = recent.iter().all(|(_, line)| line.result() == last.result());
    depth.allowance >= TRUSTED_ALLOWANCE && agree && last.worst_surprise() <= 2
}
