//! Running one test, and blessing it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::compare::difference;
use super::find::Test;
use crate::budget::{Cancel, Stop, limits};
use crate::diagnostic::characters::sanitised;
use crate::diagnostic::{Code, io_reason};
use crate::files::{Disk, write_atomically};
use crate::interpreter::{Failure, Loader};
use crate::session::{Printer, Session};
use crate::source::decode;

pub struct Options {
    pub bless: bool,
    pub seed: i64,
    pub timeout: Duration,
}

pub enum Verdict {
    Passed,
    Blessed,
    /// Why, in lines that may hold colour.
    Failed(String),
}

/// What a run gave.
struct Actual {
    output: String,
    diagnostics: String,
    failure: Option<Failure>,
}

/// A golden file, and its text if it exists.
struct Golden {
    path: PathBuf,
    text: Option<String>,
}

impl Test {
    pub fn run(&self, options: &Options, cancel: &Cancel) -> Result<Verdict, Stop> {
        let verdict = self
            .judge(options, cancel)
            .unwrap_or_else(|problem| Verdict::Failed(format!("{}\n", sanitised(&problem))));
        cancel.check().map(|()| verdict)
    }

    fn judge(&self, options: &Options, cancel: &Cancel) -> Result<Verdict, String> {
        let (out, err) = (
            Golden::read(self.path.with_extension("out"))?,
            Golden::read(self.path.with_extension("err"))?,
        );
        let actual = cancel.within(Some(options.timeout), || self.execute(options.seed, cancel))?;
        let output_problem = out.mismatch(&actual.output);
        let error_problem = match (&err.text, &actual.failure) {
            (Some(_), _) => err.mismatch(&actual.diagnostics),
            (None, failure) => failure.as_ref().map(|_| actual.diagnostics.clone()),
        };
        if output_problem.is_none() && error_problem.is_none() {
            return Ok(Verdict::Passed);
        }
        let problems: String =
            [&error_problem, &output_problem].into_iter().flatten().cloned().collect();
        if !options.bless {
            return Ok(Verdict::Failed(problems));
        }
        if let Some(reason) = self.reason_not_to_bless(&actual, output_problem.is_some()) {
            return Ok(Verdict::Failed(format!("{problems}not blessed: {reason}\n")));
        }
        if output_problem.is_some() {
            out.bless(&actual.output)?;
        }
        if error_problem.is_some() {
            err.bless(&actual.diagnostics)?;
        }
        Ok(Verdict::Blessed)
    }

    /// Reports name the file alone, so that they are the same wherever the tests are run from.
    fn execute(&self, seed: i64, cancel: &Cancel) -> Result<Actual, String> {
        let disk = Disk(self.path.parent().map(Path::to_owned).unwrap_or_default());
        let text = disk
            .read(Path::new(self.path.file_name().unwrap_or_default()))
            .map_err(|error| unusable(&self.path, &error))?;
        let mut session = Session::new(disk, cancel, seed);
        let (mut output, mut diagnostics) = (Capture(Vec::new()), String::new());
        let result = session.run(
            text,
            &mut Printer::new(
                &mut output,
                &mut |warning, sources| diagnostics += &warning.draw_plain(sources),
                None,
            ),
        );
        if let Err(Failure::Output(error)) = &result {
            return Err(error.to_string());
        }
        let failure = result.err();
        diagnostics.extend(
            failure
                .iter()
                .flat_map(Failure::reports)
                .map(|report| report.draw_plain(&session.sources)),
        );
        Ok(Actual { output: String::from_utf8_lossy(&output.0).into_owned(), diagnostics, failure })
    }

    fn reason_not_to_bless(&self, actual: &Actual, output_differs: bool) -> Option<&'static str> {
        match actual.failure.iter().flat_map(Failure::reports).map(|report| report.code).next() {
            _ if self.path.extension().is_some_and(|ending| ending == "in") => {
                Some("a judge input's answer is never changed")
            }
            _ if output_differs && self.path.with_extension("in").exists() => {
                Some("its .out is also the answer of a judge input")
            }
            Some(Code::ExpectFailed) => Some("a failed `expect` is never a pass"),
            Some(Code::Timeout | Code::Interrupted) => Some("it did not finish"),
            _ => None,
        }
    }
}

impl Golden {
    fn read(path: PathBuf) -> Result<Self, String> {
        let text = match Disk::default().load(&path, limits::SOURCE_BYTES) {
            Ok(loaded) => Some(decode(loaded.bytes).map_err(|_| {
                format!("{} is not text, so it is neither compared nor changed", path.display())
            })?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(unusable(&path, &error)),
        };
        Ok(Self { path, text })
    }

    fn mismatch(&self, actual: &str) -> Option<String> {
        let diff = difference(self.text.as_deref().unwrap_or_default(), actual)?;
        let state = if self.text.is_some() {
            "differs"
        } else {
            "does not exist, but there is output; `--bless` writes it"
        };
        Some(format!("{} {state}\n{diff}", sanitised(&self.path.display().to_string())))
    }

    /// With nothing to hold, the file goes.
    fn bless(&self, actual: &str) -> Result<(), String> {
        let written = if actual.is_empty() {
            std::fs::remove_file(&self.path)
        } else {
            write_atomically(&self.path, actual, true)
        };
        written.map_err(|error| unusable(&self.path, &error))
    }
}

fn unusable(path: &Path, error: &io::Error) -> String {
    format!("cannot use {}: {}", path.display(), io_reason(error))
}

/// Output, up to the most that a golden file may hold.
struct Capture(Vec<u8>);

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::SOURCE_BYTES {
            return Err(io::Error::other("it printed more than 256 MiB"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
