//! Reports in the protocol's form.

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString};

use super::overlay::Overlay;
use super::positions::Positions;
use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::{Diagnostic, Label, Severity};
use crate::base::source::{Sources, Span};
use crate::session::ide::{Analysis, mark_text};

pub fn location(span: Span, sources: &Sources, files: &Overlay) -> Option<Location> {
    let source = sources.get(span.source);
    Some(Location::new(files.uri(source)?, Positions::new(&source.text).range(span.range())))
}

/// Converts every report, in order. One in an included file is shown at the `include`, with a link.
pub fn convert_all(
    reports: &[Diagnostic],
    analysis: &Analysis,
    files: &Overlay,
) -> Vec<lsp_types::Diagnostic> {
    let lines = Positions::new(&analysis.source.text);
    let link = |label: &Label| {
        let location = location(label.span, &analysis.sources, files)?;
        Some(DiagnosticRelatedInformation { location, message: sanitised(&label.text) })
    };
    let convert = |report: &Diagnostic| {
        let at = report.span().unwrap_or(analysis.source.span(0..0));
        let is_here = at.source == analysis.source.id;
        let links: Vec<_> = report.labels.iter().skip(is_here.into()).filter_map(link).collect();
        lsp_types::Diagnostic {
            range: lines.range(analysis.in_script(at).range()),
            severity: Some(match report.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
            }),
            code: Some(NumberOrString::String(report.code.name().to_owned())),
            source: Some("dripstone".to_owned()),
            message: mark_text(report),
            related_information: Some(links).filter(|links| !links.is_empty()),
            ..Default::default()
        }
    };
    reports.iter().map(convert).collect()
}
