//! The right answer beside what the solution did.

use std::cmp::Ordering;

use crate::base::i18n::{pad_end, say};
use crate::judge::trial::{Trial, Verdict};
use crate::puzzle::engine::{Grid, Puzzle, Snapshot};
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
        Puzzle::Cave => compare_caves(trial),
        Puzzle::Rain => compare_totals(&trial.expected, &trial.answer),
    }
}

/// The right answer and the solution's, if both are caves of one size.
pub fn caves(trial: &Trial) -> Option<[Grid<bool>; 2]> {
    let expected = exact_cave(&trial.expected)?;
    let actual = exact_cave(&trial.answer)?;
    (actual.size() == expected.size()).then_some([expected, actual])
}

fn compare_caves(trial: &Trial) -> Option<String> {
    let worlds = caves(trial)?.map(Snapshot::Cave);
    let titles = [say!("expected"), say!("yours")];
    Some(Difference { worlds: worlds.each_ref(), titles }.draw() + "\n")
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
