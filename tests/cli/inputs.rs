//! Judge inputs and scripts, as people paste and save them.

use crate::harness::{HOOK, HOOK_ANSWER, RAIN, dripstone, script};

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// The ways of saving any text.
fn saved_forms(clean: &str) -> Vec<Vec<u8>> {
    let full_width =
        |c: char| c.to_digit(10).map_or(c, |digit| char::from_u32('０' as u32 + digit).unwrap());
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().to_owned(),
        clean.replace('\n', " \t\n\n \u{200b}"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\u{3000}"),
        clean.replace(' ', "\t"),
        clean.replace('x', " X "),
        clean.chars().map(full_width).collect(),
        format!("\u{feff}{clean}"),
        format!("```text\n{clean}```\n"),
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(clean, u16::to_le_bytes), utf16(clean, u16::to_be_bytes)])
        .collect()
}

#[test]
fn every_form_of_an_input_gives_the_clean_answer() {
    for (clean, answer) in [(HOOK, HOOK_ANSWER), (RAIN, "17\n")] {
        let titled = ["예제 입력 1\n", "[입력 예시 1]\nTC1\n", "1)\n```\n", "input\n"]
            .map(|title| format!("{title}{clean}").into_bytes());
        let others = [
            [b"\xbf\xb9\xc1\xa6 1\r\n", clean.as_bytes()].concat(),
            clean.replace(' ', ", ").into(),
            clean.replace(' ', ",").into(),
        ];
        for form in saved_forms(clean).into_iter().chain(titled).chain(others) {
            dripstone(&["solve"], &form).prints(answer);
            script(&form).prints(answer);
        }
    }
}

#[test]
fn every_form_of_a_script_gives_the_clean_result() {
    for form in saved_forms(
        "cave {\n.x\nxx\n}\nthrow right 1 # 오른쪽\nrain {\n1 2\n3 4\n}\nprint water, 12\n",
    ) {
        script(form).prints("10 12\n");
    }
    script(b"print \"\xb3\xf4\xc0\xcc\"").prints("높이\n");
}

#[test]
fn heights_may_be_laid_out_in_any_way() {
    for throws in ["3 1 1 2", "3\n1\n1\n2", "3\n1 1\n2", "3\n1, 1,\n2"] {
        dripstone(&["solve"], format!("2 3\nxxx\nxxx\n{throws}")).prints(".xx\n.x.\n");
    }
}

#[test]
fn oddities_get_the_answer_and_one_warning() {
    let cases = [
        (format!("{RAIN}1 1\n"), "17\n", "trailing-text"),
        (format!("{RAIN}17\nthanks\n"), "17\n", "trailing-text"),
        (format!("{RAIN}{HOOK}"), "17\n", "trailing-text"),
        (format!("{RAIN}18\n"), "17\n", "wrong-answer"),
        (HOOK.replace("\n6\n", "\n6 1\n"), HOOK_ANSWER, "trailing-text"),
        ("3 1\nx\n.\n.\n1\n3".into(), ".\n.\nx\n", "floating-start"),
        ("5 2\nxx\nx.\nxx\nx.\nx.\n3\n3 5 3".into(), "..\n..\nxx\nx.\nxx\n", "several-fall"),
    ];
    for (input, answer, code) in cases {
        for command in ["solve", "run"] {
            let outcome = dripstone(&[command], &input).exits(0).says(&format!("warning[{code}]"));
            assert_eq!((&*outcome.stdout, outcome.stderr.matches("warning[").count()), (answer, 1));
        }
    }
}

