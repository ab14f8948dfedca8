//! The typed tree of a script. Runs of operators, indexes and `else if` are lists, so that only
//! brackets and blocks make it deep.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::base::source::{Source, Span};
use crate::puzzle::engine::{Direction, Side, World};

#[derive(Debug)]
#[cfg(feature = "tools")]
pub struct Tree {
    pub statements: Vec<Statement>,
    /// Every comment and code fence, at any depth, in order. Only tests read them.
    #[cfg_attr(not(all(test, feature = "cli")), expect(dead_code))]
    pub comments: Vec<Span>,
}

#[derive(Debug)]
pub struct Block {
    pub statements: Box<[Statement]>,
    /// With its braces.
    pub span: Span,
    pub is_closed: bool,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Use(Expr),
    Throw {
        side: Option<Box<Expr>>,
        height: Expr,
    },
    Move {
        direction: Box<Expr>,
        distance: Expr,
    },
    /// With a `throw` or a `move`, or alone. Alone, the word may also be a variable.
    Explain {
        word: Name,
        step: Option<Box<Statement>>,
    },
    Print(Box<[Expr]>),
    Expect {
        condition: Expr,
        why: Option<Box<Expr>>,
    },
    Let {
        name: Name,
        value: Expr,
    },
    /// `let [a, b] = value`.
    Unpack {
        names: Box<[Name]>,
        value: Expr,
    },
    /// The target is a name, an item of one, or a call that names a cell.
    Assign {
        target: Box<Expr>,
        operator: Option<Arithmetic>,
        value: Expr,
    },
    Return(Option<Expr>),
    Break,
    Continue,
    Include {
        path: String,
        span: Span,
    },
    Expression(Expr),
    If {
        branches: Box<[(Expr, Block)]>,
        otherwise: Option<Block>,
    },
    Loop {
        rounds: Box<Rounds>,
        body: Block,
    },
    Function {
        name: Name,
        parameters: Box<[Name]>,
        body: Block,
    },
    With {
        world: Box<Expr>,
        body: Block,
    },
    Test {
        name: Box<str>,
        body: Block,
    },
    /// Its mistake has been reported. What is known of it keeps later statements from being
    /// blamed for the same one.
    Broken {
        may_declare: Box<[Name]>,
        body: Option<Block>,
    },
}

#[derive(Debug)]
pub enum Rounds {
    While(Expr),
    Repeat(Expr),
    Forall(Expr),
    Each {
        name: Name,
        items: Expr,
    },
    /// `for [a, b] in items`.
    Unpack {
        names: Box<[Name]>,
        items: Expr,
    },
    Range {
        name: Name,
        from: Expr,
        to: Expr,
        step: Option<Expr>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Name(pub Span);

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
    /// Its stretches of text and its holes, in order.
    Fstring(Box<[Expr]>),
    Side(Side),
    Direction(Direction),
    World(Box<WorldLiteral>),
    List(Box<[Expr]>),
    /// Keys and values in turn.
    Map(Box<[Expr]>),
    Name(Name),
    Call {
        name: Name,
        arguments: Box<[Expr]>,
    },
    Parentheses(Box<Expr>),
    /// A value and then its indexes, with the span of each pair of brackets.
    Index {
        parts: Box<[Expr]>,
        brackets: Box<[Span]>,
    },
    /// One operator, written at each of `signs`.
    Prefix {
        operator: Prefix,
        signs: Box<[Span]>,
        operand: Box<Expr>,
    },
    /// Operators of one precedence, taken from the left.
    Arithmetic {
        operands: Box<[Expr]>,
        operators: Box<[Arithmetic]>,
    },
    Compare(Comparison, Box<[Expr; 2]>),
    And(Box<[Expr]>),
    Or(Box<[Expr]>),
    /// Its mistake has been reported.
    Broken,
}

#[derive(Debug)]
pub struct WorldLiteral {
    pub world: World,
    /// Where the first mineral that floats is written.
    pub floating_at: Option<Span>,
    /// Whether it has a `*` or ends in `no clouds`.
    pub states_clouds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Negate,
    Not,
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

impl Block {
    pub fn opener(&self) -> Span {
        self.span.part(0..1)
    }

    pub fn closer(&self) -> Span {
        let length = self.span.range().len();
        self.span.part(length - usize::from(self.is_closed)..length)
    }
}

impl Name {
    /// In NFC, so that Hangul typed on macOS and on Windows is the same name.
    pub fn text(self, source: &Source) -> Cow<'_, str> {
        let written = source.slice(self.0);
        if written.is_ascii() { written.into() } else { written.nfc().collect() }
    }
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        let has_call =
            matches!(kind, ExprKind::Call { .. }) || kind.parts().iter().any(|part| part.has_call);
        Self { kind, span, has_call }
    }

    /// What it is inside any parentheses.
    pub fn bare(&self) -> &ExprKind {
        match &self.kind {
            ExprKind::Parentheses(inner) => inner.bare(),
            kind => kind,
        }
    }

    /// What its indexes apply to, and those indexes in order.
    pub fn indexed(&self) -> (&Self, Vec<&Self>) {
        let ExprKind::Index { parts, .. } = self.bare() else { return (self, Vec::new()) };
        let (whole, mut indexes) = parts[0].indexed();
        indexes.extend(&parts[1..]);
        (whole, indexes)
    }
}

impl ExprKind {
    /// The expressions directly inside this one.
    pub fn parts(&self) -> &[Expr] {
        match self {
            Self::Fstring(parts)
            | Self::List(parts)
            | Self::Map(parts)
            | Self::Call { arguments: parts, .. }
            | Self::Index { parts, .. }
            | Self::Arithmetic { operands: parts, .. }
            | Self::And(parts)
            | Self::Or(parts) => parts,
            Self::Parentheses(inner) | Self::Prefix { operand: inner, .. } => {
                std::slice::from_ref(inner)
            }
            Self::Compare(_, pair) => &**pair,
            _ => &[],
        }
    }
}

impl Arithmetic {
    pub fn of(symbol: &str) -> Option<Self> {
        let all = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Remainder];
        all.into_iter().find(|operator| operator.symbol() == symbol)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }
}

impl Comparison {
    pub fn of(symbol: &str) -> Option<Self> {
        let orders = [Self::Less, Self::LessOrEqual, Self::Greater, Self::GreaterOrEqual];
        let mut all = [Self::Equal, Self::NotEqual, Self::In].into_iter().chain(orders);
        all.find(|comparison| comparison.symbol() == symbol)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::In => "in",
        }
    }
}
