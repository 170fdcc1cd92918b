//! The time, nodes and memory that a search may use.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::outcome::{Searched, Stop, Turn};
use crate::Control;

/// Reading the clock costs as much as several nodes, so [`Budget::spend`] does it only this often.
const NODES_PER_CHECK: u64 = 1 << 12;
/// So few bytes that asking the system for its free memory would take longer than the search that needs them.
const ALWAYS_AFFORDABLE: u64 = 1 << 19;

/// What is left of a [`Control`]'s allowance.
///
/// Work is counted in *nodes*: positions visited, weighted by their cost where that varies. Unlike the clock, the
/// count is the same in every run, so a search that only nodes limit is repeatable.
///
/// A budget belongs to one thread. Work on another thread takes a [`fork`](Self::fork).
pub struct Budget {
    control: Control,
    start: Instant,
    time_limit: Duration,
    memory: Arc<Memory>,
    spent: Cell<u64>,
    node_limit: u64,
    /// The count at which the present turn ends. It is never above `node_limit`.
    turn_end: Cell<u64>,
}

/// The bytes in use, shared by a budget and its forks.
#[derive(Default)]
pub struct Memory {
    taken: AtomicU64,
    limit: OnceLock<u64>,
}

impl Budget {
    /// Starts the clock.
    pub fn new(control: &Control) -> Self {
        let node_limit = control.node_limit().unwrap_or(u64::MAX);
        Self {
            control: control.clone(),
            start: Instant::now(),
            time_limit: control.time_limit(),
            memory: Arc::default(),
            spent: Cell::new(0),
            node_limit,
            turn_end: Cell::new(node_limit),
        }
    }

    /// New time and nodes for a search whose tables are kept, and so still hold their [`Self::memory`].
    pub fn resuming(control: &Control, memory: &Arc<Memory>) -> Self {
        Self { memory: Arc::clone(memory), ..Self::new(control) }
    }

    pub fn memory(&self) -> Arc<Memory> {
        Arc::clone(&self.memory)
    }

    /// A budget with the same deadline and memory, and at most `nodes` of the nodes that are left. It counts its own
    /// nodes from 0, so forks that run at once do not disturb each other. [`Self::join`] charges for them.
    pub fn fork(&self, nodes: u64) -> Self {
        let node_limit = nodes.min(self.nodes_left());
        Self {
            control: self.control.clone(),
            memory: Arc::clone(&self.memory),
            spent: Cell::new(0),
            node_limit,
            turn_end: Cell::new(node_limit),
            ..*self
        }
    }

    /// The same budget, ending at most `time` from now.
    #[must_use]
    pub fn ending_in(self, time: Duration) -> Self {
        Self { time_limit: self.time_limit.min(self.start.elapsed().saturating_add(time)), ..self }
    }

    /// Charges for the nodes that a fork has spent.
    pub fn join(&self, fork: &Self) {
        self.count(fork.spent());
    }

    /// Does some work within a number of tenths of the time and the nodes that are left.
    pub fn share<T>(&self, tenths: u32, work: impl FnOnce(&Self) -> T) -> T {
        let share =
            self.fork(self.nodes_left() / 10 * u64::from(tenths)).ending_in(self.time_left() / 10 * tenths);
        let outcome = work(&share);
        self.join(&share);
        outcome
    }

    pub fn time_left(&self) -> Duration {
        self.time_limit.saturating_sub(self.start.elapsed())
    }

    /// The nodes counted so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// The nodes that are left of the present turn.
    pub fn nodes_left(&self) -> u64 {
        self.turn_end.get().saturating_sub(self.spent())
    }

    /// Counts nodes, and fails once the search must stop. It is cheap enough to call at every node.
    #[inline]
    pub fn spend(&self, nodes: u64) -> Searched<()> {
        self.count(nodes);
        if self.spent() % NODES_PER_CHECK < nodes { self.check() } else { self.check_nodes() }
    }

    /// Counts nodes, for a search that makes its own checks.
    #[inline]
    pub fn count(&self, nodes: u64) {
        self.spent.set(self.spent() + nodes);
    }

    /// Fails if the present turn is over.
    #[inline]
    pub fn check_nodes(&self) -> Searched<()> {
        if self.spent() > self.turn_end.get() { Err(Stop::NodeLimit) } else { Ok(()) }
    }

    /// Fails once the search must stop, and reports progress. It reads the clock, so call it sparingly.
    pub fn check(&self) -> Searched<()> {
        self.check_clock()?;
        self.check_nodes()
    }

    /// Like [`Self::check`], for work that must not be dropped halfway just because a turn is over.
    pub fn check_clock(&self) -> Searched<()> {
        let elapsed = self.start.elapsed();
        if self.control.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if elapsed >= self.time_limit {
            return Err(Stop::TimeLimit);
        }
        // Nobody knows how long a search will take, so progress is the share of the time limit.
        self.control.report(elapsed.div_duration_f64(self.control.time_limit()));
        Ok(())
    }

