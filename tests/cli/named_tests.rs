//! `test` blocks, libraries, and choosing among tests.

use crate::harness::{Folder, dripstone};

const LESSON: &str = r#"cave { xx; .x }
let n = 1
test "changes" { n += random(1, 9); throw 1; print "quiet"; expect n > 1 }
test "it's wrong" { print "clue"; expect n == 2 }
n += 10
test "sees the state" { expect n == 11 and steps == 0 }
print n, steps, random(1, 1000)
"#;

fn lesson() -> Folder {
    let folder = Folder::new();
    let printed = folder.write("a.drip", LESSON).run(&["a.drip"]).exits(0).stdout;
    folder.write("a.out", printed);
    folder
}

#[test]
fn each_block_runs_from_the_state_there_and_is_undone() {
    let folder = lesson();
    assert!(folder.read("a.out").starts_with("11 0 "));
    let outcome = folder.run(&["test", "--junit", "j.xml"]).exits(1);
    let outcome = outcome.shows("ok      a.drip: changes\nFAILED  a.drip: it's wrong\n");
    let outcome = outcome.shows("it printed:\n      clue\nok      a.drip: sees the state\n");
    assert!(
        !outcome.shows("ok      a.drip\n").shows("3 passed, 1 failed").stdout.contains("quiet")
    );
    let junit = folder.read("j.xml");
    assert!(junit.contains(r#"tests="4" failures="1""#) && junit.contains("clue"));
    assert!(junit.contains(r#"name="changes" classname="a.drip" time="#));
}

#[test]
fn run_and_include_skip_the_blocks() {
    let folder = lesson();
    folder.write("b.drip", "include \"a.drip\"").write("b.out", folder.read("a.out"));
    folder.run(&["test", "b.drip"]).prints("ok      b.drip\n1 passed, 0 failed\n");
}

#[test]
fn a_block_that_never_ends_does_not_stop_the_others() {
    let source = "test \"a\" { while true { } }\ntest \"b\" { expect true }";
    let outcome = Folder::new().write("a.drip", source).run(&["test", "--timeout", "0.5"]);
    outcome.exits(1).shows("error[timeout]").shows("--timeout 0.5").shows("1 passed, 1 failed");
}

#[test]
fn a_forall_in_a_block_is_shrunk_with_the_blocks_variables() {
    let source = "test \"a\" { let xs = [7]; forall 99 { xs += [1]; let n = random(0, 99)\n\
        expect n < xs[0] } }";
    Folder::new()
        .write("a.drip", source)
        .run(&["test"])
        .exits(1)
        .shows("n = 7")
        .shows("xs = [7, 1");
}

#[test]
fn a_block_that_the_script_never_reaches_is_no_pass() {
    let folder = Folder::new();
    folder.write("a.drip", "test \"a\" { }\nprint 1 / 0\ntest \"b\" { }");
    folder.run(&["test"]).exits(1).shows("kept 1 named test from").shows("1 passed, 1 failed");
    folder
        .run(&["test", "--filter", ": b"])
        .exits(1)
        .shows("did not run")
        .shows("division-by-zero");
    folder.run(&["test", "--bless", "--force"]).exits(1).shows("FAILED  a.drip: b");
    folder.write("a.drip", "test \"hooks\" { oops }").run(&["test", "--filter", "hooks"]).exits(1);
}

#[test]
fn a_library_is_not_counted_but_its_mistakes_are() {
    let folder = Folder::new();
    folder.write("library.drip", "let n = f()\nfn f() { return 1 }\nfn g() { expect false }");
    folder.run(&["test"]).exits(2).says("only libraries");
    folder.write("a.drip", "include \"library.drip\"\ntest \"one\" { expect n == 1 }");
    folder.run(&["test"]).prints("ok      a.drip: one\n1 passed, 0 failed\n");
    folder.write("b.drip", "fn f() { expect true; return 1 }\nlet n = f()");
    folder.run(&["test"]).exits(0).shows("2 passed");
    for mistake in ["fn f() { oops() }", "let n = 1 / 0"] {
        folder.write("c.drip", mistake).run(&["test"]).exits(1).shows("FAILED  c.drip");
    }
}

#[test]
fn a_filter_takes_tests_by_path_or_name() {
    let folder = lesson();
    folder.write("deep/b.drip", "print 1").write("c.drip", "print 2\ntest \"동굴\" { }");
    let filtered = |text| folder.run(&["test", "--bless", "--filter", text]);
    filtered("the state").prints("ok      a.drip: sees the state\n1 passed, 0 failed\n");
    filtered("\u{1103}\u{1169}\u{11bc}").exits(0).shows("1 passed, 0 failed\n");
    filtered("deep/").exits(0).shows("0 passed, 0 failed, 1 blessed");
    assert!(folder.path("deep/b.out").exists() && !folder.path("c.out").exists());
    filtered("nothing").exits(2).says("no test has `nothing`");
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let folder = lesson();
    folder.write("b.drip", "expect true");
    folder.run(&["test", "--fail-fast"]).exits(1).shows("1 passed, 1 failed");
}

#[test]
#[cfg(unix)]
fn the_command_at_the_end_reruns_the_failures() {
    let folder = lesson();
    let rerun = || {
        let printed = folder.run(&["test", "--seed", "0"]).shows("\n    a.drip: it's").stdout;
        let line = printed.lines().find_map(|line| line.strip_prefix("    dripstone ")).unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {line}"), crate::harness::BINARY]);
        crate::harness::Outcome::of(shell.current_dir(folder.path("")), "").exits(1)
    };
    rerun().shows("0 passed, 1 failed");
    folder.write("$(b) c.drip", "expect false");
    rerun().shows("2 failed");
}

#[test]
fn the_repl_runs_a_typed_test_and_saves_it() {
    let folder = Folder::new();
    let entries = "let n = 1\ntest \"a\" { n += 1; expect n == 2 }\nn\n:save a.drip\n";
    folder.pipe(&["repl"], entries).exits(0).shows("1 test passed.\n1\n");
    folder.run(&["test"]).exits(0).shows("a.drip: a");
    dripstone(&["repl"], "test \"a\" { expect false }\n").says("expect-failed");
}
