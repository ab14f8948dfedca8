//! Scripts as they were written, and as they are formatted.

use super::format;
use crate::base::budget::limits;
use crate::base::diagnostic::Code;
use crate::base::source::Sources;

fn formatted(text: &str) -> Result<String, Vec<Code>> {
    format(&Sources::default().add("", text.to_owned()))
        .map_err(|reports| reports.iter().map(|report| report.code).collect())
}

/// The results leave out their last line end.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (written, expected) in cases {
        let expected = format!("{expected}\n");
        assert_eq!(formatted(written).as_ref(), Ok(&expected), "{written}");
        assert_eq!(formatted(&expected).as_ref(), Ok(&expected));
    }
}

#[test]
fn spacing_is_even() {
    check(&[
        ("let  a=1+2*( 3-b )", "let a = 1 + 2 * (3 - b)"),
        ("print(1),f( a ,b, )[ 0 ][1],[ ],[ : ]", "print (1), f(a, b)[0][1], [], [:]"),
        ("let[a,b]=[\"a  b\" :1,2:-3]", "let [a, b] = [\"a  b\": 1, 2: -3]"),
        ("fn f (a,b){return-a}", "fn f(a, b) { return -a }"),
        ("for i in(1)to(n)step- 1{ }", "for i in (1) to (n) step -1 {}"),
        ("print to(1),step-1,not(a)", "print to(1), step - 1, not (a)"),
        ("print a--b,- -b,--1,-(-b)", "print a - -b, - -b, - -1, -(-b)"),
        ("move d -1;throw d -1", "move d -1\nthrow d - 1"),
        ("move d  (s+1);throw left(3)", "move d (s + 1)\nthrow left (3)"),
        ("move↗5;move  northeast 1_000", "move ↗ 5\nmove northeast 1_000"),
    ]);
}

#[test]
fn a_block_keeps_one_line_or_several() {
    check(&[
        (";if a{;b=1;;c=2;};", "if a { b = 1; c = 2 }"),
        ("if a{b=1;c=2\n}", "if a {\n  b = 1\n  c = 2\n}"),
        ("if a{if b{\n}}", "if a {\n  if b {\n  }\n}"),
        ("if a{use cave{x\nx}}", "if a {\n  use cave {\n    x\n    x\n  }\n}"),
        ("if a{\nf()\n}\n\nelse{g()}", "if a {\n  f()\n} else { g() }"),
        ("if a{f()}\n\n else{g()}", "if a { f() }\nelse { g() }"),
    ]);
}

#[test]
fn brackets_over_several_lines_open_out() {
    check(&[
        ("f(1,2\n,3)", "f(\n  1, 2,\n  3,\n)"),
        ("if (a and\nb){\nf(\n)}", "if (\n  a and\n  b\n) {\n  f()\n}"),
        ("a[\n0]=[[\n1]]", "a[\n  0\n] = [[\n  1,\n]]"),
        ("f(cave{\nx},1)", "f(cave {\n  x\n}, 1)"),
    ]);
}

#[test]
fn at_most_one_blank_line_stays() {
    check(&[
        ("\n\nf()\n \n\t\n\ng()\n;\nh()\n\n", "f()\n\ng()\nh()"),
        ("repeat 1 {\n\nf()\n\n\ng()\n\n}", "repeat 1 {\n  f()\n\n  g()\n}"),
    ]);
    assert_eq!(formatted(" \n;\n"), Ok(String::new()));
}

#[test]
fn comments_stay_where_they_are() {
    check(&[
        ("  #a  b \nf();#c", "#a  b\nf()  #c"),
        ("if a{#b\n\n#c\n}#d\nelse{}", "if a {  #b\n  #c\n}  #d\nelse {}"),
        ("f(#a\n1#b\n,2#c\n#d\n)", "f(  #a\n  1,  #b\n  2,  #c\n  #d\n)"),
        ("cave{# a\nx;x;# b;}\n# c\n}", "cave {  # a\n  x\n  x  # b;}\n  # c\n}"),
    ]);
}

#[test]
fn grids_are_tidied_and_rain_is_aligned() {
    check(&[
        ("cave{. X;;x x;}", "cave { .x; xx }"),
        ("rain{1,20;300*  04}", "rain { 1 20; 300* 4 }"),
        ("rain{1 20 3*\n300* 4 5}", "rain {\n    1  20 3*\n  300*  4 5\n}"),
        ("rain{\n1 2;10 0\n\n\nno   clouds}", "rain {\n   1 2\n  10 0\n\n  no clouds\n}"),
    ]);
}

#[test]
fn a_paste_is_cleaned_outside_strings_and_comments() {
    check(&[
        ("\u{3000}print\u{a0}１_０\u{200b},\"１\u{a0}\"#１", "print 1_0, \"１\u{a0}\"  #１"),
        ("rain{１，２;3\u{2003}4}", "rain { 1 2; 3 4 }"),
        (" ```c# \nif a{}~~~", "```c#\nif a {}\n~~~"),
    ]);
}

#[test]
fn the_commonest_line_end_is_kept() {
    for end in ["\n", "\r\n", "\r"] {
        let result = formatted(&"cave{x\nx}\n\n\n#a".replace('\n', end));
        assert_eq!(result, Ok("cave {\n  x\n  x\n}\n\n#a\n".replace('\n', end)));
    }
    assert_eq!(formatted("#a\n#b\r\n#c\r\n"), Ok("#a\r\n#b\r\n#c\r\n".to_owned()));
}

#[test]
fn only_syntax_errors_stop_it() {
    assert_eq!(formatted("print 01\ncave { x; xx }"), Err(vec![Code::BadNumber, Code::RaggedRow]));
    assert_eq!(formatted(&"print 01\n".repeat(99)), Err(vec![Code::BadNumber; limits::REPORTS]));
    assert_eq!(formatted(&"(".repeat(100_000)), Err(vec![Code::NestingLimit]));
    check(&[("include \"missing\";break", "include \"missing\"\nbreak")]);
}
