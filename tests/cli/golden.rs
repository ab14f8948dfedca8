//! `dripstone test`, and the project's own golden files through it.

use crate::harness::{Folder, HOOK, HOOK_ANSWER, Outcome, command_in, project};

#[test]
fn the_examples_give_their_golden_output() {
    Outcome::of(command_in(&project("")).args(["test", "--exact", "examples"]), "")
        .exits(0)
        .shows(" 0 failed");
}

#[test]
fn what_earlier_releases_stored_still_passes() {
    let outcome = Outcome::of(command_in(&project("")).args(["test", "tests/releases"]), "");
    assert_eq!(outcome.exits(0).shows("9 passed").stderr, "");
}

/// To add one, drop a script in the folder, bless it, and read the report.
#[test]
fn bad_scripts_give_their_golden_reports() {
    Outcome::of(command_in(&project("")).args(["test", "--exact", "tests/errors"]), "")
        .exits(0)
        .shows(" 0 failed");
}

#[test]
fn tests_are_found_outside_hidden_and_ignored_folders() {
    let folder = Folder::new();
    folder.run(&["test"]).exits(2).says("no tests");
    folder
        .write(".git/HEAD", "")
        .write(".gitignore", "build/\n*.in\n")
        .write("build/a.drip", "oops")
        .write(".hidden/a.drip", "oops")
        .write("lonely.in", "oops");
    folder
        .write("deep/a.in", HOOK)
        .write("deep/a.out", HOOK_ANSWER.replace('\n', " \r\n"))
        .write("quiet.drip", "expect true");
    folder.run(&["test"]).exits(0).shows("2 passed, 0 failed");
}

#[test]
fn a_failure_shows_a_diff_and_blessing_mends_it() {
    let folder = Folder::new();
    folder
        .write("a.drip", "print 1\nprint 2")
        .write("a.out", "1\n3\n")
        .write("b.drip", "print 4")
        .write("c.drip", "print 1 / 0");
    folder.run(&["test"]).exits(1).shows("-3\n    +2").shows("0 passed, 3 failed");
    folder.run(&["test", "--bless", "--force"]).exits(0).shows("3 blessed");
    assert_eq!((folder.read("a.out"), folder.read("b.out")), ("1\n2\n".into(), "4\n".into()));
    assert!(folder.read("c.err").contains("[c.drip:1:7]"));
    folder.run(&["test"]).exits(0);
    folder.write("c.drip", "").run(&["test", "--bless"]).exits(0);
    assert!(!folder.path("c.err").exists());
}

#[test]
fn blessing_leaves_alone_what_it_must() {
    let folder = Folder::new();
    folder.write("judge.in", HOOK).write("judge.out", "wrong\n").write("judge.drip", "print 1");
    folder
        .write("a.drip", "print 1")
        .write("a.out", b"\x7fELF\0\0")
        .write("false.drip", "expect 1 == 2")
        .write("slow.drip", "while true { }");
    folder.run(&["test", "--bless", "--timeout", "0.5"]).exits(1).shows("0 passed, 5 failed");
    assert_eq!(
        (folder.read("judge.out"), folder.read("a.out")),
        ("wrong\n".into(), "\x7fELF\0\0".into())
    );
    assert!(!folder.path("false.err").exists() && !folder.path("slow.err").exists());
}

#[test]
fn only_what_git_would_ignore_is_ignored() {
    let folder = Folder::new();
    folder.write(".gitignore", "*\n").write("repo/.git/HEAD", "").write("repo/.ignore", "*\n");
    folder.write("plain/.gitignore", "deep/\n");
    for project in ["repo", "plain"] {
        folder.write(&format!("{project}/a.drip"), "");
        folder.write(&format!("{project}/deep/b.drip"), "expect false");
        folder.run(&["test", project]).exits(1).shows("1 passed, 1 failed");
    }
}

#[test]
#[ignore = "needs git"]
fn a_tracked_folder_is_never_ignored() {
    let folder = Folder::new();
    folder.write(".gitignore", "*\n").write("kept/a.drip", "expect false").write("out/b.drip", "!");
    for arguments in [&["init", "-q"][..], &["add", "-f", "kept"]] {
        let mut git = std::process::Command::new("git");
        assert!(git.args(arguments).current_dir(folder.path("")).status().unwrap().success());
    }
    folder.run(&["test"]).exits(1).shows("0 passed, 1 failed");
}

