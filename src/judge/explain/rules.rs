//! Output that no right answer could be.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::budget::Cancel;
use crate::base::diagnostic::clipped;
use crate::base::i18n::{counted, grouped, say};
use crate::judge::trial::{Ending, Trial, Verdict};
use crate::judge::{Note, NoteKind};
use crate::puzzle::engine::{Cave, Grid, Position, Side, Step, Throw, World};
use crate::puzzle::input::{self, Case};
use crate::puzzle::notation::exact_cave;

/// Different right answers that it must have missed in one way, for that to be its habit.
const LEAST_SUPPORT: usize = 5;

/// A note on a mistake that the solution makes on every input, such as printing nothing.
pub fn broken_by_all(evidence: &[Arc<Trial>]) -> Option<Note> {
    let runs: Vec<_> =
        evidence.iter().filter(|trial| trial.run.ending == Ending::Finished).collect();
    let missed = runs.iter().filter(|trial| trial.verdict == Verdict::WrongAnswer);
    if missed.map(|trial| &trial.expected).collect::<HashSet<_>>().len() < LEAST_SUPPORT {
        return None;
    }
    let always =
        |output: &dyn Fn(&Trial) -> String| runs.iter().all(|trial| trial.answer == output(trial));
    let count = grouped(runs.len());
    let first = &runs[0].answer;
    let message = if always(&|_| String::new()) {
        say!("It printed nothing in any of {count} runs, whatever the input.", count)
    } else if always(&|_| first.clone()) {
        let output = clipped(first.trim_end(), 40);
        say!(
            "It printed the same output, `{output}`, in all {count} runs, whatever the input.",
            output,
            count
        )
    } else if always(&|trial| trial.case.prefix(0).answer()) {
        say!(
            "Nothing changes at all: in all {count} runs, its answer is for the input as it was \
             given.",
            count
        )
    } else if always(&|trial| trial.case.prefix(trial.case.step_count() - 1).answer()) {
        say!(
            "The last step changes nothing: in all {count} runs, its answer is the right one for \
             one step fewer.",
            count
        )
    } else if always(&|trial| trial.expected.lines().rev().map(|row| format!("{row}\n")).collect())
    {
        say!("In all {count} runs, its answer is the right one upside down.", count)
    } else if always(&|trial| without_falls(trial).map(|it| drawn(&it)).unwrap_or_default()) {
        say!(
            "Nothing ever falls: in all {count} runs, its answer only lacks the minerals that were hit.",
            count
        )
    } else if always(&|trial| with_one_fall(trial).unwrap_or_default()) {
        say!(
            "Clusters fall only after the last throw: all {count} runs fit that. They must fall after each throw.",
            count
        )
    } else {
        return None;
    };
    Some(Note::new(NoteKind::BrokenRule, message))
}

/// The cave at the end, if the sticks broke minerals and nothing fell.
fn without_falls(trial: &Trial) -> Option<Grid<bool>> {
    let Case::Cave { minerals, .. } = &trial.case else { return None };
    let mut cave = minerals.clone();
    for step in trial.case.steps() {
        let Step::Throw(Throw { side, height }) = step else { return None };
        let row = cave.rows() - height;
        let mut in_the_way = (0..cave.cols()).filter(|&col| cave[(row, col)]);
        if let Some(col) =
            if side == Side::Left { in_the_way.next() } else { in_the_way.next_back() }
        {
            cave[(row, col)] = false;
        }
    }
    Some(cave)
}

/// The answer if clusters fell only at the end. With several of them, solutions differ, so any fits.
fn with_one_fall(trial: &Trial) -> Option<String> {
    let mut cave = Cave::new(&without_falls(trial)?);
    if Cave::new(&cave.floating()).clusters() > 1 {
        return Some(trial.answer.clone());
    }
    cave.settle(&Cancel::default()).ok()?;
    Some(drawn(&cave.grid()))
}

fn drawn(cave: &Grid<bool>) -> String {
    input::answer(&World::Cave(Cave::new(cave)))
}

/// `failure` is right without its last step.
pub fn broken_by_last_step(failure: &Trial) -> Option<Note> {
    if failure.verdict != Verdict::WrongAnswer || failure.answer.is_empty() {
        return None;
    }
    let number = failure.case.step_count();
    let message = match (failure.case.world_after(number - 1), failure.case.step(number - 1)) {
        (World::Cave(before), Step::Throw(throw)) => {
            let after = exact_cave(&failure.answer)?;
            let (rows, cols) = after.size();
            let (right_rows, right_cols) = failure.case.size();
            if (rows, cols) == (right_rows, right_cols) {
                Thrown { number, throw, before, after }.broken_rule()?
            } else {
                say!(
                    "Its answer is {rows}×{cols}, but the cave is {right_rows}×{right_cols}.",
                    rows,
                    cols,
                    right_rows,
                    right_cols
                )
            }
        }
        _ if failure.answer.trim().parse::<i128>().ok()? < 0 => {
            say!("Its answer is negative, but no basket ever holds less than nothing.").to_owned()
        }
        _ => return None,
    };
    Some(Note::new(NoteKind::BrokenRule, message))
}

