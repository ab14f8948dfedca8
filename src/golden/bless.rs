//! Writing golden files from what a test does now.

use std::fs;

use super::run::{Agreement, Comparison};
use super::stored::{Golden, headings, unusable};
use super::{Detail, Test};
use crate::diagnostic::{Code, Severity};
use crate::files::write_atomically;
use crate::text::say;

pub struct Blessing<'a> {
    pub test: &'a Test,
    pub comparison: &'a Comparison<'a>,
}

impl Blessing<'_> {
    /// Why the files must stay as they are.
    pub fn refusal(&self, is_forced: bool) -> Option<String> {
        let forbidden = self.prohibition().map(str::to_owned);
        forbidden.or_else(|| self.likely_accident().filter(|_| !is_forced))
    }

    fn prohibition(&self) -> Option<&'static str> {
        let Comparison { actual, output_diff, reports, .. } = self.comparison;
        if output_diff.is_none() && *reports == Agreement::Reworded {
            return None;
        }
        match actual.errors().next().map(|error| error.code) {
            _ if self.test.is_judge_input() => {
                Some(say!("not blessed: a judge input's answer is never changed"))
            }
            _ if output_diff.is_some() && self.test.shares_its_output() => {
                Some(say!("not blessed: its .out is also the answer of a judge input"))
            }
            Some(Code::ExpectFailed) => {
                Some(say!("not blessed: a failed `expect` is never a pass"))
            }
            Some(Code::Timeout | Code::Interrupted) => Some(say!("not blessed: it did not finish")),
            _ => None,
        }
    }

    fn likely_accident(&self) -> Option<String> {
        let new_errors = self.comparison.new_errors();
        if let Some(file) = new_errors.iter().find_map(|error| error.included.as_ref()) {
            return Some(say!(
                "not blessed: the error is in {file}, an included file; `--force` blesses it \
                 anyway",
                file
            ));
        }
        let stored = headings(self.comparison.err.text()).unwrap_or_default();
        let used_to_succeed = self.comparison.out.text.is_some()
            && stored.iter().all(|heading| heading.severity == Severity::Warning);
        (used_to_succeed && !new_errors.is_empty()).then(|| {
            say!("not blessed: this test has a .out and expects no error; `--force` blesses it anyway")
                .to_owned()
        })
    }

    /// Adds to `details` what was done, also if it then fails.
    pub fn write(&self, details: &mut Vec<Detail>) -> Result<(), String> {
        let Comparison { out, err, actual, output_diff, reports } = self.comparison;
        if *reports != Agreement::Same {
            details.push(replace(err, &actual.plain_reports())?);
        }
        if output_diff.is_some() {
            details.push(replace(out, &actual.output)?);
        }
        if actual.errors().next().is_some() {
            details.push(Detail::Sentence(say!("it now expects this to go wrong:").to_owned()));
            details.extend(actual.errors().cloned().map(Detail::Report));
        }
        Ok(())
    }
}

/// With nothing to hold, the file goes.
fn replace(golden: &Golden, text: &str) -> Result<Detail, String> {
    let path = golden.path;
    let done = if text.is_empty() {
        fs::remove_file(path).map(|()| say!("removed {path}", path = path.display()))
    } else {
        write_atomically(path, text, true).map(|()| say!("wrote {path}", path = path.display()))
    };
    done.map(Detail::Sentence).map_err(|error| unusable(path, &error))
}
