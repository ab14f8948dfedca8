//! The warnings that only `check` and the editors give.

use crate::harness::{Folder, dripstone};

/// The code of each warning, with the text that it marks.
fn lints(source: &str) -> String {
    let reports = dripstone(&["check", "--format", "json"], source).exits(0).json_lines();
    let lint = |report: &serde_json::Value| {
        let [start, end] = ["column", "end_column"].map(|it| report[it].as_u64().unwrap() as usize);
        format!("{} `{}`", report["code"].as_str().unwrap(), &source[start - 1..end - 1])
    };
    reports.iter().map(lint).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_lints(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(source, expected)| assert_eq!(lints(source), *expected, "{source}"));
}

#[test]
fn a_variable_that_is_never_read() {
    assert_lints(&[
        ("let a = 1; if true { let _b = 1; let c = 1; print f\"{c}\" }", ""),
        ("if true { let a = [1]; a = [2]; a += [3]; a[0] = 4 }", "unused-variable `a`"),
        ("fn f(a, b) { let [c, d] = a; return d }", "unused-variable `b`, unused-variable `c`"),
        ("test \"t\" { for i in 1 to 2 { let i = 1; print i } }", "unused-variable `i`"),
        ("fn f(xs) { xs += [1] }", "lost-change `xs += [1]`"),
    ]);
}

#[test]
fn a_statement_that_is_never_reached() {
    assert_lints(&[
        ("fn f() { return; print 1; print 2 }", "unreachable `print 1`"),
        ("repeat 1 { if true { break } else { continue }; print 1 }", "unreachable `print 1`"),
        ("fn f(w) { with w { return 1 }; return 2 }", "unreachable `return 2`"),
        ("while true { repeat 1 { break } }; fn f() { }; f()", "unreachable `f()`"),
        ("while true { if true { break } }; print 1", ""),
        ("fn f(n) { if n { return }; repeat n { return }; print 1 }", ""),
        ("test \"t\" { while true { } }; print 1", ""),
    ]);
}

#[test]
fn a_plain_string_with_a_variable_in_braces() {
    assert_lints(&[
        ("fn f(h) { print \"height {h}\" }", "unfilled-braces `{h}`"),
        ("print \"{fallen} fell\"", "unfilled-braces `{fallen}`"),
        ("let h = 1; print \"{x} {{h}} { h\", f\"{{h}}\"", ""),
        ("print \"{h}\"; let h = 1", ""),
    ]);
}

#[test]
fn they_stay_out_of_runs_golden_files_and_includers() {
    let folder = Folder::new();
    folder
        .write("a.drip", "fn f(n) { return; f(\"{n}\") }\nprint 1")
        .run(&["a.drip"])
        .prints("1\n");
    folder.run(&["test", "--bless"]).exits(0);
    assert!(!folder.path("a.err").exists());
    folder.write("b.drip", "include \"a.drip\"").run(&["check", "b.drip"]).prints("");
    folder.run(&["check", "a.drip"]).exits(0).says("warning[unreachable]");
}
