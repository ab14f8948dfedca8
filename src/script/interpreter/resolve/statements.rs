//! Statements and their scopes.

use super::variables::suggestion;
use super::{Scope, ScopeKind, Symbol, Usage, Walk};
use crate::base::budget::limits;
use crate::base::diagnostic::{Advice, Code, Diagnostic, clipped, quoted};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::puzzle::notation::is_cave_cell;
use crate::script::interpreter::builtins;
use crate::script::syntax::Keyword;
use crate::script::syntax::tree::{
    Block, Comparison, Expr, ExprKind, Name, Rounds, Statement, StatementKind,
};

impl Walk<'_, '_> {
    pub fn statement(&mut self, Statement { kind, span }: &Statement) {
        match kind {
            StatementKind::Use(world) => self.expression(world),
            StatementKind::Throw { side: other, height: value }
            | StatementKind::Expect { condition: value, why: other } => {
                self.expressions(other.as_deref().into_iter().chain([value]));
            }
            StatementKind::Move { direction, distance } => self.expressions([direction, distance]),
            StatementKind::Explain { step: Some(step), .. } => self.statement(step),
            StatementKind::Explain { word, step: None } => {
                if self.variable(Keyword::Explain.text()).is_some() {
                    self.expression_statement(&Expr::new(ExprKind::Name(*word), word.0));
                }
            }
            StatementKind::Print(values) => self.expressions(values),
            StatementKind::Let { name, value } => {
                // The name is not in scope in its own value.
                self.expression(value);
                self.declare(*name);
            }
            StatementKind::Unpack { names, value } => {
                self.expression(value);
                self.declare_all(names);
            }
            StatementKind::Assign { target, value, .. } => {
                let first = self.mentions.len();
                let (variable, indexes) = target.indexed();
                if let ExprKind::Call { name, arguments } = variable.bare() {
                    self.edited(*name, arguments.len(), variable.span);
                    self.expressions(arguments);
                }
                self.assigned(variable);
                self.expressions(indexes.into_iter().chain([value]));
                self.note_assignment(*span, first);
            }
            StatementKind::Return(value) => {
                self.leave(ScopeKind::Function, *span);
                self.expressions(value);
            }
            StatementKind::Break | StatementKind::Continue => self.leave(ScopeKind::Loop, *span),
            StatementKind::Include { span, .. } if !self.scopes.is_empty() => {
                self.not_at_top_level(Keyword::Include, *span);
                self.resolver.lacks_a_file = true;
            }
            StatementKind::Include { .. } => {}
            StatementKind::Expression(expr) => self.expression_statement(expr),
            StatementKind::If { branches, otherwise } => {
                for (condition, body) in branches {
                    self.expression(condition);
                    self.block(body, ScopeKind::Plain, &[]);
                }
                otherwise.iter().for_each(|body| self.block(body, ScopeKind::Plain, &[]));
            }
            StatementKind::Loop { rounds, body } => {
                if matches!(**rounds, Rounds::Forall(_)) {
                    self.check_place_of_forall(*span);
                }
                let repeated = if matches!(**rounds, Rounds::While(_)) { *span } else { body.span };
                let outer = self.changes.loop_start;
                self.changes.loop_start = outer.or(Some(repeated.start()));
                self.loop_statement(rounds, body);
                self.changes.loop_start = outer;
            }
            StatementKind::Function { name, parameters, body } if self.scopes.is_empty() => {
                self.define_function(*name, parameters.len() as u32);
                self.changes.body_start = body.span.start();
                self.block(body, ScopeKind::Function, parameters);
                self.warn_of_lost_changes();
            }
            StatementKind::Function { name, parameters, body } => {
                self.not_at_top_level(Keyword::Fn, span.part(0..Keyword::Fn.text().len()));
                self.excuse(*name);
                self.mention(*name, Symbol::Unknown, Usage::Definition);
                self.block(body, ScopeKind::Broken, parameters);
            }
            StatementKind::With { world, body } => {
                self.expression(world);
                self.block(body, ScopeKind::Once, &[]);
            }
            StatementKind::Test { body, .. } => {
                if !self.scopes.is_empty() {
                    self.not_at_top_level(Keyword::Test, span.part(0..Keyword::Test.text().len()));
                }
                self.block(body, ScopeKind::Once, &[]);
            }
            StatementKind::Broken { may_declare, body } => {
                may_declare.iter().for_each(|&name| self.excuse(name));
                let body = self.revise_reports(*span, body.as_ref());
                body.iter().for_each(|body| self.block(body, ScopeKind::Broken, &[]));
            }
        }
    }

