//! What a stress test is asked to do, and what it says while it runs.

use std::io;
use std::time::Duration;

use crate::budget::Stop;
use crate::judge::{Case, Problem};

pub struct Plan {
    pub problem: Problem,
    pub cases: usize,
    pub seed: i64,
    pub jobs: usize,
    pub time_limit: Duration,
    /// Legal inputs to try before the generated ones.
    pub first: Vec<Case>,
}

/// Why a stress test has no finding.
#[derive(Debug)]
pub enum StressError {
    Stopped(Stop),
    /// The solution cannot be built or started.
    Unusable(String),
}

impl From<Stop> for StressError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<io::Error> for StressError {
    fn from(error: io::Error) -> Self {
        Self::Unusable(format!("cannot run the solution: {error}"))
    }
}

#[derive(Clone, Copy)]
pub enum Progress {
    Searching {
        cases: usize,
    },
    Shrinking,
    Explaining,
    /// One more run has ended.
    Ran,
}
