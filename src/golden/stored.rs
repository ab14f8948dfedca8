//! Golden files, and the reports stored in them.

use std::io;
use std::path::Path;

use super::compare::difference;
use crate::budget::limits;
use crate::diagnostic::{Code, Severity, io_reason};
use crate::files::Disk;
use crate::interpreter::Loader;
use crate::source::decode;
use crate::text::{lines, say};

/// A golden file, and its text if it exists.
pub struct Golden<'a> {
    pub path: &'a Path,
    pub text: Option<String>,
}

impl<'a> Golden<'a> {
    pub fn read(path: &'a Path) -> Result<Self, String> {
        let text = match Disk::default().load(path, limits::SOURCE_BYTES) {
            Ok(loaded) => Some(decode(loaded.bytes).map_err(|_| {
                say!(
                    "{path} is not text, so it is neither compared nor changed",
                    path = path.display()
                )
            })?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(unusable(path, &error)),
        };
        Ok(Self { path, text })
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    pub fn difference(&self, actual: &str) -> Option<String> {
        difference(self.text(), actual)
    }
}

pub fn unusable(path: &Path, error: &io::Error) -> String {
    say!("cannot use {path}: {reason}", path = path.display(), reason = io_reason(error))
}

/// What a later release may not change in a report.
#[derive(Debug, PartialEq, Eq)]
pub struct Heading<'a> {
    pub severity: Severity,
    code: &'a str,
    /// `file:line:column`.
    place: Option<&'a str>,
}

/// Whether `actual` holds the `stored` reports, in any wording.
pub fn agree(stored: &str, actual: &str) -> bool {
    /// The first release said this of written answers and further inputs too, which are now read.
    const OLD_TRAILING_TEXT: &str = "── ignored from here on";
    let Some(mut old) = headings(stored) else { return false };
    let Some(mut new) = headings(actual) else { return false };
    if stored.contains(OLD_TRAILING_TEXT) {
        let codes = [Code::TrailingText.name(), Code::WrongAnswer.name()];
        old.retain(|heading| !codes.contains(&heading.code));
        new.retain(|heading| !codes.contains(&heading.code));
    }
    old == new
}

/// The headings of the plain reports in `text`, unless it holds something else.
pub fn headings(text: &str) -> Option<Vec<Heading<'_>>> {
    let mut headings: Vec<Heading> = Vec::new();
    for line in lines(text).filter(|line| !line.trim().is_empty()) {
        if !line.starts_with(' ') {
            headings.push(heading(line)?);
            continue;
        }
        let place = line.trim().strip_prefix("╭─[").and_then(|rest| rest.strip_suffix(']'));
        let last = headings.last_mut()?;
        last.place = last.place.or(place);
    }
    Some(headings)
}

fn heading(line: &str) -> Option<Heading<'_>> {
    let (severity, code) = line.split_once("]:")?.0.split_once('[')?;
    let severity = Severity::ALL.into_iter().find(|known| known.name() == severity)?;
    Some(Heading { severity, code, place: None })
}
