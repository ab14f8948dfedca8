//! Writing golden files from what a test does now, unless that would bless a mistake.

use std::path::Path;

use super::comparison::{Agreement, Comparison};
use super::find::{GoldenTest, is_judge_file};
use super::golden_file::{Golden, unusable};
use super::options::Options;
use super::outcome::Detail;
use super::refusal::Refusal;
use super::report::Report;
use super::stored_reports::{StoredReport, stored_reports};
use crate::app::files::{self, Existing, check_writable, has_other_names};
use crate::base::diagnostic::{Code, Severity};
use crate::base::i18n::say;
use crate::base::source::has_ending;

pub struct Blessing<'a> {
    pub test: &'a GoldenTest,
    pub comparison: &'a Comparison<'a>,
    pub options: &'a Options,
}

impl Blessing<'_> {
    /// Why the files must stay as they are.
    pub fn refusal(&self) -> Option<Refusal<'_>> {
        let Comparison { actual, output_diff, reports, .. } = self.comparison;
        let is_reworded = output_diff.is_none() && *reports == Agreement::Reworded;
        let unexpected = self.pairs().into_iter().find(|(_, stored)| stored.is_none());
        let unexpected = unexpected.map(|(error, _)| error);
        let has_stopped = |error: &Report| matches!(error.code, Code::Timeout | Code::Interrupted);
        if self.test.is_judge_input() && (output_diff.is_some() || unexpected.is_some()) {
            Some(Refusal::JudgeAnswer)
        } else if unexpected.is_some_and(|error| error.code == Code::ExpectFailed) {
            Some(Refusal::FailedExpect)
        } else if actual.errors().any(has_stopped) && !is_reworded {
            Some(Refusal::Unfinished)
        } else {
            let protected = self.changes().find_map(|(golden, _)| self.protection(golden.path));
            protected.or(unexpected.filter(|_| !self.options.force).map(Refusal::Unexpected))
        }
    }

    /// A hint for a test that fails only because an expected error has moved.
    pub fn only_moved(&self) -> Option<String> {
        let Comparison { err, actual, output_diff, .. } = self.comparison;
        let has_as_many = stored_reports(err.text())?.len() == actual.reports.len();
        if output_diff.is_some() || !has_as_many || self.refusal().is_some() {
            return None;
        }
        self.pairs().into_iter().find_map(|(error, stored)| {
            let (from, to) = (stored?.place?, error.place.as_deref()?);
            (from != to).then(|| {
                say!(
                    "the expected error has only moved, from {from} to {to}; `--bless` accepts that",
                    from,
                    to
                )
            })
        })
    }

    /// Each error of the run, paired with the same error in the `.err` file, if it is there.
    fn pairs(&self) -> Vec<(&Report, Option<StoredReport<'_>>)> {
        let mut stored = stored_reports(self.comparison.err.text()).unwrap_or_default();
        stored.retain(|report| report.severity == Severity::Error);
        let pair = |error| {
            let index = stored.iter().position(|old| is_same_error(old, error));
            (error, index.map(|index| stored.remove(index)))
        };
        self.comparison.actual.errors().map(pair).collect()
    }

    /// The files that differ, each with what it should hold.
    fn changes(&self) -> impl Iterator<Item = (&Golden<'_>, String)> {
        let Comparison { out, err, actual, output_diff, reports } = self.comparison;
        let err = (*reports != Agreement::Same).then(|| (err, actual.plain_reports()));
        err.into_iter().chain(output_diff.is_some().then(|| (out, actual.output.clone())))
    }

    /// Why this file may not be written, even with `--force`.
    fn protection<'a>(&self, path: &'a Path) -> Option<Refusal<'a>> {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if is_judge_file(path) {
            Some(Refusal::SharedWithJudgeInput)
        } else if is_judge_file(&real)
            || has_ending(&real, "drip")
            || self.options.judge_files.contains(&real)
        {
            Some(Refusal::LinkToOtherTest(path))
        } else if has_other_names(path) {
            Some(Refusal::HardLink(path))
        } else {
            let error = check_writable(path, Existing::Replace).err()?;
            Some(Refusal::Unwritable(path, error))
        }
    }

    /// Adds to `details` what was done, also if it then fails.
    pub fn write(&self, details: &mut Vec<Detail>) -> Result<(), String> {
        for (golden, text) in self.changes() {
            details.push(replace(golden, &text)?);
        }
        let actual = &self.comparison.actual;
        if actual.errors().next().is_some() {
            details.push(Detail::Sentence(say!("it now expects this to go wrong:").to_owned()));
            details.extend(actual.errors().cloned().map(Detail::Report));
        }
        Ok(())
    }
}

/// Its wording and its place within its file may have changed. The test's own file may also have
/// been renamed.
fn is_same_error(old: &StoredReport, error: &Report) -> bool {
    // A `.err` that was written by hand may have the place alone.
    let is_same_claim =
        || old.marks_same_code(error).unwrap_or(old.place == error.place.as_deref());
    old.code == error.code.name()
        && error.included.as_ref().is_none_or(|file| old.file() == Some(file))
        && (error.code != Code::ExpectFailed || is_same_claim())
}

/// Writes `text` to the golden file, or removes the file if `text` is empty.
fn replace(golden: &Golden, text: &str) -> Result<Detail, String> {
    let path = golden.path;
    let done = if text.is_empty() {
        files::remove(path).map(|()| say!("removed {path}", path = path.display()))
    } else {
        let written = files::write(path, text, Existing::Replace);
        written.map(|()| say!("wrote {path}", path = path.display()))
    };
    done.map(Detail::Sentence).map_err(|error| unusable(path, &error))
}
