//! `--set`.

use crate::harness::{Folder, HOOK, Outcome, dripstone};

const SIZED: &str = "let base = 2\nlet size = 1\ncave { xxxxx }\nrepeat size { throw 1 }\n\
                     print size\n";

fn with(code: &str, settings: &[&str]) -> Outcome {
    let mut arguments = vec!["run", "-e", code];
    arguments.extend(settings.iter().flat_map(|setting| ["--set", setting]));
    dripstone(&arguments, "")
}

#[test]
fn a_value_is_any_one_expression() {
    let code = "let a = 1\nlet b = 2\nb += 1\nprint a, b\nfn twice(n) { return 2 * n }";
    with(code, &["b=twice(a) + 10", "a=4", "a = 5 # the last wins"]).prints("5 21\n");
    with(code, &["a=\"x=y; z\""]).prints("x=y; z 3\n");
    with("let w = 0; use w; print minerals", &["w=cave { xx; x. }"]).prints("3\n");
    with("let n = 1\nif true { let n = 2; print n }\nprint n", &["n=-7"]).prints("2\n-7\n");
}

#[test]
fn the_replaced_value_is_checked_but_not_evaluated() {
    with("let n = 1 / 0; print n", &["n=3"]).prints("3\n");
    with("let n = oops", &["n=3"]).fails(3, "unknown-name").says("<code>:1:9");
    with("let n = n", &["n=3"]).fails(3, "unknown-name");
    with("let n = oops()", &["n=3"]).fails(3, "unknown-name");
    with("let n = 1; let n = 2", &["n=3"]).fails(3, "duplicate-name");
}

#[test]
fn bad_usage_runs_nothing() {
    let code = "print 1\nlet size = 1\nif true { let inner = 1 }";
    let malformed = ["size", "size=", "=1", "size=1 +", "size=1; print 2", "size=1\n2", "size==1"];
    let misnamed = ["size+=1", "if=1", "[size]=[1]", "size=print 1", "inner=1", "other=1"];
    for setting in malformed.into_iter().chain(misnamed) {
        assert_eq!(with(code, &[setting]).exits(2).stdout, "", "{setting}");
    }
    with(code, &["szie=2"]).exits(2).says("did you mean `size`?");
    dripstone(&["run", "--set", "n=1"], HOOK).exits(2).says("no top-level `let`");
}

#[test]
fn reports_point_into_the_value() {
    let code = "let n = 1\nlet later = 2";
    with(code, &["n=1 / 0"]).fails(4, "division-by-zero").says("--set:1:").says("1 / 0");
    with(code, &["n=later"]).fails(3, "unknown-name").says("--set:1:9");
    with(code, &["n=n + 1"]).fails(3, "unknown-name").says("--set:1:9");
}

#[test]
fn every_command_that_runs_a_script_takes_it() {
    let folder = Folder::new();
    folder.write("a.drip", SIZED).write("b.drip", "include \"a.drip\"");
    let run = |line: &str| folder.run(&line.split(' ').collect::<Vec<_>>());
    run("a.drip --set size=3").prints("3\n");
    run("--set size=6/2 a.drip").prints("3\n");
    run("--set=size=3 b.drip").prints("3\n");
    folder.pipe(&["--set", "size=6/2"], SIZED).prints("3\n");
    run("render a.drip -o a.md --set size=3").exits(0).says("7 frames");
    run("convert a.drip --to judge --set size=3").prints("1 5\nxxxxx\n3\n1 1 1\n");
    run("convert a.drip --to script --set size=3").prints(&SIZED.replace("= 1", "= 3"));
    run("convert b.drip --to script --set size=3").exits(2).says("an included file");
}

#[test]
fn one_test_with_the_name_is_enough_and_none_is_blessed() {
    let folder = Folder::new();
    folder.write("a.drip", "print 1").write("a.out", "1\n");
    folder.write("b.drip", SIZED).write("b.out", "3\n");
    folder.write("c.in", "1 1\nx\n1\n1\n").write("c.out", ".\n");
    folder.run(&["test", "--set", "size=3"]).exits(0).shows("3 passed");
    let unknown = folder.run(&["test", "--set", "sise=3"]).exits(2).says("did you mean `size`?");
    assert_eq!(unknown.stdout, "");
    folder.run(&["test", "--bless", "--force", "--set", "size=4"]).exits(2).says("`--bless`");
    assert_eq!(folder.read("b.out"), "3\n");
}

#[test]
fn the_repl_sets_files_and_saves_the_new_values() {
    let folder = Folder::new();
    folder.write("a.drip", SIZED).write("other.drip", "cave { x }");
    let repl = |entries| folder.pipe(&["repl", "a.drip", "--set", "size=base + 1"], entries);
    repl(":reload\n:continue\n:save s.drip\n").exits(0).shows("3\n");
    assert!(folder.read("s.drip").contains("let size = base + 1\n"));
    folder.run(&["s.drip"]).prints("3\n");
    repl("let size = 70\nsize").shows("70\n");
    repl(":open other.drip").exits(0).says("warning: `--set` names `size`").shows("cave 1×1");
    folder.pipe(&["repl", "--set", "size=44"], ":open a.drip\nsize").shows("44\n");
    assert_eq!(folder.pipe(&["repl", "a.drip", "--set", "x=1"], "print 5").exits(2).stdout, "");
}