/// Three tests that include one file, and that pass until it is broken.
fn tests_with_a_broken_library() -> Folder {
    let folder = Folder::new();
    folder.write("lib.txt", "let n = (");
    folder.write("a.drip", "include \"lib.txt\"\nprint n").write("a.out", "1\n");
    folder.write("deep/b.drip", "include \"../lib.txt\"\nprint n").write("deep/b.out", "1\n");
    folder.write("silent.drip", "include \"lib.txt\"\nexpect n == 1");
    folder
}

#[test]
fn blessing_refuses_an_error_in_an_included_file_unless_forced() {
    let folder = tests_with_a_broken_library();
    folder.run(&["test", "--bless"]).exits(1).shows("0 passed, 3 failed").shows("--force");
    assert_eq!((folder.read("a.out"), folder.read("deep/b.out")), ("1\n".into(), "1\n".into()));
    assert!(!folder.path("a.err").exists() && !folder.path("silent.err").exists());
    let forced = folder.run(&["test", "--bless", "--force"]).exits(0);
    forced.shows("removed a.out").shows("wrote a.err").shows("error[unclosed]");
    folder.run(&["test", "--bless"]).exits(0).shows("3 passed");
}

#[test]
fn blessing_refuses_an_error_that_the_test_did_not_expect() {
    let folder = Folder::new();
    folder.write("a.drip", "print 1 / 0").write("a.out", "1\n");
    folder.run(&["test", "--bless"]).exits(1).shows("--force");
    folder.write("a.err", "warning[floating-start]: old\n").run(&["test", "--bless"]).exits(1);
    assert_eq!(folder.read("a.out"), "1\n");
    folder.write("new.drip", "print 2\nprint 1 / 0");
    folder.run(&["test", "--bless", "new.drip"]).exits(1).shows("did not expect");
    assert!(!folder.path("new.out").exists() && !folder.path("new.err").exists());
    let blessed = folder.run(&["test", "--bless", "--force", "new.drip"]).exits(0);
    blessed.shows("wrote new.out").shows("wrote new.err").shows("error[division-by-zero]");
    for other in ["expect minerls == 1", "print [][0]"] {
        folder.write("new.drip", other).run(&["test", "--bless", "new.drip"]).exits(1);
    }
    assert!(folder.read("new.err").contains("division-by-zero"));
}

#[test]
fn an_expected_error_may_move_and_so_may_the_same_failed_expect() {
    let folder = Folder::new();
    for (script, others) in [
        ("print 1 / 0", &["print oops"][..]),
        ("expect \"높이\" == \"1\"", &["expect \"높이\" == \"10\"", "expect false"]),
        ("cave { x }\nexpect cave {\n.\n}", &["cave { x }\nexpect cave {\n..\n}"]),
    ] {
        folder.write("a.err", folder.write("a.drip", script).run(&["a.drip"]).stderr);
        folder.write("a.drip", format!("# A comment.\n  {script}"));
        folder
            .run(&["test"])
            .exits(1)
            .shows("has only moved, from a.drip:")
            .shows("`--bless` accepts");
        folder.run(&["test", "--bless"]).exits(0);
        folder.run(&["test", "--exact"]).exits(0);
        for other in others {
            let failed = folder.write("a.drip", other).run(&["test"]).exits(1);
            assert!(!failed.stdout.contains("only moved"), "{}", failed.stdout);
            let forced = folder.run(&["test", "--bless", "--force"]);
            forced.exits(i32::from(other.contains("expect")));
        }
    }
}

#[test]
fn one_error_is_shown_once() {
    let shown = tests_with_a_broken_library().run(&["test"]).exits(1).stdout;
    assert_eq!(shown.matches("error[unclosed]").count(), 1, "{shown}");
    assert_eq!(shown.matches("the same error as in a.drip").count(), 2, "{shown}");
}

