//! What the REPL needs to know of compiled source: where its top-level statements are, to step
//! through them, and which names they use, to write them out again as one script.

use super::program::Routine;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct TopStatement {
    pub span: Span,
    pub routine: Routine,
    /// The statement itself, or for an `include`, the statements of that file.
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub span: Span,
    pub role: Role,
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Statement,
    /// A top-level `let`; its first mention is the variable.
    Let,
    /// A `fn`; its first mention is the function.
    Definition,
    /// An expression that a script would have to `print`.
    Shown,
    /// Part of a judge input, with the statement that does the same.
    Judge(String),
    /// It changes nothing, or it is an `include`.
    Omitted,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub span: Span,
    pub symbol: Symbol,
    /// For a call, its number of arguments.
    pub arguments: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Symbol {
    Variable(u32),
    Function(u32),
    Builtin,
    /// A call to a function that is not known until the end of the source.
    Pending,
}
