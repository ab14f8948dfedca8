//! `dripstone test`, and the project's own golden files through it.

use crate::harness::{Folder, HOOK, HOOK_ANSWER, Outcome, command_in, project};

#[test]
fn the_examples_give_their_golden_output() {
    Outcome::of(command_in(&project("")).args(["test", "examples"]), "")
        .exits(0)
        .shows(" 0 failed");
}

/// To add one, drop a script in the folder, bless it, and read the report.
#[test]
fn bad_scripts_give_their_golden_reports() {
    Outcome::of(command_in(&project("")).args(["test", "tests/errors"]), "")
        .exits(0)
        .shows(" 0 failed");
}

#[test]
fn tests_are_found_outside_hidden_and_ignored_folders() {
    let folder = Folder::new();
    folder.run(&["test"]).exits(2).says("no tests");
    folder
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
    folder.run(&["test", "--bless"]).exits(0).shows("3 blessed");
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
