//! The parser that pest generates.

use pest::iterators::Pair;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/scenario.pest"]
pub struct Grammar;

pub type Node<'a> = Pair<'a, Rule>;

/// The nodes directly inside `node`, without the comments among them.
pub fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.into_inner().filter(|child| !is_comment(child))
}

pub fn is_comment(node: &Node) -> bool {
    matches!(node.as_rule(), Rule::comment | Rule::fence)
}
