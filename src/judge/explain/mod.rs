//! Why a solution fails. Every claim rests on runs of it.

mod condition;
mod crash;
pub mod debug_output;
pub mod other_puzzle;
mod rules;
pub mod run_notes;
pub mod sanitizer;
mod suspects;

use std::time::Duration;

use super::tester::Tester;
use super::trial::Trial;
use super::{Counterexample, Note, NoteKind, Runner, Runtime, StressError};

/// The time allowed for explaining a failure once it is shrunk. A run that is under way may add a
/// little.
pub fn time_allowed(runtime: Runtime) -> Duration {
    match runtime {
        Runtime::Native | Runtime::Go => Duration::from_secs(4),
        Runtime::Jvm | Runtime::CPython | Runtime::PyPy | Runtime::Node => Duration::from_secs(12),
    }
}

/// Fills in the step and the suspects of a shrunk counterexample, and returns the notes on it.
/// `is_only_printing` says that nothing but its other output is wrong. `deadline` is by the
/// runner's clock.
pub async fn explain(
    tester: &mut Tester<'_, impl Runner>,
    found: &mut Counterexample,
    is_only_printing: bool,
    deadline: Duration,
) -> Result<Vec<Note>, StressError> {
    let runner = tester.runner;
    let left = || deadline.saturating_sub(runner.now());
    let source = runner.solution().source();
    let mut notes = Vec::from_iter(source.and_then(|source| crash::note(&found.trial, source)));
    let run = &found.trial.run;
    notes.extend(source.and_then(|source| sanitizer::note(&run.findings, source, None)));
    // After a memory error anything may happen, and each run of a flood is slow.
    if notes.iter().any(|note| note.kind == NoteKind::MemoryError) || found.trial.is_endless_flood()
    {
        return Ok(notes);
    }

    tester.allow(left() / 3);
    found.first_wrong_step = first_wrong_step(tester, &found.trial).await?;
    if is_only_printing {
        return Ok(notes);
    }

    tester.allow(left() * 2 / 3);
    found.suspects = suspects::proven(tester, &found.trial).await?;
    if !found.suspects.is_empty() {
        return Ok(notes);
    }
    notes.extend(suspects::resembled(&tester.evidence, &found.trial));

    tester.allow(left());
    let condition = condition::note(tester, &found.trial).await?;
    // This check comes last so that it sees the runs made above. If the solution does the same
    // wrong thing on every input, the other notes would add nothing.
    let habit = rules::broken_by_all(&tester.evidence);
    if habit.is_some() {
        notes.extend(habit);
    } else {
        if found.first_wrong_step == Some(found.trial.case.step_count()) {
            notes.extend(rules::broken_by_last_step(&found.trial));
        }
        notes.extend(condition);
    }
    Ok(notes)
}

/// The fewest steps of the failing input that the solution gets wrong.
async fn first_wrong_step(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
) -> Result<Option<usize>, StressError> {
    let steps = failure.case.step_count();
    let prefixes = (1..steps).map(|count| (count, failure.case.prefix(count)));
    let earlier = tester.find(prefixes, &Trial::has_failed).await?;
    Ok(earlier.map(|(count, _)| count).or((!tester.is_out_of_time()).then_some(steps)))
}
