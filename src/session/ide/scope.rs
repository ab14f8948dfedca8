//! The names that a script declares, and which can be used at a place. It works on broken text.

use super::Analysis;
use crate::base::source::Span;
use crate::script::interpreter::resolve::{Symbol, Usage};
use crate::script::syntax::parse;
use crate::script::syntax::tree::{Block, Name, Rounds, Statement, StatementKind};

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Declared {
    pub name: Span,
    /// The whole statement, where that is known.
    pub statement: Span,
    pub is_function: bool,
}

impl Analysis {
    /// The script's own top-level variables and functions.
    #[cfg(feature = "cli")]
    pub fn outline(&self) -> Vec<Declared> {
        parse(&self.source, &mut Vec::new()).statements.iter().flat_map(declared_by).collect()
    }

    /// The innermost last.
    pub fn in_scope(&self, offset: usize) -> Vec<Declared> {
        let mut found = Vec::new();
        for mention in self.survey.mentions.iter().filter(|it| it.usage == Usage::Definition) {
            let is_function = matches!(mention.symbol, Symbol::Function(_));
            let is_included = mention.span.source != self.source.id
                && matches!(mention.symbol, Symbol::Variable(_))
                && self.in_script(mention.span).end() <= offset;
            if is_function || is_included {
                found.push(Declared { name: mention.span, statement: mention.span, is_function });
            }
        }
        add_in_scope(&parse(&self.source, &mut Vec::new()).statements, offset, &mut found);
        found
    }

    pub fn declared_as(&self, name: &str, offset: usize) -> Option<Declared> {
        self.in_scope(offset).into_iter().rfind(|found| self.sources.slice(found.name) == name)
    }
}

fn variables(names: &[Name], statement: Span) -> impl Iterator<Item = Declared> {
    names.iter().map(move |name| Declared { name: name.0, statement, is_function: false })
}

fn declared_by(statement: &Statement) -> Vec<Declared> {
    let span = statement.span;
    match &statement.kind {
        StatementKind::Let { name, .. } => variables(&[*name], span).collect(),
        StatementKind::Unpack { names, .. }
        | StatementKind::Broken { may_declare: names, body: None } => {
            variables(names, span).collect()
        }
        StatementKind::Function { name, .. } => {
            vec![Declared { name: name.0, statement: span, is_function: true }]
        }
        _ => Vec::new(),
    }
}

fn add_in_scope(statements: &[Statement], offset: usize, found: &mut Vec<Declared>) {
    let holds = |block: &&Block| {
        block.span.start() < offset && (offset < block.span.end() || !block.is_closed)
    };
    for statement in statements.iter().take_while(|statement| statement.span.start() <= offset) {
        if statement.span.end() < offset {
            found.extend(declared_by(statement));
        }
        let (names, block): (&[Name], _) = match &statement.kind {
            StatementKind::If { branches, otherwise } => {
                (&[], branches.iter().map(|(_, block)| block).chain(otherwise).find(holds))
            }
            StatementKind::Loop { rounds, body } => (counters(rounds), Some(body)),
            StatementKind::Function { parameters, body, .. } => (parameters, Some(body)),
            StatementKind::With { body, .. } | StatementKind::Test { body, .. } => {
                (&[], Some(body))
            }
            StatementKind::Broken { may_declare, body } => (may_declare, body.as_ref()),
            _ => continue,
        };
        if let Some(block) = block.filter(holds) {
            found.extend(variables(names, statement.span));
            add_in_scope(&block.statements, offset, found);
        }
    }
}

fn counters(rounds: &Rounds) -> &[Name] {
    match rounds {
        Rounds::Each { name, .. } | Rounds::Range { name, .. } => std::slice::from_ref(name),
        Rounds::Unpack { names, .. } => names,
        Rounds::While(_) | Rounds::Repeat(_) | Rounds::Forall(_) => &[],
    }
}
