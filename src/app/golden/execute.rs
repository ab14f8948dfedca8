//! Running a test's script, and keeping what it wrote.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::find::GoldenTest;
use super::golden_file::unusable;
use super::options::Options;
use crate::app::files::Disk;
use crate::base::budget::{Cancel, limits};
use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::i18n::say;
use crate::base::source::{Location, Sources};
use crate::base::text::lines;
use crate::script::interpreter::Failure;
use crate::session::{Printer, Session, Text};

/// What a run gave.
pub struct Actual {
    pub output: String,
    pub reports: Vec<Report>,
}

#[derive(Clone)]
pub struct Report {
    pub severity: Severity,
    pub code: Code,
    /// `file:line:column`.
    pub place: Option<String>,
    /// The first line of the code that it marks.
    pub marked_line: String,
    /// All that follows its help, such as the values in a failed `expect`.
    pub notes: String,
    /// As a `.err` holds it.
    pub plain: String,
    /// In colour, and as wide as was asked for.
    pub drawn: String,
    /// The included file that it points into.
    pub included: Option<String>,
    pub id: Option<ErrorId>,
}

/// The same for one mistake in one file, whichever test runs into it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ErrorId {
    file: PathBuf,
    offset: usize,
    words: Vec<String>,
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

pub fn execute(test: &GoldenTest, options: &Options, cancel: &Cancel) -> Result<Actual, String> {
    let (mut session, text) = prepare(test, options, cancel)?;
    let mut output = Capture(Vec::new());
    let mut reports = Vec::new();
    let mut keep = |warning: &Diagnostic, _: &Sources| reports.push(warning.clone());
    let result = cancel.within(Some(options.timeout), || {
        session.run(text, &mut Printer::new(&mut output, &mut keep, None))
    });
    match result {
        Ok(()) => {}
        Err(Failure::Output(error)) => return Err(error.to_string()),
        Err(failure) => reports.extend_from_slice(failure.reports()),
    }
    let describe = |report| Report::new(report, &session.sources, folder_of(test), options.width);
    Ok(Actual {
        output: String::from_utf8_lossy(&output.0).into_owned(),
        reports: reports.iter().map(describe).collect(),
    })
}

impl Report {
    fn new(report: &Diagnostic, sources: &Sources, folder: &Path, width: usize) -> Self {
        let source = report.span().map(|span| sources.get(span.source));
        let id = report.span().and_then(|span| {
            let labels = report.labels.iter().map(|label| &label.text);
            Some(ErrorId {
                file: fs::canonicalize(folder.join(&source?.name)).ok()?,
                offset: span.start(),
                words: labels.chain([&report.title]).chain(&report.notes).cloned().collect(),
            })
        });
        let place = report.span().zip(source).map(|(span, source)| {
            let Location { line, column } = source.locate(span.start());
            format!("{}:{line}:{column}", sanitised(&source.name))
        });
        let marked_line = report.span().and_then(|span| lines(sources.slice(span)).next());
        Self {
            place,
            marked_line: sanitised(marked_line.unwrap_or_default()),
            notes: sanitised(&[report.notes.concat(), report.trace.concat()].concat()),
            severity: report.severity,
            code: report.code,
            plain: report.draw_plain(sources),
            drawn: report.draw(sources, width),
            included: source.filter(|source| !source.id.is_first()).map(|file| file.name.clone()),
            id,
        }
    }
}

/// Output, up to the most that a golden file may hold.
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
