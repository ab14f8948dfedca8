//! One run of a solution on one input.

use std::process::ExitStatus;
use std::time::Duration;

use crate::judge::{Case, answer};
use crate::text::tidy_lines;

/// What is kept of a run's output. The longest right answer is about a sixth of this.
const KEPT_BYTES: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    pub elapsed: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(ExitStatus),
    TimedOut,
    Flooded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    WrongAnswer,
    Crash,
    Timeout,
    OutputLimit,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::OutputLimit => "output-limit",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub expected: String,
    pub run: Run,
    pub verdict: Verdict,
    /// Whether the right answer is in the output, among other lines.
    pub has_extra_output: bool,
}

impl Trial {
    pub fn new(case: Case, mut run: Run) -> Self {
        let expected = answer(&case.world_after(case.step_count()));
        let actual = tidy_lines(&run.output);
        let verdict = match run.ending {
            Ending::Finished if actual == expected => Verdict::Pass,
            Ending::Finished => Verdict::WrongAnswer,
            Ending::Crashed(_) => Verdict::Crash,
            Ending::TimedOut => Verdict::Timeout,
            Ending::Flooded => Verdict::OutputLimit,
        };
        let mut printed = actual.lines();
        let has_extra_output = verdict == Verdict::WrongAnswer
            && expected.lines().all(|line| printed.any(|printed| printed == line));
        run.output.truncate(run.output.floor_char_boundary(KEPT_BYTES));
        run.output.shrink_to_fit();
        Self { case, expected, run, verdict, has_extra_output }
    }

    /// Whether the two went wrong in the same way, so that one can stand for the other.
    pub fn fails_like(&self, other: &Self) -> bool {
        let symptoms = |trial: &Self| (trial.has_extra_output, trial.run.output.trim().is_empty());
        self.verdict == other.verdict
            && (self.verdict != Verdict::WrongAnswer || symptoms(self) == symptoms(other))
    }
}
