//! What the REPL needs to know of a source: where its top-level statements are, to step through
//! them, and which names they use, to write them out again as one script.

use crate::base::source::{SourceId, Span};
use crate::script::interpreter::compile::Compiler;
use crate::script::interpreter::program::{Address, Routine};
use crate::script::interpreter::resolve::{Mention, Symbol};
use crate::script::syntax::tree::{ExprKind, Statement, StatementKind};

const BYTES_PER_STATEMENT: usize = 400;

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct TopStatement {
    pub span: Span,
    pub routine: Routine,
    /// The statement itself, or for an `include`, the statements of that file.
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Item {
    pub span: Span,
    pub role: Role,
    pub mentions: Vec<Mention>,
    /// Whether an `include` brought it in. [`Outline::add`] sets this.
    pub is_included: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Statement,
    /// `let [a, b] = …`.
    Unpack,
    /// An expression that a script would have to `print`.
    Shown,
    /// An expression that changes nothing, and so matters only to a later `_`.
    Value,
    /// Part of a judge input, with the statement that does the same.
    Judge(String),
    /// The `let` that `--set` put in the place of the script's.
    Parameter,
}

impl Item {
    pub(super) fn new(span: Span, role: Role, mentions: Vec<Mention>) -> Self {
        Self { span, role, mentions, is_included: false }
    }

    /// `None` for an include, which has the items of its file.
    pub(super) fn of(statement: &Statement, mentions: Vec<Mention>) -> Option<Self> {
        let role = match &statement.kind {
            StatementKind::Include { .. } => return None,
            // The word is a variable, whose value was shown.
            StatementKind::Explain { step: None, .. } if !mentions.is_empty() => Role::Value,
            StatementKind::Unpack { .. } => Role::Unpack,
            StatementKind::Expression(expr) => match expr.bare() {
                ExprKind::Call { .. } | ExprKind::World(_) => Role::Statement,
                _ if expr.has_call => Role::Shown,
                _ => Role::Value,
            },
            _ => Role::Statement,
        };
        Some(Self::new(statement.span, role, mentions))
    }
}

pub(super) struct Outline {
    source: SourceId,
    statements: Vec<TopStatement>,
    /// What the next statement has so far, and where its code starts.
    items: Vec<Item>,
    start: Address,
    item_count: usize,
}

impl Outline {
    pub fn new(source: SourceId, start: Address) -> Self {
        Self { source, statements: Vec::new(), items: Vec::new(), start, item_count: 0 }
    }

    pub fn add(&mut self, span: Span, item: Option<Item>, compiler: &mut Compiler) {
        self.item_count += 1;
        self.items
            .extend(item.map(|item| Item { is_included: span.source != self.source, ..item }));
        if span.source == self.source {
            let routine = compiler.pause(self.start, span);
            self.statements.push(TopStatement { span, routine, items: self.items.split_off(0) });
            self.start = compiler.next_address();
        }
    }

    pub fn bytes(&self) -> usize {
        self.item_count * BYTES_PER_STATEMENT
    }

    pub fn finish(mut self, settled: &[Symbol]) -> Vec<TopStatement> {
        let items = self.statements.iter_mut().flat_map(|statement| &mut statement.items);
        items.flat_map(|item| &mut item.mentions).for_each(|mention| mention.settle(settled));
        self.statements
    }
}