#[test]
fn a_report_may_be_reworded_but_not_moved() {
    let folder = Folder::new();
    let stored = "error[expect-failed]: in old words\n   ╭─[a.drip:1:8]\n  help: Old advice.\n";
    folder.write("a.drip", "expect 1 == 2");
    let changes = [
        ("error", "warning"),
        ("expect-failed", "syntax"),
        ("a.", "b."),
        (":1", ":2"),
        (":8", ":9"),
    ];
    for (old, new) in changes {
        folder.write("a.err", stored.replace(old, new)).run(&["test"]).exits(1);
    }
    for other in [stored.repeat(2), "anything".to_owned(), String::new()] {
        folder.write("a.err", other).run(&["test"]).exits(1);
    }
    folder.write("a.err", stored).run(&["test"]).exits(0).shows("wording of a.err differs");
    folder.run(&["test", "--exact"]).exits(1).shows("-error[expect-failed]: in old words");
    folder.run(&["test", "--bless"]).exits(0).shows("wrote a.err");
    folder.run(&["test", "--exact"]).prints("ok      a.drip\n1 passed, 0 failed\n");
}

#[test]
fn files_that_no_test_uses_get_a_warning() {
    let folder = Folder::new();
    folder.write("a.in", HOOK).write("a.ans", HOOK_ANSWER).write("a.out.txt", "");
    folder.write("B.IN", HOOK).write("B.OUT", HOOK_ANSWER).write("c.out", b"\x7fELF\0\0");
    folder.run(&["test", "--quiet"]).prints("2 passed, 0 failed\n");
    folder.write("gone.out", "1").write("gone.err", "").write("lonely.in", HOOK);
    let outcome = folder.run(&["test"]).exits(0).says("lonely.in has no answer");
    outcome.says("gone.out belongs to no test").says("gone.err belongs to no test");
    folder.write("a.ans", "x").run(&["test", "--bless", "--force"]).exits(1).shows("a.ans differs");
}

/// Its path is too long, which stops even the superuser.
#[cfg(unix)]
#[test]
fn an_unreadable_folder_is_named_and_the_rest_still_run() {
    let folder = Folder::new();
    let deep = format!("{}/", "d".repeat(200)).repeat(4);
    folder.write("z.drip", "").write("0/a.drip", "");
    for level in 1..8 {
        let outer = folder.path(&format!("{level}/{deep}"));
        std::fs::create_dir_all(&outer).unwrap();
        std::fs::rename(folder.path(&(level - 1).to_string()), outer.join("inner")).unwrap();
    }
    folder.run(&["test"]).exits(2).says("cannot read").says("ddd").shows("1 passed, 0 failed");
}

#[test]
fn junit_holds_every_result_and_replaces_only_its_own_kind() {
    let folder = Folder::new();
    folder.write("good.drip", "").write("a&b.drip", "expect 2 < 1").write("notes.xml", "mine");
    for _ in 0..2 {
        let outcome = folder.run(&["test", "--quiet", "--junit", "r.xml"]).exits(1).shows("FAILED");
        assert!(!outcome.stdout.contains("good.drip"));
    }
    let xml = folder.read("r.xml");
    for part in [r#"tests="2" failures="1""#, r#"name="a&amp;b.drip""#, "expect 2 &lt; 1"] {
        assert!(xml.contains(part), "no {part} in {xml}");
    }
    folder.run(&["test", "--junit", "notes.xml"]).exits(2).says("--force");
    assert_eq!(folder.read("notes.xml"), "mine");
}

#[test]
fn the_first_releases_warning_of_a_written_answer_is_blessed_away() {
    let stored = "warning[trailing-text]: the text after the input is ignored
    ╭─[a.in:11:1]
 11 │ .....
    ·   ╰── ignored from here on
";
    let folder = Folder::new();
    folder.write("a.in", format!("{HOOK}{HOOK_ANSWER}")).write("a.out", HOOK_ANSWER);
    folder.write("a.err", stored).run(&["test"]).exits(1).shows("a.err differs");
    folder.run(&["test", "--bless"]).exits(0).shows("removed");
    folder.run(&["test"]).exits(0).shows("1 passed");
    assert_eq!(folder.read("a.out"), HOOK_ANSWER);
}

#[test]
fn an_input_that_goes_untested_is_pointed_out() {
    let folder = Folder::new();
    folder.write("a.in", HOOK.repeat(2)).write("a.out", HOOK_ANSWER);
    folder.run(&["test"]).exits(0).shows("1 more input follows");
}
