//! A source that is one condition, as code that tells the host when it holds.

use super::Loading;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::Source;
use crate::script::interpreter::resolve::Place;
use crate::script::syntax::Parser;
use crate::script::syntax::tree::{Block, Expr, ExprKind, Statement, StatementKind};

impl Loading<'_> {
    /// Compiles `if CONDITION { print true }`.
    pub fn condition(&mut self, place: Place) {
        let Some(condition) = parse(place.source, &mut self.errors) else { return };
        let span = condition.span;
        let signal = StatementKind::Print([Expr::new(ExprKind::Boolean(true), span)].into());
        let statements = [Statement { kind: signal, span }].into();
        let branches = [(condition, Block { statements, span, is_closed: true })].into();
        let statement = Statement { kind: StatementKind::If { branches, otherwise: None }, span };
        let mentions = self.resolver.resolve(&statement, place, &mut self.errors);
        if self.errors.is_empty() {
            self.compiler.compile(&statement, &mentions);
        }
    }
}

fn parse(source: &Source, errors: &mut Vec<Diagnostic>) -> Option<Expr> {
    let mut parser = Parser::new(source);
    let first = parser.next(errors);
    let second = parser.next(errors);
    if !errors.is_empty() {
        return None;
    }
    let help = match (first.map(|statement| statement.kind), second) {
        (Some(StatementKind::Expression(condition)), None) => return Some(condition),
        (Some(StatementKind::Assign { operator: None, .. }), None) => {
            say!("To compare, write `==`.")
        }
        _ => say!("Write something that is `true` or `false`, such as `fallen > 0`."),
    };
    let report = Diagnostic::error(Code::Syntax, say!("a condition must be one expression"));
    errors
        .push(report.label(source.span(0..source.text.len()), say!("this is not one")).help(help));
    None
}
