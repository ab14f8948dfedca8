//! The right answer beside what the solution did.

use std::cmp::Ordering;
use std::fmt::Write;

use super::{excerpt, section};
use crate::engine::{Grid, Puzzle, Snapshot};
use crate::notation::{Difference, cave_row};
use crate::stress::solution::OUTPUT_BYTES;
use crate::stress::trial::{Ending, Trial, Verdict};
use crate::text::{paragraph, tidy_lines};

pub fn draw(trial: &Trial, text: &mut String) {
    let actual = tidy_lines(&trial.run.output);
    let comparison = match trial.case.puzzle() {
        Puzzle::Cave => compare_caves(&trial.expected, &actual),
        Puzzle::Rain => compare_totals(&trial.expected, &actual),
    };
    if let (Verdict::WrongAnswer, Some(comparison)) = (trial.verdict, comparison) {
        return section(text, "Answers", &comparison);
    }
    section(text, "Expected", &excerpt(&trial.expected));
    if !actual.is_empty() {
        section(text, "Yours", &excerpt(&actual));
    }
    let _ = write!(text, "\n{}", paragraph(&remark(trial, &actual), ""));
    if trial.verdict == Verdict::Crash && !trial.run.errors.trim().is_empty() {
        section(text, "Its standard error", &excerpt(&trial.run.errors));
    }
}

/// What is wrong with a run that gave no answer to compare.
fn remark(trial: &Trial, actual: &str) -> String {
    let limit = trial.limits.megabytes;
    let is_right = actual == trial.expected;
    match &trial.run.ending {
        Ending::OutOfMemory => format!("It was ended for needing more than {limit} MB."),
        _ if trial.verdict == Verdict::TooMuchMemory => {
            format!("It held {:.0} MB, and the limit is {limit} MB.", trial.run.usage.megabytes())
        }
        Ending::Exited(status) if is_right => {
            format!("The answer is right, but then it exited with status {status}. It must be 0.")
        }
        Ending::Exited(status) => format!("It exited with status {status}."),
        Ending::Killed(cause) if is_right => {
            format!("The answer is right, but then it ended with {cause}.")
        }
        Ending::Killed(cause) => format!("It ended with {cause}."),
        Ending::TimedOut => format!(
            "It was still running after {} s, on an input this small.",
            trial.limits.cut_off.as_secs_f64()
        ),
        Ending::Waiting => format!(
            "It was waiting, and using next to no processor time, when it was ended after {:.1} s.",
            trial.cost().as_secs_f64()
        ),
        Ending::Flooded => format!(
            "It printed more than {} MiB. Look for a loop that prints and never ends.",
            OUTPUT_BYTES >> 20
        ),
        Ending::Finished if trial.has_extra_output => "The right answer is there, but so is extra \
            output. Remove any debug printing, or send it to standard error."
            .to_owned(),
        Ending::Finished if actual.is_empty() => "It printed nothing for this input.".to_owned(),
        Ending::Finished if actual.replace(' ', "") == trial.expected => {
            "The answer is right but for its spaces, which are not allowed.".to_owned()
        }
        Ending::Finished => "The output does not have the shape of an answer.".to_owned(),
    }
}

/// The two side by side, if both are caves of one size.
fn compare_caves(expected: &str, actual: &str) -> Option<String> {
    let expected = cave_of(expected)?;
    let actual = cave_of(actual).filter(|actual| actual.size() == expected.size())?;
    Some(Difference { worlds: [&expected, &actual], titles: ["expected", "yours"] }.draw() + "\n")
}

/// The two and their gap, if both are numbers and they differ.
fn compare_totals(expected: &str, actual: &str) -> Option<String> {
    let expected: i128 = expected.trim().parse().ok()?;
    let actual: i128 = actual.trim_end().parse().ok()?;
    let gap = actual.abs_diff(expected);
    match actual.cmp(&expected) {
        Ordering::Greater => {
            Some(format!("expected  {expected}\nyours     {actual}  ({gap} more)\n"))
        }
        Ordering::Less => Some(format!("expected  {expected}\nyours     {actual}  ({gap} less)\n")),
        Ordering::Equal => None,
    }
}

/// The cave that `answer` shows, if it is written exactly as the judge would write one.
fn cave_of(answer: &str) -> Option<Snapshot> {
    let cols = answer.lines().next().map(str::len).filter(|&cols| cols > 0)?;
    let rows: Vec<Vec<_>> =
        answer.lines().map(|line| line.bytes().map(|cell| cell == b'x').collect()).collect();
    let is_exact =
        answer.lines().zip(&rows).all(|(line, row)| line.len() == cols && line == cave_row(row));
    is_exact.then(|| Snapshot::Cave(Grid::new(cols, rows.concat())))
}
