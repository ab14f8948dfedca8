//! One run of a solution on one input.

use std::time::Duration;

use super::reading::Reading;
use super::{Limits, Note};
use crate::base::text::tidy_lines;
use crate::puzzle::input::Case;

/// What is kept of a run's output. The longest right answer is about a sixth of this.
const KEPT_BYTES: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub output: String,
    /// Both ends of its standard error.
    pub errors: String,
    /// What checks that were built into it found, as a sanitizer reports it.
    pub findings: String,
    pub usage: Usage,
    pub opened: Vec<Opened>,
    pub hindrance: Option<Hindrance>,
}

/// A way in which the sandbox or the run's folder blocked a run. It matters only if the run fails.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Hindrance {
    /// It tried what a solution may not do, so the failure is its own.
    Denied(Note),
    /// It wanted a file whose name we could not follow, so the failure says nothing.
    UnknownFile(Note),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Processor time, which other work on the machine does not lengthen.
    pub time: Duration,
    /// At its peak.
    pub bytes: u64,
}

impl Usage {
    pub fn megabytes(self) -> f64 {
        self.bytes as f64 / f64::from(1 << 20)
    }
}

/// A file that the solution asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opened {
    pub name: String,
    pub is_read: bool,
}

impl Opened {
    /// Each line of `list` is `r` or `w`, a space and a name. Devices are not files.
    #[cfg(feature = "playground")]
    pub fn listed(list: &str) -> Vec<Self> {
        let entries = list.lines().filter_map(|line| line.split_once(' '));
        entries
            .filter(|(_, name)| !name.starts_with("/dev/"))
            .map(|(mode, name)| Self { name: name.to_owned(), is_read: mode == "r" })
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Ending {
    Finished,
    /// With a status other than 0.
    Exited(i32),
    /// By a signal or an exception, in the system's words.
    Killed(String),
    TimedOut,
    Waiting,
    OutOfMemory,
    Flooded,
    /// Its files grew too large.
    FolderFull,
    TooManyTasks,
    /// On a small input, in a browser. A process runs out of memory first.
    #[cfg_attr(not(feature = "playground"), allow(dead_code))]
    OutOfStack,
    /// By a bound of the browser's, which the judge does not have.
    #[cfg_attr(not(feature = "playground"), allow(dead_code))]
    Undecided(Shortage),
}

/// What a browser had too little of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "playground"), allow(dead_code))]
pub enum Shortage {
    Time,
    Stack,
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    Crash,
    TooSlow,
    TooMuchMemory,
    OutputLimit,
    BuildError,
    NotJudged,
    Undecided,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::TooSlow => "too-slow",
            Self::TooMuchMemory => "too-much-memory",
            Self::OutputLimit => "output-limit",
            Self::BuildError => "build-error",
            Self::NotJudged => "not-judged",
            Self::Undecided => "undecided",
        }
    }

    /// Whether something other than speed went wrong.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Accepted | Self::TooSlow | Self::Undecided)
    }
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub expected: String,
    pub run: Run,
    pub limits: Limits,
    pub verdict: Verdict,
    /// What was compared: the output with tidy lines, or the answer that was found in it.
    pub answer: String,
    /// Whether that holds something like an answer, and more.
    pub is_mixed: bool,
}

impl Trial {
    pub fn new(case: Case, mut run: Run, limits: Limits, reading: Option<Reading>) -> Self {
        let expected = case.answer();
        let output = tidy_lines(&run.output);
        let mut answer =
            reading.and_then(|reading| reading.answer(&output, &case)).unwrap_or(output);
        let verdict = match run.ending {
            Ending::Finished if answer != expected => Verdict::WrongAnswer,
            Ending::Undecided(_) => Verdict::Undecided,
            Ending::Flooded | Ending::FolderFull => Verdict::OutputLimit,
            Ending::TooManyTasks => Verdict::Crash,
            Ending::OutOfMemory => Verdict::TooMuchMemory,
            _ if run.usage.bytes > limits.bytes() => Verdict::TooMuchMemory,
            Ending::Exited(_) | Ending::Killed(_) | Ending::OutOfStack => Verdict::Crash,
            Ending::Finished if run.usage.time <= limits.time => Verdict::Accepted,
            Ending::Finished | Ending::TimedOut | Ending::Waiting => Verdict::TooSlow,
        };
        let is_mixed = verdict == Verdict::WrongAnswer && Reading::is_mixed(&answer, &case);
        for text in [&mut run.output, &mut answer] {
            text.truncate(text.floor_char_boundary(KEPT_BYTES));
            text.shrink_to_fit();
        }
        Self { case, expected, run, limits, verdict, answer, is_mixed }
    }

    /// Whether the two went wrong in the same way, so that one can stand for the other.
    pub fn fails_like(&self, other: &Self) -> bool {
        let symptoms = |trial: &Self| (trial.is_mixed, trial.answer.is_empty());
        self.verdict == other.verdict
            && (self.verdict != Verdict::WrongAnswer || symptoms(self) == symptoms(other))
    }

    /// Whether the run has a fault or hangs. A run that is only slow has not failed.
    pub fn has_failed(&self) -> bool {
        self.verdict.is_fault() || self.is_hang()
    }

    /// Whether it ran out of time on so small an input that it would never have ended.
    pub fn is_hang(&self) -> bool {
        matches!(self.run.ending, Ending::TimedOut | Ending::Waiting) && self.is_small()
    }

    /// Whether it printed too much on so small an input that it would never have stopped.
    pub fn is_endless_flood(&self) -> bool {
        self.verdict == Verdict::OutputLimit && self.is_small()
    }

    /// Whether it may be in a loop that never ends, which uses up time, memory or output.
    #[cfg(feature = "cli")]
    pub fn is_runaway(&self) -> bool {
        matches!(self.run.ending, Ending::TimedOut | Ending::OutOfMemory | Ending::Flooded)
            && self.is_small()
    }

    pub fn is_small(&self) -> bool {
        is_small(&self.case)
    }

    /// How long the run took: its processor time, or the whole wait if it was ended for idling.
    pub fn cost(&self) -> Duration {
        match self.run.ending {
            Ending::Waiting => self.limits.longest_wait(),
            _ => self.run.usage.time,
        }
    }
}

/// Whether it is too small for any fair solution to run short of time or room on it.
pub fn is_small(case: &Case) -> bool {
    let (rows, cols) = case.size();
    rows.max(cols) <= 15
}