/// A throw, the cave that the solution rightly had before it, and its answer after it.
struct Thrown {
    number: usize,
    throw: Throw,
    before: Cave,
    after: Grid<bool>,
}

impl Thrown {
    fn broken_rule(&self) -> Option<String> {
        let Self { number, throw, before, after } = self;
        let start = before.grid();
        let outcome = before.clone().throw(*throw);
        let answer = Cave::new(after);
        let had = before.minerals();
        let has = answer.minerals();
        let minerals = counted(had, "mineral");
        let place = |(row, col): Position| {
            say!("height {height}, column {column}", height = start.rows() - row, column = col + 1)
        };
        if *after == start {
            return Some(say!(
                "Throw {number} changes nothing at all in its answer, though a mineral is in the \
                 stick's way.",
                number
            ));
        }
        if has > had || has == had && outcome.hit.is_some() {
            return Some(say!(
                "Its answer has too many minerals: there were {minerals} before throw {number}, \
                 and it has {has} after it.",
                minerals,
                number,
                has
            ));
        }
        if has + usize::from(outcome.hit.is_some()) < had {
            return Some(match outcome.hit {
                Some(_) => say!(
                    "Its answer has too few minerals: throw {number} takes {minerals} down to \
                     {has}, and a stick breaks only one.",
                    number,
                    minerals,
                    has
                ),
                None => say!(
                    "Its answer has too few minerals: throw {number} takes {minerals} down to \
                     {has}, though its row is empty.",
                    number,
                    minerals,
                    has
                ),
            });
        }
        let mut changed = start.positions().filter(|&cell| start[cell] != after[cell]);
        let hit = outcome.hit.map(|col| (start.rows() - throw.height, col - 1));
        if let (Some(gone), None, Some(hit)) = (changed.next(), changed.next(), hit)
            && gone != hit
            && outcome.fallen == 0
        {
            return Some(say!(
                "Throw {number} takes away the mineral at {gone}, but the first in the stick's way \
                 is at {hit}.",
                number,
                gone = place(gone),
                hit = place(hit)
            ));
        }
        if let Some(cell) = answer.first_floating() {
            return Some(say!(
                "Its answer leaves a cluster floating, at {cell}.",
                cell = place(cell)
            ));
        }
        self.broken_fall(start, hit, outcome.drop)
    }

    /// The answer has the right number of minerals, and none floats.
    fn broken_fall(
        &self,
        mut broken: Grid<bool>,
        hit: Option<Position>,
        drop: usize,
    ) -> Option<String> {
        let Self { number, after, .. } = self;
        hit.into_iter().for_each(|hit| broken[hit] = false);
        let column_counts = |grid: &Grid<bool>| -> Vec<usize> {
            (0..grid.cols()).map(|col| grid.lines().filter(|row| row[col]).count()).collect()
        };
        // Otherwise it may have broken another mineral, and dropped another cluster.
        if column_counts(&broken) != column_counts(after) {
            return None;
        }
        let loose = Cave::new(&broken).floating();
        let is_fixed = |cell: Position| broken[cell] && !loose[cell];
        if let Some((row, col)) = broken.positions().find(|&cell| is_fixed(cell) && !after[cell]) {
            return Some(say!(
                "After throw {number}, the mineral at height {height}, column {column} is gone \
                 from its answer, though the stick did not hit it and its cluster stands on the \
                 floor.",
                number,
                height = broken.rows() - row,
                column = col + 1
            ));
        }
        let is_dropped_by = |rows: &usize| {
            let is_filled = |(row, col): Position| row >= *rows && loose[(row - rows, col)];
            after.positions().all(|cell| after[cell] == (is_fixed(cell) || is_filled(cell)))
        };
        Some(match (1..broken.rows()).find(is_dropped_by) {
            Some(rows) if rows > drop => say!(
                "After throw {number}, its cluster falls {rows} rows, through a mineral that stops \
                 it after {drop}.",
                number,
                rows,
                drop
            ),
            Some(rows) => say!(
                "After throw {number}, its cluster stops with nothing under it, after {rows} of \
                 the {drop} rows that it must fall.",
                number,
                rows,
                drop
            ),
            None if *after == broken => return None,
            None => say!(
                "The cluster that falls after throw {number} has changed its shape in its answer.",
                number
            ),
        })
    }
}
