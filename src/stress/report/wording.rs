//! The sentences that the terminal and the playground both show.

use super::answers;
use crate::diagnostic::characters::sanitised;
use crate::judge::Case;
use crate::stress::mistakes::Mistake;
use crate::stress::{Counterexample, Finding, Purpose, Verdict};
use crate::text::counted;

pub fn title(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "Accepted",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::Crash => "Crash",
        Verdict::TooSlow => "Timeout",
        Verdict::TooMuchMemory => "Too much memory",
        Verdict::OutputLimit => "Too much output",
        Verdict::BuildError => "Build error",
        Verdict::Undecided => "Undecided",
    }
}

pub fn score(finding: &Finding) -> String {
    let name = sanitised(&finding.solution);
    let tests = counted(finding.test_count, "test");
    format!("{name} passed {} of {tests} for {}.", finding.passed(), finding.problem)
}

/// `verdict` is the title of the counterexample's, in any style.
pub fn headline(finding: &Finding, found: &Counterexample, verdict: &str) -> String {
    let original = &found.original.case;
    let shape = shape(original);
    let name = sanitised(&found.original.name);
    let number = found.index + 1;
    let problem = finding.problem;
    match (finding.purpose, *original == found.trial.case) {
        (Purpose::Judge, true) => format!("{verdict} on test {name}."),
        (Purpose::Judge, false) => format!("{verdict} on test {name}, shrunk from {shape}."),
        (Purpose::Stress, true) => format!("{verdict} on case {number} of {problem}."),
        (Purpose::Stress, false) => {
            format!("{verdict} on case {number} of {problem}, shrunk from {shape}.")
        }
    }
}

pub fn shape(case: &Case) -> String {
    let (rows, cols) = case.size();
    match case {
        Case::Cave { heights, .. } => {
            format!("{rows}×{cols} with {}", counted(heights.len(), "throw"))
        }
        Case::Rain { moves, .. } => format!("{rows}×{cols} with {}", counted(moves.len(), "move")),
    }
}

pub fn caveats(found: &Counterexample) -> impl Iterator<Item = &'static str> {
    let cut_short = "Shrinking stopped early, so a smaller input may fail too.";
    let flaky = "It fails in only some of its runs on the same input.";
    found.is_cut_short.then_some(cut_short).into_iter().chain(found.is_flaky.then_some(flaky))
}

/// A title, and the evidence.
pub fn suspicion(mistake: Mistake) -> (String, String) {
    let title = format!("Likely mistake: {}", mistake.name());
    (title, format!("{} This fits every run.", mistake.explanation()))
}

/// A step of the counterexample that is worth looking at.
pub struct Landmark {
    /// From 1.
    pub step: usize,
    pub title: String,
    pub is_first_wrong: bool,
}

/// In order.
pub fn landmarks(finding: &Finding, found: &Counterexample) -> Vec<Landmark> {
    let case = &found.trial.case;
    let Some(step) = found.first_wrong_step.filter(|_| answers::is_about_rules(&found.trial))
    else {
        return Vec::new();
    };
    let cause = finding.notes.iter().filter_map(|note| note.step).find(|&cause| cause < step);
    let cause = cause.map(|step| {
        let title = format!("The condition arises at step {step}, `{}`", case.step(step - 1));
        Landmark { step, title, is_first_wrong: false }
    });
    let command = case.step(step - 1);
    let title =
        format!("It first goes wrong at step {step}, `{command}`, which should go like this");
    cause.into_iter().chain([Landmark { step, title, is_first_wrong: true }]).collect()
}
