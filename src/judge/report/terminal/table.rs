//! Several solutions in one table, and which tests catch which.

use std::collections::BTreeMap;
use std::fmt::Write;

use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::style::{label, only_given_tests, section, styled};
use crate::base::diagnostic::characters::{on_one_line, sanitised};
use crate::base::i18n::{pad_end, pad_start, paragraph, say};
use crate::judge::Finding;
use crate::replay::terminal::STRONG;

const NAMED_TESTS: usize = 3;
const VERDICT_WIDTH: usize = 15;
const ERROR_LINES: usize = 6;

pub fn table(findings: &[Finding]) -> String {
    let names: Vec<_> = findings.iter().map(|finding| on_one_line(&finding.solution)).collect();
    let title = say!("solution");
    let width = names.iter().map(|name| name.width()).fold(title.width(), usize::max);
    let figures = [say!("passed"), say!("time"), say!("memory")].map(|it| pad_start(it, 7));
    let titles = [
        pad_end(title, width),
        pad_end(say!("verdict"), VERDICT_WIDTH),
        figures.join("  "),
        say!("notes").to_owned(),
    ];
    let mut text = format!("{STRONG}{}{STRONG:#}\n", titles.join("  "));
    for (finding, name) in findings.iter().zip(&names) {
        let _ = writeln!(text, "{}  {}", pad_end(name, width), row(finding).trim_end());
    }
    if findings.iter().any(|finding| finding.has_only_given_tests) {
        text.extend(["\n", only_given_tests(), "\n"]);
    }
    let catches = catches(findings, &names);
    if !catches.is_empty() {
        section(&mut text, say!("Which tests catch which solutions"), &catches);
    }
    for setback in findings.iter().filter_map(|finding| finding.setback.as_ref()) {
        // Indented, as a compiler quotes the source, which could otherwise pass for a row.
        let lines = setback.message().lines().take(ERROR_LINES);
        text.push('\n');
        text.extend(lines.map(|line| format!("  {}\n", sanitised(line))));
    }
    if !catches.is_empty() {
        text.extend(["\n", say!("Judge a solution by itself to see why it fails."), "\n"]);
    }
    text
}

fn row(finding: &Finding) -> String {
    let verdict = finding.verdict();
    let mut notes: Vec<_> = finding.notes.iter().map(|note| note.kind.name()).collect();
    notes.dedup();
    let figures = if finding.setback.is_some() {
        String::new()
    } else {
        let passed = format!("{}/{}", finding.passed(), finding.test_count);
        let seconds = finding.usage().time.as_secs_f64();
        format!("{passed:>7}  {seconds:5.2} s  {:4.0} MB", finding.usage().megabytes())
    };
    let gap = " ".repeat(VERDICT_WIDTH.saturating_sub(label(verdict).width()));
    format!("{}{gap}  {figures:25}  {}", styled(verdict, label(verdict)), notes.join(", "))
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
        let named = on_one_line(&tests[..tests.len().min(NAMED_TESTS)].join(", "));
        let tests = match tests.len().saturating_sub(NAMED_TESTS) {
            0 => named,
            more => say!("{named} and {more} more", named, more),
        };
        format!("{tests}\n{}", paragraph(&solutions.join(", "), "    "))
    };
    groups.iter().map(entry).collect()
}
