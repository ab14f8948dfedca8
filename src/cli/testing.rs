//! `test`.

use std::io::Write;
use std::time::Duration;

use anstyle::AnsiColor;

use super::arguments::Test;
use super::{Exit, Outcome, Shell};
use crate::diagnostic::characters::sanitised;
use crate::golden::{self, Options, Verdict};
use crate::session::Status;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

impl Shell {
    pub fn test(&mut self, arguments: &Test) -> Outcome {
        let mut tests = Vec::new();
        for path in &arguments.paths {
            let found = golden::find(path).map_err(|error| Exit::cannot("read", path, &error))?;
            if found.is_empty() {
                return Err(Exit::Unusable(format!(
                    "no tests in {}: a test is NAME.drip, or NAME.in with a NAME.out",
                    path.display()
                )));
            }
            tests.extend(found);
        }
        let options = Options {
            bless: arguments.bless,
            seed: arguments.running.seed,
            timeout: arguments.running.timeout.unwrap_or(DEFAULT_TIMEOUT),
        };
        let (mut failed, mut blessed) = (0, 0);
        for test in &tests {
            let (word, colour, details) = match test.run(&options, &self.cancel)? {
                Verdict::Passed => ("ok", AnsiColor::Green, String::new()),
                Verdict::Blessed => {
                    blessed += 1;
                    ("blessed", AnsiColor::Yellow, String::new())
                }
                Verdict::Failed(details) => {
                    failed += 1;
                    (
                        "FAILED",
                        AnsiColor::Red,
                        details.lines().map(|line| format!("    {line}\n")).collect(),
                    )
                }
            };
            let style = colour.on_default().bold();
            self.out.styled(&format!(
                "{style}{word:7}{style:#} {}\n{details}",
                sanitised(&test.path.display().to_string())
            ))?;
            self.out.flush()?;
        }
        let blessed_note = if blessed > 0 { format!(", {blessed} blessed") } else { String::new() };
        writeln!(
            self.out,
            "{} passed, {failed} failed{blessed_note}",
            tests.len() - failed - blessed
        )?;
        Ok(if failed == 0 { Status::Success } else { Status::Wrong })
    }
}
