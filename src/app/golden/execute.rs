//! Running a test's script, and keeping what it wrote.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::blocks::BlockRun;
use super::find::GoldenTest;
use super::golden_file::unusable;
use super::options::Options;
use super::report::Report;
use crate::app::files::Disk;
use crate::base::budget::{Cancel, limits};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::i18n::say;
use crate::base::source::Sources;
use crate::script::interpreter::{Failure, Host, TestBlock};
use crate::session::{Printer, Session, Text};

/// What a run gave.
pub struct Actual {
    pub output: String,
    pub reports: Vec<Report>,
    /// Whether an error ended it while it was running.
    pub was_stopped: bool,
}

impl Actual {
    pub fn errors(&self) -> impl Iterator<Item = &Report> {
        self.reports.iter().filter(|report| report.severity == Severity::Error)
    }

    pub fn plain_reports(&self) -> String {
        self.reports.iter().map(|report| report.plain.as_str()).collect()
    }
}

fn folder_of(test: &GoldenTest) -> &Path {
    test.path.parent().unwrap_or(Path::new(""))
}

/// Reports name the file alone, so that they are the same wherever the tests are run from.
pub fn prepare(
    test: &GoldenTest,
    options: &Options,
    cancel: &Cancel,
) -> Result<(Session, Text), String> {
    let disk = Disk(folder_of(test).to_owned());
    let name = Path::new(test.path.file_name().unwrap_or_default());
    let text = disk.read(name).map_err(|error| unusable(&test.path, &error))?;
    let mut session = Session::new(disk, cancel, options.seed);
    session.parameters = options.parameters.clone();
    Ok((session, text))
}

/// Which of a file's tests to run.
pub struct Wanted<'a> {
    /// The file itself. Without it, the script runs only as far as the last wanted block.
    pub file: bool,
    pub block: &'a dyn Fn(&str) -> bool,
}

pub struct Execution {
    /// Of the script, apart from its blocks.
    pub actual: Actual,
    pub blocks: Vec<BlockRun>,
    pub extent: Extent,
}

/// What the script did, apart from its blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// It was left after a block, so there is nothing to judge it by.
    Partial,
    /// It only defined functions and variables.
    Defined,
    /// It prepared for its blocks, and ran no `expect` of its own.
    SetUp,
    /// Anything else, which makes it a test.
    Checked,
}

/// A script that is being run, a part at a time.
struct Run<'a> {
    session: Session,
    folder: &'a Path,
    options: &'a Options,
    cancel: &'a Cancel,
}

/// What one test has written so far, and how long it has taken.
#[derive(Default)]
struct Written {
    output: Capture,
    reports: Vec<Diagnostic>,
    elapsed: Duration,
}

pub fn execute(
    test: &GoldenTest,
    wanted: &Wanted,
    options: &Options,
    cancel: &Cancel,
) -> Result<Execution, String> {
    let (session, text) = prepare(test, options, cancel)?;
    let mut run = Run { session, folder: folder_of(test), options, cancel };
    let mut written = Written::default();
    let mut blocks = Vec::new();
    let result = run.script(text, wanted, &mut written, &mut blocks);
    let extent = result.as_ref().map_or(Extent::Checked, |&extent| extent);
    Ok(Execution { actual: run.actual(written, result.map(drop))?, blocks, extent })
}

impl Run<'_> {
    fn script(
        &mut self,
        text: Text,
        wanted: &Wanted,
        written: &mut Written,
        blocks: &mut Vec<BlockRun>,
    ) -> Result<Extent, Failure> {
        let Some(script) = self.part(written, |session, host| session.begin(text, host))? else {
            return Ok(Extent::Checked);
        };
        let last_wanted = script.tests.iter().rposition(|block| (wanted.block)(&block.name));
        let end = if wanted.file { script.tests.len() } else { last_wanted.map_or(0, |it| it + 1) };
        for (index, block) in script.tests[..end].iter().enumerate() {
            self.part(written, |session, host| session.execute(&block.lead_up, host))?;
            blocks.extend((wanted.block)(&block.name).then(|| self.block(index, block)));
            if self.options.fail_fast && blocks.last().is_some_and(|last| last.failure.is_some()) {
                return Ok(Extent::Partial);
            }
        }
        if !wanted.file {
            return Ok(Extent::Partial);
        }
        self.part(written, |session, host| session.execute(&script.after_tests, host))?;
        Ok(match script.tests.is_empty() {
            _ if self.session.has_expected() => Extent::Checked,
            false => Extent::SetUp,
            true if script.only_defines => Extent::Defined,
            true => Extent::Checked,
        })
    }

    /// Does `work` in the time that the test has left.
    fn part<T>(
        &mut self,
        written: &mut Written,
        work: impl FnOnce(&mut Session, &mut dyn Host) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Written { output, reports, elapsed } = written;
        let mut keep = |warning: &Diagnostic, _: &Sources| reports.push(warning.clone());
        let host = &mut Printer::new(output, &mut keep, None);
        let started = Instant::now();
        let left = self.options.timeout.saturating_sub(*elapsed);
        let result = self.cancel.within(Some(left), || work(&mut self.session, host));
        *elapsed += started.elapsed();
        result
    }

    fn block(&mut self, index: usize, block: &TestBlock) -> BlockRun {
        let mut written = Written::default();
        let result = self.part(&mut written, |session, host| session.execute_test(block, host));
        let elapsed = written.elapsed;
        let failure = result.is_err().then(|| self.actual(written, result));
        BlockRun { index, name: block.name.clone(), elapsed, failure }
    }

    fn actual(&self, written: Written, result: Result<(), Failure>) -> Result<Actual, String> {
        let errors = match &result {
            Ok(()) => &[],
            Err(Failure::Output(error)) => return Err(error.to_string()),
            Err(failure) => failure.reports(),
        };
        let describe =
            |report| Report::new(report, &self.session.sources, self.folder, self.options.width);
        Ok(Actual {
            output: String::from_utf8_lossy(&written.output.0).into_owned(),
            was_stopped: matches!(result, Err(Failure::Runtime(_))),
            reports: written.reports.iter().chain(errors).map(describe).collect(),
        })
    }
}

/// Output, up to the most that a golden file may hold.
#[derive(Default)]
struct Capture(Vec<u8>);

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::SOURCE_BYTES {
            return Err(io::Error::other(say!("it printed more than 256 MiB")));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
