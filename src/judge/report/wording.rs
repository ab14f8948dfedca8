//! The sentences that the terminal and the playground both show.

use super::answers;
use crate::base::diagnostic::characters::on_one_line;
use crate::base::i18n::{Locale, counted, say};
use crate::judge::{Counterexample, Finding, Verdict};
use crate::puzzle::input::Case;
use crate::puzzle::reference::Mistake;

pub fn title(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => say!("Accepted"),
        Verdict::WrongAnswer => say!("Wrong answer"),
        Verdict::Crash => say!("Crash"),
        Verdict::TooSlow => say!("Too slow"),
        Verdict::TooMuchMemory => say!("Too much memory"),
        Verdict::OutputLimit => say!("Too much output"),
        Verdict::BuildError => say!("Build error"),
        Verdict::NotJudged => say!("Not judged"),
        Verdict::Undecided => say!("Undecided"),
    }
}

/// In English, its name.
pub fn label(verdict: Verdict) -> &'static str {
    match Locale::current() {
        Locale::English => verdict.name(),
        Locale::Korean => title(verdict),
    }
}

pub fn score(finding: &Finding) -> String {
    let name = on_one_line(&finding.solution);
    let tests = counted(finding.test_count, "test");
    say!(
        "{name} passed {passed} of {tests} for {problem}.",
        name,
        passed = finding.passed(),
        tests,
        problem = finding.problem
    )
}

pub fn only_given_tests() -> &'static str {
    say!("Only your tests ran, not the built-in ones.")
}

/// `verdict` is the title of the counterexample's, in any style.
pub fn headline(found: &Counterexample, verdict: &str) -> String {
    let original = &found.original.case;
    let name = on_one_line(&found.original.name);
    if *original == found.trial.case {
        say!("{verdict} on test {name}.", verdict, name)
    } else {
        say!(
            "{verdict} on test {name}, shrunk from {shape}.",
            verdict,
            name,
            shape = shape(original)
        )
    }
}

pub fn shape(case: &Case) -> String {
    let (rows, cols) = case.size();
    match case {
        Case::Cave { heights, .. } => {
            say!(
                "{rows}×{cols} with {throws}",
                rows,
                cols,
                throws = counted(heights.len(), "throw")
            )
        }
        Case::Rain { moves, .. } => {
            say!("{rows}×{cols} with {moves}", rows, cols, moves = counted(moves.len(), "move"))
        }
    }
}

pub fn caveats(found: &Counterexample) -> impl Iterator<Item = &'static str> {
    let cut_short = say!("Shrinking stopped early, so a smaller input may fail too.");
    let flaky = say!("It fails in only some of its runs on the same input.");
    found.is_cut_short.then_some(cut_short).into_iter().chain(found.is_flaky.then_some(flaky))
}

/// A title, and the evidence.
pub fn suspicion(mistake: Mistake) -> (String, String) {
    let title = say!("Likely mistake: {name}", name = mistake.name());
    (title, say!("{explanation} This fits every run.", explanation = mistake.explanation()))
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
        let title = say!(
            "The condition arises at step {step}, `{command}`",
            step,
            command = case.step(step - 1)
        );
        Landmark { step, title, is_first_wrong: false }
    });
    let command = case.step(step - 1);
    let title = say!(
        "It first goes wrong at step {step}, `{command}`, which should go like this",
        step,
        command
    );
    cause.into_iter().chain([Landmark { step, title, is_first_wrong: true }]).collect()
}
