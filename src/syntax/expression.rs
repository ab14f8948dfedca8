//! A parsed expression as a typed tree.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::grammar::{Node, Rule, span_of};
use super::tree::{Arithmetic, Comparison, Expr, ExprKind, Name};
use super::{grid, literal};
use crate::diagnostic::{Code, Diagnostic, clipped};
use crate::engine::{Puzzle, Side};
use crate::notation::parse_direction;
use crate::source::{Source, Span};

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    PrattParser::new()
        .op(Op::infix(Rule::or, Assoc::Left))
        .op(Op::infix(Rule::and, Assoc::Left))
        .op(Op::prefix(Rule::not))
        .op(Op::infix(Rule::comparison, Assoc::Left))
        .op(Op::infix(Rule::sum, Assoc::Left))
        .op(Op::infix(Rule::product, Assoc::Left))
        .op(Op::prefix(Rule::negate))
});

type Built = Result<Expr, Diagnostic>;

pub fn build(node: Node, piece: Span, source: &Source) -> Built {
    Builder { piece, source }.any(node)
}

struct Builder<'a> {
    piece: Span,
    source: &'a Source,
}

impl Builder<'_> {
    fn any(&self, node: Node) -> Built {
        let (span, text) = (span_of(&node, self.piece), node.as_str());
        let kind = match node.as_rule() {
            Rule::expression => return self.operators(node),
            Rule::operand => return self.operand(node, span),
            Rule::group => self.only_child(node, span)?.kind,
            Rule::list => ExprKind::List(self.children(node)?),
            Rule::integer | Rule::negative => {
                ExprKind::Integer(literal::integer(text, text.starts_with('-'), span)?)
            }
            Rule::string => ExprKind::Text(literal::string(text, span)?),
            Rule::boolean => ExprKind::Boolean(text == "true"),
            Rule::side => ExprKind::Side(if text == "left" { Side::Left } else { Side::Right }),
            Rule::cave => ExprKind::World(grid::literal(Puzzle::Cave, span, self.source)?.into()),
            Rule::rain => ExprKind::World(grid::literal(Puzzle::Rain, span, self.source)?.into()),
            Rule::direction => {
                ExprKind::Direction(parse_direction(text).ok_or_else(|| unreadable(span))?)
            }
            _ => ExprKind::Name(literal::name_text(text)),
        };
        Ok(Expr::new(kind, span))
    }

    fn children(&self, node: Node) -> Result<Vec<Expr>, Diagnostic> {
        node.into_inner().map(|child| self.any(child)).collect()
    }

    fn only_child(&self, node: Node, span: Span) -> Built {
        self.any(node.into_inner().next().ok_or_else(|| unreadable(span))?)
    }

    fn operand(&self, node: Node, span: Span) -> Built {
        let mut parts = node.into_inner();
        let mut value = self.any(parts.next().ok_or_else(|| unreadable(span))?)?;
        for part in parts {
            let span = value.span.to(span_of(&part, self.piece));
            let kind = match (part.as_rule(), value) {
                (Rule::arguments, Expr { kind: ExprKind::Name(text), span, .. }) => {
                    ExprKind::Call { name: Name { text, span }, arguments: self.children(part)? }
                }
                (_, list) => ExprKind::Index(Box::new([list, self.only_child(part, span)?])),
            };
            value = Expr::new(kind, span);
        }
        Ok(value)
    }

    fn operators(&self, node: Node) -> Built {
        PRECEDENCE
            .map_primary(|operand| self.any(operand))
            .map_prefix(|operator, inner| Ok(self.prefix(&operator, inner?)))
            .map_infix(|left, operator, right| self.infix(left?, &operator, right?))
            .parse(node.into_inner())
    }

    fn prefix(&self, operator: &Node, inner: Expr) -> Expr {
        let span = span_of(operator, self.piece).to(inner.span);
        let kind = if operator.as_rule() == Rule::not {
            ExprKind::Not(inner.into())
        } else {
            ExprKind::Negate(inner.into())
        };
        Expr::new(kind, span)
    }

    fn infix(&self, left: Expr, operator: &Node, right: Expr) -> Built {
        let (span, symbol) = (left.span.to(right.span), operator.as_str());
        // In parentheses, a comparison's span is wider than its operands'.
        if let (Rule::comparison, ExprKind::Compare(_, inner)) = (operator.as_rule(), &left.kind)
            && left.span.end() == inner[1].span.end()
        {
            let written = |expr: &Expr| clipped(self.source.slice(expr.span), 24);
            let (first, middle, last) = (written(&left), written(&inner[1]), written(&right));
            let help = match right.kind {
                ExprKind::Boolean(_) => format!("Write `({first}) {symbol} {last}`."),
                _ => format!("Write `{first} and {middle} {symbol} {last}`."),
            };
            return Err(Diagnostic::error(
                Code::ChainedComparison,
                "comparisons cannot be chained",
            )
            .label(span_of(operator, self.piece), "a second comparison")
            .help(help));
        }
        let pair = Box::new([left, right]);
        let kind = if let Some(operator) =
            Arithmetic::ALL.into_iter().find(|operator| operator.symbol() == symbol)
        {
            ExprKind::Arithmetic(operator, pair)
        } else if let Some(comparison) =
            Comparison::ALL.into_iter().find(|comparison| comparison.symbol() == symbol)
        {
            ExprKind::Compare(comparison, pair)
        } else if operator.as_rule() == Rule::and {
            ExprKind::And(pair)
        } else {
            ExprKind::Or(pair)
        };
        Ok(Expr::new(kind, span))
    }
}

fn unreadable(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Syntax, "this is not a value").label(span, "")
}
