//! Shares a search's effort among alternatives.
//!
//! Any one of several moves or proofs may settle a question, and their costs differ by factors of thousands. So none
//! is followed to its end at once: they take turns, of growing length. What a turn proved is kept, so the next
//! goes on from there. This decides the order of a search, never its result.

use super::budget::{Budget, Searched, Unsettled};
use super::layout::{Bits, size};

const STEPS_PER_CHECK: u64 = 1 << 12;

/// Counts the steps of a search. Unlike the clock, they make each run the same.
pub struct Effort {
    spent: u64,
    /// Where the present turn ends.
    limit: u64,
}

impl Effort {
    pub fn new() -> Self {
        Self { spent: 0, limit: u64::MAX }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Fails when the turn is over, which [`Metered::within`] catches, or when the whole search must stop.
    #[inline]
    pub fn spend(&mut self, steps: u64, budget: &Budget) -> Searched<()> {
        self.spent += steps;
        if self.spent % STEPS_PER_CHECK < steps {
            budget.check()?;
        }
        if self.spent > self.limit { Err(Unsettled::Time) } else { Ok(()) }
    }
}

/// A search that can be given turns.
pub trait Metered {
    fn effort(&mut self) -> &mut Effort;

    /// Runs `work` for at most `steps`, and gives `None` if they were not enough. Turns may be nested.
    #[inline(always)]
    fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> Searched<T>) -> Searched<Option<T>> {
        let effort = self.effort();
        let (outer, inner) = (effort.limit, effort.spent.saturating_add(steps));
        effort.limit = outer.min(inner);
        let outcome = work(self);
        let effort = self.effort();
        effort.limit = outer;
        match outcome {
            Err(Unsettled::Time) if inner < effort.spent && effort.spent <= outer => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}

/// The alternatives of one choice, a bit for each, as they take their turns round by round.
pub struct Turns {
    steps: u64,
    left: Bits,
    /// Those whose turn ran out in this round.
    waiting: Bits,
    /// Those whose turn ran out in any round.
    slow: Bits,
}

impl Turns {
    /// The very first turn has `steps`.
    pub fn new(alternatives: Bits, steps: u64) -> Self {
        Self { steps, left: alternatives, waiting: 0, slow: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.left == 0
    }

    /// Those that may have the next turn. When all have had theirs, a longer round begins.
    pub fn ready(&mut self) -> Bits {
        if self.left & !self.waiting == 0 {
            (self.waiting, self.steps) = (0, self.steps.saturating_mul(4));
        }
        self.left & !self.waiting
    }

    /// Takes an alternative out, and gives the length of its turn. Later ones are less likely, so they get less.
    pub fn take(&mut self, alternative: Bits) -> u64 {
        self.left &= !alternative;
        if self.left == 0 { u64::MAX } else { self.steps >> size(self.waiting).min(2) }
    }

    /// Puts back an alternative whose turn ran out.
    pub fn postpone(&mut self, alternative: Bits) {
        self.left |= alternative;
        self.waiting |= alternative;
        self.slow |= alternative;
    }

    pub fn add(&mut self, alternative: Bits) {
        self.left |= alternative;
    }

    pub fn keep_only(&mut self, alternatives: Bits) {
        self.left &= alternatives;
    }

    pub fn slow(&self) -> Bits {
        self.slow
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;
    use crate::endgame::budget::Memory;

    impl Metered for Effort {
        fn effort(&mut self) -> &mut Effort {
            self
        }
    }

    #[test]
    fn the_turn_that_ran_out_is_the_one_that_ends() {
        let control = Control::default().with_memory(0);
        let memory = Memory::new(&control);
        let budget = Budget::new(&control, &memory);
        let nested = |outer, inner| {
            Effort::new().within(outer, |effort| effort.within(inner, |effort| effort.spend(10, &budget)))
        };
        assert_eq!(
            [nested(10, 10), nested(10, 9), nested(9, 10)],
            [Ok(Some(Some(()))), Ok(Some(None)), Ok(None)]
        );
    }

    #[test]
    fn a_postponed_alternative_returns_with_a_longer_turn() {
        let mut turns = Turns::new(0b11, 8);
        let mut lengths = Vec::new();
        for _ in 0..3 {
            let next = crate::endgame::layout::lowest(turns.ready());
            lengths.push((next, turns.take(next)));
            turns.postpone(next);
        }
        assert_eq!(lengths, [(0b01, 8), (0b10, 4), (0b01, 32)]);
    }
}
