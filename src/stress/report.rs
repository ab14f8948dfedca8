//! What a stress test found, for people and as JSON.

use std::fmt::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::mistakes::Mistake;
use super::solution::OUTPUT_BYTES;
use super::trial::{Ending, Trial, Verdict};
use crate::diagnostic::characters::sanitised;
use crate::diagnostic::clipped;
use crate::engine::{Grid, Puzzle, Snapshot};
use crate::judge::{Case, Problem};
use crate::notation::characters::tidy_lines;
use crate::notation::{Difference, cave_row, counted, paragraph};
use crate::view::terminal::{self, Room, STRONG};
use crate::view::{self, Frame};

/// Fixed, so that the report is the same everywhere.
const ROOM: Room = Room { lines: 16, width: 80 };
const SHOWN_LINES: usize = 16;
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

pub struct Finding {
    pub problem: Problem,
    /// Inputs tried, up to the first that failed.
    pub cases: usize,
    pub time_limit: Duration,
    /// The longest run that passed. It varies, so it is no part of the report.
    pub slowest: Duration,
    pub counterexample: Option<Counterexample>,
}

pub struct Counterexample {
    /// The input before it was shrunk.
    pub original: Case,
    pub trial: Trial,
    pub is_minimal: bool,
    pub is_flaky: bool,
    /// Whether it printed nothing in any run.
    pub is_mute: bool,
    pub first_wrong_step: Option<usize>,
    pub suspects: Vec<Mistake>,
}

#[derive(Serialize)]
struct Record<'a> {
    verdict: &'a str,
    cases: usize,
    #[serde(flatten)]
    failure: Option<FailureRecord<'a>>,
}

#[derive(Serialize)]
struct FailureRecord<'a> {
    input: String,
    expected: &'a str,
    actual: &'a str,
    first_wrong_step: Option<usize>,
    suspects: Vec<&'a str>,
}

impl Finding {
    pub fn to_json(&self) -> String {
        let found = self.counterexample.as_ref();
        let failure = found.map(|found| FailureRecord {
            input: found.trial.case.to_string(),
            expected: &found.trial.expected,
            actual: &found.trial.run.output,
            first_wrong_step: found.first_wrong_step,
            suspects: found.suspects.iter().map(|mistake| mistake.name()).collect(),
        });
        let verdict = found.map_or(Verdict::Pass, |found| found.trial.verdict).name();
        serde_json::to_string(&Record { verdict, cases: self.cases, failure }).unwrap_or_default()
    }

    /// In colour. Inputs and answers are not indented, so that they can be copied.
    pub fn draw(&self) -> String {
        let Some(found) = &self.counterexample else {
            let advice = "If the judge still disagrees, try more with `--cases 5000`, or compare `--time-limit` with the judge's own.";
            return format!(
                "{GOOD}Passed{GOOD:#} {} of {}.\n{}",
                counted(self.cases, "case"),
                self.problem,
                paragraph(advice, "")
            );
        };
        let trial = &found.trial;
        let verdict = match trial.verdict {
            Verdict::Crash => "Crash",
            Verdict::Timeout => "Timeout",
            Verdict::OutputLimit => "Too much output",
            Verdict::Pass | Verdict::WrongAnswer => "Wrong answer",
        };
        let origin = if found.original == trial.case {
            String::new()
        } else {
            format!(", shrunk from {}", dimensions(&found.original))
        };
        let mut text =
            format!("{BAD}{verdict}{BAD:#} on case {} of {}{origin}.\n", self.cases, self.problem);
        if !found.is_minimal {
            text += "Shrinking stopped early, so a smaller input may fail too.\n";
        }
        if found.is_flaky {
            text += &paragraph(
                "It fails in only some of its runs. Look for a variable that is never set, or an index outside its array.",
                "",
            );
        }
        section(&mut text, "Input", &trial.case.to_string());
        self.answers(found, &mut text);
        // With the right answer printed, or nothing ever, the rules are not what is wrong.
        let is_about_output = trial.has_extra_output
            || found.is_mute && trial.verdict != Verdict::Crash
            || tidy_lines(&trial.run.output).replace(' ', "") == trial.expected;
        if let Some(step) = found.first_wrong_step.filter(|_| !is_about_output) {
            section(
                &mut text,
                &format!("It first goes wrong at step {step}, which should go like this"),
                &phases(&trial.case, step),
            );
        }
        for mistake in &found.suspects {
            let sentence =
                format!("In every run, the solution behaves as if {}", mistake.sentence());
            section(
                &mut text,
                &format!("Likely mistake: {}", mistake.name()),
                &paragraph(&sentence, ""),
            );
        }
        text
    }

