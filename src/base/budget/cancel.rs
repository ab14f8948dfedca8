//! Stopping a run from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

const RUNNING: u8 = 0;
const INTERRUPTED: u8 = 1;
#[cfg(not(target_family = "wasm"))]
const TIMED_OUT: u8 = 2;
const OUTDATED: u8 = 3;

/// Why a run was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Interrupted,
    TimedOut,
    /// A file that it read has changed, under `--watch`.
    Outdated,
}

/// A flag that long work polls. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicU8>);

impl Cancel {
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        #[cfg(feature = "playground")]
        super::worker::let_it_end();
        match self.0.load(Ordering::Relaxed) {
            RUNNING => Ok(()),
            INTERRUPTED => Err(Stop::Interrupted),
            OUTDATED => Err(Stop::Outdated),
            _ => Err(Stop::TimedOut),
        }
    }

    #[cfg(feature = "cli")]
    pub fn interrupt(&self) {
        self.0.store(INTERRUPTED, Ordering::Relaxed);
    }

    #[cfg(feature = "cli")]
    pub fn reset(&self) {
        self.0.store(RUNNING, Ordering::Relaxed);
    }

    /// Stops the run, unless it has been interrupted already.
    #[cfg(feature = "cli")]
    pub fn outdate(&self) {
        let outdated = |state| (state != INTERRUPTED).then_some(OUTDATED);
        let _ = self.0.try_update(Ordering::Relaxed, Ordering::Relaxed, outdated);
    }

    /// Lets the next run go ahead, unless there has been an interrupt.
    #[cfg(feature = "cli")]
    pub fn renew(&self) {
        self.replace(OUTDATED, RUNNING);
    }

    /// Does `work`, which is told to stop once `limit` has passed. An interrupt outlasts the
    /// call; the timeout does not.
    #[cfg(not(target_family = "wasm"))]
    pub fn within<T>(&self, limit: Option<Duration>, work: impl FnOnce() -> T) -> T {
        use std::sync::mpsc::{self, RecvTimeoutError};

        let Some(limit) = limit else { return work() };
        let (finished, wait) = mpsc::channel::<()>();
        let result = std::thread::scope(|scope| {
            scope.spawn(move || {
                if wait.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                    self.replace(RUNNING, TIMED_OUT);
                }
            });
            let _finished = finished;
            work()
        });
        self.replace(TIMED_OUT, RUNNING);
        result
    }

    /// WebAssembly has no clock to measure `limit` by, and no thread to watch one.
    #[cfg(target_family = "wasm")]
    pub fn within<T>(&self, _limit: Option<Duration>, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[cfg(not(target_family = "wasm"))]
    fn replace(&self, from: u8, to: u8) {
        let _ = self.0.compare_exchange(from, to, Ordering::Relaxed, Ordering::Relaxed);
    }
}
