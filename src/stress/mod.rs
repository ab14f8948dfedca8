//! Finding, shrinking and explaining an input that a solution gets wrong.

mod explain;
mod generate;
pub mod mistakes;
mod report;
mod shrink;
mod solution;
mod tester;
mod trial;

use std::io;
use std::time::Duration;

#[cfg(test)]
pub use self::generate::scheduled;
pub use self::generate::{Size, generate};
pub use self::report::{Counterexample, Finding};
pub use self::solution::{Program, sweep_strays};
use self::tester::Tester;
use self::trial::Verdict;
use crate::budget::{Cancel, Stop};
use crate::judge::{Case, Problem};

pub struct Plan {
    pub problem: Problem,
    pub cases: usize,
    pub seed: i64,
    pub jobs: usize,
    pub time_limit: Duration,
    /// A legal input to try before the generated ones.
    pub first: Option<Case>,
}

/// Why a stress test has no finding.
#[derive(Debug)]
pub enum Trouble {
    Stopped(Stop),
    /// The solution cannot be built or started.
    Unusable(String),
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<io::Error> for Trouble {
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

pub fn stress(
    solution: &Program,
    plan: &Plan,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Finding, Trouble> {
    let mut tester = Tester::new(solution, plan, cancel, progress);
    let total = plan.cases + usize::from(plan.first.is_some());
    progress(Progress::Searching { cases: total });
    let inputs = |from: usize| {
        (from..total).map(|index| match (&plan.first, index) {
            (Some(first), 0) => (index, first.clone()),
            (first, _) => (
                index,
                generate::scheduled(
                    plan.problem,
                    index - usize::from(first.is_some()),
                    plan.cases,
                    plan.seed,
                ),
            ),
        })
    };
    let finding = |tester: &Tester, cases, counterexample| {
        let passes = tester.evidence.iter().filter(|trial| trial.verdict == Verdict::Pass);
        let slowest = passes.map(|trial| trial.run.elapsed).max().unwrap_or_default();
        Ok(Finding {
            problem: plan.problem,
            cases,
            time_limit: plan.time_limit,
            slowest,
            counterexample,
        })
    };
    let mut from = 0;
    let (index, found) = loop {
        let Some((index, trial)) = tester.first_failure(inputs(from), None)? else {
            return finding(&tester, total, None);
        };
        match tester.confirm(trial)? {
            Some(confirmed) => break (index, confirmed),
            None => from = index + 1,
        }
    };
    progress(Progress::Shrinking);
    let shrunk = shrink::shrink(&mut tester, &found)?;
    progress(Progress::Explaining);
    let first_wrong_step = explain::first_wrong_step(&mut tester, &shrunk.trial)?;
    let suspects = explain::suspects(&mut tester, &shrunk.trial)?;
    let counterexample = Counterexample {
        original: found.case,
        trial: shrunk.trial,
        is_minimal: shrunk.is_minimal,
        is_flaky: tester.is_flaky(),
        is_mute: tester.evidence.iter().all(|trial| trial.run.output.trim().is_empty()),
        first_wrong_step,
        suspects,
    };
    finding(&tester, index + 1, Some(counterexample))
}
