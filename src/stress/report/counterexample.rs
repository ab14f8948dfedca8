//! A failing input, and the step at which it goes wrong.

use super::{answers, notes, reproduction, section, styled};
use crate::diagnostic::characters::sanitised;
use crate::engine::Puzzle;
use crate::judge::Case;
use crate::stress::{Counterexample, Finding, Purpose, Verdict};
use crate::text::{counted, paragraph, tidy_lines};
use crate::view::terminal::{self, Room};
use crate::view::{self, Frame};

/// Fixed, so that the report is the same everywhere.
const ROOM: Room = Room { lines: 16, width: 80 };
const INPUT_LINES: usize = 24;

/// Inputs and answers are not indented, so that they can be copied.
pub fn draw(finding: &Finding, found: &Counterexample, text: &mut String) {
    let trial = &found.trial;
    *text += &headline(finding, found);
    if found.is_cut_short {
        *text += "Shrinking stopped early, so a smaller input may fail too.\n";
    }
    if found.is_flaky {
        *text += &paragraph(
            "It fails in only some of its runs. Look for a variable that is never set, or an index \
             outside its array.",
            "",
        );
    }
    notes::draw(finding, text);
    let input = trial.case.to_string();
    if input.lines().count() > INPUT_LINES && trial.case == found.original.case {
        section(text, "Input", &reproduction(finding, found));
    } else {
        section(text, "Input", &input);
    }
    answers::draw(trial, text);
    // With the right answer printed, or nothing ever, the rules are not what is wrong.
    let is_about_output = trial.has_extra_output
        || found.is_silent && trial.verdict != Verdict::Crash
        || tidy_lines(&trial.run.output).replace(' ', "") == trial.expected;
    if let Some(step) = found.first_wrong_step.filter(|_| !is_about_output) {
        let title = format!("It first goes wrong at step {step}, which should go like this");
        section(text, &title, &phases(&trial.case, step));
    }
    for mistake in &found.suspects {
        let title = format!("Likely mistake: {}", mistake.name());
        section(text, &title, &paragraph(mistake.explanation(), ""));
    }
}

fn headline(finding: &Finding, found: &Counterexample) -> String {
    let verdict = found.trial.verdict;
    let verdict = styled(
        verdict,
        match verdict {
            Verdict::Crash => "Crash",
            Verdict::TooSlow => "Timeout",
            Verdict::TooMuchMemory => "Too much memory",
            Verdict::OutputLimit => "Too much output",
            Verdict::Accepted | Verdict::BuildError | Verdict::WrongAnswer => "Wrong answer",
        },
    );
    let original = &found.original.case;
    let (rows, cols) = original.size();
    let steps = match original {
        Case::Cave { heights, .. } => counted(heights.len(), "throw"),
        Case::Rain { moves, .. } => counted(moves.len(), "move"),
    };
    let name = sanitised(&found.original.name);
    let number = found.index + 1;
    let problem = finding.problem;
    match (finding.purpose, *original == found.trial.case) {
        (Purpose::Judge, true) => format!("\n{verdict} on test {name}.\n"),
        (Purpose::Judge, false) => {
            format!("\n{verdict} on test {name}, shrunk from {rows}×{cols} with {steps}.\n")
        }
        (Purpose::Stress, true) => format!("{verdict} on case {number} of {problem}.\n"),
        (Purpose::Stress, false) => format!(
            "{verdict} on case {number} of {problem}, shrunk from {rows}×{cols} with {steps}.\n"
        ),
    }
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