#[test]
fn what_could_be_misread_is_refused_at_its_place() {
    let cases = [
        ("xx\nxx\n1\n1", "missing-size", "1:1"),
        ("0 0 1\n2 3 2\n4 3 2\n4 5", "missing-size", "1:1"),
        ("2 2 # N M\n2 1\n3 4\n1 1\n2 2", "missing-size", "1:1"),
        ("2 2\n1 2\n3 4\n1 1\n예제 출력 1\n10", "input-too-short", "4:4"),
        ("2 2\nxx", "input-too-short", "2:3"),
        ("2 2\nxx\nxx\n3\n1 1", "input-too-short", "5:4"),
        ("3 2\nxx\nxx\n1\n1", "bad-input", "4:1"),
        ("1 2\nxx\nxx\n1\n1", "bad-input", "3:1"),
        ("2 2\nxx\nx\n1\n1", "ragged-row", "3:1"),
        ("2 2\nxx\nx#\n1\n1", "bad-cell", "3:2"),
        ("2 2\n01\n11\n1\n1", "bad-cell", "2:1"),
        ("2 2\nxx\nxx\n1\n3", "out-of-range", "5:1"),
        ("2 1\n0 0\n0 0\n9 1", "out-of-range", "4:1"),
        ("2 2\n0 0\n0 0\n1\n1 1\n1", "bad-input", "4:1"),
        ("2 1\n0 -3\n0 0\n1 1", "bad-cell", "2:3"),
        ("2 1\n0 3*\n0 0\n1 1", "bad-cell", "2:3"),
        ("2 1\n0 0\n0 0\n1,000", "ambiguous-number", "4:1"),
        ("2 1\n1\u{200b}2\n0 0\n1 1", "ambiguous-number", "2:1"),
        ("2\0 \x001\0", "encoding", "1:2"),
    ];
    for (input, code, place) in cases {
        for command in ["solve", "run"] {
            assert_eq!(
                dripstone(&[command], input)
                    .fails(3, code)
                    .says(&format!("<stdin>:{place}]"))
                    .stdout,
                ""
            );
        }
    }
    script("rain { 0 0; 0 0 }\nmove 1\u{200b}2").fails(3, "ambiguous-number");
    dripstone(&["solve"], "cave { x }").fails(3, "missing-size").says("dripstone run");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sources = [
        "print \"\x1b[2J\u{9b}\x07\"",
        "expect false, \"\x1b[2J\" # \u{9b}\x07",
        "cave { \x1b }",
        "include \"\x1b[2J\"",
        "\x07\n1 1\n\x1b",
    ];
    for source in sources {
        for arguments in [
            &["run", "--color=never"][..],
            &["run", "--trace=json"],
            &["check", "--format=json"],
            &["repl"],
        ] {
            let outcome = dripstone(arguments, source);
            assert!(
                !(outcome.stdout + &outcome.stderr).contains(['\x1b', '\u{9b}', '\x07']),
                "{source:?}"
            );
        }
    }
}

#[test]
fn a_fence_never_takes_more_than_itself() {
    for fence in ["```", "```text", "``` c++", "````drip", "~~~", "```plain text"] {
        script(format!("{fence}\nprint 1\n```\n")).prints("1\n");
        dripstone(&["solve"], format!("{fence}\n{RAIN}```\n")).prints("17\n");
    }
    for line in ["```print 1", "```print", "```drip print 1", "``` let n = 1 ```", "```f()"] {
        script(format!("cave {{ x }}\n{line}\n")).fails(3, "stray-character").says("fence");
    }
    // Without its size line, this field would read as a whole smaller one.
    for command in ["solve", "run"] {
        dripstone(&[command], "```2 2\n2 1\n3 4\n1 1\n2 2\n")
            .fails(3, "missing-size")
            .says("fence");
    }
    dripstone(&["solve"], format!("{RAIN}```1 1\n")).exits(0).says("trailing-text");
}

#[test]
fn usage_errors_and_json_show_control_characters_safely() {
    let odd = "a\x07\x1b[2J\u{9b}\u{7f}\u{202e}";
    let is_safe = |text: &str| !text.contains(['\x07', '\x1b', '\u{9b}', '\u{7f}', '\u{202e}']);
    for arguments in [&[odd][..], &["gen", odd], &["run", "--seed", odd], &[&format!("--{odd}")]] {
        assert!(is_safe(&dripstone(arguments, "").exits(2).stderr), "{arguments:?}");
    }
    if cfg!(unix) {
        let found = dripstone(&["stress", "rain", "--json", "--", "printf", odd], "").exits(1);
        assert!(is_safe(&found.stdout));
        assert_eq!(found.json_lines()[0]["actual"], odd);
    }
}
