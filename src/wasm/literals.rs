//! Which of a script's literals a drawing is meant for.

use std::collections::HashMap;

use crate::base::source::{Source, Span};
use crate::script::syntax::parse;
use crate::script::syntax::tree::{Expr, ExprKind, StatementKind, WorldLiteral};

/// The judge's largest world has this many rows and columns.
pub const LONGEST_SIDE: usize = 100;

pub struct Literal {
    pub span: Span,
    pub value: WorldLiteral,
}

impl Literal {
    fn is_drawable(&self) -> bool {
        let (rows, cols) = self.value.world.size();
        rows.max(cols) <= LONGEST_SIDE
    }
}

/// The top-level literal whose statement is at `offset`, alone. Anywhere else it is all of them,
/// led by the one that the top level has made current by then: only a run can tell which one a
/// block or a function uses.
pub fn literals_for(source: &Source, offset: usize) -> Vec<Literal> {
    let mut literals = Vec::new();
    let mut named: HashMap<&str, Option<usize>> = HashMap::new();
    let mut current = None;
    for statement in parse(source, &mut Vec::new()).statements {
        let (name, Expr { kind, span, .. }) = match statement.kind {
            StatementKind::Expression(value) | StatementKind::Use(value) => (None, value),
            StatementKind::Let { name, value } => (Some(source.slice(name.0)), value),
            StatementKind::Assign { target, value, .. } => (Some(source.slice(target.span)), value),
            _ => continue,
        };
        let is_reached = statement.span.start() <= offset;
        let index = match kind {
            ExprKind::World(value) if is_reached && offset <= statement.span.end() => {
                let literal = Literal { span, value: *value };
                return if literal.is_drawable() { vec![literal] } else { Vec::new() };
            }
            ExprKind::World(value) => {
                literals.push(Literal { span, value: *value });
                Some(literals.len() - 1)
            }
            ExprKind::Name(other) => named.get(source.slice(other.0)).copied().flatten(),
            _ => None,
        };
        match name {
            Some(name) => _ = named.insert(name, index),
            None if is_reached || current.is_none() => current = index.or(current),
            None => {}
        }
    }
    if let Some(index) = current {
        // To offer another in its place would be to draw on the wrong world.
        if !literals[index].is_drawable() {
            return Vec::new();
        }
        literals[..=index].rotate_right(1);
    }
    literals.retain(Literal::is_drawable);
    literals
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wasm::script::Script;

    const A: &str = "cave { x. }";
    const B: &str = "cave { .x }";

    /// `|` marks the offset.
    fn offered(text: &str) -> Vec<String> {
        let source = Script::new(text.replace('|', "")).source;
        let literals = literals_for(&source, text.find('|').unwrap());
        literals.iter().map(|literal| source.slice(literal.span).to_owned()).collect()
    }

    #[test]
    fn the_literal_in_use_comes_first() {
        let both = format!("let a = {A}\nlet b = {B}\n");
        assert_eq!(offered(&format!("{both}use a\n|throw 1\nuse b")), [A, B]);
        assert_eq!(offered(&format!("{both}use a\nthrow 1\n|use b")), [B, A]);
        assert_eq!(offered(&format!("{both}let c = b\n|use c")), [B, A]);
        assert_eq!(offered(&format!("let a = {A}\na = {B}\n|use a")), [B, A]);
    }

    #[test]
    fn a_literal_that_is_pointed_at_is_the_only_one() {
        assert_eq!(offered(&format!("let a = {A}\nuse a\nlet |b = {B}")), [B]);
    }

    #[test]
    fn no_other_stands_in_for_one_that_is_too_large() {
        let wide = "x".repeat(LONGEST_SIDE + 1);
        assert!(offered(&format!("let a = {A}\ncave {{ {wide} }}\n|throw 1")).is_empty());
    }
}
