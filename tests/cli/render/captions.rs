//! What a script prints, in a replay.

use serde_json::json;

use super::data::{data, each};
use super::render;
use crate::harness::dripstone;

const LESSON: &str = r#"print "@world"; cave { xxx }
    print "@one"; throw 1; print "@two"; throw 1; print "@three"; throw 1; print "@end""#;

/// The Markdown for what `statements` print.
fn closing(statements: &str, options: &[&str]) -> String {
    let page = render(&format!("cave {{ x }}\n{statements}"), "a.md", options);
    page.split_once("| *1* | ■ |\n\n").unwrap().1.trim_end().to_owned()
}

#[test]
fn a_caption_introduces_what_follows_it() {
    let order = ["Start", "@world", "3 minerals", "Step 1", "@one", "broke", "Step 2", "@two"];
    for name in ["a.md", "a.svg"] {
        let page = render(LESSON, name, &[]);
        let places = order.map(|text| page.find(text).unwrap());
        assert!(places.is_sorted() && page.rfind("nothing fell") < page.find("@end"), "{page}");
    }
    let prose = |text| json!([{ "kind": "prose", "text": text }]);
    let part = data(LESSON, &["--steps", "3-3"]);
    assert_eq!(each(&part, "caption"), json!([[], prose("@three"), []]));
    assert_eq!(part["closing"], prose("@end"));
}

#[test]
fn only_the_chosen_steps_have_captions() {
    let cases = [("1-1", "@world @one"), ("2-2", "@two"), ("3-9", "@three @end")];
    for (steps, expected) in cases {
        let page = render(LESSON, "a.md", &["--steps", steps]);
        let shown: Vec<_> = page.lines().filter(|line| line.starts_with('@')).collect();
        assert_eq!(shown.join(" "), expected);
    }
}

#[test]
fn only_text_that_is_shown_counts_towards_the_limit() {
    let flood = "repeat 200000 { print 123456789 }";
    let source = format!("cave {{ xxx }}; {flood}; throw 1; throw 1; {flood}; throw 1; {flood}");
    assert!(!render(&source, "a.md", &["--steps", "2-2"]).contains("123"));
    let ending = format!("cave {{ xxx }}; throw 1; {flood}");
    for (source, steps) in [(&source, "1-1"), (&source, "3-3"), (&ending, "1-1")] {
        let outcome = dripstone(&["render", "-o", "a.md", "--steps", steps], source);
        outcome.fails(4, "not-drawable").says("1 MiB");
    }
}

#[test]
fn a_world_is_a_block_because_of_its_type() {
    let source = r#"cave { x.; xx }; print "a"; print "after:", world, world, 1; print str(world)"#;
    let block = json!({ "kind": "block", "text": "x.\nxx" });
    let expected = json!([
        { "kind": "prose", "text": "a\nafter:" },
        block,
        block,
        { "kind": "prose", "text": "1\nx.\nxx" },
    ]);
    assert_eq!(data(source, &[])["closing"], expected);
    assert_eq!(render(source, "a.svg", &[]).matches("monospace\"").count(), 4);
    assert_eq!(closing(r#"print "after:", world"#, &[]), "after:\n\n```text\nx\n```");
}

#[test]
fn ordinary_sentences_need_no_escapes() {
    let sentences = [
        "It fell (twice!), so 2 * 3 < 7 & next_side <= [west, 3] - see #2.",
        "-5 is less than 3.5, and C:\\dir is a folder.",
        "3.5 rows: 갈고리에 걸렸다.",
    ];
    for sentence in sentences {
        assert_eq!(closing(&format!("print {sentence:?}"), &[]), sentence);
    }
}

#[test]
fn nothing_printed_becomes_markup() {
    let cases = [
        ("# a", r"\# a"),
        ("> a", r"\> a"),
        ("- a", r"\- a"),
        ("* a", r"\* a"),
        ("12. a", r"12\. a"),
        ("a\n===", "a  \n\\==="),
        ("    a\n\n\tb", "a\n\nb"),
        ("a | b\n:- | -", "a \\| b  \n\\:- \\| -"),
        ("*a* _b_ `c` 1~2 $d$", r"\*a\* \_b\_ \`c\` 1\~2 \$d\$"),
        ("![a](b) [c]: d", r"![a\](b) [c\]: d"),
        ("<b> &amp; \\* \\", r"&lt;b> &amp;amp; \\\* \\"),
    ];
    for (text, expected) in cases {
        assert_eq!(closing(&format!("print {text:?}"), &[]), expected);
    }
}

#[test]
fn an_author_may_write_markdown() {
    let statements = r#"print "- **a**"; print "  - <b>"; print"#;
    let option = ["--captions", "markdown"];
    assert_eq!(closing(statements, &option), "- **a**\n  - <b>\n\n```text\nx\n```");
    let source = format!("cave {{ x }}; {statements}");
    for name in ["a.svg", "a.html"] {
        assert_eq!(render(&source, name, &option), render(&source, name, &[]));
    }
}
