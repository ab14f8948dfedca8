//! `--set NAME=EXPR`: another first value for a top-level `let`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Loading;
use super::outline::{Item, Role};
use crate::base::diagnostic::{Code, Diagnostic, closest, quoted};
use crate::base::i18n::say;
#[cfg(feature = "cli")]
use crate::base::source::Sources;
use crate::base::source::{Source, Span};
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::resolve::{Mention, Place, Usage};
use crate::script::syntax::Parser;
use crate::script::syntax::tree::{Expr, Name, Statement, StatementKind};

/// What reports call the source of a parameter.
const SOURCE_NAME: &str = "--set";

#[derive(Clone, Default)]
pub struct Parameters {
    /// Each name, with the text of the `let` that takes the place of the script's.
    given: Vec<(String, String)>,
    /// Whether a script may lack some of the names, as one of many scripts may.
    pub are_optional: bool,
    /// The names of the last script's top-level `let`s. Kept only if any parameter is given.
    pub declared: BTreeSet<String>,
    /// Each `let` of that script that was replaced, and what replaced it.
    pub replaced: Vec<(Span, Span)>,
}

/// A parameter's `let`, parsed.
struct Replacement {
    name: Name,
    value: Expr,
    span: Span,
}

impl Parameters {
    /// The later of two values for one name wins. Reports point into `sources`.
    #[cfg(feature = "cli")]
    pub fn add(&mut self, name: &str, value: &str, sources: &mut Sources) -> Result<(), Failure> {
        let source = sources.add(SOURCE_NAME, format!("let {name} = {value}"));
        let name = parse(&source).map_err(Failure::Malformed)?.name.text(&source).into_owned();
        self.given.retain(|(earlier, _)| *earlier != name);
        self.given.push((name, source.text.clone()));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    /// A message on the first name that is not among those declared.
    pub fn unknown(&self) -> Option<String> {
        let (name, _) = self.given.iter().find(|(name, _)| !self.declared.contains(name))?;
        Some(match closest(name, self.declared.iter().map(String::as_str)) {
            Some(meant) => say!(
                "`--set` names {name}, but no top-level `let` declares it; did you mean `{meant}`?",
                name = quoted(name),
                meant
            ),
            None => say!(
                "`--set` names {name}, but no top-level `let` declares it",
                name = quoted(name)
            ),
        })
    }

    /// Fails if the last script lacks a name that it must have.
    pub fn require_known(&self) -> Result<(), Failure> {
        match self.unknown() {
            Some(message) if !self.are_optional => Err(Failure::Usage(message)),
            _ => Ok(()),
        }
    }

    pub(super) fn start_script(&mut self) {
        self.declared.clear();
        self.replaced.clear();
    }
}

fn parse(source: &Source) -> Result<Replacement, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let mut parser = Parser::new(source);
    let first = parser.next(&mut errors);
    if !errors.is_empty() {
        return Err(errors);
    }
    let (at, label) = match (first, parser.next(&mut errors)) {
        (_, Some(second)) => (second.span, say!("this comes after the expression")),
        (Some(Statement { kind: StatementKind::Let { name, value }, span }), None)
            if errors.is_empty() =>
        {
            return Ok(Replacement { name, value, span });
        }
        _ => (source.span(0..source.text.len()), say!("this is something else")),
    };
    let report = Diagnostic::error(Code::Syntax, say!("`--set` takes one name and one expression"));
    Err(vec![
        report.label(at, label).help(say!("Give each variable a `--set NAME=EXPR` of its own.")),
    ])
}

impl Loading<'_> {
    /// The source of the `let` that takes the place of `statement`, if a parameter names it.
    pub fn parameter_for(&mut self, statement: &Statement, source: &Source) -> Option<Rc<Source>> {
        let parameters = self.parameters.as_mut().filter(|parameters| !parameters.is_empty())?;
        let StatementKind::Let { name, .. } = &statement.kind else { return None };
        let name = name.text(source);
        parameters.declared.insert(name.to_string());
        let (_, text) = parameters.given.iter().find(|(given, _)| *given == name)?;
        Some(self.files.sources.add(SOURCE_NAME, text.clone()))
    }

    /// The `original` still declares the name, and is checked for mistakes, but it never runs.
    pub fn replace(&mut self, original: &Statement, place: Place, source: &Source) {
        let Replacement { name, value, span } = match parse(source) {
            Ok(replacement) => replacement,
            Err(reports) => return self.errors.extend(reports),
        };
        // The value goes first and by itself, as the name is not in scope in it.
        let alone = Statement { kind: StatementKind::Use(value), span };
        let in_value = self.resolver.resolve(&alone, Place { source, ..place }, &mut self.errors);
        let in_original = self.resolver.resolve(original, place, &mut self.errors);
        let definition = in_original.into_iter().find(|mention| mention.usage == Usage::Definition);
        let (StatementKind::Use(value), Some(definition)) = (alone.kind, definition) else {
            return;
        };
        if !self.errors.is_empty() {
            return;
        }
        let mut mentions = vec![Mention { span: name.0, ..definition }];
        mentions.extend(in_value);
        let statement = Statement { kind: StatementKind::Let { name, value }, span };
        self.compiler.compile(&statement, &mentions);
        self.end(original, || Some(Item::new(span, Role::Parameter, mentions)));
        if let Some(parameters) = &mut self.parameters {
            parameters.replaced.push((original.span, span));
        }
    }
}
