//! What became of one test.

use std::time::Duration;

use super::name::TestName;
use super::report::Report;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// It passed, though its reports are worded differently now.
    Reworded,
    Blessed,
    Failed,
    /// The file only defines things, so it is no test.
    Library,
}

pub struct Outcome {
    pub name: TestName,
    pub verdict: Verdict,
    pub details: Vec<Detail>,
    pub elapsed: Duration,
    /// Where its script was running, if that is how it failed.
    pub stopped_in: Option<Section>,
}

/// A part of a script.
#[derive(Clone, Copy)]
pub enum Section {
    TopLevel,
    /// The `test` block with this index.
    Block(usize),
}

/// Something to show under a test's name.
pub enum Detail {
    Sentence(String),
    /// Such as a diff. They may hold colour.
    Lines(String),
    Report(Report),
}
