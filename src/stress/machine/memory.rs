//! Memory errors in C and C++, from a second build with sanitizers.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use super::{Machine, Program};
use crate::diagnostic::clipped;
use crate::judge::Case;
use crate::stress::finding::Mark;
use crate::stress::trial::{Ending, Run, Trial};
use crate::stress::{Inquiry, Limits, Note, NoteKind, Progress};
use crate::stress::{Runner, Source, StressError};
use crate::text::say;

/// After a pass: how many of the largest tests are run, and how many of the others.
const LARGEST: usize = 6;
const OTHERS: usize = 30;

/// Leaks and a `delete` for a `delete[]` are harmless here. An abort or a trap is to show its stack.
pub const SANITIZER_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1";
const REPORT: &str = "ERROR: AddressSanitizer: ";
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

struct Input {
    case: Case,
    /// The name of a test that passed, or `None` for the counterexample.
    passed_as: Option<String>,
}

/// The tests that are worth running again after a pass. Each mark has its trial.
fn after_a_pass(marks: &[Mark], trials: &[Arc<Trial>]) -> Vec<Input> {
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
    let input = |&(mark, trial): &(&Mark, &Arc<Trial>)| Input {
        case: trial.case.clone(),
        passed_as: Some(mark.name.clone()),
    };
    chosen.into_iter().map(input).collect()
}

/// The first error on the counterexample, or else on some of the tests. `deadline` is by the
/// machine's clock.
pub fn note(
    inquiry: &Inquiry<Machine>,
    sanitized: &Program,
    deadline: Duration,
) -> Result<Option<Note>, StressError> {
    let Some(source) = sanitized.solution.source() else { return Ok(None) };
    let Inquiry { tester, finding } = inquiry;
    let machine = tester.runner;
    let inputs = match &finding.counterexample {
        Some(found) => vec![Input { passed_as: None, case: found.trial.case.clone() }],
        None => after_a_pass(&finding.marks, &tester.evidence),
    };
    // The sanitizers take memory of their own.
    let limits = Limits { megabytes: 2 * tester.limits.megabytes.max(256), ..tester.limits };
    for Input { case, passed_as } in inputs {
        let is_unwanted = || machine.now() > deadline || machine.grader.cancel.check().is_err();
        let run = sanitized.run(&case, limits, &is_unwanted)?;
        machine.grader.cancel.check()?;
        machine.report(Progress::Ran);
        if has_not_started(&run) {
            return Err(no_sanitizers());
        }
        if let Some((event, line)) = read(&run.errors, source) {
            let file = source.name();
            let message = match passed_as {
                None => say!(
                    "Line {line} of {file} goes wrong on this input: {event}.",
                    line,
                    file,
                    event
                ),
                Some(name) => say!(
                    "Line {line} of {file} goes wrong on test {name}: {event}. The answer came out \
                     right here, but may not elsewhere.",
                    line,
                    file,
                    name,
                    event
                ),
            };
            return Ok(Some(Note::new(NoteKind::MemoryError, message).at(Some(line))));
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

/// What happened, and the innermost line of the user's own code.
fn read(errors: &str, source: &Source) -> Option<(String, usize)> {
    undefined_behaviour(errors, source).or_else(|| {
        let (before, report) = errors.split_once(REPORT)?;
        // Later stacks say where the memory came from.
        let stack = report.split("\n\n").next()?;
        Some((fatal_event(before, report)?, source.lines_named(stack, ":").next()?))
    })
}

/// These do not end the run, and so come before whatever does.
fn undefined_behaviour(errors: &str, source: &Source) -> Option<(String, usize)> {
    errors.lines().find_map(|report| {
        let (place, event) = report.split_once(" runtime error: ")?;
        let line = source.lines_named(place, ":").next()?;
        let Some((index, array)) = event
            .strip_prefix("index ")
            .and_then(|rest| rest.split_once(" out of bounds for type "))
        else {
            // This only repeats an index that is out of bounds.
            return (!event.contains("insufficient space")).then(|| (clipped(event, 120), line));
        };
        let length = between(array, "[", "]")?;
        // `fill(&a[0][0], &a[N][0], 0)` only names the end of the array.
        let code = source.text.lines().nth(line - 1)?;
        let is_end = index == length
            && code.contains('&')
            && ["fill", "copy"].iter().any(|call| code.contains(call));
        (!is_end).then(|| {
            (
                say!(
                    "it uses index {index} of {length}, in an array of type {array}",
                    index,
                    length,
                    array
                ),
                line,
            )
        })
    })
}

/// `before` is what the library wrote before it gave up.
fn fatal_event(before: &str, report: &str) -> Option<String> {
    let variable = between(report, "global variable '", "'");
    Some(match (report.split([' ', '\n']).next()?, variable) {
        ("global-buffer-overflow", Some(name)) => {
            say!("it reaches outside an array, next to `{name}`", name)
        }
        ("global-buffer-overflow", None) => say!("it reaches outside a global array").to_owned(),
        (
            "stack-buffer-overflow" | "stack-buffer-underflow" | "dynamic-stack-buffer-overflow",
            _,
        ) => say!("it reaches outside a local array").to_owned(),
        ("heap-buffer-overflow", _) => {
            say!("it reaches outside the memory that it allocated").to_owned()
        }
        ("heap-use-after-free", _) => say!("it uses memory that has been freed").to_owned(),
        ("stack-overflow", _) => say!("its calls go so deep that the stack overflows").to_owned(),
        ("SEGV" | "BUS", _) => say!("it uses an address that is not its own").to_owned(),
        ("ABRT", _) => library_event(&before.split_whitespace().collect::<Vec<_>>().join(" "))?,
        ("ILL" | "TRAP", _) => {
            say!("it fails a check of the compiler's or the library's").to_owned()
        }
        (other, _) => say!("the sanitizer reports `{other}`", other),
    })
}

fn library_event(said: &str) -> Option<String> {
    if let Some(index) = between(said, "out-of-bounds index ", ",") {
        let length = between(said, "only holds ", " ")?;
        return Some(say!("it uses index {index} of {length}, in a container", index, length));
    }
    // GCC's library, and then Clang's.
    let check =
        between(said, "Assertion '", "' failed").or(between(said, "assertion ", " failed: "));
    if let Some(check) = check {
        return Some(match check {
            _ if check.contains("empty()") => {
                say!("it takes an item from an empty container").to_owned()
            }
            _ if check.contains("size()") => {
                say!("it uses an index outside a string or a container").to_owned()
            }
            _ => say!("it breaks the library's condition `{check}`", check),
        });
    }
    if let Some(exception) = between(said, "throwing an instance of '", "'") {
        return Some(say!("it throws `{exception}`, which nothing catches", exception));
    }
    let complaint =
        between(said, "Error: ", ". Objects").or(between(said, "Assertion `", "' failed"))?;
    Some(say!("a check fails, with `{complaint}`", complaint = clipped(complaint, 100)))
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
