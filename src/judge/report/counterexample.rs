//! A failing input, and the step at which it goes wrong.

use super::{answers, notes, reproduction, section, steps, styled, wording};
use crate::base::i18n::{paragraph, say};
use crate::judge::{Counterexample, Finding, NoteKind};
use crate::puzzle::engine::Puzzle;

const INPUT_LINES: usize = 20;

/// The finding comes first. Inputs and answers are not indented, so that they can be copied.
pub fn draw(finding: &Finding, found: &Counterexample, text: &mut String) {
    let trial = &found.trial;
    let verdict = styled(trial.verdict, wording::title(trial.verdict));
    text.extend(["\n", &wording::headline(found, &verdict), "\n"]);
    text.extend(wording::caveats(found).flat_map(|caveat| [caveat, "\n"]));
    for &mistake in &found.suspects {
        let (title, evidence) = wording::suspicion(mistake);
        section(text, &title, &paragraph(&evidence, ""));
    }
    notes::draw(finding, text);
    section(text, say!("Input"), &input(finding, found));
    let has = |kind| finding.notes.iter().any(|note| note.kind == kind);
    let has_line = has(NoteKind::CrashLine) || has(NoteKind::MemoryError);
    answers::draw(trial, has_line, text);
    for landmark in wording::landmarks(finding, found) {
        // A line of the source says more than the phases can.
        let draw =
            if landmark.is_first_wrong && !has_line { steps::by_phases } else { steps::in_brief };
        section(text, &landmark.title, &draw(&trial.case, landmark.step));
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
        say!("{shape}, which is too long to print.", shape = wording::shape(case)) + "\n"
    }
}

fn next_steps(puzzle: Puzzle) -> String {
    let phase = match puzzle {
        Puzzle::Cave => "fall",
        Puzzle::Rain => "evaporate",
    };
    let save = say!("Next: add `--save .`, and run `dripstone solve --trace counterexample.in`.");
    let compare =
        say!("With `--trace-only {phase}`, you can `diff` that with your own prints.", phase);
    format!("\n{save}\n{compare}\n")
}
