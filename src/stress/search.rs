//! A whole stress test: search, shrink, explain.

use super::tester::Tester;
use super::trial::Verdict;
use super::{
    Counterexample, Finding, Plan, Program, Progress, StressError, explain, generate, shrink,
};
use crate::budget::Cancel;

pub fn stress(
    solution: &Program,
    plan: &Plan,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Finding, StressError> {
    let mut tester = Tester::new(solution, plan, cancel, progress);
    let total = plan.cases + plan.first.len();
    progress(Progress::Searching { cases: total });
    let input = |index: usize| match index.checked_sub(plan.first.len()) {
        None => plan.first[index].clone(),
        Some(index) => generate::scheduled(plan.problem, index, plan.cases, plan.seed),
    };
    let inputs = |from: usize| (from..total).map(|index| (index, input(index)));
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
        is_silent: tester.evidence.iter().all(|trial| trial.run.output.trim().is_empty()),
        first_wrong_step,
        suspects,
    };
    finding(&tester, index + 1, Some(counterexample))
}
