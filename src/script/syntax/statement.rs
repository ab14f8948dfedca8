//! Parsed statements and blocks as typed trees.

use super::grammar::{Node, Rule, children};
use super::recovery::Recovery;
use super::tree::{Arithmetic, Block, Expr, ExprKind, Name, Rounds, Statement, StatementKind};
use super::{Keyword, commands};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::{Source, Span};
use crate::base::text::is_blank;

pub struct Builder<'a, 'b> {
    pub source: &'a Source,
    /// Where in the source the text that pest was given starts.
    pub offset: usize,
    pub errors: &'b mut Vec<Diagnostic>,
    pub recovery: &'b mut Recovery<'a>,
    /// In the expression being built.
    pub operators: usize,
    /// How many prefix operators have what is being built in their operand.
    pub prefix_depth: usize,
}

/// What a statement holds besides its keywords, each kind in order.
#[derive(Default)]
struct Parts {
    names: Vec<Name>,
    pattern: Option<Box<[Name]>>,
    values: Vec<Expr>,
    blocks: Vec<Block>,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(
        source: &'a Source,
        offset: usize,
        errors: &'b mut Vec<Diagnostic>,
        recovery: &'b mut Recovery<'a>,
    ) -> Self {
        Self { source, offset, errors, recovery, operators: 0, prefix_depth: 0 }
    }

    pub fn span(&self, node: &Node) -> Span {
        let span = node.as_span();
        self.source.span(self.offset + span.start()..self.offset + span.end())
    }

    pub fn top_statement(&mut self, node: Node) -> Statement {
        let statement = self.statement(node);
        self.report_unclosed_block(statement.span);
        statement
    }

    fn statement(&mut self, node: Node) -> Statement {
        let span = self.span(&node).part(0..node.as_str().trim_end_matches(is_blank).len());
        let kind = match node.as_rule() {
            Rule::simple => self.simple(node, span).unwrap_or_else(|report| {
                self.refuse(report);
                Some(self.unreadable(span, None))
            }),
            Rule::compound => self.compound(node, span),
            Rule::stray_brace => Some(self.stray_brace(span)),
            _ => Some(self.broken(node, span)),
        };
        // The grammar gives every statement all the parts that it needs.
        Statement { kind: kind.unwrap_or_else(|| self.unreadable(span, None)), span }
    }

    /// `head` is where the block's statement starts.
    pub fn block(&mut self, node: Node, head: usize) -> Block {
        let span = self.span(&node);
        let is_closed = is_closed(&node);
        let inner = children(node).filter(|child| !is_unclosed(child));
        let statements = inner.map(|child| self.statement(child)).collect();
        let block = Block { statements, span, is_closed };
        self.recovery.end_block(&block, head, self.source);
        block
    }

    fn simple(&mut self, node: Node, span: Span) -> Result<Option<StatementKind>, Diagnostic> {
        let first = node.as_str().starts_with('e').then(|| children(node.clone()).next()).flatten();
        let Some(word) = first.filter(|first| first.as_rule() == Rule::explain) else {
            return self.action(node, span);
        };
        let word = Name(self.span(&word));
        let rest = self.source.text[word.0.end()..span.end()].trim_start_matches(is_blank);
        if rest.is_empty() {
            return Ok(Some(StatementKind::Explain { word, step: None }));
        }
        let span = self.source.span(span.end() - rest.len()..span.end());
        let step = self.action(node, span)?.map(|kind| Statement { kind, span }.into());
        Ok(Some(StatementKind::Explain { word, step }))
    }

    /// `span` leaves out any `explain` before it.
    fn action(&mut self, node: Node, span: Span) -> Result<Option<StatementKind>, Diagnostic> {
        let keyword = Keyword::starting(self.source.slice(span));
        let mut name = None;
        let mut pattern = None;
        let mut operator = None;
        let mut values = Vec::new();
        for child in children(node) {
            match child.as_rule() {
                Rule::name => name = Some(Name(self.span(&child))),
                Rule::pattern => pattern = Some(self.pattern(child)),
                Rule::explain => {}
                Rule::assign => operator = Arithmetic::of(child.as_str().trim_end_matches('=')),
                _ => values.push(self.expression(child)?),
            }
        }
        if keyword == Some(Keyword::Print) {
            return Ok(Some(StatementKind::Print(values.into())));
        }
        let mut values = values.into_iter();
        let (first, second) = (values.next(), values.next());
        Ok(Some(match (keyword, first) {
            (Some(Keyword::Throw), first) => commands::throw(first, second, span, self.source)?,
            (Some(Keyword::Move), first) => commands::movement(first, second, span, self.source)?,
            (Some(Keyword::Return), value) => StatementKind::Return(value),
            (Some(Keyword::Break), _) => StatementKind::Break,
            (Some(Keyword::Continue), _) => StatementKind::Continue,
            (_, None) => return Ok(None),
            (Some(Keyword::Use), Some(world)) => StatementKind::Use(world),
            (Some(Keyword::Expect), Some(condition)) => {
                StatementKind::Expect { condition, why: second.map(Box::new) }
            }
            (Some(Keyword::Include), Some(Expr { kind: ExprKind::Text(path), span, .. })) => {
                StatementKind::Include { path, span }
            }
            (_, Some(first)) => match (name, pattern, second) {
                (Some(name), ..) => StatementKind::Let { name, value: first },
                (_, Some(names), _) => StatementKind::Unpack { names, value: first },
                (.., None) => StatementKind::Expression(first),
                (.., Some(value)) => {
                    check_target(&first)?;
                    StatementKind::Assign { target: first.into(), operator, value }
                }
            },
        }))
    }

