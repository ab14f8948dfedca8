//! A finding, for a terminal, as JSON and for the playground. Text for a terminal is in colour.

mod answers;
mod counterexample;
mod json;
mod notes;
#[cfg(feature = "playground")]
mod page;
mod steps;
mod table;
mod wording;

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

pub use self::json::json;
#[cfg(feature = "playground")]
pub use self::page::page;
pub use self::table::table;
use super::{Counterexample, Finding, Until, Verdict};
use crate::base::diagnostic::characters::{on_one_line, sanitised};
use crate::base::diagnostic::clipped;
use crate::base::i18n::{counted, paragraph, say};
use crate::replay::terminal::STRONG;

const SHOWN_LINES: usize = 8;
const ERROR_LINES: usize = 40;
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// What can be said as soon as the tests have run.
pub fn verdict(finding: &Finding) -> String {
    let Finding { problem, limits, .. } = finding;
    let verdict = finding.verdict();
    let label = styled(verdict, wording::label(verdict));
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
        summary = format!("{summary} {}", wording::only_given_tests());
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
        Some(found) if found.trial.has_failed() => counterexample::draw(finding, found, &mut text),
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

fn styled(verdict: Verdict, text: &str) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{text}{style:#}")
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
