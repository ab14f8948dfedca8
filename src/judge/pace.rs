//! How long the next run gets.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::Limits;
use super::trial::{Trial, Verdict};

/// Once runs over a limit have cost this many cut-offs, later ones get a tenth of one.
const PATIENCE: u32 = 2;
/// After this many, there are no more.
const LAST_STRAW: u32 = 8;

pub enum Pace {
    /// For a search. It goes on past slow runs, as a wrong answer matters more, but not for ever.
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
                    lost if lost < PATIENCE * limits.cut_off => Some(*limits),
                    lost if lost < LAST_STRAW * limits.cut_off => {
                        Some(limits.hurried(limits.cut_off / 10))
                    }
                    _ => None,
                }
            }
        }
    }

    /// Takes note of a run, and returns whether it counts. One that was only hurried does not.
    pub fn counts(&self, trial: &Trial) -> bool {
        let Self::Patient { limits, lost } = self else { return true };
        *lost.lock().unwrap_or_else(PoisonError::into_inner) += match trial.verdict {
            Verdict::TooSlow | Verdict::TooMuchMemory | Verdict::Undecided => trial.cost(),
            // The verdict is settled, and more of these would tell nothing.
            _ if trial.is_endless_flood() => LAST_STRAW * limits.cut_off,
            _ => Duration::ZERO,
        };
        trial.verdict != Verdict::TooSlow || trial.limits == *limits
    }
}
