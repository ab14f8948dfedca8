//! The results of `test`, for people.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use anstyle::AnsiColor;
use indexmap::IndexSet;

use super::arguments::TestOptions;
use crate::app::golden::{Detail, ErrorId, Outcome, TestName, Verdict};
use crate::base::diagnostic::characters::sanitised;
use crate::base::i18n::{pad_end, say};

pub const INDENT: &str = "    ";
/// A named test that takes this long has its time shown.
const SLOW: Duration = Duration::from_secs(1);
/// With more failed tests than this, the command to rerun them names only their files.
const MOST_FILTERS: usize = 3;

#[derive(Default)]
pub struct Log {
    verdicts: Vec<Verdict>,
    failed: Vec<TestName>,
    /// Each error that has been shown, and the test that it was shown under.
    shown: HashMap<ErrorId, TestName>,
}

impl Log {
    /// Returns the lines to show.
    pub fn add(&mut self, outcome: &Outcome) -> String {
        let Outcome { name, verdict, details, elapsed, .. } = outcome;
        self.verdicts.push(*verdict);
        self.failed.extend((*verdict == Verdict::Failed).then(|| name.clone()));
        let (word, colour) = match verdict {
            Verdict::Passed | Verdict::Reworded => (say!("ok"), AnsiColor::Green),
            Verdict::Blessed => (say!("blessed"), AnsiColor::Yellow),
            Verdict::Failed => (say!("FAILED"), AnsiColor::Red),
            Verdict::Library => return String::new(),
        };
        let style = colour.on_default().bold();
        let mut text = format!("{style}{}{style:#} {}", pad_end(word, 7), shown(name));
        if name.block.is_some() && *elapsed >= SLOW {
            let _ = write!(text, " ({:.1} s)", elapsed.as_secs_f64());
        }
        let mut parts: Vec<_> = details.iter().map(|part| self.draw(name, part)).collect();
        parts.dedup();
        let lines = parts.iter().flat_map(|part| part.trim_end().lines());
        text + "\n" + &lines.map(|line| format!("{INDENT}{line}\n")).collect::<String>()
    }

    fn draw(&mut self, test: &TestName, detail: &Detail) -> String {
        let report = match detail {
            Detail::Sentence(sentence) => return sanitised(sentence),
            Detail::Lines(lines) => return lines.clone(),
            Detail::Report(report) => report,
        };
        let first = report.id.clone().map(|id| &*self.shown.entry(id).or_insert(test.clone()));
        match first.filter(|first| *first != test) {
            Some(first) => say!("the same error as in {first}", first = shown(first)),
            None => report.drawn.clone(),
        }
    }

    pub fn has_failure(&self) -> bool {
        !self.failed.is_empty()
    }

    pub fn has_tests(&self) -> bool {
        self.count(Verdict::Library) < self.verdicts.len()
    }

    fn count(&self, wanted: Verdict) -> usize {
        self.verdicts.iter().filter(|&&verdict| verdict == wanted).count()
    }

    /// The failed tests, how to run them again, and the counts.
    pub fn ending(&self, arguments: &TestOptions) -> String {
        if self.failed.is_empty() {
            return self.summary();
        }
        let names: String =
            self.failed.iter().map(|it| format!("{INDENT}{}\n", shown(it))).collect();
        let (failed, again) = (say!("Failed:"), say!("To run them again:"));
        let command = sanitised(&self.rerun_command(arguments));
        format!("\n{failed}\n{names}{again}\n{INDENT}{command}\n\n{}", self.summary())
    }

    fn rerun_command(&self, arguments: &TestOptions) -> String {
        let files: IndexSet<_> = self.failed.iter().map(|name| &name.file).collect();
        let mut words: Vec<_> = files.into_iter().map(|it| it.display().to_string()).collect();
        words.iter_mut().filter(|it| it.starts_with('-')).for_each(|it| it.insert_str(0, "./"));
        let mut add = |option: &str, value: String| words.extend([option.to_owned(), value]);
        let blocks: Option<IndexSet<_>> = self.failed.iter().map(|it| it.block.as_ref()).collect();
        for block in blocks.filter(|blocks| blocks.len() <= MOST_FILTERS).unwrap_or_default() {
            add("--filter", block.replace('\n', " "));
        }
        if arguments.running.seed != 0 {
            add("--seed", arguments.running.seed.to_string());
        }
        if let Some(timeout) = arguments.running.timeout {
            add("--timeout", timeout.as_secs_f64().to_string());
        }
        arguments
            .setting
            .set
            .iter()
            .for_each(|(name, value)| add("--set", format!("{name}={value}")));
        words.extend(arguments.exact.then(|| "--exact".to_owned()));
        words.iter().fold("dripstone test".to_owned(), |line, word| line + " " + &for_shell(word))
    }

    fn summary(&self) -> String {
        let reworded = self.count(Verdict::Reworded);
        let passed = self.count(Verdict::Passed) + reworded;
        let failed = self.failed.len();
        let blessed = self.count(Verdict::Blessed);
        let parts = [
            Some(say!("{passed} passed, {failed} failed", passed, failed)),
            (blessed > 0).then(|| say!("{blessed} blessed", blessed)),
            (reworded > 0).then(|| say!("{reworded} with other wording", reworded)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

fn shown(name: &TestName) -> String {
    sanitised(&name.to_string())
}

/// `word` as one argument that the shell takes literally. On Windows, that is PowerShell.
fn for_shell(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "._-/".contains(c) || cfg!(windows) && c == '\\';
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let quote = if cfg!(windows) { "''" } else { r"'\''" };
    format!("'{}'", word.replace('\'', quote))
}
