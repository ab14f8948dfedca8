//! Several solutions in one table, and which tests catch which.

use std::collections::BTreeMap;
use std::fmt::Write;

use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::{section, styled};
use crate::diagnostic::characters::sanitised;
use crate::stress::{Finding, Verdict};
use crate::text::paragraph;
use crate::view::terminal::STRONG;

const NAMED_TESTS: usize = 3;
const ERROR_LINES: usize = 6;

pub fn table(findings: &[Finding]) -> String {
    let names: Vec<_> = findings.iter().map(|finding| sanitised(&finding.solution)).collect();
    let title = "solution";
    let width = names.iter().map(|name| name.width()).fold(title.len(), usize::max);
    let mut text = format!(
        "{STRONG}{title:width$}  {:15}  {:>7}  {:>7}  {:>7}  notes{STRONG:#}\n",
        "verdict", "passed", "time", "memory"
    );
    for (finding, name) in findings.iter().zip(&names) {
        let padding = " ".repeat(width - name.width());
        let _ = writeln!(text, "{name}{padding}  {}", row(finding).trim_end());
    }
    let catches = catches(findings, &names);
    if !catches.is_empty() {
        section(&mut text, "Which tests catch which solutions", &catches);
    }
    for error in findings.iter().filter_map(|finding| finding.build_error.as_ref()) {
        let lines = error.lines().take(ERROR_LINES).map(|line| sanitised(line) + "\n");
        text += &format!("\n{}", lines.collect::<String>());
    }
    if !catches.is_empty() {
        text += "\nJudge a solution by itself to see why it fails.\n";
    }
    text
}

fn row(finding: &Finding) -> String {
    let verdict = finding.verdict();
    if verdict == Verdict::BuildError {
        return styled(verdict, verdict.name());
    }
    let verdict = styled(verdict, &format!("{:15}", verdict.name()));
    let passed = format!("{}/{}", finding.passed(), finding.test_count);
    let seconds = finding.usage().time.as_secs_f64();
    let megabytes = finding.usage().megabytes();
    let mut notes: Vec<_> = finding.notes.iter().map(|note| note.kind.name()).collect();
    notes.dedup();
    format!("{verdict}  {passed:>7}  {seconds:5.2} s  {megabytes:4.0} MB  {}", notes.join(", "))
}

/// Tests that catch the same solutions share an entry.
fn catches(findings: &[Finding], names: &[String]) -> String {
    let mut caught: BTreeMap<(usize, &str), Vec<&str>> = BTreeMap::new();
    for (finding, name) in findings.iter().zip(names) {
        for mark in finding.failures() {
            caught.entry((mark.index, &mark.name)).or_default().push(name);
        }
    }
    let mut groups: IndexMap<Vec<&str>, Vec<&str>> = IndexMap::new();
    for ((_, test), solutions) in caught {
        groups.entry(solutions).or_default().push(test);
    }
    let entry = |(solutions, tests): (&Vec<&str>, &Vec<&str>)| {
        let named = sanitised(&tests[..tests.len().min(NAMED_TESTS)].join(", "));
        let tests = match tests.len().saturating_sub(NAMED_TESTS) {
            0 => named,
            more => format!("{named} and {more} more"),
        };
        format!("{tests}\n{}", paragraph(&solutions.join(", "), "    "))
    };
    groups.iter().map(entry).collect()
}
