//! Usage, `check`, `convert`, `validate`, `gen` and `completions`.

use serde_json::json;

use crate::harness::{
    Folder, HOOK, HOOK_ANSWER, Outcome, RAIN, command_in, dripstone, project, script,
};

#[test]
fn a_script_can_come_from_anywhere() {
    let folder = Folder::new();
    folder.write("a.drip", "print 1");
    for arguments in [
        &["a.drip"][..],
        &["run", "a.drip"],
        &["--seed", "3", "a.drip"],
        &["--color", "never", "run", "a.drip"],
        &["run", "-e", "print 1"],
    ] {
        folder.run(arguments).prints("1\n");
    }
    for arguments in [&[][..], &["-"], &["run", "-"]] {
        folder.pipe(arguments, "print 2").prints("2\n");
    }
    folder.run(&["missing.drip"]).exits(2).says("no such file");
    folder.run(&["slove"]).exits(2).says("solve");
    folder.run(&["run", "--timeout", "nan"]).exits(2);
    folder.write("input.drip", HOOK).run(&["input.drip"]).exits(3);
}

#[test]
fn every_command_has_help_with_an_example() {
    for command in [
        "run",
        "solve",
        "check",
        "fmt",
        "repl",
        "test",
        "convert",
        "validate",
        "gen",
        "stress",
        "render",
        "completions",
    ] {
        dripstone(&[command, "--help"], "")
            .exits(0)
            .shows("Example")
            .shows(&format!("\n  dripstone {command}"));
    }
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let is_coloured = |variable: &str, arguments: &[&str]| {
        Outcome::of(command_in(&project("")).env(variable, "1").args(arguments), "oops")
            .stderr
            .contains('\x1b')
    };
    assert!(!is_coloured("UNRELATED", &[]));
    assert!(is_coloured("NO_COLOR", &["--color=always"]));
    assert!(is_coloured("CLICOLOR_FORCE", &[]));
    assert!(!is_coloured("CLICOLOR_FORCE", &["--color", "never"]));
}

#[test]
fn check_reports_every_file_and_runs_none() {
    let folder = Folder::new();
    folder
        .write("good.drip", "print 1 / 0")
        .write("bad.drip", "\u{feff}\n\tprint \"높이\", minerls")
        .write("floats.drip", "cave { x; . }");
    folder.run(&["check", "good.drip"]).prints("");
    folder.run(&["check", "floats.drip"]).exits(0).says("warning[floating-start]");
    folder.run(&["check", "missing.drip", "good.drip"]).exits(2);
    let expected = json!({
        "severity": "error", "code": "unknown-name", "message": "unknown name `minerls`",
        "file": "bad.drip", "line": 2, "column": 14, "end_line": 2, "end_column": 21, "help": "Did you mean `minerals`?",
    });
    assert_eq!(
        folder.run(&["check", "--format", "json", "bad.drip", "good.drip"]).exits(3).json_lines(),
        [expected]
    );
}

#[test]
fn a_judge_input_survives_the_round_trip() {
    let generated =
        ["cave", "rain"].map(|problem| dripstone(&["gen", problem, "--size", "max"], "").stdout);
    for input in [HOOK, RAIN, "2 1\nx\n.\n1\n2\n", &generated[0], &generated[1]] {
        let converted = dripstone(&["convert", "--to", "script"], input).exits(0).stdout;
        assert_eq!(script(&converted).stdout, dripstone(&["solve"], input).stdout);
        assert_eq!(dripstone(&["convert", "--to", "judge"], &converted).exits(0).stdout, input);
    }
}

#[test]
fn a_script_is_a_test_generator() {
    let generator = std::fs::read(project("examples/generator.drip")).unwrap();
    let [first, again, second] = ["1", "1", "2"].map(|seed| {
        dripstone(&["convert", "--to", "judge", "--seed", seed], &generator).exits(0).stdout
    });
    assert!(first == again && first != second);
    dripstone(&["validate", "18500"], first).prints("legal for BOJ 18500\n");
}

#[test]
fn only_the_last_world_must_suit_the_judge() {
    let to_judge = |source: &str| dripstone(&["convert", "--to", "judge"], source);
    to_judge("cave { x }; throw right 1; cave { xx }; throw 1; print").prints("1 2\nxx\n1\n1\n");
    assert_eq!(
        to_judge("cave { xx }\nthrow left 1\nthrow left 1")
            .fails(4, "not-convertible")
            .says(":3:1]")
            .stdout,
        ""
    );
    to_judge("rain { 1* 0; 0 0 }").fails(4, "not-convertible").says("clouds");
    to_judge("rain { 0 0 0; 0 0 0 }").fails(4, "not-convertible").says("square");
    to_judge("print 1").fails(4, "not-convertible");
}

