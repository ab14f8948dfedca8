//! How long the next run gets.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::Limits;
use super::trial::{Trial, Verdict};

/// Slow runs may waste this many times the cut-off. Later runs are then cut off ten times sooner.
const CUT_OFFS_BEFORE_HURRYING: u32 = 2;
/// Once they have wasted this many, the remaining tests are not run.
const CUT_OFFS_BEFORE_STOPPING: u32 = 8;

pub enum Pace {
    /// For running the tests. Slow runs do not end the search at once, as a wrong answer matters
    /// more. `lost` is the time that they have taken so far.
    Patient {
        limits: Limits,
        lost: Mutex<Duration>,
    },
    Fixed(Limits),
}

impl Pace {
    pub fn patient(limits: Limits) -> Self {
        Self::Patient { limits, lost: Mutex::default() }
    }

    /// `None` if there are to be no more runs.
    pub fn next_limits(&self) -> Option<Limits> {
        match self {
            Self::Fixed(limits) => Some(*limits),
            Self::Patient { limits, lost } => {
                match *lost.lock().unwrap_or_else(PoisonError::into_inner) {
                    lost if lost < CUT_OFFS_BEFORE_HURRYING * limits.cut_off => Some(*limits),
                    lost if lost < CUT_OFFS_BEFORE_STOPPING * limits.cut_off => {
                        Some(limits.hurried(limits.cut_off / 10))
                    }
                    _ => None,
                }
            }
        }
    }

    /// Records the time that a run wasted, and returns whether its verdict counts. A run that was
    /// too slow only for a shortened limit does not count.
    pub fn counts(&self, trial: &Trial) -> bool {
        let Self::Patient { limits, lost } = self else { return true };
        *lost.lock().unwrap_or_else(PoisonError::into_inner) += match trial.verdict {
            // A few more quick runs may still show a wrong answer, which matters more.
            _ if trial.is_hang() => CUT_OFFS_BEFORE_HURRYING * limits.cut_off,
            Verdict::TooSlow | Verdict::TooMuchMemory | Verdict::Undecided => trial.cost(),
            // The verdict is settled, and more of these would tell nothing.
            _ if trial.is_endless_flood() => CUT_OFFS_BEFORE_STOPPING * limits.cut_off,
            _ => Duration::ZERO,
        };
        trial.verdict != Verdict::TooSlow || trial.limits == *limits
    }
}