    /// Gives `work` a turn of at most `nodes`. Turns may be nested, and the one that runs out is the one that ends.
    #[inline(always)]
    pub fn within<T>(&self, nodes: u64, work: impl FnOnce() -> Searched<T>) -> Searched<Turn<T>> {
        self.turn(nodes, self.turn_end.get(), work)
    }

    /// Like [`Self::within`], but the work gets all its nodes even if an enclosing turn runs out meanwhile.
    pub fn aside<T>(&self, nodes: u64, work: impl FnOnce() -> Searched<T>) -> Searched<Turn<T>> {
        self.turn(nodes, self.node_limit, work)
    }

    #[inline(always)]
    fn turn<T>(&self, nodes: u64, latest: u64, work: impl FnOnce() -> Searched<T>) -> Searched<Turn<T>> {
        let enclosing = self.turn_end.replace(latest.min(self.spent().saturating_add(nodes)));
        let outcome = work();
        self.turn_end.set(enclosing);
        match outcome {
            Err(Stop::NodeLimit) if self.spent() <= latest => Ok(Turn::Unfinished),
            outcome => outcome.map(Turn::Finished),
        }
    }

    /// Whether `bytes` more would fit in memory, for a search that adds up its own tables.
    pub fn affords(&self, bytes: u64) -> bool {
        let bytes = bytes.saturating_add(self.memory.taken.load(Ordering::Relaxed));
        bytes <= ALWAYS_AFFORDABLE || bytes <= self.memory_limit()
    }

    /// Fails unless the clock allows more work and `bytes` more fit in memory.
    pub fn check_room(&self, bytes: usize) -> Searched<()> {
        self.check_clock()?;
        self.affords(bytes as u64).then_some(()).ok_or(Stop::Memory)
    }

    /// Counts memory that is in use already, whether or not it fits.
    pub fn hold(&self, bytes: u64) {
        self.memory.taken.fetch_add(bytes, Ordering::Relaxed);
    }

    /// Takes memory that the search cannot do without.
    pub fn take(&self, bytes: usize) -> Searched<()> {
        self.take_leaving(bytes as u64, 0).then_some(()).ok_or(Stop::Memory)
    }

    /// Takes memory for a cache, if half as much again stays free.
    pub fn take_spare(&self, bytes: usize) -> bool {
        self.take_leaving(bytes as u64, bytes as u64 / 2)
    }

    /// Returns memory that was taken.
    pub fn give_back(&self, bytes: usize) {
        self.memory.taken.fetch_sub(bytes as u64, Ordering::Relaxed);
    }

    fn take_leaving(&self, bytes: u64, reserve: u64) -> bool {
        // The last eighth is for what nobody counts: stacks, the allocator's waste and the program itself.
        let usable = self.memory_limit() / 8 * 7;
        let take = |taken: u64| (taken + bytes + reserve <= usable).then_some(taken + bytes);
        self.memory.taken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok()
    }

    fn memory_limit(&self) -> u64 {
        // No allocation on a 32-bit target may pass `isize::MAX`, so sums of sizes cannot overflow there.
        *self.memory.limit.get_or_init(|| self.control.memory().min(isize::MAX as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turn_that_ran_out_is_the_one_that_ends() {
        let nested = |outer, inner| {
            let budget = Budget::new(&Control::default());
            budget.within(outer, || budget.within(inner, || budget.spend(10)))
        };
        assert_eq!(nested(10, 10), Ok(Turn::Finished(Turn::Finished(()))));
        assert_eq!(nested(10, 9), Ok(Turn::Finished(Turn::Unfinished)));
        assert_eq!(nested(9, 10), Ok(Turn::Unfinished));
    }

    #[test]
    fn work_set_aside_outlasts_a_turn_but_not_the_budget() {
        let budget = Budget::new(&Control::default()).fork(15);
        let aside = || budget.within(1, || budget.aside(10, || budget.spend(10)));
        assert_eq!(aside(), Ok(Turn::Finished(Turn::Finished(()))));
        assert_eq!(aside(), Err(Stop::NodeLimit));
    }

    #[test]
    fn forks_share_memory_and_are_charged_when_joined() {
        let budget = Budget::new(&Control::default().with_memory(800)).fork(100);
        let fork = budget.fork(u64::MAX);
        assert_eq!((fork.spend(60), fork.take(700)), (Ok(()), Ok(())));
        assert_eq!((budget.nodes_left(), budget.take(1)), (100, Err(Stop::Memory)));
        budget.join(&fork);
        assert_eq!(budget.spend(41), Err(Stop::NodeLimit));
    }
}