    fn expressions<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expression(expr));
    }

    fn expression(&mut self, expr: &Expr) {
        let kind = expr.bare();
        kind.parts().iter().for_each(|part| self.expression(part));
        match kind {
            ExprKind::Name(name) => self.read(*name, expr.span),
            ExprKind::Text(_) => self.lint_string(expr.span),
            ExprKind::Call { name, arguments } => self.call(*name, arguments.len(), expr.span),
            _ => {}
        }
    }

    fn block(&mut self, block: &Block, kind: ScopeKind, parameters: &[Name]) {
        self.open_scope(if block.is_closed { kind } else { ScopeKind::Unclosed }, parameters);
        block.statements.iter().for_each(|statement| self.statement(statement));
        self.scopes.pop();
    }

    fn open_scope(&mut self, kind: ScopeKind, variables: &[Name]) {
        self.scopes.push(Scope { kind, variables: Default::default() });
        variables.iter().for_each(|&name| self.declare(name));
    }

    /// The loop's variable has a scope of its own, so the body may declare its name again.
    fn loop_statement(&mut self, rounds: &Rounds, body: &Block) {
        let variables = match rounds {
            Rounds::While(value) | Rounds::Repeat(value) | Rounds::Forall(value) => {
                self.expression(value);
                &[][..]
            }
            Rounds::Unpack { names, items } => {
                self.expression(items);
                names
            }
            Rounds::Each { name, items } => {
                self.expression(items);
                std::slice::from_ref(name)
            }
            Rounds::Range { name, from, to, step } => {
                self.expressions([from, to].into_iter().chain(step));
                std::slice::from_ref(name)
            }
        };
        self.open_scope(ScopeKind::Loop, variables);
        self.block(body, ScopeKind::Plain, &[]);
        self.scopes.pop();
    }

    pub fn is_inside(&self, kind: ScopeKind) -> bool {
        self.scopes.iter().any(|scope| scope.kind == kind)
    }

    pub fn report(&mut self, report: Diagnostic) {
        if self.errors.len() < limits::REPORTS {
            self.errors.push(report);
        }
    }

    fn leave(&mut self, wanted: ScopeKind, span: Span) {
        // After `def f():`, the body is in no block at all.
        let follows_foreign_head =
            self.errors.iter().any(|error| error.code == Code::ForeignSyntax);
        let allowing = [wanted, ScopeKind::Broken, ScopeKind::Unclosed];
        if follows_foreign_head || allowing.into_iter().any(|kind| self.is_inside(kind)) {
            return;
        }
        let report = match wanted {
            ScopeKind::Function => {
                Diagnostic::error(Code::Misplaced, say!("`return` is outside any function"))
                    .help(say!("It can only be used inside `fn name(…) { … }`."))
            }
            _ => {
                let title = say!("`{text}` is outside any loop", text = self.source.slice(span));
                Diagnostic::error(Code::Misplaced, title)
                    .help(say!("It can only be used inside `repeat`, `while` or `for`."))
            }
        };
        self.report(report.label(span, say!("nothing here to leave")));
    }

    fn check_place_of_forall(&mut self, statement: Span) {
        let may_hold_it = |scope: &Scope| matches!(scope.kind, ScopeKind::Once | ScopeKind::Broken);
        if !self.scopes.iter().all(may_hold_it) && !self.is_inside(ScopeKind::Unclosed) {
            let title = say!("`forall` cannot be inside a function, a loop or an `if`");
            let word = statement.part(0..Keyword::Forall.text().len());
            self.report(
                Diagnostic::error(Code::Misplaced, title)
                    .label(word, say!("this is inside a block"))
                    .help(say!("Move it to the top level, or into a `test`.")),
            );
        }
    }

    fn not_at_top_level(&mut self, keyword: Keyword, span: Span) {
        if !self.is_inside(ScopeKind::Unclosed) {
            let title = say!("`{text}` is only allowed at the top level", text = keyword.text());
            let report = Diagnostic::error(Code::Misplaced, title);
            self.report(
                report
                    .label(span, say!("this is inside a block"))
                    .help(say!("Move it out of every `{ }`.")),
            );
        }
    }

    fn expression_statement(&mut self, expr: &Expr) {
        if let ExprKind::Name(name) = expr.bare()
            && let Some(report) = self.misspelt_statement(*name, expr.span)
        {
            self.mention(*name, Symbol::Unknown, Usage::Use);
            return self.report(report);
        }
        let reported = self.errors.len();
        self.expression(expr);
        let is_shown = self.resolver.is_typed(self.source.id) && self.scopes.is_empty();
        let is_in_order = match expr.bare() {
            ExprKind::Call { .. } | ExprKind::World(_) => true,
            ExprKind::Name(name) => is_shown || !self.is_known(&name.text(self.source)),
            _ => is_shown,
        };
        if is_in_order || self.errors.len() > reported {
            return;
        }
        let text = clipped(self.source.slice(expr.span), 40);
        let start = expr.span.part(0..0);
        let help = match expr.bare() {
            ExprKind::Compare(Comparison::Equal, _) => Advice::fixing(
                say!("To check it, write `expect {text}`. To assign, write one `=`.", text),
                start,
                "expect ",
            ),
            _ => Advice::fixing(say!("To see it, write `print {text}`.", text), start, "print "),
        };
        let report = Diagnostic::error(Code::UnusedValue, say!("this value is not used"));
        self.report(report.label(expr.span, say!("not a statement")).help(help));
    }

    fn is_known(&self, word: &str) -> bool {
        self.variable(word).is_some()
            || word == "_"
            || builtins::find(word).is_some()
            || self.resolver.names.functions.contains_key(word)
    }

    /// An unknown word alone on its line is as likely a statement as a name.
    fn misspelt_statement(&self, name: Name, span: Span) -> Option<Diagnostic> {
        let word = &*name.text(self.source);
        if self.is_known(word) || !self.resolver.may_report_unknown(word, self.errors) {
            return None;
        }
        let help = match word {
            "exit" | "quit" | "help" | "undo" if self.resolver.entry.is_some() => {
                say!("Did you mean `:{command}`?", command = word.replace("exit", "quit")).into()
            }
            _ if word.len() > 1 && word.chars().all(is_cave_cell) => {
                say!("The rows of a cave go between `cave {` and `}`.").into()
            }
            _ => suggestion(word, name.0, Keyword::statements())?,
        };
        let title = say!("unknown statement {word}", word = quoted(word));
        let report = Diagnostic::error(Code::UnknownStatement, title);
        Some(report.label(span, say!("no statement starts with this")).help(help))
    }
}
