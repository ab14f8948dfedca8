//! Why a solution fails. Every claim rests on runs of it.

mod condition;
pub mod crash;
pub mod debug_output;
pub mod other_puzzle;
mod rules;
pub mod run_notes;
pub mod sanitizer;
mod suspects;

use std::time::Duration;

use super::tester::Tester;
use super::trial::Trial;
use super::{Finding, NoteKind, Progress, Runner, Runtime, StressError};

/// The time allowed for explaining a failure once it is shrunk. A run that is under way may add a
/// little.
fn time_allowed(runtime: Runtime) -> Duration {
    match runtime {
        Runtime::Native | Runtime::Go => Duration::from_secs(4),
        Runtime::Jvm | Runtime::CPython | Runtime::PyPy | Runtime::Node => Duration::from_secs(12),
    }
}

/// Fills in the step and the suspects of a shrunk counterexample, and adds the notes on it.
/// `is_only_printing` says that nothing but its other output is wrong.
pub async fn explain(
    tester: &mut Tester<'_, impl Runner>,
    finding: &mut Finding,
    is_only_printing: bool,
    most: Duration,
) -> Result<(), StressError> {
    let runner = tester.runner;
    let has_edit = finding.has(NoteKind::Edit);
    // After an edit, only a known mistake's name would add anything.
    let allowed = time_allowed(if has_edit { Runtime::Native } else { runner.runtime() });
    let deadline = runner.now() + allowed.min(most);
    let left = || deadline.saturating_sub(runner.now());
    if has_edit {
        let edited: Vec<_> =
            finding.notes.iter().filter(|it| it.kind == NoteKind::Edit).map(|it| it.line).collect();
        finding.notes.retain(|it| it.kind != NoteKind::Warning || edited.contains(&it.line));
    }
    let has_other_cause = finding.has(NoteKind::OtherPuzzle);
    let is_endless = finding.has(NoteKind::EndlessLoop);
    // Each run of a flood is slow.
    let is_worth_it = |trial: &Trial| trial.has_failed() && !trial.is_endless_flood();
    let found = finding.counterexample.as_mut().filter(|found| is_worth_it(&found.trial));
    let Some(found) = found.filter(|_| !has_other_cause) else { return Ok(()) };

    runner.report(Progress::Explaining);
    tester.allow(left() / 3);
    found.first_wrong_step = first_wrong_step(tester, &found.trial).await?;
    if is_only_printing || is_endless {
        return Ok(());
    }
    found.suspects = suspects::proven(tester, &found.trial, left() * 2 / 3).await?;
    if !found.suspects.is_empty() {
        return Ok(());
    }

    let mut notes = Vec::new();
    // After a memory error anything may happen.
    if !has_edit && !finding.notes.iter().any(|note| note.kind == NoteKind::MemoryError) {
        notes.extend(suspects::resembled(&tester.evidence, &found.trial));
        if found.first_wrong_step == Some(found.trial.case.step_count()) {
            notes.extend(rules::broken_by_last_step(&found.trial));
        }
        tester.allow(left());
        notes.extend(condition::note(tester, &found.trial).await?);
    }
    // This check comes last so that it sees the runs made above. If the solution does the same
    // wrong thing on every input, the other notes would add nothing.
    if let Some(habit) = rules::broken_by_all(&tester.evidence) {
        notes = vec![habit];
    }
    finding.add_notes(notes);
    Ok(())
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
