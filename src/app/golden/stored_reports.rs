//! The reports in a `.err` file. It holds them as they were drawn, so they are read back from that.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::report::Report;
use crate::base::diagnostic::Severity;
use crate::base::text::lines;

pub struct StoredReport<'a> {
    pub severity: Severity,
    pub code: &'a str,
    /// `file:line:column`.
    pub place: Option<&'a str>,
    /// The lines after the place, whose wording may change between releases.
    rest: Vec<&'a str>,
}

impl StoredReport<'_> {
    /// Whether it is `report`, in any wording.
    pub fn is_like(&self, report: &Report) -> bool {
        (self.severity, self.code, self.place)
            == (report.severity, report.code.name(), report.place.as_deref())
    }

    pub fn file(&self) -> Option<&str> {
        self.place?.rsplitn(3, ':').nth(2)
    }

    /// Whether it marks the same code as `report`, or `None` if it shows no code. Only a first line
    /// is drawn, so if the code goes on, the values in the report stand for the rest.
    pub fn marks_same_code(&self, report: &Report) -> Option<bool> {
        let [line, marks, rest @ ..] = &self.rest[..] else { return None };
        let (line, marks) = (line.split_once('│')?.1, marks.split_once('·')?.1);
        let old = without_spaces(&underlined(line, marks));
        let new = without_spaces(&report.marked_line);
        let is_same =
            if line.trim_end().ends_with('…') { new.starts_with(&old) } else { new == old };
        let goes_on = old.matches(['{', '(', '[']).count() > old.matches(['}', ')', ']']).count();
        let has_same_values =
            || without_spaces(&rest.concat()).contains(&without_spaces(&report.first_note));
        Some(is_same && (!goes_on || has_same_values()))
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The part of `line` that is above `marks`.
fn underlined(line: &str, marks: &str) -> String {
    let start = marks.width() - marks.trim_start().width();
    let columns = start..start + marks.trim().width();
    let mut column = 0;
    let is_marked = |c: &char| {
        let is_marked = columns.contains(&column);
        column += c.width().unwrap_or(0);
        is_marked
    };
    line.chars().filter(is_marked).collect()
}

/// Whether `text` holds just these reports, in any wording.
pub fn has_same_reports(text: &str, reports: &[Report]) -> bool {
    stored_reports(text).is_some_and(|stored| {
        stored.len() == reports.len()
            && stored.iter().zip(reports).all(|(old, new)| old.is_like(new))
    })
}

/// `None` if `text` holds something other than reports.
pub fn stored_reports(text: &str) -> Option<Vec<StoredReport<'_>>> {
    let mut reports: Vec<StoredReport> = Vec::new();
    for line in lines(text).filter(|line| !line.trim().is_empty()) {
        if !line.starts_with(' ') {
            reports.push(heading(line)?);
            continue;
        }
        let place = line.trim().strip_prefix("╭─[").and_then(|rest| rest.strip_suffix(']'));
        let last = reports.last_mut()?;
        match last.place {
            None => last.place = place,
            Some(_) => last.rest.push(line),
        }
    }
    Some(reports)
}

fn heading(line: &str) -> Option<StoredReport<'_>> {
    let (name, code) = line.split_once("]:")?.0.split_once('[')?;
    let severity = [Severity::Error, Severity::Warning].into_iter().find(|it| it.name() == name)?;
    Some(StoredReport { severity, code, place: None, rest: Vec::new() })
}