    fn pattern(&self, node: Node) -> Box<[Name]> {
        children(node).map(|name| Name(self.span(&name))).collect()
    }

    fn compound(&mut self, node: Node, span: Span) -> Option<StatementKind> {
        let keyword = Keyword::starting(node.as_str())?;
        let Parts { names, pattern, values, mut blocks } = self.parts(node, span);
        let mut names = names.into_iter();
        let mut values = values.into_iter();
        let rounds = match keyword {
            Keyword::If => {
                let otherwise = blocks.split_off(values.len()).pop();
                return Some(StatementKind::If {
                    branches: values.zip(blocks).collect(),
                    otherwise,
                });
            }
            Keyword::Fn => {
                let (name, body) = (names.next()?, blocks.pop()?);
                return Some(StatementKind::Function { name, parameters: names.collect(), body });
            }
            Keyword::With => {
                let (world, body) = (values.next()?.into(), blocks.pop()?);
                return Some(StatementKind::With { world, body });
            }
            Keyword::Test => {
                let body = blocks.pop()?;
                return Some(match values.next()?.kind {
                    ExprKind::Text(name) => StatementKind::Test { name: name.into(), body },
                    _ => StatementKind::Broken { may_declare: [].into(), body: Some(body) },
                });
            }
            Keyword::While => Rounds::While(values.next()?),
            Keyword::Repeat => Rounds::Repeat(values.next()?),
            Keyword::Forall => Rounds::Forall(values.next()?),
            _ => match (pattern, values.next()?, values.next()) {
                (Some(names), items, _) => Rounds::Unpack { names, items },
                (None, items, None) => Rounds::Each { name: names.next()?, items },
                (None, from, Some(to)) => {
                    Rounds::Range { name: names.next()?, from, to, step: values.next() }
                }
            },
        };
        Some(StatementKind::Loop { rounds: rounds.into(), body: blocks.pop()? })
    }

    /// A mistake in a head spoils only that expression, and its block is still read.
    fn parts(&mut self, node: Node, whole: Span) -> Parts {
        let mut parts = Parts::default();
        for child in children(node) {
            let span = self.span(&child);
            match child.as_rule() {
                Rule::name => parts.names.push(Name(span)),
                Rule::pattern => parts.pattern = Some(self.pattern(child)),
                Rule::block => {
                    let head = parts.blocks.last().map_or(whole, Block::closer);
                    parts.blocks.push(self.block(child, head.start()));
                }
                Rule::expression | Rule::string => {
                    parts.values.push(self.expression(child).unwrap_or_else(|report| {
                        self.refuse(report);
                        Expr::new(ExprKind::Broken, span)
                    }))
                }
                _ => {}
            }
        }
        parts
    }
}

/// Whether a block or a grid has its `}`.
pub fn is_closed(node: &Node) -> bool {
    node.clone().into_inner().next_back().is_none_or(|last| !is_unclosed(&last))
}

pub fn is_unclosed(node: &Node) -> bool {
    node.as_rule() == Rule::unclosed
}

fn check_target(target: &Expr) -> Result<(), Diagnostic> {
    let (variable, indexes) = target.indexed();
    Err(match variable.bare() {
        ExprKind::Name(_) => return Ok(()),
        ExprKind::Call { .. } if indexes.is_empty() => return Ok(()),
        ExprKind::Side(_) | ExprKind::Direction(_) | ExprKind::Boolean(_) => {
            Diagnostic::error(Code::ReservedWord, say!("a reserved word cannot be a variable"))
                .label(variable.span, say!("this word is reserved"))
                .help(say!("Choose another name."))
        }
        _ => not_assignable(target.span),
    })
}

pub fn not_assignable(target: Span) -> Diagnostic {
    Diagnostic::error(Code::BadAssignment, say!("this cannot be assigned to"))
        .label(target, say!("not a variable, an item of one, or a cell"))
        .help(say!(
            "Assign to a name, as in `n = 1`, an item, as in `xs[0] = 1`, or a cell, as in \
             `basket(1, 2) = 5`. To compare, write `==`."
        ))
}
