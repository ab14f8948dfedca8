//! The right answer beside what the solution did.

use std::cmp::Ordering;
use std::fmt::Write;

use super::{excerpt, section};
use crate::base::i18n::{pad_end, paragraph, say};
use crate::judge::trial::{Ending, Shortage, Trial, Verdict};
use crate::judge::{FOLDER_BYTES, MOST_TASKS, OUTPUT_BYTES};
use crate::puzzle::engine::{Puzzle, Snapshot};
use crate::puzzle::notation::{Difference, exact_cave};

/// Whether the rules are what went wrong, and not the form of the output or the exit status.
pub fn is_about_rules(trial: &Trial) -> bool {
    match trial.verdict {
        Verdict::WrongAnswer => trial.answer.is_empty() || comparison(trial).is_some(),
        _ => trial.answer != trial.expected,
    }
}

pub fn comparison(trial: &Trial) -> Option<String> {
    match trial.case.puzzle() {
        Puzzle::Cave => compare_caves(&trial.expected, &trial.answer),
        Puzzle::Rain => compare_totals(&trial.expected, &trial.answer),
    }
}

/// With `has_line`, a note has already said where it crashed.
pub fn draw(trial: &Trial, has_line: bool, text: &mut String) {
    if let (Verdict::WrongAnswer, Some(comparison)) = (trial.verdict, comparison(trial)) {
        return section(text, say!("Answers"), &comparison);
    }
    section(text, say!("Expected"), &excerpt(&trial.expected));
    if !trial.answer.is_empty() {
        section(text, say!("Yours"), &excerpt(&trial.answer));
    }
    if has_line && trial.verdict == Verdict::Crash {
        return;
    }
    let _ = write!(text, "\n{}", paragraph(&remark(trial), ""));
    if trial.verdict == Verdict::Crash && !trial.run.errors.trim().is_empty() {
        section(text, say!("Its standard error"), &excerpt(&trial.run.errors));
    }
}

/// What is wrong with a run that gave no answer to compare.
pub fn remark(trial: &Trial) -> String {
    let actual = trial.answer.as_str();
    let limit = trial.limits.megabytes;
    let is_right = actual == trial.expected;
    match &trial.run.ending {
        Ending::OutOfMemory if trial.is_small() => say!(
            "It was ended for needing more than {limit} MB, on an input this small. Look for \
             recursion that never ends, a queue that only grows, or a huge array.",
            limit
        ),
        Ending::OutOfMemory => say!("It was ended for needing more than {limit} MB.", limit),
        _ if trial.verdict == Verdict::TooMuchMemory => {
            say!(
                "It held {megabytes} MB, and the limit is {limit} MB.",
                megabytes = format!("{:.0}", trial.run.usage.megabytes()),
                limit
            )
        }
        Ending::Exited(status) if is_right => {
            say!(
                "The answer is right, but then it exited with status {status}. It must be 0.",
                status
            )
        }
        Ending::Exited(status) => say!("It exited with status {status}.", status),
        Ending::Killed(cause) if is_right => {
            say!("The answer is right, but then it ended with {cause}.", cause)
        }
        Ending::Killed(cause) => say!("It ended with {cause}.", cause),
        Ending::TimedOut => say!(
            "It was still running after {seconds} s, on an input this small.",
            seconds = trial.limits.cut_off.as_secs_f64()
        ),
        Ending::Waiting => say!(
            "It was waiting, and using next to no processor time, when it was ended after \
             {seconds} s.",
            seconds = format!("{:.1}", trial.cost().as_secs_f64())
        ),
        Ending::Flooded => say!(
            "It printed more than {limit} MiB. Look for a loop that prints and never ends.",
            limit = OUTPUT_BYTES >> 20
        ),
        Ending::FolderFull => {
            say!("It was ended, as its files passed {limit} MiB.", limit = FOLDER_BYTES >> 20)
        }
        Ending::TooManyTasks => {
            say!("It was ended, as it had over {limit} processes and threads.", limit = MOST_TASKS)
        }
        Ending::OutOfStack => say!(
            "Its stack overflowed, on an input this small. Look for recursion that never ends."
        )
        .to_owned(),
        Ending::Undecided(Shortage::Time) => say!(
            "It was stopped after {seconds} s. The input is large, and a browser is slower than a \
             judge, so only `dripstone judge` can tell whether it is too slow.",
            seconds = trial.limits.cut_off.as_secs_f64()
        ),
        Ending::Undecided(Shortage::Stack) => say!(
            "Its calls went deeper than this browser allows. A judge has a far larger stack, so it \
             may well be right."
        )
        .to_owned(),
        Ending::Undecided(Shortage::Memory) => say!(
            "It needed more memory than it can have in this browser, which does not count memory \
             as a judge does."
        )
        .to_owned(),
        Ending::Finished if actual.is_empty() => {
            say!("It printed nothing for this input.").to_owned()
        }
        Ending::Finished
            if actual.split_whitespace().collect::<String>()
                == trial.expected.replace('\n', "") =>
        {
            say!("The answer is right but for its spaces or blank lines, which are not allowed.")
                .to_owned()
        }
        Ending::Finished => say!("The output does not have the shape of an answer.").to_owned(),
    }
}

/// The two side by side, if both are caves of one size.
fn compare_caves(expected: &str, actual: &str) -> Option<String> {
    let expected = Snapshot::Cave(exact_cave(expected)?);
    let actual =
        Snapshot::Cave(exact_cave(actual).filter(|actual| actual.size() == expected.size())?);
    Some(
        Difference { worlds: [&expected, &actual], titles: [say!("expected"), say!("yours")] }
            .draw()
            + "\n",
    )
}

/// The two and their gap, if both are numbers and they differ.
fn compare_totals(expected: &str, actual: &str) -> Option<String> {
    let expected: i128 = expected.trim().parse().ok()?;
    let actual: i128 = actual.trim_end().parse().ok()?;
    let gap = actual.abs_diff(expected);
    let gap = match actual.cmp(&expected) {
        Ordering::Greater => say!("{gap} more", gap),
        Ordering::Less => say!("{gap} less", gap),
        Ordering::Equal => return None,
    };
    let [right, yours] = [say!("expected"), say!("yours")].map(|title| pad_end(title, 9));
    Some(format!("{right} {expected}\n{yours} {actual}  ({gap})\n"))
}
