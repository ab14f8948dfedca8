//! A report of a test's run, in the forms that it is compared and shown in.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::source::Sources;
use crate::base::text::lines;

#[derive(Clone)]
pub struct Report {
    pub severity: Severity,
    pub code: Code,
    /// `file:line:column`.
    pub place: Option<String>,
    /// The first line of the code that it marks.
    pub marked_line: String,
    /// The first thing that follows its help, such as the values in a failed `expect`.
    pub first_note: String,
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

impl Report {
    pub(super) fn new(report: &Diagnostic, sources: &Sources, folder: &Path, width: usize) -> Self {
        let source = report.span().map(|span| sources.get(span.source));
        let id = report.span().and_then(|span| {
            let labels = report.labels.iter().map(|label| &label.text);
            Some(ErrorId {
                file: fs::canonicalize(folder.join(&source?.name)).ok()?,
                offset: span.start(),
                words: labels.chain([&report.title]).chain(&report.notes).cloned().collect(),
            })
        });
        let place = report.span().map(|span| sanitised(&sources.place(span)));
        let marked_line = report.span().and_then(|span| lines(sources.slice(span)).next());
        Self {
            place,
            marked_line: sanitised(marked_line.unwrap_or_default()),
            first_note: report.notes.first().map(|note| sanitised(note)).unwrap_or_default(),
            severity: report.severity,
            code: report.code,
            plain: report.draw_plain(sources),
            drawn: report.draw(sources, width),
            included: source.filter(|source| !source.id.is_first()).map(|file| file.name.clone()),
            id,
        }
    }
}
