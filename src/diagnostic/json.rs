//! A report as one line of JSON, for editors.

use serde::Serialize;

use super::characters::sanitised;
use super::{Diagnostic, Severity};
use crate::source::Sources;

#[derive(Serialize)]
struct Record<'a> {
    severity: &'a str,
    code: &'a str,
    message: String,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    help: Option<String>,
}

impl Diagnostic {
    pub fn to_json(&self, sources: &Sources) -> String {
        let place = self.span().map(|span| (sources.get(span.source), span.start()));
        let location = place.map(|(source, offset)| source.locate(offset));
        let record = Record {
            severity: match self.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
            },
            code: self.code.name(),
            message: sanitised(&self.title),
            file: place.map(|(source, _)| source.name.as_str()),
            line: location.map(|location| location.line),
            column: location.map(|location| location.column),
            help: self.help.as_deref().map(sanitised),
        };
        serde_json::to_string(&record).unwrap_or_default()
    }
}
