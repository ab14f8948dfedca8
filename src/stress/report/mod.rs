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
use super::{Counterexample, Finding, Purpose, Verdict};
use crate::diagnostic::characters::sanitised;
use crate::diagnostic::clipped;
use crate::text::{counted, paragraph, say};
use crate::view::terminal::STRONG;

const SHOWN_LINES: usize = 8;
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// What `judge` can say as soon as the tests have run.
pub fn verdict(finding: &Finding) -> String {
    let Finding { problem, limits, .. } = finding;
    let verdict = finding.verdict();
    let label = styled(verdict, wording::label(verdict));
    if let Some(error) = &finding.build_error {
        return format!("{label}: {}\n", sanitised(error).trim_end());
    }
    let name = sanitised(&finding.solution);
    let passed = finding.passed();
    let tests = counted(finding.test_count, "test");
    let summary = match verdict {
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
        text +=
            &(say!("As several runs passed a limit, it was not judged on {tests}.", tests) + "\n");
    }
    text
}

/// The rest of `judge`'s report, and the whole of `stress`'s.
pub fn details(finding: &Finding) -> String {
    let problem = finding.problem;
    let mut text = String::new();
    match (&finding.counterexample, finding.purpose) {
        (None, Purpose::Judge) => notes::draw(finding, &mut text),
        (None, Purpose::Stress) => {
            let cases = counted(finding.test_count, "case");
            let passed = styled(Verdict::Accepted, say!("Passed"));
            let _ = writeln!(
                text,
                "{}",
                say!("{passed} {cases} of {problem}.", passed, cases, problem)
            );
            notes::draw(finding, &mut text);
        }
        (Some(found), purpose) if !found.trial.has_failed() => {
            if purpose == Purpose::Stress {
                let passed = finding.passed();
                let cases = counted(finding.test_count, "case");
                let score = say!(
                    "Every answer that it finished was right: {passed} of {cases} of {problem}.",
                    passed,
                    cases,
                    problem
                );
                let verdict = styled(Verdict::TooSlow, wording::title(Verdict::TooSlow));
                let failure =
                    say!("{verdict} on case {number}.", verdict, number = found.index + 1);
                let _ = writeln!(text, "{score}\n{failure}");
            }
            notes::draw(finding, &mut text);
            slow_advice(finding, found, &mut text);
        }
        (Some(found), _) => counterexample::draw(finding, found, &mut text),
    }
    text
}

fn slow_advice(finding: &Finding, found: &Counterexample, text: &mut String) {
    let caution = say!(
        "Neither these tests nor this machine are the original judge's, so it may have been quick \
         enough there. `--time-limit` allows more."
    );
    let _ = write!(text, "\n{}{}", paragraph(caution, ""), reproduction(finding, found));
}

/// Where to get the input as it was found, which is too large to print.
fn reproduction(finding: &Finding, found: &Counterexample) -> String {
    let name = sanitised(&found.original.name);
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
