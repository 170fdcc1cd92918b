//! Values the regions, then plays their sum.

use std::time::Duration;

use rayon::prelude::*;

use super::budget::{Budget, Memory, Searched};
use super::sum::{Game, Part};
use super::{Bounds, Endgame, Move, RegionResult, Solution, Unsettled, Value};
use crate::{Control, Error, ErrorKind, Result};

/// Regions take turns, in slices that start at this length and grow, so that a hard one starves no other.
const FIRST_SLICE: Duration = Duration::from_millis(100);
/// The search recurses once for each move of a line.
const STACK_BYTES: usize = 64 << 20;

impl Endgame {
    /// Values every region, and finds the score and a line of perfect play.
    ///
    /// The cost is exponential in a region's empty points: milliseconds for 10, under a second for 16, and seconds
    /// for 24 if most lie beside a wall. Regions are valued in parallel.
    ///
    /// At the time limit, when cancelled or when memory runs short, the solution holds what is settled and proved
    /// bounds for the rest; see [`Solution::unsettled`].
    ///
    /// # Errors
    /// If threads cannot be started, the memory allowed does not even hold the starting positions, or the solver's
    /// check of its own bounds fails.
    pub fn solve(&self, control: &Control) -> Result<Solution> {
        let memory = Memory::new(control);
        with_threads(control.threads().min(self.regions.len()), || {
            let budget = Budget::new(control, &memory);
            let mut parts = self.parts(&budget)?;
            let closed = close_all(&mut parts, &budget);
            if !parts.iter().all(|part| part.graph.is_consistent()) {
                return Err(Error::new(ErrorKind::SelfCheck, "the solver's bounds contradict each other")
                    .with_help("please report this position"));
            }
            let mut regions: Vec<_> = itertools::izip!(&self.regions, &parts, closed)
                .map(|(region, Part { graph, root }, closed)| {
                    let value =
                        closed.and_then(|()| Value::new(region, graph, *root).ok_or(Unsettled::Precision));
                    let bounds =
                        value.as_ref().map_or_else(|_| Bounds::new(region, graph, *root), Bounds::exactly);
                    RegionResult { points: region.points.clone(), value, bounds }
                })
                .collect();
            regions.sort_by(|a, b| b.bounds.temperature.start().cmp(a.bounds.temperature.start()));

            let mut game = Game::new(self, parts);
            let (lower, upper, scored) = game.score(&budget);
            let mut line = Vec::new();
            let sum_unsettled = scored.and_then(|()| play_out(&mut game, lower, &mut line, &budget)).err();
            Ok(Solution { endgame: self.clone(), regions, lower, upper, line, sum_unsettled })
        })
    }

    pub(super) fn parts(&self, budget: &Budget) -> Result<Vec<Part>> {
        let for_sums = self.regions.len() > 1;
        let parts: Searched<_> =
            self.regions.iter().map(|region| Part::new(region, for_sums, budget)).collect();
        parts
            .map_err(|_| Error::limit("the memory allowed does not hold the regions").with_help("allow more"))
    }
}

/// Runs `work` on threads whose stacks hold the longest lines.
pub(super) fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| Error::new(ErrorKind::System, format!("cannot start threads: {cause}")))?
        .install(work)
}

fn close_all(parts: &mut [Part], budget: &Budget) -> Vec<Searched<()>> {
    let mut outcomes = vec![Err(Unsettled::Time); parts.len()];
    let mut slice = FIRST_SLICE;
    loop {
        let waiting: Vec<_> = parts
            .iter_mut()
            .zip(&mut outcomes)
            .filter(|(_, outcome)| **outcome == Err(Unsettled::Time))
            .collect();
        let is_last = waiting.len() <= rayon::current_num_threads() || budget.time_left().is_zero();
        let share = budget.time_left() / waiting.len().max(1) as u32;
        let turn = if is_last { Duration::MAX } else { slice.min(share.max(FIRST_SLICE)) };
        waiting.into_par_iter().with_max_len(1).for_each(|(part, outcome)| {
            *outcome = part.graph.close(part.root, &budget.slice(turn));
        });
        if is_last {
            return outcomes;
        }
        slice = slice.saturating_mul(3);
    }
}

fn play_out(game: &mut Game, score: i32, line: &mut Vec<Move>, budget: &Budget) -> Searched<()> {
    const LONGEST_LINE: usize = 10_000;
    while !game.is_over() {
        if line.len() == LONGEST_LINE {
            line.truncate(1);
            return Err(Unsettled::Cycle);
        }
        let best = game.move_keeping(score, budget)?;
        line.push(best);
        game.play(best, budget)?;
    }
    while line.len() > 1 && line.last() == Some(&Move::Pass) {
        line.pop();
    }
    Ok(())
}
