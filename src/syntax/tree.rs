//! The typed tree of one piece of a script.

use crate::engine::{Direction, Side, Snapshot};
use crate::source::Span;

#[derive(Debug)]
pub struct Piece {
    pub kind: PieceKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum PieceKind {
    Statement(Statement),
    /// The head of a block, with its `{`.
    Open(Head),
    /// `} else {`, or `} else if … {`.
    Else(Option<Expr>),
    Close,
    /// A piece with a mistake, already reported. What is known of it keeps later pieces from
    /// being blamed for the same mistake.
    Broken {
        declares: Vec<String>,
        closes: bool,
        opens: bool,
    },
}

#[derive(Debug)]
pub enum Head {
    If(Expr),
    While(Expr),
    Repeat(Expr),
    ForEach { name: Name, items: Expr },
    ForRange { name: Name, from: Expr, to: Expr, step: Option<Expr> },
    Function { name: Name, parameters: Vec<Name> },
}

#[derive(Debug)]
pub enum Statement {
    Use(Expr),
    Throw { side: Option<Expr>, height: Expr },
    Move { direction: Expr, distance: Expr },
    Print(Vec<Expr>),
    Expect { condition: Expr, why: Option<Expr> },
    Let { name: Name, value: Expr },
    Assign { name: Name, indexes: Vec<Expr>, operator: Option<Arithmetic>, value: Expr },
    Return(Option<Expr>),
    Break,
    Continue,
    Include { path: String, span: Span },
    Expression(Expr),
}

#[derive(Debug)]
pub struct Name {
    /// In NFC, so that Hangul typed on macOS and on Windows is the same name.
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// Whether a call is anywhere inside it.
    pub has_call: bool,
}

#[derive(Debug)]
pub enum ExprKind {
    Integer(i64),
    Boolean(bool),
    Text(String),
    Side(Side),
    Direction(Direction),
    World(Box<WorldLiteral>),
    List(Vec<Expr>),
    Name(String),
    Call { name: Name, arguments: Vec<Expr> },
    Index(Box<[Expr; 2]>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
}

#[derive(Debug)]
pub struct WorldLiteral {
    pub cells: Snapshot,
    /// Whether it has a `*` or ends in `no clouds`.
    pub states_clouds: bool,
    pub rows: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        let has_call =
            matches!(kind, ExprKind::Call { .. }) || kind.parts().iter().any(|part| part.has_call);
        Self { kind, span, has_call }
    }
}

impl ExprKind {
    /// The expressions directly inside this one.
    pub fn parts(&self) -> &[Expr] {
        match self {
            Self::List(parts) | Self::Call { arguments: parts, .. } => parts,
            Self::Negate(inner) | Self::Not(inner) => std::slice::from_ref(inner),
            Self::Index(pair)
            | Self::Arithmetic(_, pair)
            | Self::Compare(_, pair)
            | Self::And(pair)
            | Self::Or(pair) => &**pair,
            _ => &[],
        }
    }
}

impl Arithmetic {
    pub const ALL: [Self; 5] =
        [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Remainder];

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%"][self as usize]
    }
}

impl Comparison {
    pub const ALL: [Self; 7] = [
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::LessOrEqual,
        Self::Greater,
        Self::GreaterOrEqual,
        Self::In,
    ];

    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">=", "in"][self as usize]
    }
}
