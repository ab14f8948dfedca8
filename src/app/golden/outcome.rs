//! What became of one test.

use std::time::Duration;

use super::execute::Report;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// It passed, though its reports are worded differently now.
    Reworded,
    Blessed,
    Failed,
}

pub struct Outcome {
    pub verdict: Verdict,
    pub details: Vec<Detail>,
    pub elapsed: Duration,
}

/// Something to show under a test's name.
pub enum Detail {
    Sentence(String),
    /// Lines that may hold colour.
    Diff(String),
    Report(Report),
}
