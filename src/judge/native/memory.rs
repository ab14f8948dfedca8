//! Memory errors in C and C++, from a second build with sanitizers.

use std::cmp::Reverse;
use std::time::Duration;

use super::{Machine, Program};
use crate::base::i18n::say;
use crate::judge::explain::sanitizer;
use crate::judge::trial::{Ending, Run};
use crate::judge::{Grading, Limits, Note, Progress, Runner, StressError};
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

/// An input, and its name if it is a test that passed.
type Input<'a> = (&'a Case, Option<&'a str>);

/// The tests that are worth running again after a pass.
pub fn sample(mut tests: Vec<Input>) -> Vec<Input> {
    tests.sort_by_key(|(case, _)| Reverse(case.size().0 * case.size().1 * case.step_count()));
    let others = tests.split_off(LARGEST.min(tests.len()));
    let mut others = others.iter().rev().step_by(others.len().div_ceil(OTHERS).max(1));
    // Taken in turns, so that running out of time leaves some of each.
    let mut chosen = Vec::new();
    for &large in tests.iter().rev() {
        chosen.push(large);
        chosen.extend(others.by_ref().take(OTHERS / LARGEST));
    }
    chosen
}

/// The counterexample, or else some of the tests.
pub fn inputs<'a>(grading: &'a Grading<Machine>) -> Vec<Input<'a>> {
    let Grading { tester, finding, .. } = grading;
    let tests = finding.marks.iter().zip(&tester.evidence);
    match &finding.counterexample {
        Some(found) => vec![(&found.trial.case, None)],
        None => {
            sample(tests.map(|(mark, trial)| (&trial.case, Some(mark.name.as_str()))).collect())
        }
    }
}

/// `deadline` is by the machine's clock.
pub fn first_error<'a>(
    machine: &Machine,
    sanitized: &Program,
    inputs: &[Input<'a>],
    deadline: Duration,
) -> Result<Option<(&'a Case, Note)>, StressError> {
    let Some(source) = sanitized.solution.source() else { return Ok(None) };
    let limits = machine.grader.plan.limits(machine.runtime());
    // The sanitizers take memory of their own.
    let limits = Limits { megabytes: 2 * limits.megabytes.max(256), ..limits };
    for &(case, passed_as) in inputs {
        let is_unwanted = || machine.now() > deadline || machine.grader.cancel.check().is_err();
        let run = sanitized.run(case, limits, &is_unwanted)?;
        machine.grader.cancel.check()?;
        machine.report(Progress::Ran);
        if has_not_started(&run) {
            return Err(no_sanitizers());
        }
        if let Some(note) = sanitizer::note(&run.errors, source, passed_as) {
            return Ok(Some((case, note)));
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
