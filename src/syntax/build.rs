//! A parsed piece as a typed tree.

use pest::iterators::Pairs;

use super::grammar::{Node, Rule, span_of};
use super::tree::{Arithmetic, Expr, ExprKind, Head, Name, PieceKind, Statement};
use super::{commands, expression, literal};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};

/// What a statement or a head holds besides its keywords, in order.
#[derive(Default)]
struct Parts {
    names: Vec<Name>,
    values: Vec<Expr>,
    operator: Option<Arithmetic>,
}

pub fn piece(mut nodes: Pairs<Rule>, span: Span, source: &Source) -> Result<PieceKind, Diagnostic> {
    let unreadable = || Diagnostic::error(Code::Syntax, "this is not a statement").label(span, "");
    let node = nodes.next().ok_or_else(unreadable)?;
    let rule = node.as_rule();
    let parts = Parts::of(node, span, source)?;
    match rule {
        Rule::throw_statement => {
            commands::throw(parts.values, span, source).map(PieceKind::Statement)
        }
        Rule::move_statement => {
            commands::movement(parts.values, span, source).map(PieceKind::Statement)
        }
        Rule::expression_statement if parts.values.len() == 2 => {
            assignment(parts)?.ok_or_else(unreadable)
        }
        _ => plain(rule, parts).ok_or_else(unreadable),
    }
}

impl Parts {
    fn of(node: Node, piece: Span, source: &Source) -> Result<Self, Diagnostic> {
        let mut parts = Self::default();
        for child in node.into_inner() {
            match child.as_rule() {
                Rule::name => parts.names.push(Name {
                    text: literal::name_text(child.as_str()),
                    span: span_of(&child, piece),
                }),
                Rule::assign => {
                    parts.operator = Arithmetic::ALL
                        .into_iter()
                        .find(|operator| child.as_str().starts_with(operator.symbol()))
                }
                Rule::expression | Rule::operand | Rule::side | Rule::string => {
                    parts.values.push(expression::build(child, piece, source)?)
                }
                _ => {}
            }
        }
        Ok(parts)
    }
}

/// The pieces that need no checks beyond the grammar's.
fn plain(rule: Rule, parts: Parts) -> Option<PieceKind> {
    let (mut names, mut values) = (parts.names.into_iter(), parts.values.into_iter());
    let statement = match rule {
        Rule::if_head => return Some(PieceKind::Open(Head::If(values.next()?))),
        Rule::else_head => return Some(PieceKind::Else(values.next())),
        Rule::while_head => return Some(PieceKind::Open(Head::While(values.next()?))),
        Rule::repeat_head => return Some(PieceKind::Open(Head::Repeat(values.next()?))),
        Rule::fn_head => {
            return Some(PieceKind::Open(Head::Function {
                name: names.next()?,
                parameters: names.collect(),
            }));
        }
        Rule::for_head => {
            let (name, first) = (names.next()?, values.next()?);
            return Some(PieceKind::Open(match values.next() {
                Some(to) => Head::ForRange { name, from: first, to, step: values.next() },
                None => Head::ForEach { name, items: first },
            }));
        }
        Rule::let_statement => Statement::Let { name: names.next()?, value: values.next()? },
        Rule::print_statement => Statement::Print(values.collect()),
        Rule::expect_statement => {
            Statement::Expect { condition: values.next()?, why: values.next() }
        }
        Rule::use_statement => Statement::Use(values.next()?),
        Rule::return_statement => Statement::Return(values.next()),
        Rule::break_statement => Statement::Break,
        Rule::continue_statement => Statement::Continue,
        _ => match (rule, values.next()?) {
            (Rule::include_statement, Expr { kind: ExprKind::Text(path), span, .. }) => {
                Statement::Include { path, span }
            }
            (_, world @ Expr { kind: ExprKind::World(_), .. }) => Statement::Use(world),
            (_, value) => Statement::Expression(value),
        },
    };
    Some(PieceKind::Statement(statement))
}

fn assignment(parts: Parts) -> Result<Option<PieceKind>, Diagnostic> {
    let Ok([mut target, value]) = <[Expr; 2]>::try_from(parts.values) else { return Ok(None) };
    let (whole, mut indexes) = (target.span, Vec::new());
    loop {
        match target.kind {
            ExprKind::Index(pair) => {
                let [list, index] = *pair;
                indexes.push(index);
                target = list;
            }
            ExprKind::Name(text) => {
                indexes.reverse();
                let name = Name { text, span: target.span };
                return Ok(Some(PieceKind::Statement(Statement::Assign {
                    name,
                    indexes,
                    operator: parts.operator,
                    value,
                })));
            }
            ExprKind::Side(_) | ExprKind::Direction(_) | ExprKind::Boolean(_) => {
                return Err(Diagnostic::error(
                    Code::ReservedWord,
                    "a reserved word cannot be a variable",
                )
                .label(target.span, "this word is reserved")
                .help("Choose another name."));
            }
            _ => {
                return Err(Diagnostic::error(Code::BadAssignment, "this cannot be assigned to")
                    .label(whole, "not a variable, or an item of one")
                    .help("Assign to a name, as in `n = 1`, or to an item, as in `xs[0] = 1`. To compare, write `==`."));
            }
        }
    }
}
