//! Runtime reports, `--debug`, and moving about in a paused script.

use crate::harness::{Folder, Outcome, dripstone, script};

const FAILING: &str = "fn pick(xs, k) {\n  let twice = k * 2\n  return xs[twice]\n}\n\
    cave { xx; .x }\nlet total = 0\nfor i in 0 to 5 {\n  print \"round\", i\n  \
    total += pick([10, 20, 30], i)\n}\nprint total\n";

fn on(script: &str, entries: &str) -> Outcome {
    Folder::new().write("a.drip", script).pipe(&["repl", "a.drip"], entries).exits(0)
}

#[test]
fn a_runtime_error_shows_its_variables_and_its_calls() {
    script(FAILING)
        .says("The variables in `pick`:\n    xs = [10, 20, 30]\n    k = 2\n    twice = 4\n")
        .says("in `pick`, called at <stdin>:9:12, with xs = [10, 20, 30], k = 2\n");
    let outcome = script("let other = 1; let xs = [0] * 999; let k = 999; print xs[k]");
    assert!(!outcome.says("xs = [0, 0, ").says("…\n    k = 999\n").stderr.contains("other = 1\n"));
    script("let q = [7]; q = without(q, 3)").says("q = [7]");
    let recursive = "fn f(n) { if n == 0 { return 1 / n }; return f(n - 1) }; print";
    script(format!("{recursive} f(2)"))
        .says("n = 0\n  in `f`, called at <stdin>:1:46, with n = 1\n");
    script(format!("{recursive} f(900)")).says("(900 times), last with n = 0\n");
}

#[test]
fn a_runtime_error_draws_the_world_only_if_that_is_involved() {
    let report = |failing| script(format!("let w = cave {{ .x; xx }}; use w; {failing}")).stderr;
    for failing in ["throw 3", "print mineral(9, 9)", "expect minerals == 0", "print 1 / hit"] {
        assert!(report(failing).contains("after 0 steps:\n    2  .x\n    1  xx\n"), "{failing}");
    }
    for failing in ["throw 1; print 1 / 0", "print mineral(w, 9, 9)", "let hit = 0; print 1 / hit"]
    {
        assert!(!report(failing).contains("The current world"), "{failing}");
    }
    let large = script("use random_rain(900, 900); move ← -1").says("showing rows").stderr;
    assert!(large.lines().count() < 30);
}

#[test]
fn run_debug_opens_at_the_failure_and_keeps_the_status() {
    let folder = Folder::new();
    folder.write("a.drip", FAILING);
    let outcome = folder.pipe(&["run", "--debug", "a.drip"], "twice + 1000\n:up\ni + 2000\n:quit");
    let outcome =
        outcome.exits(4).shows("> 3 │   return xs[twice]").shows("1004\n").shows("2002\n");
    assert_eq!(
        (outcome.stdout.matches("round 0").count(), outcome.stderr.matches("error[").count()),
        (1, 1)
    );
    dripstone(&["run", "--debug", "-e", "expect false"], "").exits(1).shows("It failed here");
    dripstone(&["run", "--debug", "-e", "print 1"], "print 2").prints("1\n");
    dripstone(&["run", "--debug", "-e", "oops"], "print 2").exits(3);
    dripstone(&["run", "--debug"], "expect false").exits(2).says("needs a file");
    let endless = ["run", "--debug", "--timeout", "0.3", "-e", "let n = 0; while true { n += 1 }"];
    dripstone(&endless, "n > 9").exits(4).shows("true\n");
}

#[test]
fn test_debug_opens_a_block_on_the_shrunk_case() {
    let source = "test \"a\" { }\ntest \"b\" {\n  forall 99 {\n    let n = random(0, 999)\n    \
        let m = n + 1\n    expect n < 500\n  }\n}\nprint 1 / 0";
    let folder = Folder::new();
    let debug = |entries| folder.pipe(&["test", "--debug"], entries).exits(1);
    folder.write("a.drip", source);
    debug("[n, m]\n:back 2\n[n]\n:back\n:step\n[n, 0]")
        .shows("[500, 501]\n")
        .shows("[500]\n")
        .shows("[500, 0]\n");
    folder.write("a.drip", "print 1");
    debug("").says("no place to open");
}

