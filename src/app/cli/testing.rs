//! `test`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::AnsiColor;

use super::arguments::TestOptions;
use super::{Exit, Outcome, Shell};
use crate::app::console;
use crate::app::files::{self, Existing, check_writable, list};
use crate::app::golden::{self, Detail, ErrorId, Junit, Options, Verdict};
use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::io_reason;
use crate::base::i18n::{pad_end, say};
use crate::session::Status;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const INDENT: &str = "    ";

impl Shell {
    pub fn test(&mut self, arguments: &TestOptions) -> Outcome {
        let mut parameters = arguments.setting.parameters()?;
        parameters.are_optional = true;
        if arguments.bless && !parameters.is_empty() {
            let message = say!(
                "`--bless` cannot be used with `--set`: golden files hold what a script does with \
                 its own values"
            );
            return Err(Exit::Unusable(message.to_owned()));
        }
        if let Some(path) = &arguments.junit {
            check_replaceable(path, arguments.force)?;
        }
        let mut junit = Junit::default();
        let (tests, mut worst) = find(&arguments.paths, &mut junit)?;
        let options = Options {
            bless: arguments.bless,
            force: arguments.force,
            judge_files: if arguments.bless { golden::judge_files(&tests) } else { HashSet::new() },
            exact: arguments.exact,
            seed: arguments.running.seed,
            parameters,
            timeout: arguments.running.timeout.unwrap_or(DEFAULT_TIMEOUT),
            width: console::output_width().saturating_sub(INDENT.len()),
        };
        if let Some(message) = golden::unknown_parameter(&tests, &options, &self.cancel)? {
            return Err(Exit::Unusable(message));
        }
        let mut log = Log::default();
        for test in &tests {
            let outcome = test.run(&options, &self.cancel)?;
            junit.add(&test.path, &outcome);
            let text = log.add(&test.path, &outcome);
            if !(arguments.quiet && matches!(outcome.verdict, Verdict::Passed | Verdict::Reworded))
            {
                self.out.styled(&text)?;
                self.out.flush()?;
            }
            if outcome.verdict == Verdict::Failed {
                worst = worst.max(Status::Wrong);
            }
        }
        writeln!(self.out, "{}", log.summary())?;
        if let Some(path) = &arguments.junit {
            files::write(path, junit.to_string(), Existing::Replace)
                .map_err(|error| Exit::cannot_write(path, &error))?;
        }
        Ok(worst)
    }
}

/// Each run replaces the last one's report, but nothing else unless it is forced to.
fn check_replaceable(path: &Path, is_forced: bool) -> Result<(), Exit> {
    let is_report = |text: String| text.is_empty() || golden::is_junit(&text);
    let may_replace = is_forced || path.is_file() && fs::read_to_string(path).is_ok_and(is_report);
    let checked = check_writable(path, Existing::replace_if(may_replace));
    checked.map(drop).map_err(|error| Exit::cannot_write(path, &error))
}

/// The tests, and the best status that the run can still have.
fn find(paths: &[PathBuf], junit: &mut Junit) -> Result<(Vec<golden::GoldenTest>, Status), Exit> {
    let mut tests = Vec::new();
    let mut status = Status::Success;
    for path in paths {
        let listing = list(path).map_err(|error| Exit::cannot_read(path, &error))?;
        for (folder, error) in &listing.unreadable {
            junit.add_unreadable(folder, &io_reason(error));
            status = Exit::cannot_read(folder, error).announce();
        }
        let (found, strays) = golden::find(&listing.files);
        for stray in strays {
            console::warning(&stray);
        }
        if found.is_empty() && listing.unreadable.is_empty() {
            return Err(Exit::Unusable(say!(
                "no tests in {path}: a test is NAME.drip, or NAME.in with a NAME.out or NAME.ans",
                path = path.display()
            )));
        }
        tests.extend(found);
    }
    Ok((tests, status))
}

/// The results so far, for people.
#[derive(Default)]
struct Log {
    verdicts: Vec<Verdict>,
    /// Each error that has been shown, and the test that it was shown under.
    shown: HashMap<ErrorId, PathBuf>,
}

impl Log {
    /// Returns the lines to show.
    fn add(&mut self, test: &Path, outcome: &golden::Outcome) -> String {
        self.verdicts.push(outcome.verdict);
        let (word, colour) = match outcome.verdict {
            Verdict::Passed | Verdict::Reworded => (say!("ok"), AnsiColor::Green),
            Verdict::Blessed => (say!("blessed"), AnsiColor::Yellow),
            Verdict::Failed => (say!("FAILED"), AnsiColor::Red),
        };
        let style = colour.on_default().bold();
        let name = sanitised(&test.display().to_string());
        let mut parts: Vec<_> = outcome.details.iter().map(|part| self.draw(test, part)).collect();
        parts.dedup();
        let lines = parts.iter().flat_map(|part| part.trim_end().lines());
        let details: String = lines.map(|line| format!("{INDENT}{line}\n")).collect();
        format!("{style}{}{style:#} {name}\n{details}", pad_end(word, 7))
    }

    fn draw(&mut self, test: &Path, detail: &Detail) -> String {
        let report: &golden::Report = match detail {
            Detail::Sentence(sentence) => return sanitised(sentence),
            Detail::Diff(diff) => return diff.clone(),
            Detail::Report(report) => report,
        };
        let first = report.id.clone().map(|id| self.shown.entry(id).or_insert(test.to_owned()));
        match first.filter(|first| *first != test) {
            Some(first) => {
                sanitised(&say!("the same error as in {first}", first = first.display()))
            }
            None => report.drawn.clone(),
        }
    }

    fn summary(&self) -> String {
        let count = |wanted| self.verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        let reworded = count(Verdict::Reworded);
        let passed = count(Verdict::Passed) + reworded;
        let failed = count(Verdict::Failed);
        let blessed = count(Verdict::Blessed);
        let parts = [
            Some(say!("{passed} passed, {failed} failed", passed, failed)),
            (blessed > 0).then(|| say!("{blessed} blessed", blessed)),
            (reworded > 0).then(|| say!("{reworded} with other wording", reworded)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
