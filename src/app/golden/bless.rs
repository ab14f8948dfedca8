//! Writing golden files from what a test does now, unless that would bless a mistake.

use std::fs;

use super::execute::Report;
use super::find::is_judge_file;
use super::run::{Agreement, Comparison};
use super::stored::{Golden, Heading, headings, unusable};
use super::{Detail, Options, Test};
use crate::app::files::{self, Existing, check_writable, has_other_names};
use crate::base::diagnostic::{Code, Severity};
use crate::base::i18n::say;
use crate::base::source::has_ending;

pub struct Blessing<'a> {
    pub test: &'a Test,
    pub comparison: &'a Comparison<'a>,
    pub options: &'a Options,
}

impl Blessing<'_> {
    /// Why the files must stay as they are.
    pub fn refusal(&self) -> Option<String> {
        let Comparison { actual, output_diff, reports, .. } = self.comparison;
        let is_reworded = output_diff.is_none() && *reports == Agreement::Reworded;
        let unexpected = self.pairs().into_iter().find(|(_, stored)| stored.is_none());
        let unexpected = unexpected.map(|(error, _)| error);
        let has_stopped = |error: &Report| matches!(error.code, Code::Timeout | Code::Interrupted);
        if self.test.is_judge_input() && !is_reworded {
            Some(say!("not blessed: a judge input's answer is never changed").to_owned())
        } else if unexpected.is_some_and(|error| error.code == Code::ExpectFailed) {
            Some(say!("not blessed: a failed `expect` is never a pass").to_owned())
        } else if actual.errors().any(has_stopped) && !is_reworded {
            Some(say!("not blessed: it did not finish").to_owned())
        } else {
            let protected = self.changes().find_map(|(golden, _)| self.protection(golden));
            protected.or(unexpected.filter(|_| !self.options.force).map(not_expected))
        }
    }

    /// A sentence for a test that fails only as its expected errors are now elsewhere.
    pub fn only_moved(&self) -> Option<String> {
        let Comparison { err, actual, output_diff, .. } = self.comparison;
        let plain = actual.plain_reports();
        let (old, new) = (headings(err.text())?, headings(&plain)?);
        if output_diff.is_some() || old.len() != new.len() || self.refusal().is_some() {
            return None;
        }
        self.pairs().into_iter().find_map(|(error, stored)| {
            let (from, to) = (stored?.place?, headings(&error.plain)?.pop()?.place?);
            (from != to).then(|| {
                say!(
                    "the expected error has only moved, from {from} to {to}; `--bless` accepts that",
                    from,
                    to
                )
            })
        })
    }

    /// Each error of the run, with the stored one that it is a new form of.
    fn pairs(&self) -> Vec<(&Report, Option<Heading<'_>>)> {
        let mut stored = headings(self.comparison.err.text()).unwrap_or_default();
        stored.retain(|heading| heading.severity == Severity::Error);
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
    fn protection(&self, golden: &Golden) -> Option<String> {
        let path = golden.path.display();
        let real = golden.path.canonicalize().unwrap_or_else(|_| golden.path.to_owned());
        if is_judge_file(golden.path) {
            Some(say!("not blessed: its .out is also the answer of a judge input").to_owned())
        } else if is_judge_file(&real)
            || has_ending(&real, "drip")
            || self.options.judge_files.contains(&real)
        {
            Some(say!("not blessed: a link makes {path} the file of another test too", path))
        } else if has_other_names(golden.path) {
            Some(say!(
                "not blessed: {path} is a hard link, and its other name may be a judge input's answer",
                path
            ))
        } else {
            check_writable(golden.path, Existing::Replace)
                .err()
                .map(|it| unusable(golden.path, &it))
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
fn is_same_error(old: &Heading, error: &Report) -> bool {
    let Some(new) = headings(&error.plain).and_then(|mut all| all.pop()) else { return false };
    let is_same_claim = match old.marked_code() {
        Some(code) => Some(code) == new.marked_code(),
        // A `.err` that was written by hand may have the place alone.
        None => old.place == new.place,
    };
    old.code == new.code
        && (error.included.is_none() || old.file() == new.file())
        && (error.code != Code::ExpectFailed || is_same_claim)
}

fn not_expected(error: &Report) -> String {
    match &error.included {
        Some(file) => say!(
            "not blessed: the error is in {file}, an included file; `--force` blesses it anyway",
            file
        ),
        None => say!(
            "not blessed: the test did not expect this `{code}` error; if it should, `--force` \
             blesses it",
            code = error.code.name()
        ),
    }
}

/// With nothing to hold, the file goes.
fn replace(golden: &Golden, text: &str) -> Result<Detail, String> {
    let path = golden.path;
    let done = if text.is_empty() {
        fs::remove_file(path).map(|()| say!("removed {path}", path = path.display()))
    } else {
        let written = files::write(path, text, Existing::Replace);
        written.map(|()| say!("wrote {path}", path = path.display()))
    };
    done.map(Detail::Sentence).map_err(|error| unusable(path, &error))
}