#[test]
fn a_failing_run_stops_there_and_can_be_undone_or_mended() {
    on(FAILING, ":continue\ntotal + k").shows("42\n");
    on(FAILING, ":continue\n:undo\ntotal + 1000").shows("1000\n");
    on(FAILING, ":continue\n:continue").says("the run has failed here");
    on(FAILING, ":continue\ntwice = 1\n:finish\ntotal").shows("`pick` returned 20\n").shows("60\n");
    on(FAILING, ":continue\ntwice = 1; oops()\ntwice = 1; print 1 / 0\ntwice + 100").shows("104\n");
    on("let s = \"a\"\nrepeat 1 { s = s + \"b\" + 3 }", ":continue\ns").shows("\"a\"\n");
}

#[test]
fn open_pauses_before_the_first_throw_move_or_loop() {
    on(FAILING, "").shows("Next: `for i in 0 to 5 {…` (2 left)");
    let calling = "fn f() { g() }\nfn g() { throw 1 }\ncave { x }\nprint 5\nf()";
    on(calling, ":undo").shows("5\n").shows("Next: `f()`").says("nothing to undo");
    on(calling, ":rewind\n:step 6\n:where").shows("> g(), at a.drip:2:10\n  f(), at a.drip:1:10\n");
}

#[test]
fn step_enters_an_include_and_a_breakpoint_can_be_in_one() {
    let folder = Folder::new();
    folder.write("a.drip", "let n = 1\ninclude \"lib/b.drip\"\nprint twice(n)");
    folder.write("lib/b.drip", "let n = 70\nrepeat 2 { n += 1 }\nfn twice(x) {\n  return 2 * x\n}");
    let repl = |entries| folder.pipe(&["repl", "a.drip"], entries).exits(0);
    repl(":step\n:next 1\nn").shows("lib/b.drip:2").shows("70\n");
    repl(":next").shows("Next: `print twice(n)`");
    for place in ["b.drip:4", "lib/b.drip:3", "twice", "twice if x == 1"] {
        let entries = format!(":break {place}\n:continue\n:reload\n:continue\nx + 100");
        folder.pipe(&["repl", "a.drip"], entries).shows("101\n");
    }
}

#[test]
fn a_breakpoint_that_cannot_work_is_refused() {
    for (place, reason) in [
        ("99", "no statement starts on line 99"),
        ("b.drip:1", "no statement of a file"),
        ("pikc", "did you mean `pick`"),
        ("3 if oops", "unknown name"),
        ("2 if twice > 0", "unknown name"),
        ("if", "one expression"),
    ] {
        on(FAILING, &format!(":break {place}\n:break")).says(reason).shows("no breakpoints");
    }
    on(FAILING, ":break 3 if 1 / k > 0\n:continue\nk + 100").says("division").shows("100\n");
    on(FAILING, ":clear 1").says("no breakpoint `1`");
}

#[test]
fn a_condition_on_steps_sees_the_world_of_a_with() {
    let source = "fn f(h) { with cave { xx; .x; .x } { throw h } }\nfor h in [3, 2, 3] { f(h) }";
    on(source, ":break if fallen > 0\n:continue\n[h, fallen]\n:continue\n:rewind\n[fallen]")
        .shows("[2, 2]\n")
        .shows("End of the file")
        .shows("[2]\n");
}

