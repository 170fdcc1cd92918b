//! Runs a long call without the GIL, within its bounds, with progress and with Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use yosekit::{Cancel, Control, Error, ErrorKind};

use crate::failure::{Outcome, bad_input};

const POLL: Duration = Duration::from_millis(50);
/// What the command's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// A longer limit, such as infinity, could overflow a clock.
const CENTURY: Duration = Duration::from_secs(100 * 365 * 86_400);

/// The fields of Python's `Resources`.
#[derive(FromPyObject)]
pub struct Resources {
    threads: Option<usize>,
    memory: Option<String>,
    time_limit: Option<String>,
    report: Option<Py<PyAny>>,
}

impl Resources {
    pub fn control(&self) -> yosekit::Result<Control> {
        let mut control = Control::default().with_threads(self.threads.unwrap_or(0));
        if let Some(text) = &self.memory {
            control = control.with_memory(parse_memory(text)?);
        }
        if let Some(text) = &self.time_limit {
            control = control.with_time_limit(parse_time(text)?);
        }
        Ok(control)
    }

    /// Does `work` on a thread of its own. The calling thread stays free to run Python's signal handlers and the
    /// progress callback. If either raises, the work is cancelled and awaited, and the exception goes on.
    pub fn watch<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Control) -> yosekit::Result<T> + Send,
    ) -> Outcome<T> {
        self.watch_with(py, |control, _, _| work(control))
    }

    /// Takes `count` items in the same way, from a series that knows nothing of controls.
    pub fn collect<T: Send>(
        &self,
        py: Python<'_>,
        items: impl Iterator<Item = T> + Send,
        count: usize,
    ) -> Outcome<Vec<T>> {
        self.watch_with(py, |_, cancel, fraction_bits| {
            let report = |&(_, done): &(T, usize)| {
                fraction_bits.store((done as f64 / count as f64).to_bits(), Relaxed)
            };
            let items = items.take(count).take_while(|_| !cancel.is_cancelled());
            Ok(items.zip(1..).inspect(report).map(|(item, _)| item).collect())
        })
    }

    fn watch_with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Control, &Cancel, &AtomicU64) -> yosekit::Result<T> + Send,
    ) -> Outcome<T> {
        let (cancel, fraction_bits) = (Cancel::default(), Arc::new(AtomicU64::new(0)));
        let latest = Arc::clone(&fraction_bits);
        let control = (self.control()?.with_cancel(cancel.clone()))
            .with_progress(move |progress| latest.store(progress.fraction.to_bits(), Relaxed));
        let look_in = |py: Python<'_>| {
            py.check_signals()?;
            let fraction = f64::from_bits(fraction_bits.load(Relaxed));
            self.report.iter().try_for_each(|report| report.call1(py, (fraction,)).map(drop))
        };
        py.detach(|| {
            thread::scope(|scope| {
                // The sender goes when the work ends, also by a panic.
                let (working, ended) = channel::<()>();
                let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _working = working;
                    work(&control, &cancel, &fraction_bits)
                });
                let worker = worker.map_err(|cause| {
                    Error::new(ErrorKind::System, format!("cannot start a thread: {cause}"))
                })?;
                let mut watched = Ok(());
                while watched.is_ok() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    watched = Python::attach(look_in).inspect_err(|_| cancel.cancel());
                }
                let result = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
                watched?;
                Ok(result?)
            })
        })
    }
}

fn parse_memory(text: &str) -> yosekit::Result<u64> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| {
        bad_input(format!("{text:?} is no amount of memory")).with_help(r#"give bytes, or text like "8G""#)
    })
}

fn parse_time(text: &str) -> yosekit::Result<Duration> {
    let time = match text.parse::<f64>() {
        Ok(seconds) if seconds > CENTURY.as_secs_f64() => Some(CENTURY),
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.map(|time| time.min(CENTURY)).ok_or_else(|| {
        bad_input(format!("{text:?} is no time limit")).with_help(r#"give seconds, or text like "5m""#)
    })
}
