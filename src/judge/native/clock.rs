//! The clock for the time that shrinking and explaining may take.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::procfs;

/// How many times slower it may run.
const MOST_SLOWING: usize = 8;

/// It runs slower while other work crowds the processors, so that a busy machine loses no notes.
pub struct Clock {
    processors: usize,
    /// When it was last read, and what it said.
    last: Mutex<(Instant, Duration)>,
}

pub fn processors() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

impl Clock {
    pub fn start() -> Self {
        Self { processors: processors(), last: Mutex::new((Instant::now(), Duration::ZERO)) }
    }

    pub fn now(&self) -> Duration {
        let crowding = procfs::runnable_tasks().unwrap_or(0) / self.processors;
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        *last =
            (Instant::now(), last.1 + last.0.elapsed() / crowding.clamp(1, MOST_SLOWING) as u32);
        last.1
    }
}
