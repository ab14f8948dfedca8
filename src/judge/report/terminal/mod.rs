//! The report on one solution, in colour.

mod notes;
mod steps;
mod style;
mod table;

use std::fmt::Write;

use self::style::{label, only_given_tests, section, styled};
pub use self::table::table;
use super::answers::comparison;
use super::wording::{self, excerpt, remark};
use crate::base::diagnostic::characters::{on_one_line, sanitised};
use crate::base::i18n::{counted, paragraph, say};
use crate::judge::trial::Trial;
use crate::judge::{Counterexample, Finding, NoteKind, Until, Verdict};
use crate::puzzle::engine::Puzzle;

const ERROR_LINES: usize = 40;
const INPUT_LINES: usize = 20;

/// What can be said as soon as the tests have run.
pub fn verdict(finding: &Finding) -> String {
    let Finding { problem, limits, .. } = finding;
    let verdict = finding.verdict();
    let label = styled(verdict, label(verdict));
    if let Some(setback) = &finding.setback {
        let lines: Vec<_> = setback.message().lines().take(ERROR_LINES).collect();
        return format!("{label}: {}\n", sanitised(&lines.join("\n")).trim_end());
    }
    let name = on_one_line(&finding.solution);
    let passed = finding.passed();
    let tests = counted(finding.test_count, "test");
    let mut summary = match verdict {
        Verdict::TooSlow if passed > 0 => say!(
            "every answer that {name} finished was right. It passed {passed} of {tests} for \
             {problem}.",
            name,
            passed,
            tests,
            problem
        ),
        _ => wording::score(finding),
    };
    if finding.has_only_given_tests {
        summary = format!("{summary} {}", only_given_tests());
    }
    let usage = finding.usage();
    let costs = say!(
        "Longest time {seconds} s of {time_limit} s. Peak memory {megabytes} MB of {memory_limit} \
         MB.",
        seconds = format!("{:.2}", usage.time.as_secs_f64()),
        time_limit = limits.time.as_secs_f64(),
        megabytes = usage.megabytes().round(),
        memory_limit = limits.megabytes
    );
    let mut text = format!("{label}: {summary}\n{costs}\n");
    if let left @ 1.. = finding.test_count - finding.marks.len() {
        let tests = counted(left, "more test");
        text += &if finding.until == Until::FirstFault && verdict.is_fault() {
            say!("The search stopped at this failure, and left out {tests}.", tests)
        } else {
            say!("As several runs passed a limit, it was not judged on {tests}.", tests)
        };
        text.push('\n');
    }
    text
}

/// The rest of the report.
pub fn details(finding: &Finding) -> String {
    let mut text = String::new();
    match &finding.counterexample {
        None => notes::draw(finding, &mut text),
        Some(found) if found.trial.has_failed() => draw_failure(finding, found, &mut text),
        Some(found) => {
            notes::draw(finding, &mut text);
            slow_advice(finding, found, &mut text);
        }
    }
    text
}

fn slow_advice(finding: &Finding, found: &Counterexample, text: &mut String) {
    let caution = say!(
        "Neither these tests nor this machine are the online judge's, so it may be quick enough \
         there. `--time-limit` allows more."
    );
    let _ = write!(text, "\n{}{}", paragraph(caution, ""), reproduction(finding, found));
}

/// Where to get the input as it was found, which is too large to print.
fn reproduction(finding: &Finding, found: &Counterexample) -> String {
    let name = on_one_line(&found.original.name);
    if found.original.is_given {
        return say!("The first input that fails is your test {name}.", name) + "\n";
    }
    let seed = if finding.seed == 0 { String::new() } else { format!(" --seed {}", finding.seed) };
    let number = finding.problem.number();
    let lead = say!("To get the first input that fails:");
    format!("{lead}\n  dripstone gen {number} --case {name}{seed}\n")
}

/// The finding comes first. Inputs and answers are not indented, so that they can be copied.
fn draw_failure(finding: &Finding, found: &Counterexample, text: &mut String) {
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
    draw_answers(trial, has_line, text);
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

/// With `has_line`, a note has already said where it crashed.
fn draw_answers(trial: &Trial, has_line: bool, text: &mut String) {
    if let (Verdict::WrongAnswer, Some(comparison)) = (trial.verdict, comparison(trial)) {
        return section(text, say!("Answers"), &comparison);
    }
    section(text, say!("Expected"), &excerpt(&trial.expected));
    if !trial.answer.is_empty() {
        section(text, say!("Yours"), &excerpt(&trial.answer));
    }
    if has_line && trial.verdict == Verdict::Crash {
        return;
    }
    let _ = write!(text, "\n{}", paragraph(&remark(trial), ""));
    if trial.verdict == Verdict::Crash && !trial.run.errors.trim().is_empty() {
        section(text, say!("Its standard error"), &excerpt(&trial.run.errors));
    }
}