#[test]
fn a_change_is_kept_until_the_run_goes_back_past_it() {
    let source = "fn grow(xs) {\n  xs += [1]\n  return xs\n}\nlet all = [0]\nrepeat 2 { all = grow(all) }\nprint all";
    on(source, ":step 2\nall\nlet xs = [5]\n:step\n:back\n:continue")
        .shows("[0]\n")
        .shows("[5, 1, 1]\n");
    on(source, ":step 2\nxs = [5]\n:back\n:continue").shows("[0, 1, 1]\n");
    on(source, ":step 2\nxs = [5]\n:undo\n:continue").shows("[0, 1, 1]\n");
    on(source, ":step 2\nfn f() { return xs }").says("unknown name `xs`");
}

#[test]
fn going_back_prints_nothing() {
    assert_eq!(
        on(FAILING, ":continue\n:back 2\n:back\n:rewind").stdout.matches("\nround").count(),
        3
    );
}

#[test]
fn a_long_run_can_be_stepped_back_through() {
    let source = "let xs = [0] * 9\nfor i in 1 to 200_000 { xs[i % 9] += i }";
    on(source, ":continue\n:back\ni\n:back 150000\ni").shows("200000\n").shows("\n50000\n");
}

#[test]
fn save_does_what_the_session_did_or_says_why_it_cannot() {
    let folder = Folder::new();
    folder.write("a.drip", "let n = 0\nrepeat 2 { n += random(1, 99) }\nprint n");
    let repl = |entries| folder.pipe(&["repl", "a.drip"], format!("{entries}\n:save! b.drip"));
    let printed = folder.run(&["a.drip"]).stdout;
    repl("random(1, 9)\n:step 2\nprint random(1, 9)\n:continue").shows(&printed).shows("Saved");
    folder.run(&["b.drip"]).prints(&printed);
    repl(":step").says("cannot stop inside a statement");
    repl(":step\nn = 5\n:continue").says("you changed something");
    repl("random(1, 9)\nn = _").says("uses `_`");
}

#[test]
fn underscore_is_the_last_value_shown() {
    let folder = Folder::new();
    let entries =
        "1 + 2\n9\n:undo\n_ * 2\nprint 0\nlet n = _\n7\nmax(n, 1)\nprint n + _\n:save a.drip";
    folder.pipe(&["repl"], entries).shows("12\n");
    folder.run(&["a.drip"]).prints("0\n12\n");
    dripstone(&["repl"], "let _ = 5\n1\n_").prints("1\n5\n");
    dripstone(&["repl"], "_").says("no value has been shown");
    script("print _").fails(3, "unknown-name");
}

#[test]
fn a_long_value_is_cropped_and_print_shows_it_whole() {
    let shown =
        dripstone(&["repl"], "[1] * 5000\nprint _").shows("…\nThat is only the start").stdout;
    let lengths: Vec<_> = shown.lines().map(|line| line.chars().count()).collect();
    assert!(lengths[0] <= 16 * 80 && lengths[2] == 15_000, "{lengths:?}");
}

#[test]
fn help_shows_a_typed_function_with_its_comment() {
    let entries =
        "# Old.\nlet a = 1\n# Twice\n# as much.\nfn twice(n) { return 2 * n }\n:help twice";
    dripstone(&["repl"], entries).prints("fn twice(n)\n  Twice as much.\n");
}

#[test]
#[cfg(unix)]
fn edit_takes_what_the_editor_wrote() {
    let folder = Folder::new();
    folder.write("a.drip", "let n = 1").write("my editor.sh", "echo \"let n = 40\" > \"$1\"");
    let with = |editor: &str, arguments: &[&str], entries: &str| {
        let mut command = crate::harness::command_in(&folder.path(""));
        Outcome::of(command.args(arguments).env_remove("VISUAL").env("EDITOR", editor), entries)
    };
    with("sh 'my editor.sh'", &["repl"], "let n = 2\n:edit\nn + 1").prints("41\n");
    with("false", &["repl", "a.drip"], ":edit").says("failed");
    with("no-such-editor", &["repl"], ":edit").says("cannot start the editor");
    with("sh 'my editor.sh'", &["repl", "a.drip"], ":edit\nn + 1").shows("41\n");
}
