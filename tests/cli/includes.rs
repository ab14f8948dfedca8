//! What a name means in a script of several files.

use crate::harness::{Folder, Outcome};

fn with_library(library: &str, script: &str, options: &[&str]) -> Outcome {
    let folder = Folder::new();
    folder
        .write("lib.drip", library)
        .write("a.drip", script.replace("LIB", "include \"lib.drip\""));
    folder.write("first.drip", "let shared = 4\nfn abs(n) { return 99 }");
    folder.run(&[&["run", "a.drip"], options].concat())
}

#[test]
fn a_name_is_the_files_own_then_included_then_built_in_then_anyones() {
    for (library, script, output) in [
        ("fn max(a, b) { return 99 }", "LIB; print max(1, 2)", "99"),
        ("fn sum(xs) { return 99 }", "print sum([1]); LIB", "99"),
        (
            "fn total(xs) { return sum(xs) }",
            "LIB; fn sum(a) { return 99 }; print total([1, 2]), sum([])",
            "3 99",
        ),
        ("let n = 5; fn area() { return n * n }", "LIB; let n = 2; print n, area()", "2 25"),
        ("let n = 5; fn area() { return n * n }", "LIB; n = 2; print n, area()", "2 4"),
        ("let n = 5", "let n = 2; LIB; print n", "2"),
        ("let max = 10", "LIB; print max, max(1, 2)", "10 2"),
        ("include \"first.drip\"", "LIB; print shared, abs(1)", "4 99"),
        ("print shared, abs(1)", "include \"first.drip\"; LIB", "4 1"),
        ("print size, hook(); size += 1", "let size = 3; LIB; fn hook() { return size }", "3 3"),
        ("let steps = 7; let fall_rows = 7", "LIB; cave { x }; print steps, fall_rows", "0 0"),
        (
            "fn taken() { return steps }",
            "let steps = 7; LIB; cave { x }; print steps, taken()",
            "7 0",
        ),
        ("let n = 1; fn count() { n += 1; return n }", "LIB; count(); LIB; print count()", "2"),
    ] {
        with_library(library, script, &[]).prints(&format!("{output}\n"));
    }
}

#[test]
fn one_function_in_two_files_is_an_error() {
    for name in ["own", "max", "sum"] {
        let definition = format!("fn {name}() {{ }}");
        with_library(&definition, &format!("LIB; {definition}"), &[]).fails(3, "duplicate-name");
    }
}

#[test]
fn a_parameter_sets_every_let_of_its_name() {
    let (library, script) =
        ("let n = 5; fn area() { return n * n }", "LIB; let n = 2; print n, area()");
    with_library(library, script, &["--set", "n=3"]).prints("3 9\n");
}

#[test]
fn undoing_a_let_brings_back_the_librarys_variable() {
    let folder = Folder::new();
    let entries = "include \"lib.drip\"\nlet n = 2\nn\n:undo 2\nn\n";
    let shown = folder.write("lib.drip", "let n = 5").pipe(&["repl"], entries).stdout;
    assert!(shown.starts_with("2\n") && shown.ends_with("\n5\n"), "{shown}");
}