#[test]
fn validate_points_at_what_is_illegal() {
    dripstone(&["validate", "18500"], HOOK).prints("legal for BOJ 18500\n");
    dripstone(&["validate", "rain"], RAIN).prints("legal for BOJ 21610\n");
    let illegal = [
        ("2933", HOOK.to_owned(), "10:1", "hook"),
        ("21610", HOOK.into(), "1:1", "is about a rain field"),
        ("cave", "5 2\nxx\nx.\nxx\nx.\nx.\n3\n3 1 1".into(), "8:1", "two or more clusters"),
        ("cave", "2 2\n.x\n..\n1\n1".into(), "2:2", "floats"),
        ("cave", format!("1 101\n{}\n1\n1", ".".repeat(101)), "1:3", "1 to 100 columns"),
        ("cave", format!("1 1\nx\n101\n{}", "1 ".repeat(101)), "3:1", "1 to 100 throws"),
        ("cave", "1 1\nx\n0".into(), "3:1", "1 to 100 throws"),
        ("cave", "1 1\nx\n1\n2".into(), "4:1", "1 to 1"),
        ("rain", "2 1\n0 101\n0 0\n1 1".into(), "2:3", "0 to 100"),
        ("rain", "2 1\n0 0\n0 0\n1 51".into(), "4:1", "1 to 50"),
        ("rain", "2 1\n0 0\n0 0\n1 0".into(), "4:1", "1 to 50"),
    ];
    for (problem, input, place, reason) in illegal {
        dripstone(&["validate", problem], input).exits(1).says(&format!(":{place}]")).says(reason);
    }
    dripstone(&["validate", "cave"], HOOK_ANSWER).fails(3, "missing-size");
}

#[test]
fn gen_follows_its_seed() {
    let [first, again, second] = ["1", "1", "2"].map(|seed| {
        dripstone(&["gen", "2933", "--size", "medium", "--seed", seed], "").exits(0).stdout
    });
    assert!(first == again && first != second);
    dripstone(&["validate", "2933"], first).exits(0);
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        dripstone(&["completions", shell], "").exits(0).shows("stress").shows("time-limit");
    }
}

#[test]
fn a_conversion_warns_of_lost_steps_and_of_an_illegal_result() {
    let to_judge = |source: &str| dripstone(&["convert", "--to", "judge"], source).exits(0);
    let resumed =
        "cave { xxx; xxx; xxx }; throw 3; throw 3; let b = world; throw 1; use b; throw 2";
    to_judge(resumed).says("warning[lost-steps]").says("already had 2 steps");
    to_judge("rain { 0 0; 0 0 }\nmove 2 99").says("warning[illegal-input]").says(":2:1]");
    to_judge("cave { xx; x.; xx; x.; x. }\nthrow 3").says("two or more clusters");
    to_judge("cave { x }").says("1 to 100 throws");
}

#[test]
fn check_and_validate_take_folders() {
    let folder = Folder::new();
    folder.write("notes/readme.txt", "Hello").write("notes/answer.txt", HOOK_ANSWER);
    folder.run(&["check", "."]).exits(2).says("no scripts or judge inputs");
    folder.write("a.in", HOOK).write("deep/input.txt", HOOK).write("deep/a.drip", "print 1");
    folder.run(&["check", "."]).prints("");
    let legal = folder.run(&["validate", "cave", "."]).exits(0).shows("a.in: legal for BOJ 18500");
    assert_eq!(legal.stdout.lines().count(), 2);
    folder.write("0.in", RAIN).write("deep/b.drip", "oops");
    folder.run(&["validate", "cave", "."]).exits(1).says("0.in:1:1").shows("input.txt: legal");
    folder.run(&["check", "."]).fails(3, "unknown-name");
}

#[test]
fn a_script_without_its_ending_is_suggested() {
    let folder = Folder::new();
    folder.write("tree.drip", "print 1");
    folder.run(&["tree"]).exits(2).says("did you mean `tree.drip`?");
    assert!(!folder.run(&["bush"]).exits(2).stderr.contains(".drip"));
}

#[test]
fn a_folder_is_called_one() {
    Folder::new().write("lib/a.drip", "").run(&["run", "lib"]).exits(2).says("it is a folder");
}

#[test]
#[cfg(windows)]
fn patterns_are_expanded_for_a_shell_that_does_not() {
    let folder = Folder::new();
    folder.write("a.drip", "print 1").write("b.drip", "print oops");
    folder.run(&["check", "*.drip"]).fails(3, "unknown-name").says("b.drip");
}
