//! Golden files, and the reports stored in them.

use std::io;
use std::path::Path;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::compare::difference;
use crate::app::files::Disk;
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Severity, io_reason};
use crate::base::i18n::say;
use crate::base::source::decode;
use crate::base::text::lines;
use crate::script::interpreter::Loader;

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
#[derive(Debug)]
pub struct Heading<'a> {
    pub severity: Severity,
    pub code: &'a str,
    /// `file:line:column`.
    pub place: Option<&'a str>,
    /// The lines after the place, which are no part of a comparison.
    rest: Vec<&'a str>,
}

impl PartialEq for Heading<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.severity, self.code, self.place) == (other.severity, other.code, other.place)
    }
}

impl Heading<'_> {
    pub fn file(&self) -> Option<&str> {
        self.place?.rsplitn(3, ':').nth(2)
    }

    /// The code that is underlined, without its spaces. Only its first line is drawn, so if it
    /// goes on, the values in the report stand for the rest.
    pub fn marked_code(&self) -> Option<String> {
        let [line, marks, rest @ ..] = &self.rest[..] else { return None };
        let (line, marks) = (line.split_once('│')?.1, marks.split_once('·')?.1);
        let start = marks.width() - marks.trim_start().width();
        let columns = start..start + marks.trim().width();
        let mut column = 0;
        let mut code = String::new();
        for c in line.chars() {
            code.extend(Some(c).filter(|_| columns.contains(&column)));
            column += c.width().unwrap_or(0);
        }
        let opened = code.matches(['{', '(', '[']).count();
        if opened > code.matches(['}', ')', ']']).count() {
            let notes = rest.iter().skip_while(|line| !line.trim_start().starts_with("╰─")).skip(1);
            code.extend(notes.copied());
        }
        Some(code.split_whitespace().collect())
    }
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
        match last.place {
            None => last.place = place,
            Some(_) => last.rest.push(line),
        }
    }
    Some(headings)
}

fn heading(line: &str) -> Option<Heading<'_>> {
    let (severity, code) = line.split_once("]:")?.0.split_once('[')?;
    let severity = Severity::ALL.into_iter().find(|known| known.name() == severity)?;
    Some(Heading { severity, code, place: None, rest: Vec::new() })
}