    fn answers(&self, found: &Counterexample, text: &mut String) {
        let trial = &found.trial;
        let actual = tidy_lines(&trial.run.output);
        let is_cave = trial.case.puzzle() == Puzzle::Cave;
        let grids = cave_of(&trial.expected)
            .zip(cave_of(&actual))
            .filter(|(expected, actual)| expected.size() == actual.size());
        match (
            &trial.run.ending,
            grids,
            trial.expected.trim().parse::<i128>(),
            actual.trim_end().parse::<i128>(),
        ) {
            (Ending::Finished, Some((expected, actual)), ..) => {
                return section(
                    text,
                    "Answers",
                    &(Difference { worlds: [&expected, &actual], titles: ["expected", "yours"] }
                        .draw()
                        + "\n"),
                );
            }
            (Ending::Finished, _, Ok(expected), Ok(actual)) if !is_cave && expected != actual => {
                let gap = format!(
                    "{} {}",
                    actual.abs_diff(expected),
                    if actual > expected { "more" } else { "less" }
                );
                return section(
                    text,
                    "Answers",
                    &format!("expected  {expected}\nyours     {actual}  ({gap})\n"),
                );
            }
            _ => section(text, "Expected", &excerpt(&trial.expected)),
        }
        if !actual.is_empty() {
            section(text, "Yours", &excerpt(&actual));
        }
        let _ = write!(text, "\n{}", paragraph(&self.remark(found, &actual), ""));
        if trial.verdict == Verdict::Crash && !trial.run.errors.trim().is_empty() {
            section(text, "Its standard error", &excerpt(&trial.run.errors));
        }
    }

    /// What is wrong with a run that gave no answer to compare.
    fn remark(&self, found: &Counterexample, actual: &str) -> String {
        let trial = &found.trial;
        let remark = match &trial.run.ending {
            Ending::Crashed(how) if actual == trial.expected => format!("The answer is right, but then it {how}, which the judge calls a runtime error."),
            Ending::Crashed(how) => format!("It {how}."),
            Ending::TimedOut => format!("It was still running after {} s, also when run alone.", self.time_limit.as_secs_f64()),
            Ending::Flooded => format!("It printed more than {} MiB. Look for a loop that prints and never ends.", OUTPUT_BYTES >> 20),
            Ending::Finished if trial.has_extra_output => "The right answer is there, but so is extra output. Remove any debug printing, or send it to standard error.".to_owned(),
            Ending::Finished if actual.is_empty() => "It printed nothing for this input.".to_owned(),
            Ending::Finished if actual.replace(' ', "") == trial.expected => "The answer is right but for its spaces, which the judge does not allow.".to_owned(),
            Ending::Finished => "The output does not have the shape of an answer.".to_owned(),
        };
        let advice = " No run printed anything. If it reads or writes a file, as with `freopen`, use standard input and output instead.";
        remark + if found.is_mute { advice } else { "" }
    }
}

fn section(text: &mut String, title: &str, body: &str) {
    let _ = write!(text, "\n{STRONG}{title}{STRONG:#}\n{body}");
}

fn dimensions(case: &Case) -> String {
    let (rows, cols) = case.size();
    format!(
        "{rows}×{cols} with {}",
        counted(case.step_count(), if case.puzzle() == Puzzle::Cave { "throw" } else { "move" })
    )
}

/// Both ends of a long text, made safe to show.
fn excerpt(text: &str) -> String {
    let mut lines: Vec<_> =
        text.lines().map(|line| sanitised(&clipped(line, 160)) + "\n").collect();
    if lines.len() > SHOWN_LINES + 1 {
        lines.splice(SHOWN_LINES / 2..lines.len() - SHOWN_LINES / 2, ["…\n".to_owned()]);
    }
    lines.concat()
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

fn phases(case: &Case, step: usize) -> String {
    let before = case.world_after(step - 1);
    let draw =
        |heading: String, frame: &Frame| format!("{heading}\n{}", terminal::draw(frame, ROOM));
    // A cave's first phase shows what was there before it; a field's has moved the clouds.
    let start = Frame::start(&before);
    let mut text = if start.is_cave() {
        String::new()
    } else {
        draw(format!("before: {}", start.summary), &start)
    };
    let Ok(()) = view::for_each_phase(&before, case.step(step - 1), |frame| {
        text += &draw(frame.heading(), &frame);
        Ok::<(), std::convert::Infallible>(())
    });
    text
}
