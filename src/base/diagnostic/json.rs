//! A report as one line of JSON, for editors.

use std::fmt::Write;

use serde::Serialize;

use super::Diagnostic;
use super::characters::{sanitised, visible};
use crate::base::source::Sources;

#[derive(Serialize)]
struct Record<'a> {
    severity: &'a str,
    code: &'a str,
    message: String,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    help: Option<String>,
}

impl Diagnostic {
    pub fn to_json(&self, sources: &Sources) -> String {
        let place = self.span().map(|span| (sources.get(span.source), span.start()));
        let location = place.map(|(source, offset)| source.locate(offset));
        let end = self.span().map(|span| sources.get(span.source).locate(span.end()));
        let record = Record {
            severity: self.severity.name(),
            code: self.code.name(),
            message: sanitised(&self.title),
            file: place.map(|(source, _)| source.name.as_str()),
            line: location.map(|location| location.line),
            column: location.map(|location| location.column),
            end_line: end.map(|end| end.line),
            end_column: end.map(|end| end.column),
            help: self.help.as_deref().map(sanitised),
        };
        json_line(&record)
    }
}

/// `value` on one line. JSON allows some characters that a terminal acts on; here they are escaped.
pub fn json_line(value: &impl Serialize) -> String {
    let mut line = String::new();
    for c in serde_json::to_string(value).unwrap_or_default().chars() {
        if visible(c) == c {
            line.push(c);
        } else {
            let _ = write!(line, "\\u{:04x}", u32::from(c));
        }
    }
    line
}
