//! The time and memory that a search may use.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::Control;

/// Why an answer is only a pair of bounds.
///
/// ```
/// use yosekit::board::Record;
/// use yosekit::endgame::{Endgame, Unsettled, parse_points};
/// use yosekit::{Cancel, Control};
///
/// // A corridor of three points.
/// let record = Record::read(b"XXXXOO\nX...O.\nXXXXOO\n", None)?;
/// let endgame = Endgame::from_record(&record, &parse_points("B2:D2", record.position().size())?)?;
/// let cancel = Cancel::default();
/// cancel.cancel();
/// let solution = endgame.solve(&Control::default().with_cancel(cancel))?;
/// assert_eq!(solution.unsettled(), Some(Unsettled::Cancelled));
/// assert_eq!(Unsettled::Cancelled.to_string(), "the search was interrupted");
/// # Ok::<(), yosekit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unsettled {
    /// The time limit was reached.
    Time,
    /// The search was cancelled.
    Cancelled,
    /// Memory ran short.
    Memory,
    /// The result depends on what a long cycle, such as a triple ko, is deemed to be worth.
    Cycle,
    /// The value is a finer fraction than the solver holds, as in a corridor of 40 points.
    Precision,
}

/// The result of a search that may be cut short.
pub type Searched<T> = Result<T, Unsettled>;

/// What is left of a [`Control`]'s allowance. The searches of all regions share one.
pub struct Budget<'a> {
    control: &'a Control,
    start: Instant,
    limit: Duration,
    memory: &'a Memory,
}

/// The bytes that are still free.
pub struct Memory(AtomicU64);

impl Memory {
    pub fn new(control: &Control) -> Self {
        // The rest is for what is not counted: stacks, the allocator's waste and the program itself.
        Self(AtomicU64::new(control.memory() / 8 * 7))
    }
}

impl<'a> Budget<'a> {
    pub fn new(control: &'a Control, memory: &'a Memory) -> Self {
        Self { control, start: Instant::now(), limit: control.time_limit(), memory }
    }

    /// The same budget, ending at most `slice` from now.
    pub fn slice(&self, slice: Duration) -> Self {
        Self { limit: self.limit.min(self.start.elapsed().saturating_add(slice)), ..*self }
    }

    pub fn time_left(&self) -> Duration {
        self.limit.saturating_sub(self.start.elapsed())
    }

    /// Fails once the search must stop. It reads the clock, so call it sparingly.
    pub fn check(&self) -> Searched<()> {
        let elapsed = self.start.elapsed();
        if self.control.is_cancelled() {
            return Err(Unsettled::Cancelled);
        }
        if elapsed >= self.limit {
            return Err(Unsettled::Time);
        }
        // Nobody knows how long a search will take, so progress is the share of the time limit.
        self.control.report(elapsed.as_secs_f64() / self.control.time_limit().as_secs_f64());
        Ok(())
    }

    /// Takes memory that the search cannot do without.
    pub fn take(&self, bytes: usize) -> Searched<()> {
        self.take_leaving(bytes as u64, 0).then_some(()).ok_or(Unsettled::Memory)
    }

    /// Takes memory for a cache, if half as much again stays free.
    pub fn take_spare(&self, bytes: usize) -> bool {
        self.take_leaving(bytes as u64, bytes as u64 / 2)
    }

    pub fn give_back(&self, bytes: usize) {
        self.memory.0.fetch_add(bytes as u64, Ordering::Relaxed);
    }

    fn take_leaving(&self, bytes: u64, reserve: u64) -> bool {
        let take = |free: u64| free.checked_sub(bytes).filter(|&left| left >= reserve);
        self.memory.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok()
    }
}
