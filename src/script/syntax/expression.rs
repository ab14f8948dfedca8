//! Parsed expressions as typed trees, by the precedence of their operators.

use std::iter::Peekable;

use super::grammar::{Node, Rule, children};
use super::literal;
use super::statement::Builder;
use super::tree::{Arithmetic, Comparison, Expr, ExprKind, Name, Prefix};
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic, clipped};
use crate::base::i18n::{grouped, say};
use crate::base::source::Span;
use crate::puzzle::engine::Side;
use crate::puzzle::notation::parse_direction;

/// Loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Anything,
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

impl Precedence {
    fn of(infix: &Node) -> Self {
        match infix.as_str() {
            "or" => Self::Or,
            "and" => Self::And,
            "+" | "-" => Self::Sum,
            "*" | "/" | "%" => Self::Product,
            _ => Self::Comparison,
        }
    }
}

type Built = Result<Expr, Diagnostic>;

/// The operators and operands of one expression, as they were written.
trait Nodes<'a>: Iterator<Item = Node<'a>> {}
impl<'a, T: Iterator<Item = Node<'a>>> Nodes<'a> for T {}

impl Builder<'_, '_> {
    /// An expression whose operators count apart from those around it.
    pub fn expression(&mut self, node: Node) -> Built {
        let outside = std::mem::take(&mut self.operators);
        let expr = self.value(node);
        self.operators = outside;
        expr
    }

    fn value(&mut self, node: Node) -> Built {
        let span = self.span(&node);
        let text = node.as_str();
        let kind = match node.as_rule() {
            Rule::expression | Rule::enclosed | Rule::heading => {
                return self.tighter_than(Precedence::Anything, &mut children(node).peekable());
            }
            Rule::group => ExprKind::Parentheses(self.only_child(node)?.into()),
            Rule::list if children(node.clone()).take(2).any(|part| is_colon(&part)) => {
                ExprKind::Map(self.items(node)?)
            }
            Rule::list => ExprKind::List(self.items(node)?),
            Rule::integer => ExprKind::Integer(literal::integer(text, span)?),
            Rule::string => ExprKind::Text(literal::string(text, span)?),
            Rule::fstring => self.fstring(span)?,
            Rule::boolean => ExprKind::Boolean(text == "true"),
            Rule::side => ExprKind::Side(if text == "left" { Side::Left } else { Side::Right }),
            Rule::direction => parse_direction(text).map_or(ExprKind::Broken, ExprKind::Direction),
            Rule::world => ExprKind::World(self.world(node)?.into()),
            _ => ExprKind::Name(Name(span)),
        };
        Ok(Expr::new(kind, span))
    }

    fn only_child(&mut self, node: Node) -> Built {
        self.next_value(&mut children(node))
    }

