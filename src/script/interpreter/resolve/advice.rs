//! Advice on another language's statements that this one's grammar happens to accept in part.

use super::Walk;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::{Source, Span};
use crate::script::syntax::foreign;
use crate::script::syntax::scanner::Tokens;
use crate::script::syntax::tree::{Block, Name};

/// The `report` on an unknown name, with better help if the name is another language's.
pub fn advised(report: Diagnostic, name: Name, source: &Source) -> Diagnostic {
    match name.foreign_advice(source) {
        Some(advice) => report.help(advice),
        None => report,
    }
}

impl Walk<'_, '_> {
    /// Mends the reports on a broken statement, and gives its block if that holds statements.
    pub fn revise_reports<'a>(&mut self, span: Span, body: Option<&'a Block>) -> Option<&'a Block> {
        let Some(body) = body else {
            self.advise(span);
            return None;
        };
        if !body.is_foreign_literal(span.start(), self.source) {
            return Some(body);
        }
        // The items of `{1, 2}` were read as statements, and one report is enough.
        let is_inside = |error: &Diagnostic| {
            error.span().is_some_and(|at| {
                at.source == body.span.source
                    && (body.span.start() + 1..body.span.end()).contains(&at.start())
            })
        };
        self.errors.retain(|error| !is_inside(error));
        None
    }

    /// `vector<int> v` parses as two comparisons, and `[a, b] = [b, a]` as an assignment.
    fn advise(&mut self, span: Span) {
        let is_here = |error: &Diagnostic| {
            matches!(error.code, Code::ChainedComparison | Code::BadAssignment)
                && error.span().is_some_and(|at| {
                    at.source == span.source && span.range().contains(&at.start())
                })
        };
        let Some(index) = self.errors.iter().position(is_here) else { return };
        let first = Tokens::new(self.source.slice(span)).next();
        if first
            .is_some_and(|first| first.keyword().is_some() || self.variable(first.text).is_some())
        {
            return;
        }
        let error = &mut self.errors[index];
        if error.code == Code::ChainedComparison {
            if !foreign::is_typed_declaration(span, self.source) {
                return;
            }
            let name = span.part(0..first.map_or(0, |first| first.end()));
            let title = say!("a variable is declared without a type");
            *error = Diagnostic::error(Code::ForeignSyntax, title)
                .label(name, say!("another language's type"));
        }
        *error = foreign::advised(error.clone(), self.source, span.start());
    }
}
