//! What a stress test found, for people and as JSON.

use std::cmp::Ordering;
use std::fmt::Write;
use std::process::ExitStatus;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::mistakes::Mistake;
use super::solution::OUTPUT_BYTES;
use super::trial::{Ending, Trial, Verdict};
use crate::diagnostic::characters::sanitised;
use crate::diagnostic::{clipped, json_line};
use crate::engine::{Grid, Puzzle, Snapshot};
use crate::judge::{Case, Problem};
use crate::notation::{Difference, cave_row};
use crate::text::{counted, paragraph, tidy_lines};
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
    pub is_silent: bool,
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
        json_line(&Record { verdict, cases: self.cases, failure })
    }

    /// In colour. Inputs and answers are not indented, so that they can be copied.
    pub fn draw(&self) -> String {
        let Some(found) = &self.counterexample else {
            let advice = "If the judge still disagrees, try more with `--cases 5000`, or compare \
                          `--time-limit` with the judge's own.";
            let cases = counted(self.cases, "case");
            return format!(
                "{GOOD}Passed{GOOD:#} {cases} of {}.\n{}",
                self.problem,
                paragraph(advice, "")
            );
        };
        let trial = &found.trial;
        let mut text = self.headline(found);
        if !found.is_minimal {
            text += "Shrinking stopped early, so a smaller input may fail too.\n";
        }
        if found.is_flaky {
            text += &paragraph(
                "It fails in only some of its runs. Look for a variable that is never set, or an \
                 index outside its array.",
                "",
            );
        }
        section(&mut text, "Input", &trial.case.to_string());
        self.answers(found, &mut text);
        // With the right answer printed, or nothing ever, the rules are not what is wrong.
        let is_about_output = trial.has_extra_output
            || found.is_silent && trial.verdict != Verdict::Crash
            || tidy_lines(&trial.run.output).replace(' ', "") == trial.expected;
        if let Some(step) = found.first_wrong_step.filter(|_| !is_about_output) {
            section(
                &mut text,
                &format!("It first goes wrong at step {step}, which should go like this"),
                &phases(&trial.case, step),
            );
        }
        for mistake in &found.suspects {
            section(
                &mut text,
                &format!("Likely mistake: {}", mistake.name()),
                &paragraph(mistake.explanation(), ""),
            );
        }
        text
    }

    fn headline(&self, found: &Counterexample) -> String {
        let Self { cases: case, problem, .. } = self;
        let verdict = match found.trial.verdict {
            Verdict::Crash => "Crash",
            Verdict::Timeout => "Timeout",
            Verdict::OutputLimit => "Too much output",
            Verdict::Pass | Verdict::WrongAnswer => "Wrong answer",
        };
        let verdict = format!("{BAD}{verdict}{BAD:#}");
        if found.original == found.trial.case {
            return format!("{verdict} on case {case} of {problem}.\n");
        }
        let (rows, cols) = found.original.size();
        let steps = match &found.original {
            Case::Cave { heights, .. } => counted(heights.len(), "throw"),
            Case::Rain { moves, .. } => counted(moves.len(), "move"),
        };
        format!("{verdict} on case {case} of {problem}, shrunk from {rows}×{cols} with {steps}.\n")
    }

    fn answers(&self, found: &Counterexample, text: &mut String) {
        let trial = &found.trial;
        let actual = tidy_lines(&trial.run.output);
        let comparison = match trial.case.puzzle() {
            Puzzle::Cave => compare_caves(&trial.expected, &actual),
            Puzzle::Rain => compare_totals(&trial.expected, &actual),
        };
        if let (Ending::Finished, Some(comparison)) = (&trial.run.ending, comparison) {
            return section(text, "Answers", &comparison);
        }
        section(text, "Expected", &excerpt(&trial.expected));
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
        let remark: &str = match trial.run.ending {
            Ending::Crashed(status) => &crash_remark(status, actual == trial.expected),
            Ending::TimedOut => &format!(
                "It was still running after {} s, also when run alone.",
                self.time_limit.as_secs_f64()
            ),
            Ending::Flooded => &format!(
                "It printed more than {} MiB. Look for a loop that prints and never ends.",
                OUTPUT_BYTES >> 20
            ),
            Ending::Finished if trial.has_extra_output => {
                "The right answer is there, but so is extra output. Remove any debug printing, or \
                 send it to standard error."
            }
            Ending::Finished if actual.is_empty() => "It printed nothing for this input.",
            Ending::Finished if actual.replace(' ', "") == trial.expected => {
                "The answer is right but for its spaces, which the judge does not allow."
            }
            Ending::Finished => "The output does not have the shape of an answer.",
        };
        let advice = "No run printed anything. If it reads or writes a file, as with `freopen`, \
                      use standard input and output instead.";
        if found.is_silent { format!("{remark} {advice}") } else { remark.to_owned() }
    }
}

fn crash_remark(status: ExitStatus, is_answer_right: bool) -> String {
    match (status.code(), is_answer_right) {
        (Some(code @ 0..=255), false) => format!("It exited with status {code}."),
        (Some(code @ 0..=255), true) => format!(
            "The answer is right, but then it exited with status {code}, which the judge calls a \
             runtime error."
        ),
        (_, false) => format!("It ended with {status}."),
        (_, true) => format!(
            "The answer is right, but then it ended with {status}, which the judge calls a \
             runtime error."
        ),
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

fn section(text: &mut String, title: &str, body: &str) {
    let _ = write!(text, "\n{STRONG}{title}{STRONG:#}\n{body}");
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
    let mut text = match case.puzzle() {
        Puzzle::Cave => String::new(),
        Puzzle::Rain => draw(format!("before: {}", start.summary), &start),
    };
    let Ok(()) = view::for_each_phase(&before, case.step(step - 1), |frame| {
        text += &draw(frame.heading(), &frame);
        Ok::<(), std::convert::Infallible>(())
    });
    text
}