    fn next_value<'a>(&mut self, nodes: &mut impl Nodes<'a>) -> Built {
        let missing = || Diagnostic::error(Code::Syntax, say!("a value is missing"));
        self.value(nodes.next().ok_or_else(missing)?)
    }

    fn items(&mut self, node: Node) -> Result<Box<[Expr]>, Diagnostic> {
        children(node).filter(|part| !is_colon(part)).map(|item| self.expression(item)).collect()
    }

    /// Takes operands for as long as the operators between them bind tighter than `floor`.
    fn tighter_than<'a>(
        &mut self,
        floor: Precedence,
        nodes: &mut Peekable<impl Nodes<'a>>,
    ) -> Built {
        let mut left = self.term(nodes)?;
        while let Some(level) = nodes.peek().map(Precedence::of).filter(|&level| level > floor) {
            let mut span = left.span;
            // Most runs have one operator, and growing a list is most of what they would cost.
            let mut operands = Vec::with_capacity(2);
            operands.push(left);
            let mut operators = Vec::with_capacity(1);
            let mut comparison = None;
            while let Some(operator) = nodes.next_if(|next| Precedence::of(next) == level) {
                let at = self.count(&operator)?;
                let right = self.tighter_than(level, nodes)?;
                if let (Precedence::Comparison, [_, middle]) = (level, &operands[..]) {
                    return Err(self.chained_comparison(span, middle, at, &right));
                }
                span = span.to(right.span);
                operands.push(right);
                if let Some(arithmetic) = Arithmetic::of(operator.as_str()) {
                    operators.push(arithmetic);
                }
                comparison = Comparison::of(operator.as_str());
            }
            let operands: Box<[Expr]> = operands.into();
            let kind = match (level, comparison) {
                (Precedence::Or, _) => ExprKind::Or(operands),
                (Precedence::And, _) => ExprKind::And(operands),
                (_, Some(comparison)) => operands
                    .try_into()
                    .map_or(ExprKind::Broken, |pair| ExprKind::Compare(comparison, pair)),
                (_, None) => ExprKind::Arithmetic { operands, operators: operators.into() },
            };
            left = Expr::new(kind, span);
        }
        Ok(left)
    }

    fn term<'a>(&mut self, nodes: &mut Peekable<impl Nodes<'a>>) -> Built {
        let Some(first) = nodes.next_if(|next| next.as_rule() == Rule::prefix) else {
            let value = self.next_value(nodes)?;
            return self.suffixed(value, nodes);
        };
        let mut signs = vec![self.count(&first)?];
        while let Some(sign) = nodes.next_if(|next| next.as_str() == first.as_str()) {
            signs.push(self.count(&sign)?);
        }
        // Unlike a run of one operator, `1 + not 2 + not 3` nests.
        if self.prefix_depth == limits::OPERATORS {
            return Err(too_many_operators(signs[0]));
        }
        self.prefix_depth += 1;
        let (operator, operand) = match first.as_str() {
            "-" => (Prefix::Negate, self.negated(&mut signs, nodes)),
            _ => (Prefix::Not, self.tighter_than(Precedence::And, nodes)),
        };
        self.prefix_depth -= 1;
        let operand = operand?;
        let Some(span) = signs.first().map(|sign| sign.to(operand.span)) else {
            return Ok(operand);
        };
        Ok(Expr::new(
            ExprKind::Prefix { operator, signs: signs.into(), operand: operand.into() },
            span,
        ))
    }

    /// A `-` that touches a number is part of it, since `i64::MIN` cannot be made by negating.
    fn negated<'a>(
        &mut self,
        signs: &mut Vec<Span>,
        nodes: &mut Peekable<impl Nodes<'a>>,
    ) -> Built {
        let sign = signs[signs.len() - 1];
        let is_signed = |next: &Node| {
            let digits = self.span(next);
            next.as_rule() == Rule::integer
                && digits.start() == sign.end()
                && !self.source.text[digits.end()..].starts_with('[')
        };
        let Some(digits) = nodes.next_if(is_signed) else { return self.term(nodes) };
        signs.pop();
        let span = sign.to(self.span(&digits));
        Ok(Expr::new(ExprKind::Integer(literal::integer(self.source.slice(span), span)?), span))
    }

    /// `value` with the arguments and indexes that follow it.
    fn suffixed<'a>(&mut self, mut value: Expr, nodes: &mut Peekable<impl Nodes<'a>>) -> Built {
        if let Some(arguments) = nodes.next_if(|next| next.as_rule() == Rule::arguments) {
            let span = value.span.to(self.span(&arguments));
            let call = ExprKind::Call { name: Name(value.span), arguments: self.items(arguments)? };
            value = Expr::new(call, span);
        }
        let is_index = |next: &Node| next.as_rule() == Rule::index;
        if !nodes.peek().is_some_and(is_index) {
            return Ok(value);
        }
        let mut span = value.span;
        let mut parts = vec![value];
        let mut brackets = Vec::new();
        while let Some(index) = nodes.next_if(is_index) {
            brackets.push(self.count(&index)?);
            span = span.to(self.span(&index));
            parts.push(self.only_child(index)?);
        }
        Ok(Expr::new(ExprKind::Index { parts: parts.into(), brackets: brackets.into() }, span))
    }

    /// Counts an operator or an index, and returns its span.
    fn count(&mut self, node: &Node) -> Result<Span, Diagnostic> {
        self.operators += 1;
        let span = self.span(node);
        if self.operators > limits::OPERATORS { Err(too_many_operators(span)) } else { Ok(span) }
    }

    fn chained_comparison(
        &self,
        first: Span,
        middle: &Expr,
        second: Span,
        last: &Expr,
    ) -> Diagnostic {
        let is_boolean = matches!(last.bare(), ExprKind::Boolean(_));
        let [first, middle, symbol, last] = [first, middle.span, second, last.span]
            .map(|span| clipped(self.source.slice(span), 24));
        let help = if is_boolean {
            say!("Write `({first}) {symbol} {last}`.", first, symbol, last)
        } else {
            say!("Write `{first} and {middle} {symbol} {last}`.", first, middle, symbol, last)
        };
        Diagnostic::error(Code::ChainedComparison, say!("comparisons cannot be chained"))
            .label(second, say!("a second comparison"))
            .help(help)
    }
}

fn is_colon(node: &Node) -> bool {
    node.as_rule() == Rule::colon
}

fn too_many_operators(at: Span) -> Diagnostic {
    let limit = grouped(limits::OPERATORS);
    let title =
        say!("an expression has more than the limit of {limit} operators and indexes", limit);
    Diagnostic::error(Code::ExpressionLimit, title)
        .label(at, say!("passed here"))
        .help(say!("Split it over several statements, or use a loop."))
}
