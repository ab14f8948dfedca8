//! Judging one test.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::bless::Blessing;
use super::execute::{Actual, Report, execute};
use super::find::Test;
use super::stored::{Golden, agree, headings};
use crate::base::budget::{Cancel, Stop};
use crate::base::diagnostic::Code;
use crate::base::i18n::{Locale, say};
use crate::base::text::tidy_lines;
use crate::script::interpreter::Parameters;

pub struct Options {
    pub bless: bool,
    /// Bless even an error that the test did not expect.
    pub force: bool,
    /// The real paths of files that blessing must not reach through a link.
    pub judge_files: HashSet<PathBuf>,
    /// Compare the wording of reports too.
    pub exact: bool,
    pub seed: i64,
    pub parameters: Parameters,
    pub timeout: Duration,
    /// The columns that a report may take.
    pub width: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// It passed, though its reports are worded differently now.
    Reworded,
    Blessed,
    Failed,
}

pub struct Outcome {
    pub verdict: Verdict,
    pub details: Vec<Detail>,
    pub elapsed: Duration,
}

/// Something to show under a test's name.
pub enum Detail {
    Sentence(String),
    /// Lines that may hold colour.
    Diff(String),
    Report(Report),
}

/// A run beside its golden files.
pub(super) struct Comparison<'a> {
    pub out: Golden<'a>,
    pub err: Golden<'a>,
    pub actual: Actual,
    pub output_diff: Option<String>,
    pub reports: Agreement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Agreement {
    Same,
    Reworded,
    Different,
}

impl Test {
    pub fn run(&self, options: &Options, cancel: &Cancel) -> Result<Outcome, Stop> {
        let started = Instant::now();
        let mut details = Vec::new();
        let verdict = self.judge(options, cancel, &mut details).unwrap_or_else(|trouble| {
            details.push(Detail::Sentence(trouble));
            Verdict::Failed
        });
        cancel.check()?;
        Ok(Outcome { verdict, details, elapsed: started.elapsed() })
    }

    fn judge(
        &self,
        options: &Options,
        cancel: &Cancel,
        details: &mut Vec<Detail>,
    ) -> Result<Verdict, String> {
        let out = Golden::read(&self.output)?;
        let err = Golden::read(&self.reports)?;
        // A `.err` is the same for everyone who shares it.
        let actual = Locale::English.speak(|| execute(self, options, cancel))?;
        let comparison = Comparison::new(out, err, actual);
        if comparison.err.text.is_none() {
            // These say that a part of an input file is wrong, or goes untested.
            let reports = comparison.actual.reports.iter();
            let doubts = reports
                .filter(|report| matches!(report.code, Code::TrailingText | Code::WrongAnswer));
            details.extend(doubts.cloned().map(Detail::Report));
        }
        let blessing = Blessing { test: self, comparison: &comparison, options };
        match (&comparison.output_diff, comparison.reports) {
            (None, Agreement::Same) => Ok(Verdict::Passed),
            _ if options.bless => {
                if let Some(refusal) = blessing.refusal() {
                    comparison.explain(details);
                    return Err(refusal);
                }
                blessing.write(details).map(|()| Verdict::Blessed)
            }
            (None, Agreement::Reworded) if !options.exact => {
                let path = self.reports.display();
                details.push(Detail::Sentence(match blessing.refusal() {
                    None => say!("the wording of {path} differs; `--bless` refreshes it", path),
                    Some(_) => say!("{path} differs", path),
                }));
                Ok(Verdict::Reworded)
            }
            _ => {
                comparison.explain(details);
                details.extend(blessing.only_moved().map(Detail::Sentence));
                Ok(Verdict::Failed)
            }
        }
    }
}

impl<'a> Comparison<'a> {
    fn new(out: Golden<'a>, err: Golden<'a>, actual: Actual) -> Self {
        let plain = actual.plain_reports();
        let reports = match &err.text {
            // Warnings alone need no golden file.
            None if actual.errors().next().is_none() => Agreement::Same,
            None => Agreement::Different,
            Some(stored) if tidy_lines(stored) == tidy_lines(&plain) => Agreement::Same,
            Some(stored) if agree(stored, &plain) => Agreement::Reworded,
            Some(_) => Agreement::Different,
        };
        Self { output_diff: out.difference(&actual.output), out, err, actual, reports }
    }

    /// The errors that the `.err` does not hold, in any wording.
    fn new_errors(&self) -> Vec<&Report> {
        let stored = headings(self.err.text()).unwrap_or_default();
        let is_stored = |report: &Report| {
            headings(&report.plain).is_some_and(|own| own.iter().all(|own| stored.contains(own)))
        };
        self.actual.errors().filter(|report| !is_stored(report)).collect()
    }

    fn explain(&self, details: &mut Vec<Detail>) {
        let new_errors = self.new_errors();
        let was_stopped = !new_errors.is_empty();
        // An error in an included file is shown by itself, so that it need be shown only once.
        let is_shared = new_errors.iter().any(|report| report.included.is_some());
        if was_stopped && (is_shared || self.err.text.is_none()) {
            details.extend(new_errors.into_iter().cloned().map(Detail::Report));
        } else if self.reports != Agreement::Same {
            details.push(Detail::Sentence(say!("{path} differs", path = self.err.path.display())));
            details.extend(self.err.difference(&self.actual.plain_reports()).map(Detail::Diff));
        }

        // The error is reason enough for output that only ends early.
        let is_cut_short = was_stopped
            && tidy_lines(self.out.text()).starts_with(&tidy_lines(&self.actual.output));
        if let Some(diff) = self.output_diff.as_ref().filter(|_| !is_cut_short) {
            let path = self.out.path.display();
            details.push(Detail::Sentence(match self.out.text {
                Some(_) => say!("{path} differs", path),
                None => {
                    say!("{path} does not exist, but there is output; `--bless` writes it", path)
                }
            }));
            details.push(Detail::Diff(diff.clone()));
        }
    }
}
