//! Memory errors in C and C++, from a second build with sanitizers.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use super::{Machine, Program};
use crate::base::i18n::say;
use crate::judge::explain::sanitizer;
use crate::judge::trial::{Ending, Run, Trial};
use crate::judge::{Grading, Limits, Mark, Note, Progress, Runner, StressError};
use crate::puzzle::input::Case;

/// After a pass: how many of the largest tests are run, and how many of the others.
const LARGEST: usize = 6;
const OTHERS: usize = 30;

/// Leaks and a `delete` for a `delete[]` are harmless here. An abort or a trap is to show its stack.
pub const SANITIZER_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1";
/// What is said when they cannot start, as under `ulimit -d`.
const START_FAILURES: [&str; 5] = [
    "ASan runtime does not come first",
    "AddressSanitizer failed to",
    "ReserveShadowMemoryRange",
    "Shadow memory range interleaves",
    "error while loading shared libraries",
];

pub fn no_sanitizers() -> StressError {
    StressError::Unusable(
        say!(
            "memory errors were not looked for, as a build with `-fsanitize=address,undefined` does \
             not work here"
        )
        .to_owned(),
    )
}

/// The tests that are worth running again after a pass, with their names. Each mark has its trial.
fn after_a_pass<'a>(
    marks: &'a [Mark],
    trials: &'a [Arc<Trial>],
) -> Vec<(&'a Case, Option<&'a str>)> {
    let work = |case: &Case| case.size().0 * case.size().1 * case.step_count();
    let mut tests: Vec<_> = marks.iter().zip(trials).collect();
    tests.sort_by_key(|(_, trial)| Reverse(work(&trial.case)));
    let others = tests.split_off(LARGEST.min(tests.len()));
    let mut others = others.iter().rev().step_by(others.len().div_ceil(OTHERS).max(1));
    // Taken in turns, so that running out of time leaves some of each.
    let mut chosen = Vec::new();
    for large in tests.iter().rev() {
        chosen.push(large);
        chosen.extend(others.by_ref().take(OTHERS / LARGEST));
    }
    chosen.into_iter().map(|&(mark, trial)| (&trial.case, Some(mark.name.as_str()))).collect()
}

/// The first error on the counterexample, or else on some of the tests. `deadline` is by the
/// machine's clock.
pub fn note(
    grading: &Grading<Machine>,
    sanitized: &Program,
    deadline: Duration,
) -> Result<Option<Note>, StressError> {
    let Some(source) = sanitized.solution.source() else { return Ok(None) };
    let Grading { tester, finding } = grading;
    let machine = tester.runner;
    let inputs = match &finding.counterexample {
        Some(found) => vec![(&found.trial.case, None)],
        None => after_a_pass(&finding.marks, &tester.evidence),
    };
    // The sanitizers take memory of their own.
    let limits = Limits { megabytes: 2 * tester.limits.megabytes.max(256), ..tester.limits };
    for (case, passed_as) in inputs {
        let is_unwanted = || machine.now() > deadline || machine.grader.cancel.check().is_err();
        let run = sanitized.run(case, limits, &is_unwanted)?;
        machine.grader.cancel.check()?;
        machine.report(Progress::Ran);
        if has_not_started(&run) {
            return Err(no_sanitizers());
        }
        if let Some(note) = sanitizer::note(&run.errors, source, passed_as) {
            return Ok(Some(note));
        }
        if is_unwanted() {
            break;
        }
    }
    Ok(None)
}

fn has_not_started(run: &Run) -> bool {
    // Once they have started, they report every crash.
    let is_silent_crash = matches!(run.ending, Ending::Killed(_)) && run.errors.is_empty();
    is_silent_crash || START_FAILURES.iter().any(|sign| run.errors.contains(sign))
}
