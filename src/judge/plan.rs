//! What a solution is to be tried on, and what is said while it runs.

use std::io;
use std::time::Duration;

use super::{Limits, Runtime, generate};
use crate::base::budget::Stop;
use crate::base::i18n::say;
use crate::puzzle::input::{Case, Problem};

/// When the testing ends.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Until {
    LastTest,
    FirstFault,
    /// For a runner that is slow to stop a run that never ends.
    #[cfg_attr(not(feature = "playground"), allow(dead_code))]
    FirstHang,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Plan {
    pub problem: Problem,
    pub until: Until,
    /// These come first.
    pub tests: Vec<Test>,
    /// How many inputs to generate after them.
    pub generated: usize,
    pub seed: i64,
    pub jobs: Option<usize>,
    pub time_limit: Option<Duration>,
    pub megabytes: Option<u64>,
}

/// A legal input.
#[derive(Clone)]
pub struct Test {
    pub name: String,
    pub case: Case,
    /// Whether it is from a file of the user's. Otherwise `gen --case` knows its name.
    pub is_given: bool,
}

impl Test {
    pub fn built_in(problem: Problem) -> Vec<Self> {
        let tests = generate::built_in_tests(problem).into_iter();
        tests.map(|(name, case)| Self { name, case, is_given: false }).collect()
    }

    /// A built-in test, or a generated one such as `390/400`.
    #[cfg(feature = "cli")]
    pub fn named(name: &str, problem: Problem, seed: i64) -> Option<Self> {
        let Some((number, total)) = name.split_once('/') else {
            return Self::built_in(problem).into_iter().find(|test| test.name == name);
        };
        let total = total.parse::<u32>().ok()? as usize;
        let index = number.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < total)?;
        Some(Self::generated(problem, index, total, seed))
    }

    fn generated(problem: Problem, index: usize, total: usize, seed: i64) -> Self {
        let case = generate::scheduled(problem, index, total, seed);
        Self { name: generated_name(index, total), case, is_given: false }
    }
}

fn generated_name(index: usize, total: usize) -> String {
    format!("{}/{total}", index + 1)
}

impl Plan {
    pub fn test_count(&self) -> usize {
        self.tests.len() + self.generated
    }

    pub fn test(&self, index: usize) -> Test {
        match index.checked_sub(self.tests.len()) {
            None => self.tests[index].clone(),
            Some(index) => Test::generated(self.problem, index, self.generated, self.seed),
        }
    }

    /// Without the work of making it.
    pub fn test_name(&self, index: usize) -> String {
        match index.checked_sub(self.tests.len()) {
            None => self.tests[index].name.clone(),
            Some(index) => generated_name(index, self.generated),
        }
    }

    pub fn limits(&self, runtime: Runtime) -> Limits {
        let usual = Limits::of(self.problem, runtime);
        let time = self.time_limit.unwrap_or(usual.time);
        Limits::new(time, self.megabytes.unwrap_or(usual.megabytes))
    }
}

/// Why there is no finding.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum StressError {
    Stopped(Stop),
    /// The compiler refused the source.
    Unbuilt(String),
    /// The trouble is not the solution's: a file or a tool is missing, or cannot be used.
    Unusable(String),
}

impl From<Stop> for StressError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<io::Error> for StressError {
    fn from(error: io::Error) -> Self {
        Self::Unusable(say!("cannot run the solution: {error}", error))
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Progress {
    Searching {
        cases: usize,
    },
    Shrinking,
    Editing,
    Confirming,
    Explaining,
    /// One more run has ended.
    Ran,
}
