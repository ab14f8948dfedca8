//! What only the tree can tell of a token: `move d -1` from `d - 1`, and `to (n)` from `f(n)`.

use crate::base::source::Source;
use crate::script::syntax::tree::{
    Block, Expr, ExprKind, Prefix, Rounds, Statement, StatementKind,
};

/// Each list is of offsets, in order.
#[derive(Default)]
pub struct Marks {
    /// Where a minus sign ends, or what is called or indexed.
    tight_ends: Vec<usize>,
    /// Where the brackets of a group or an index start.
    single_brackets: Vec<usize>,
}

impl Marks {
    /// Whether no space follows the token that ends here.
    pub fn is_tight(&self, end: usize) -> bool {
        self.tight_ends.binary_search(&end).is_ok()
    }

    /// Whether the bracket that starts here holds one value, and so never a comma.
    pub fn is_single(&self, start: usize) -> bool {
        self.single_brackets.binary_search(&start).is_ok()
    }

    /// Takes the next top-level statement.
    pub fn add(&mut self, statement: &Statement, source: &Source) {
        let known_ends = self.tight_ends.len();
        let known_brackets = self.single_brackets.len();
        let mut statements = vec![statement];
        let mut values = Vec::new();
        while let Some(statement) = statements.pop() {
            if let StatementKind::Function { name, .. } = &statement.kind {
                self.tight_ends.push(name.0.end());
            }
            add_parts(&statement.kind, &mut values, &mut statements);
            while let Some(value) = values.pop() {
                self.add_value(value, source);
                values.extend(value.kind.parts());
            }
        }
        self.tight_ends[known_ends..].sort_unstable();
        self.single_brackets[known_brackets..].sort_unstable();
    }

    fn add_value(&mut self, value: &Expr, source: &Source) {
        match &value.kind {
            ExprKind::Integer(_) if source.slice(value.span).starts_with('-') => {
                self.tight_ends.push(value.span.start() + 1);
            }
            ExprKind::Prefix { operator: Prefix::Negate, signs, .. } => {
                self.tight_ends.extend(signs.iter().map(|sign| sign.end()));
            }
            ExprKind::Call { name, .. } => self.tight_ends.push(name.0.end()),
            ExprKind::Index { brackets, .. } => {
                self.tight_ends.extend(brackets.iter().map(|pair| pair.start()));
                self.single_brackets.extend(brackets.iter().map(|pair| pair.start()));
            }
            ExprKind::Parentheses(_) => self.single_brackets.push(value.span.start()),
            _ => {}
        }
    }
}

/// Adds the expressions and the statements that are directly inside a statement.
fn add_parts<'a>(
    kind: &'a StatementKind,
    values: &mut Vec<&'a Expr>,
    statements: &mut Vec<&'a Statement>,
) {
    let mut add_block = |block: &'a Block| statements.extend(&block.statements);
    match kind {
        StatementKind::Use(value)
        | StatementKind::Expression(value)
        | StatementKind::Let { value, .. }
        | StatementKind::Unpack { value, .. } => values.push(value),
        StatementKind::Move { direction: first, distance: second }
        | StatementKind::Assign { target: first, value: second, .. } => {
            values.extend([first, second]);
        }
        StatementKind::Throw { side: optional, height: value }
        | StatementKind::Expect { condition: value, why: optional } => {
            values.push(value);
            values.extend(optional.as_deref());
        }
        StatementKind::Print(printed) => values.extend(printed),
        StatementKind::Return(value) => values.extend(value),
        StatementKind::If { branches, otherwise } => {
            values.extend(branches.iter().map(|(condition, _)| condition));
            branches.iter().map(|(_, body)| body).chain(otherwise).for_each(add_block);
        }
        StatementKind::Loop { rounds, body } => {
            add_head(rounds, values);
            add_block(body);
        }
        StatementKind::With { world, body } => {
            values.push(world);
            add_block(body);
        }
        StatementKind::Function { body, .. } | StatementKind::Test { body, .. } => add_block(body),
        StatementKind::Explain { step, .. } => statements.extend(step.as_deref()),
        StatementKind::Break
        | StatementKind::Continue
        | StatementKind::Include { .. }
        | StatementKind::Broken { .. } => {}
    }
}

fn add_head<'a>(rounds: &'a Rounds, values: &mut Vec<&'a Expr>) {
    match rounds {
        Rounds::While(value)
        | Rounds::Repeat(value)
        | Rounds::Forall(value)
        | Rounds::Each { items: value, .. }
        | Rounds::Unpack { items: value, .. } => values.push(value),
        Rounds::Range { from, to, step, .. } => values.extend([from, to].into_iter().chain(step)),
    }
}
