//! `test`.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::arguments::{Running, TestOptions};
use super::test_log::{INDENT, Log};
use super::{Exit, Outcome, Shell, read};
use crate::app::console;
use crate::app::files::{self, Existing, check_writable, list};
use crate::app::golden::{self, Junit, Options, Section, TestName, Verdict};
use crate::app::repl::Opening;
use crate::base::diagnostic::{io_reason, quoted};
use crate::base::i18n::say;
use crate::script::interpreter::Parameters;
use crate::session::Status;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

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
        let mut failed = HashSet::new();
        self.once_or_watching(arguments.watch, &arguments.paths, |shell| {
            shell.test_once(arguments, parameters.clone(), &mut failed)
        })
    }

    /// The tests that have `failed` go first, and that set is kept up to date.
    fn test_once(
        &mut self,
        arguments: &TestOptions,
        parameters: Parameters,
        failed: &mut HashSet<TestName>,
    ) -> Outcome {
        let mut junit = Junit::default();
        let (tests, best) = find(&arguments.paths, &mut junit)?;
        let options = Options {
            bless: arguments.bless,
            force: arguments.force,
            judge_files: if arguments.bless { golden::judge_files(&tests) } else { HashSet::new() },
            exact: arguments.exact,
            fail_fast: arguments.fail_fast,
            seed: arguments.running.seed,
            parameters,
            timeout: arguments.running.timeout.unwrap_or(DEFAULT_TIMEOUT),
            width: console::output_width().saturating_sub(INDENT.len()),
        };
        if let Some(message) = golden::unknown_parameter(&tests, &options, &self.cancel)? {
            return Err(Exit::Unusable(message));
        }
        let mut log = Log::default();
        let mut first_stop = None;
        let failed_before = failed.clone();
        let first = tests.iter().filter(|test| failed_before.iter().any(|it| it.file == test.path));
        let turns = first.map(|test| (test, true)).chain(tests.iter().map(|test| (test, false)));
        for (test, is_for_failed) in turns {
            let is_wanted = |name: &TestName| {
                let filters = &arguments.filter;
                failed_before.contains(name) == is_for_failed
                    && (filters.is_empty() || filters.iter().any(|text| name.holds(text)))
            };
            for outcome in test.run(&is_wanted, &options, &self.cancel)? {
                junit.add(&outcome);
                first_stop = first_stop.or(outcome.stopped_in.map(|section| (&test.path, section)));
                let text = log.add(&outcome);
                let has_passed = matches!(outcome.verdict, Verdict::Passed | Verdict::Reworded);
                if !(arguments.quiet && has_passed) {
                    self.out.styled(&text)?;
                }
                match outcome.verdict {
                    Verdict::Failed => failed.insert(outcome.name),
                    _ => failed.remove(&outcome.name),
                };
            }
            self.out.flush()?;
            if arguments.fail_fast && log.has_failure() {
                break;
            }
        }
        if !log.has_tests() && best == Status::Success {
            return Err(Exit::Unusable(nothing_tested(&arguments.filter)));
        }
        writeln!(self.out, "{}", log.ending(arguments))?;
        if let Some(path) = &arguments.junit {
            files::write(path, junit.to_string(), Existing::Replace)
                .map_err(|error| Exit::cannot_write(path, &error))?;
        }
        let status = best.max(if log.has_failure() { Status::Wrong } else { Status::Success });
        self.out.flush()?;
        match first_stop {
            Some((path, section)) if arguments.debug => {
                self.debug_test(path, section, status, options)
            }
            Some(_) => {
                self.offer_debugging();
                Ok(status)
            }
            None => {
                if arguments.debug && log.has_failure() {
                    console::mention(say!(
                        "No test stopped at an error, so there is no place to open."
                    ));
                }
                Ok(status)
            }
        }
    }

    fn debug_test(
        &mut self,
        path: &Path,
        section: Section,
        status: Status,
        options: Options,
    ) -> Outcome {
        let test = match section {
            Section::TopLevel => None,
            Section::Block(index) => Some(index),
        };
        let running = Running { seed: options.seed, timeout: Some(options.timeout) };
        let opening = Opening::Failure { script: read(path)?, test, status };
        self.start_repl(opening, &running, options.parameters)
    }
}

fn nothing_tested(filters: &[String]) -> String {
    if filters.is_empty() {
        return say!(
            "no tests, only libraries: a test has a `test` block, an `expect` or a golden file"
        )
        .to_owned();
    }
    let text = filters.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", ");
    say!("no test has {text} in its path or its name", text)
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
