//! The sentences that the terminal and the playground both show.

use super::answers;
use crate::base::diagnostic::characters::{on_one_line, sanitised};
use crate::base::diagnostic::clipped;
use crate::base::i18n::{counted, say};
use crate::judge::trial::{Ending, Shortage, Trial};
use crate::judge::{
    Counterexample, FOLDER_BYTES, Finding, MOST_TASKS, NoteKind, OUTPUT_BYTES, Verdict,
};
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
            let throws = counted(heights.len(), "throw");
            say!("{rows}×{cols} with {throws}", rows, cols, throws)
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
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Landmark {
    /// From 1.
    pub step: usize,
    pub title: String,
    pub is_first_wrong: bool,
}

/// In order.
pub fn landmarks(finding: &Finding, found: &Counterexample) -> Vec<Landmark> {
    let case = &found.trial.case;
    let is_misprinted = found.trial.answer.is_empty() && finding.has(NoteKind::DebugOutput);
    let Some(step) =
        found.first_wrong_step.filter(|_| answers::is_about_rules(&found.trial) && !is_misprinted)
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
            "It printed too much: the limit is {limit} MiB. Look for a loop that prints and never \
             ends.",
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

/// Both ends of a long text, made safe to show.
pub fn excerpt(text: &str) -> String {
    const SHOWN_LINES: usize = 8;
    let mut lines: Vec<_> =
        text.lines().map(|line| sanitised(&clipped(line, 160)) + "\n").collect();
    if lines.len() > SHOWN_LINES + 1 {
        lines.splice(SHOWN_LINES / 2..lines.len() - SHOWN_LINES / 2, ["…\n".to_owned()]);
    }
    lines.concat()
}
