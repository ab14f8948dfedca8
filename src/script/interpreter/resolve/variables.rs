//! Declaring and finding variables.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::advice::advised;
use super::{Mention, ScopeKind, Symbol, Usage, Walk};
use crate::base::diagnostic::characters::LookAlike;
use crate::base::diagnostic::{Advice, Code, Diagnostic, clipped, closest, quoted};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::script::interpreter::builtins;
use crate::script::syntax::tree::{Expr, ExprKind, Name};
use crate::script::syntax::{Keyword, Role};

impl Walk<'_, '_> {
    pub fn mention(&mut self, Name(span): Name, symbol: Symbol, usage: Usage) {
        self.mentions.push(Mention { span, symbol, usage });
    }

    pub fn excuse(&mut self, name: Name) {
        self.resolver.excused.insert(name.text(self.source).into_owned());
    }

    pub fn variable(&self, name: &str) -> Option<Symbol> {
        let local = self.scopes.iter().rev().find_map(|scope| scope.variables.get(name));
        let top_level = || self.resolver.names.variable(name, self.unit).map(Symbol::Variable);
        local.copied().or_else(|| self.paused_local(name)).map(Symbol::Local).or_else(top_level)
    }

    fn paused_local(&self, name: &str) -> Option<Span> {
        self.resolver.paused.get(name).copied().filter(|_| self.is_typed_outside_functions())
    }

    /// A function outlives the entry that defines it, so it sees nothing that is only for now.
    fn is_typed_outside_functions(&self) -> bool {
        self.resolver.is_typed(self.source.id) && !self.is_inside(ScopeKind::Function)
    }

    /// At the top level, an earlier entry's variable of the same name is the same variable.
    pub fn declare(&mut self, name: Name) {
        let text = name.text(self.source);
        let paused = self.paused_local(&text);
        let (symbol, earlier) = match self.scopes.last_mut() {
            None if let Some(declared) = paused => (Symbol::Local(declared), None),
            Some(scope) => (Symbol::Local(name.0), scope.variables.insert(text.clone(), name.0)),
            None => {
                let (index, earlier) = self.resolver.names.declare(&text, self.unit, name.0);
                let is_clash = |earlier: &Span| {
                    earlier.source == name.0.source && self.resolver.entry.is_none()
                };
                (Symbol::Variable(index), earlier.filter(is_clash))
            }
        };
        self.mention(name, symbol, Usage::Definition);
        if let Some(earlier) = earlier {
            let title = say!("{text} is already declared in this block", text = quoted(&text));
            self.report(
                Diagnostic::error(Code::DuplicateName, title)
                    .label(name.0, say!("declared again here"))
                    .label(earlier, say!("first declared here"))
                    .help(say!(
                        "To change a variable, leave out `let`. For a new one, choose another \
                         name."
                    )),
            );
        }
    }

    /// Even an entry may not name one variable twice in a pattern.
    pub fn declare_all(&mut self, names: &[Name]) {
        let entry = self.resolver.entry;
        let mut seen = HashSet::new();
        for &name in names {
            self.resolver.entry = entry.filter(|_| seen.insert(name.text(self.source)));
            self.declare(name);
        }
        self.resolver.entry = entry;
    }

    /// `at` is the name with any parentheses around it.
    pub fn read(&mut self, name: Name, at: Span) {
        let text = name.text(self.source);
        let symbol = self.variable(&text).or_else(|| {
            if text == "_" && self.is_typed_outside_functions() {
                return Some(Symbol::LastShown);
            }
            let (index, builtin) = builtins::find(&text)?;
            builtin.parameters.is_none().then_some(Symbol::Builtin(index))
        });
        self.mention(name, symbol.unwrap_or(Symbol::Unknown), Usage::Use);
        self.note_read(symbol);
        if symbol.is_none() && self.resolver.may_report_unknown(&text, self.errors) {
            let report = unknown_name(&text, at).help(self.advice_on_reading(&text, name.0));
            self.report(advised(report, name, self.source));
        }
    }

    fn advice_on_reading(&self, name: &str, at: Span) -> Advice {
        if let Some((_, builtin)) = builtins::find(name) {
            return say!(
                "`{name}` is a function: call it, as in `{signature}`.",
                name,
                signature = builtin.signature()
            )
            .into();
        }
        if self.resolver.names.functions.contains_key(name) {
            return say!("{name} is a function: call it, with parentheses.", name = quoted(name))
                .into();
        }
        let queries = builtins::ALL.iter().filter(|builtin| builtin.parameters.is_none());
        let words =
            Keyword::ALL.iter().filter(|word| matches!(word.role(), Role::Operator | Role::Value));
        let known = (self.variables_in_scope())
            .chain(queries.map(|builtin| builtin.name))
            .chain(words.map(|word| word.text()));
        suggestion(name, at, known).unwrap_or_else(|| {
            say!("Declare it with `let`, above this line and in this block or one around it. Text goes \
             between double quotes.")
                .into()
        })
    }

    fn variables_in_scope(&self) -> impl Iterator<Item = &str> {
        let locals =
            self.scopes.iter().flat_map(|scope| scope.variables.keys().map(|name| &**name));
        let locals = locals.chain(self.resolver.paused.keys().map(String::as_str));
        locals.chain(self.resolver.names.variables_in(self.unit).map(|(_, name)| name))
    }

    pub fn assigned(&mut self, variable: &Expr) {
        let &ExprKind::Name(name) = variable.bare() else { return };
        let text = name.text(self.source);
        let symbol = self.variable(&text);
        self.mention(name, symbol.unwrap_or(Symbol::Unknown), Usage::Use);
        if symbol.is_some() || !self.resolver.may_report_unknown(&text, self.errors) {
            return;
        }
        let declare =
            say!("To declare a variable, write `let {text} = …`.", text = clipped(&text, 40));
        let report = if builtins::find(&text).is_some_and(|(_, it)| it.parameters.is_none()) {
            let title = say!("the built-in `{text}` cannot be assigned to", text);
            Diagnostic::error(Code::BadAssignment, title)
                .label(variable.span, say!("not a variable"))
                .help(declare)
        } else {
            let help = match suggestion(&text, name.0, self.variables_in_scope()) {
                Some(meant) => Advice { text: format!("{} {declare}", meant.text), ..meant },
                None => declare.into(),
            };
            unknown_name(&text, variable.span).help(help)
        };
        self.report(report);
        self.excuse(name);
    }
}

fn unknown_name(name: &str, at: Span) -> Diagnostic {
    Diagnostic::error(Code::UnknownName, say!("unknown name {name}", name = quoted(name)))
        .label(at, say!("no variable has this name"))
}

/// Did you mean…? It also names a letter that only looks like the one meant.
pub fn suggestion<'a>(
    name: &str,
    at: Span,
    known: impl Iterator<Item = &'a str>,
) -> Option<Advice> {
    let known: Vec<_> = known.collect();
    let plain: String = name.nfkc().collect();
    let meant =
        known.iter().copied().find(|&known| known == plain).or_else(|| closest(&plain, known))?;
    let mut odd = name.chars().filter(|&c| !meant.contains(c));
    Some(match odd.find_map(|c| Some((c, LookAlike::of(c)?))) {
        Some((c, found)) => Advice::fixing(
            say!(
                "Did you mean `{meant}`? The `{c}` here is {character}.",
                meant,
                c,
                character = found.name
            ),
            at,
            meant,
        ),
        None => Advice::meant(at, meant),
    })
}
