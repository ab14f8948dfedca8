//! Comparing a run with its golden files.

use super::diff::difference;
use super::execute::Actual;
use super::golden_file::Golden;
use super::outcome::Detail;
use super::report::Report;
use super::stored_reports::{has_same_reports, stored_reports};
use crate::base::i18n::say;
use crate::base::text::tidy_lines;

/// A run beside its golden files.
pub struct Comparison<'a> {
    pub out: Golden<'a>,
    pub err: Golden<'a>,
    pub actual: Actual,
    pub output_diff: Option<String>,
    pub reports: Agreement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    Same,
    Reworded,
    Different,
}

impl<'a> Comparison<'a> {
    pub fn new(out: Golden<'a>, err: Golden<'a>, actual: Actual) -> Self {
        let plain = actual.plain_reports();
        let reports = match &err.text {
            // Warnings alone need no golden file.
            None if actual.errors().next().is_none() => Agreement::Same,
            None => Agreement::Different,
            Some(stored) if tidy_lines(stored) == tidy_lines(&plain) => Agreement::Same,
            Some(stored) if has_same_reports(stored, &actual.reports) => Agreement::Reworded,
            Some(_) => Agreement::Different,
        };
        Self { output_diff: difference(out.text(), &actual.output), out, err, actual, reports }
    }

    /// The errors that the `.err` does not hold, in any wording.
    fn new_errors(&self) -> Vec<&Report> {
        let stored = stored_reports(self.err.text()).unwrap_or_default();
        let is_new = |report: &&Report| !stored.iter().any(|old| old.is_like(report));
        self.actual.errors().filter(is_new).collect()
    }

    pub fn explain(&self, details: &mut Vec<Detail>) {
        let new_errors = self.new_errors();
        let was_stopped = !new_errors.is_empty();
        // An error in an included file is shown by itself, so that it need be shown only once.
        let is_shared = new_errors.iter().any(|report| report.included.is_some());
        if was_stopped && (is_shared || self.err.text.is_none()) {
            details.extend(new_errors.into_iter().cloned().map(Detail::Report));
        } else if self.reports != Agreement::Same {
            details.push(Detail::Sentence(say!("{path} differs", path = self.err.path.display())));
            details.extend(
                difference(self.err.text(), &self.actual.plain_reports()).map(Detail::Lines),
            );
        }

        // Output that merely ends early gets no diff, since the error explains it.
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
            details.push(Detail::Lines(diff.clone()));
        }
    }
}
