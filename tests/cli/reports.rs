//! What reports show, beyond the golden files in `tests/errors`.

use unicode_width::UnicodeWidthStr;

use crate::harness::script;

#[test]
fn an_expect_message_keeps_all_its_lines() {
    script(r#"expect false, "one\ntwo""#).exits(1).says("expectation failed: one\n  two\n");
}

#[test]
fn every_difference_that_is_counted_can_be_found() {
    let air = ".".repeat(60);
    let far_apart = script(format!("cave {{ x{air}x }}\nexpect cave {{ .{air}. }}")).exits(1);
    far_apart.says("1 of them in [ ]").says("also height 1, column 62: expected [.], actual [x]");
    let near =
        script(format!("cave {{ {air}x........x{air} }}\nexpect cave {{ {air}..........{air} }}"));
    assert_eq!(near.says("2 cells differ, in [ ]").stderr.matches("[x]").count(), 2);
}

/// Checks that no line of the snippet passes `width`, and that `oops` is what is underlined.
pub fn assert_underlines_oops(report: &str, width: usize) {
    let lines: Vec<_> = report.lines().skip_while(|line| !line.contains(" │ ")).collect();
    assert!(lines[0].width() <= width, "{report}");
    let column = |line: &str, text: &str| line[..line.find(text).unwrap()].width();
    assert_eq!(column(lines[0], "oops"), column(lines[1], "─"), "{report}");
}

#[test]
fn a_long_line_is_cropped_so_that_it_never_wraps() {
    for (filler, count) in [("1, ", 27), ("\"높이\", ", 11), ("1,\t", 20), ("1, ", 500)] {
        let filler = filler.repeat(count);
        for source in [format!("print {filler}oops"), format!("print oops, {filler}1")] {
            assert_underlines_oops(&script(source).exits(3).stderr, 80);
        }
    }
}
