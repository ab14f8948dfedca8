//! A failing input, and the step at which it goes wrong.

use super::{answers, notes, reproduction, section, steps, styled};
use crate::diagnostic::characters::sanitised;
use crate::engine::Puzzle;
use crate::judge::Case;
use crate::stress::{Counterexample, Finding, NoteKind, Purpose, Verdict};
use crate::text::{counted, paragraph};

const INPUT_LINES: usize = 20;

/// The finding comes first. Inputs and answers are not indented, so that they can be copied.
pub fn draw(finding: &Finding, found: &Counterexample, text: &mut String) {
    let trial = &found.trial;
    *text += &headline(finding, found);
    if found.is_cut_short {
        *text += "Shrinking stopped early, so a smaller input may fail too.\n";
    }
    if found.is_flaky {
        *text += "It fails in only some of its runs on the same input.\n";
    }
    for mistake in &found.suspects {
        let title = format!("Likely mistake: {}", mistake.name());
        let evidence = format!("{} This fits every run.", mistake.explanation());
        section(text, &title, &paragraph(&evidence, ""));
    }
    notes::draw(finding, text);
    section(text, "Input", &input(finding, found));
    let has = |kind| finding.notes.iter().any(|note| note.kind == kind);
    let has_line = has(NoteKind::CrashLine) || has(NoteKind::MemoryError);
    answers::draw(trial, has_line, text);
    if let Some(step) = found.first_wrong_step.filter(|_| answers::is_about_rules(trial)) {
        let cause = finding.notes.iter().filter_map(|note| note.step).find(|&cause| cause < step);
        if let Some(cause) = cause {
            let title =
                format!("The condition arises at step {cause}, `{}`", trial.case.step(cause - 1));
            section(text, &title, &steps::in_brief(&trial.case, cause));
        }
        let command = trial.case.step(step - 1);
        let title =
            format!("It first goes wrong at step {step}, `{command}`, which should go like this");
        // A line of the source says more than the phases can.
        let draw = if has_line { steps::in_brief } else { steps::by_phases };
        section(text, &title, &draw(&trial.case, step));
    }
    *text += &next_steps(trial.case.puzzle());
}

fn input(finding: &Finding, found: &Counterexample) -> String {
    let case = &found.trial.case;
    let input = case.to_string();
    if input.lines().count() <= INPUT_LINES {
        input
    } else if *case == found.original.case {
        reproduction(finding, found)
    } else {
        format!("{}, which is too long to print.\n", shape(case))
    }
}

fn shape(case: &Case) -> String {
    let (rows, cols) = case.size();
    match case {
        Case::Cave { heights, .. } => {
            format!("{rows}×{cols} with {}", counted(heights.len(), "throw"))
        }
        Case::Rain { moves, .. } => format!("{rows}×{cols} with {}", counted(moves.len(), "move")),
    }
}

fn next_steps(puzzle: Puzzle) -> String {
    let phase = match puzzle {
        Puzzle::Cave => "fall",
        Puzzle::Rain => "evaporate",
    };
    format!(
        "\nNext: add `--save .`, and run `dripstone solve --trace counterexample.in`.\n\
         With `--trace-only {phase}`, you can `diff` that with your own prints.\n"
    )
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
    let shape = shape(original);
    let name = sanitised(&found.original.name);
    let number = found.index + 1;
    let problem = finding.problem;
    match (finding.purpose, *original == found.trial.case) {
        (Purpose::Judge, true) => format!("\n{verdict} on test {name}.\n"),
        (Purpose::Judge, false) => {
            format!("\n{verdict} on test {name}, shrunk from {shape}.\n")
        }
        (Purpose::Stress, true) => format!("{verdict} on case {number} of {problem}.\n"),
        (Purpose::Stress, false) => {
            format!("{verdict} on case {number} of {problem}, shrunk from {shape}.\n")
        }
    }
}
