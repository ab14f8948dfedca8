//! A report as an editor shows it beside the text.

use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::{Diagnostic, Fix, quoted};
use crate::base::i18n::say;

/// All of the report but its snippets.
pub fn mark_text(report: &Diagnostic) -> String {
    let label = report.labels.first().map(|label| &label.text);
    let parts = [&report.title].into_iter().chain(label).chain(&report.help).chain(&report.notes);
    let parts = parts.chain(&report.trace).filter(|part| !part.is_empty());
    parts.map(|part| sanitised(part)).collect::<Vec<_>>().join("\n")
}

pub fn fix_title(fix: &Fix) -> String {
    match fix.replacement.trim() {
        "" if fix.replacement.is_empty() => say!("Delete it").to_owned(),
        "" => say!("Use an ordinary space or line end").to_owned(),
        replacement => say!("Write {replacement}", replacement = quoted(replacement)),
    }
}
