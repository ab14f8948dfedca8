//! What formatting must never change.

use std::rc::Rc;

use proptest::prelude::{Strategy, any, prop_assert, prop_assert_eq, proptest};

use super::scripts::script;
use super::seeded;
use crate::base::source::{Source, Sources};
use crate::base::text::{is_blank, lines};
use crate::script::format::format;
use crate::script::syntax::parse;

fn source(text: &str) -> Rc<Source> {
    Sources::default().add("", text.to_owned())
}

fn formatted(text: &str) -> String {
    format(&source(text)).unwrap_or_else(|errors| panic!("{text}\n{errors:?}"))
}

fn scripts() -> impl Strategy<Value = String> {
    any::<i64>().prop_map(script)
}

/// Every field of the tree, worlds included, with no spans and with the text of each name.
fn tree(text: &str) -> String {
    let dump = format!("{:?}", parse(&source(text), &mut Vec::new()).statements);
    let mut pieces = dump.split("Span { source: SourceId(0), start: ");
    let mut tree = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (span, rest) = piece.split_once(" }").unwrap();
        let (start, end) = span.split_once(", end: ").unwrap();
        if tree.ends_with("Name(") {
            tree += &text[start.parse().unwrap()..end.parse().unwrap()];
        }
        tree += rest;
    }
    tree
}

fn comments(text: &str) -> Vec<&str> {
    let spans = parse(&source(text), &mut Vec::new()).comments;
    spans.iter().map(|span| text[span.range()].trim_end_matches(is_blank)).collect()
}

#[test]
fn trees_differ_by_all_but_layout() {
    assert_eq!(tree("f( a )"), tree("f(a)"));
    assert_ne!(tree("f(a)"), tree("f(b)"));
    assert_ne!(tree("cave { x. }"), tree("cave { .x }"));
    assert_ne!(tree("rain { 1 2; 3 4 }"), tree("rain { 1 2; 3 5 }"));
    assert_ne!(tree("rain { 1* 2; 3 4 }"), tree("rain { 1 2*; 3 4 }"));
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn formatting_twice_changes_nothing_more(text in scripts()) {
        let once = formatted(&text);
        prop_assert_eq!(formatted(&once), once);
    }

    #[test]
    fn the_tree_stays_the_same(text in scripts()) {
        prop_assert_eq!(tree(&formatted(&text)), tree(&text));
    }

    #[test]
    fn no_comment_is_lost(text in scripts()) {
        let result = formatted(&text);
        prop_assert_eq!(comments(&result), comments(&text));
    }

    #[test]
    fn no_space_is_odd_or_spare(text in scripts()) {
        let result = formatted(&text);
        prop_assert!(!result.contains(|c| is_blank(c) && c != ' '));
        prop_assert!(lines(&result).all(|line| !line.ends_with(' ')));
        prop_assert!(lines(&result).zip(lines(&result).skip(1)).all(|pair| pair != ("", "")));
    }
}
