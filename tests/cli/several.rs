//! Files of several judge inputs, with the answers that people write beside them.

use crate::harness::{BINARY, Folder, HOOK, HOOK_ANSWER, RAIN, dripstone};

const DRY: &str = "2 1\n0 0\n0 0\n1 1\n";

/// Two inputs and their answers, laid out in every usual way.
fn layouts([first, second]: [&str; 2], [one, two]: [&str; 2]) -> Vec<String> {
    let titled =
        format!("예제 입력 1\n{first}예제 출력 1\n{one}\n예제 입력 2\n{second}예제 출력 2\n{two}");
    let marked = |mark: &str| titled.lines().map(|line| format!("{mark}{line}\n")).collect();
    vec![
        format!("{first}\n{one}\n{second}\n{two}"),
        format!("{first}{one}{second}{two}"),
        format!("2\n{first}{one}{second}{two}"),
        format!("2\n{first}{second}output\n{one}{two}"),
        format!("1\n{first}{one}2\n{second}{two}"),
        format!("```\n{first}```\n```\n{one}```\n---\n```\n{second}```\n```\n{two}```\n"),
        marked("# "),
        marked("//"),
        format!("/**\n{} */\n", marked(" * ")),
        titled,
    ]
}

#[test]
fn every_layout_gives_every_answer() {
    for (inputs, answers) in
        [([RAIN, DRY], ["17\n", "8\n"]), ([HOOK, "1 2\nxx\n1\n1\n"], [HOOK_ANSWER, ".x\n"])]
    {
        for file in layouts(inputs, answers) {
            dripstone(&["solve", "--all"], &file).prints(&answers.concat());
            for command in ["solve", "run"] {
                let outcome = dripstone(&[command], &file).exits(0).says("1 more input follows");
                assert_eq!(outcome.stdout, answers[0], "{file}");
                assert_eq!(outcome.stderr.matches("warning[").count(), 1, "{file}");
            }
        }
    }
}

#[test]
fn a_wrong_answer_is_found_in_every_layout() {
    for file in layouts([RAIN, DRY], ["17\n", "999\n"]) {
        let outcome = dripstone(&["solve", "--all"], &file).exits(1).says("answer 999 is wrong");
        assert_eq!(outcome.stdout, "17\n8\n");
    }
    for written in ["999", "정답 999", "answer: 999", "=> 999", "예제 출력 1\n999"] {
        for command in ["solve", "run", "check", "repl"] {
            let file = Folder::new();
            file.write("a.txt", format!("{RAIN}{written}\n"));
            file.run(&[command, "a.txt"]).exits(0).says("the right answer is 17");
        }
    }
    for written in ["expected output: 9", "answer: 9 (got 17)", "예제 출력 1: 9", "답은 9입니다"]
    {
        dripstone(&["solve", "--all"], format!("{RAIN}{written}\n{DRY}"))
            .exits(1)
            .says("9 is wrong");
    }
    let cave = format!("{HOOK}{}", HOOK_ANSWER.replacen('.', "x", 1));
    dripstone(&["solve", "--all"], cave).exits(1).says("1 cell differs");
}

#[test]
fn an_input_that_cannot_be_read_is_never_skipped() {
    let broken = format!("{RAIN}\n2 1\n0 0\n0\n1 1\n\n{DRY}");
    assert_eq!(dripstone(&["solve"], &broken).exits(0).says("trailing-text").stdout, "17\n");
    dripstone(&["solve", "--all"], &broken).fails(3, "ragged-row").says("input 2 starts here");
    dripstone(&["validate", "rain"], &broken).fails(3, "ragged-row");
    dripstone(&["solve", "--all"], format!("3\n{RAIN}{DRY}")).fails(3, "input-too-short");
    // A size line that has lost its second number looks like a count.
    dripstone(&["solve"], "2\n2 1\n3 4\n1 1\n2 2\n").fails(3, "input-too-short");
}

#[test]
fn an_input_in_comments_is_an_input_except_in_a_script() {
    let commented: String = RAIN.lines().map(|line| format!("# {line}\n")).collect();
    let folder = Folder::new();
    folder.write("a.txt", format!("# input\n{commented}")).write("a.drip", &commented);
    folder.run(&["a.txt"]).prints("17\n");
    folder.run(&["a.drip"]).prints("");
    folder.pipe(&["run"], format!("{commented}print 5")).prints("5\n");
    folder.pipe(&["run"], "# Notes\n# 1 2\n").prints("");
    folder.pipe(&["solve"], format!("{commented}{DRY}")).prints("8\n");
    folder.pipe(&["repl"], format!("# input\n{commented}:continue")).shows("total water is 17");
    folder.pipe(&["repl"], "# 2024 10\n# 1 2 3\n3 + 4\n").prints("7\n");
    folder.pipe(&["repl"], format!("let n = 5\n{commented}print n")).prints("5\n");
    let mixed = folder.pipe(&["solve", "--all"], format!("{DRY}{commented}{DRY}"));
    assert_eq!(mixed.says("an input in comments is ignored").stdout, "8\n8\n");
}

#[test]
fn validate_and_stress_take_every_input() {
    let folder = Folder::new();
    folder.write("two.txt", format!("{RAIN}17\n{DRY}"));
    folder.run(&["validate", "rain", "two.txt"]).prints("all 2 inputs are legal for BOJ 21610\n");
    folder.pipe(&["validate", "rain"], format!("{RAIN}2 1\n0 0\n0 0\n1 99")).exits(1).says(":9:1]");
    let options = ["stress", "rain", "--tests=two.txt", "--cases=1", "--json", "--"];
    let passed = folder.run(&[&options[..], &[BINARY, "solve"]].concat()).exits(0);
    assert_eq!(passed.json_lines()[0]["passed"], 3);
    let failed = folder.run(&[&options[..], &[BINARY, "-e", "print 17"]].concat()).exits(1);
    assert_eq!(failed.json_lines()[0]["failed"][0], "two#2");
}
