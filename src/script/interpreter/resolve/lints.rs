//! Warnings on code that runs, but probably not as it was meant to. Only `check` and the editors
//! look for these.

use super::{Mention, Symbol, Usage, Walk};
use crate::base::budget::limits;
use crate::base::diagnostic::{Advice, Code, Diagnostic, quoted};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::script::interpreter::builtins;
use crate::script::syntax::scanner::is_name_char;
use crate::script::syntax::tree::{Block, ExprKind, Name, Rounds, Statement, StatementKind};

/// Whether a run can get to a place in a list of statements.
#[derive(Clone, Copy, Default)]
pub enum Reach {
    #[default]
    Open,
    /// No run gets past the statement that starts here.
    Blocked(Span),
    /// It is blocked, and that has been said.
    Reported,
}

/// The ways in which a statement can end, other than by `return` or `continue`.
#[derive(Clone, Copy)]
struct Ends {
    at_its_end: bool,
    by_break: bool,
}

impl Ends {
    const AS_USUAL: Self = Self { at_its_end: true, by_break: false };
    const NEITHER: Self = Self { at_its_end: false, by_break: false };
}

impl Walk<'_, '_> {
    fn is_linted(&self) -> bool {
        self.resolver.linted == Some(self.source.id)
    }

    fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.resolver.warnings.len() < limits::REPORTS {
            self.resolver.warnings.push(warning());
        }
    }

    pub fn note_read(&mut self, symbol: Option<Symbol>) {
        if let (true, Some(Symbol::Local(declared))) = (self.is_linted(), symbol) {
            self.read.insert(declared);
        }
    }

    /// After the walk through it.
    pub fn lint_top_statement(&mut self, statement: &Statement) {
        if !self.is_linted() {
            return;
        }
        let mut reach = self.resolver.reach;
        self.follow(statement, &mut reach);
        self.resolver.reach = reach;
        let source = self.source;
        for index in 0..self.mentions.len() {
            if let Mention { span, symbol: Symbol::Local(_), usage: Usage::Definition } =
                self.mentions[index]
                && !self.read.contains(&span)
                && !source.slice(span).starts_with('_')
            {
                self.warn(|| unused(&Name(span).text(source), span));
            }
        }
        self.resolver.warnings.sort_by_key(Diagnostic::span);
    }

    /// Takes the next of a list of statements.
    fn follow(&mut self, statement: &Statement, reach: &mut Reach) -> Ends {
        // A function is defined wherever it stands.
        let runs = !matches!(statement.kind, StatementKind::Function { .. });
        if let (Reach::Blocked(by), true) = (*reach, runs) {
            self.warn(|| unreachable(head(statement), by));
            *reach = Reach::Reported;
        }
        let ends = self.ends_of(statement);
        if !ends.at_its_end && matches!(reach, Reach::Open) {
            *reach = Reach::Blocked(head(statement));
        }
        ends
    }

    fn follow_block(&mut self, block: &Block) -> Ends {
        let mut reach = Reach::Open;
        let mut by_break = false;
        for statement in &block.statements {
            by_break |= self.follow(statement, &mut reach).by_break;
        }
        Ends { at_its_end: matches!(reach, Reach::Open), by_break }
    }

    fn ends_of(&mut self, statement: &Statement) -> Ends {
        match &statement.kind {
            StatementKind::Return(_) | StatementKind::Continue => Ends::NEITHER,
            StatementKind::Break => Ends { by_break: true, ..Ends::NEITHER },
            StatementKind::If { branches, otherwise } => {
                let mut ends = if otherwise.is_some() { Ends::NEITHER } else { Ends::AS_USUAL };
                for body in branches.iter().map(|(_, body)| body).chain(otherwise) {
                    let Ends { at_its_end, by_break } = self.follow_block(body);
                    ends.at_its_end |= at_its_end;
                    ends.by_break |= by_break;
                }
                ends
            }
            StatementKind::Loop { rounds, body } => {
                let is_endless = matches!(&**rounds, Rounds::While(condition)
                    if matches!(condition.bare(), ExprKind::Boolean(true)));
                let has_break = self.follow_block(body).by_break;
                if is_endless && !has_break { Ends::NEITHER } else { Ends::AS_USUAL }
            }
            StatementKind::With { body, .. } => self.follow_block(body),
            StatementKind::Function { body, .. } | StatementKind::Test { body, .. } => {
                self.follow_block(body);
                Ends::AS_USUAL
            }
            _ => Ends::AS_USUAL,
        }
    }

    /// Looks for a `{name}` that only an f-string would fill in.
    pub fn lint_string(&mut self, at: Span) {
        let written = self.source.slice(at);
        if !self.is_linted() || !written.starts_with('"') {
            return;
        }
        let mut known = Vec::new();
        for (brace, _) in written.match_indices('{') {
            let rest = &written[brace + 1..];
            let length = rest.len() - rest.trim_start_matches(is_name_char).len();
            if written[..brace].ends_with('{') || !rest[length..].starts_with('}') {
                continue;
            }
            let name = Name(at.part(brace + 1..brace + 1 + length)).text(self.source);
            let variable = self.variable(&name);
            let is_question = || builtins::find(&name).is_some_and(|it| it.1.is_about_the_world());
            if variable.is_some() || is_question() {
                self.note_read(variable);
                known.push(at.part(brace..brace + length + 2));
            }
        }
        let Some(&first) = known.first() else { return };
        let title = say!("{text} is not filled in", text = quoted(self.source.slice(first)));
        let text = say!("Put an `f` before the string's opening quote.").to_owned();
        // Any other brace would get a meaning too.
        let help = match written.matches(['{', '}']).count() == 2 * known.len() {
            true => Advice::fixing(text, at, format!("f{written}")),
            false => text.into(),
        };
        let warning = Diagnostic::warning(Code::UnfilledBraces, title);
        self.warn(|| warning.label(first, say!("a plain string keeps this as it is")).help(help));
    }
}

/// A statement without its blocks.
fn head(statement: &Statement) -> Span {
    match &statement.kind {
        StatementKind::If { branches, .. } => statement.span.to(branches[0].0.span),
        StatementKind::Loop { body, .. }
        | StatementKind::With { body, .. }
        | StatementKind::Test { body, .. } => statement.span.to(body.opener()),
        _ => statement.span,
    }
}

fn unused(name: &str, at: Span) -> Diagnostic {
    let title = say!("the variable {name} is never read", name = quoted(name));
    let help = say!(
        "Use it or remove it. If it has to stay, call it {other}.",
        other = quoted(&format!("_{name}"))
    );
    Diagnostic::warning(Code::UnusedVariable, title).label(at, say!("declared here")).help(help)
}

fn unreachable(statement: Span, blocked_by: Span) -> Diagnostic {
    Diagnostic::warning(Code::Unreachable, say!("this statement is never reached"))
        .label(statement, say!("it never runs"))
        .label(blocked_by, say!("no run gets past this"))
}
