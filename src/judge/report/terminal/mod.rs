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
use crate::judge::trial::{Ending, Trial};
use crate::judge::{Counterexample, Finding, NoteKind, Until, Verdict};

const ERROR_LINES: usize = 40;
const INPUT_LINES: usize = 20;
const TINY_CELLS: usize = 100;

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
        _ if let Some(headline) = endless_loop(finding) => {
            format!("{headline} {}", wording::score(finding))
        }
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

/// On a larger grid, a search that visits cells again may end after all, given hours.
fn endless_loop(finding: &Finding) -> Option<String> {
    let Counterexample { trial, original, .. } = finding.counterexample.as_ref()?;
    let line =
        finding.notes.iter().find(|it| it.kind == NoteKind::EndlessLoop).and_then(|it| it.line);
    let (rows, cols) = trial.case.size();
    let test = on_one_line(&original.name);
    Some(match (line, trial.is_hang() && trial.run.ending == Ending::TimedOut) {
        (Some(line), _) if rows * cols <= TINY_CELLS => say!(
            "There is an endless loop at line {line}: it never ends on test {test}, which is tiny.",
            line,
            test
        ),
        (Some(line), _) => say!(
            "It is stuck in the loop at line {line} on test {test}, which is small.",
            line,
            test
        ),
        (None, true) => say!(
            "It does not end on test {test}, which is small, so look for an endless loop.",
            test
        ),
        (None, false) => return None,
    })
}

/// The failing input and its answers, once it is shrunk. They are not indented, so that they can
/// be copied.
pub fn counterexample(finding: &Finding) -> String {
    let mut text = String::new();
    let Some(found) = finding.counterexample.as_ref().filter(|_| finding.has_failed()) else {
        return text;
    };
    let verdict = styled(found.trial.verdict, wording::title(found.trial.verdict));
    text.extend(["\n", &wording::headline(found, &verdict), "\n"]);
    text.extend(wording::caveats(found).flat_map(|caveat| [caveat, "\n"]));
    section(&mut text, say!("Input"), &input(finding, found));
    draw_answers(&found.trial, finding.has(NoteKind::CrashLine), &mut text);
    text
}

/// The rest of the report.
pub fn details(finding: &Finding) -> String {
    let mut text = String::new();
    for &mistake in finding.counterexample.iter().flat_map(|found| &found.suspects) {
        let (title, evidence) = wording::suspicion(mistake);
        section(&mut text, &title, &paragraph(&evidence, ""));
    }
    notes::draw(finding, &mut text);
    let causes =
        [NoteKind::Edit, NoteKind::EndlessLoop, NoteKind::CrashLine, NoteKind::MemoryError];
    match &finding.counterexample {
        Some(found) if !found.trial.has_failed() => slow_advice(finding, found, &mut text),
        // A line of the source says more than a picture can.
        Some(found) if !causes.into_iter().any(|kind| finding.has(kind)) => {
            for landmark in wording::landmarks(finding, found) {
                let draw = if landmark.is_first_wrong { steps::by_phases } else { steps::in_brief };
                section(&mut text, &landmark.title, &draw(&found.trial.case, landmark.step));
            }
            let next =
                say!("Next: add `--save .`, and run `dripstone solve --trace counterexample.in`.");
            text.extend(["\n", next, "\n"]);
        }
        _ => {}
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

/// With `has_line`, a note will say where it crashed.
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
