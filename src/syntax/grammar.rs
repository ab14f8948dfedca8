//! The parser that pest generates.

use pest::iterators::Pair;

use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/scenario.pest"]
pub struct Grammar;

pub type Node<'a> = Pair<'a, Rule>;

/// The span of `node`, which was parsed from the text at `piece`.
pub fn span_of(node: &Node, piece: Span) -> Span {
    piece.part(node.as_span().start()..node.as_span().end())
}
