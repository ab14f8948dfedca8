//! The search for the edit that mends a solution, and the other notes that point at a line.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Folder, TRUSTING, project};

/// A right solution from `tests/solutions`, with each of these replacements made once.
#[track_caller]
fn spoilt(name: &str, changes: &[(&str, &str)]) -> String {
    let right = fs::read_to_string(project("tests/solutions").join(name)).unwrap();
    changes.iter().fold(right, |text, (old, new)| {
        assert!(text.contains(old), "no {old} in {name}");
        text.replacen(old, new, 1)
    })
}

fn judged(name: &str, source: &str, options: &[&str]) -> Value {
    let folder = Folder::new();
    let problem = if name.starts_with("cave") { "18500" } else { "21610" };
    let arguments = [&["judge", problem, name, "--json"], options].concat();
    let found = folder.write(name, source).run(&arguments).exits(1).json_lines().remove(0);
    assert_eq!(folder.read(name), source);
    found
}

fn notes<'a>(found: &'a Value, kind: &str) -> Vec<&'a Value> {
    found["notes"].as_array().unwrap().iter().filter(|note| note["kind"] == kind).collect()
}

#[track_caller]
fn only_note<'a>(found: &'a Value, kind: &str, line: usize, words: &str) -> &'a Value {
    let [note] = notes(found, kind)[..] else { panic!("not one {kind} in {found}") };
    assert!(note["line"] == line && note["message"].as_str().unwrap().contains(words), "{note}");
    note
}

/// The edit that is found is on `line`, and undoes the change.
#[track_caller]
fn assert_undone(name: &str, (old, new): (&str, &str), line: usize) {
    let found = judged(name, &spoilt(name, &[(old, new)]), &[]);
    let note = only_note(&found, "edit", line, "built-in tests and 200 fresh inputs");
    assert!(note["changes"][0]["after"][0].as_str().unwrap().contains(old), "{note}");
    assert!(notes(&found, "only-when").is_empty() && notes(&found, "broken-rule").is_empty());
}

#[test]
#[ignore = "needs GCC or Clang"]
fn the_edit_follows_the_counterexample_and_shows_its_line() {
    let folder = Folder::new();
    folder.write("a.c", spoilt("rain.c", &[("a[y][x] >= 2", "a[y][x] > 2")]));
    let report = folder.run(&["judge", "rain", "a.c"]).exits(1).stdout;
    let parts =
        ["wrong-answer", "\nInput\n", "note[edit]", "[a.c:18]", "   15 │", "-  18 │", "\n+  "];
    let places = parts.map(|part| report.find(part));
    assert!(places[0].is_some() && places.is_sorted() && report.lines().count() < 45, "{report}");
    assert!(report.ends_with("a[y][x] >= 2);\n"), "{report}");

    for more in ["--quick", "a.c"] {
        let report =
            folder.run(&[&["judge", "rain", "a.c", more], TRUSTING].concat()).exits(1).stdout;
        assert!(!report.contains("edit"), "{report}");
    }
}

#[test]
#[ignore = "needs C++, Python and Java"]
fn a_slip_is_undone_in_each_language() {
    assert_undone("cave.cpp", ("y >= high", "y >= wide"), 10);
    assert_undone("rain.py", ("a[y][x] -= 2", "a[y][x] -= 1"), 17);
    assert_undone("rain.java", ("k <= 8", "k < 8"), 23);
    // A table in C is constant, so each edit to it is built by itself.
    assert_undone("rain.c", ("{0, 0, -1, -1, -1", "{0, 0, -1, -1, 0"), 5);
}

#[test]
#[ignore = "needs C++"]
fn a_missing_reset_is_added() {
    let found = judged("cave.cpp", &spoilt("cave.cpp", &[("        loose.clear();\n", "")]), &[]);
    let change = &notes(&found, "edit")[0]["changes"][0];
    assert_eq!(
        (&change["before"], change["after"][0].as_str().map(str::trim)),
        (&json!([]), Some("loose.clear();"))
    );
}

#[test]
#[ignore = "needs Python"]
fn a_solution_that_reads_a_file_is_searched_too() {
    let changes = [("import sys", "import sys; sys.stdin = open('in.txt')"), (">= 2", "> 2")];
    only_note(&judged("rain.py", &spoilt("rain.py", &changes), &[]), "edit", 15, "passes all");
}

#[test]
#[ignore = "needs Python"]
fn a_second_edit_is_looked_for_and_a_partial_one_says_so() {
    let slip = ("a[y][x] -= 2", "a[y][x] -= 1");
    let found = judged(
        "rain.py",
        &spoilt("rain.py", &[slip, ("-1, 0, 1, 1, 1], [", "-1, 0, 1, 0, 1], [")]),
        &[],
    );
    let mut lines: Vec<_> = notes(&found, "edit").iter().map(|it| it["line"].as_u64()).collect();
    lines.sort();
    assert_eq!(lines, [Some(8), Some(17)], "{found}");

    let beyond_repair =
        ("sum(map(sum, a))", "__import__('ctypes').c_short(sum(map(sum, a))).value");
    let found = judged("rain.py", &spoilt("rain.py", &[slip, beyond_repair]), &[]);
    only_note(&found, "edit", 17, "is not a whole fix");
}

#[test]
#[ignore = "needs Python"]
fn an_edit_that_only_switches_code_off_says_what_it_skips() {
    let shortcut = ("print(sum", "if n == 3:\n    a = [[]]\nprint(sum");
    let found = judged("rain.py", &spoilt("rain.py", &[shortcut]), &[]);
    only_note(&found, "edit", 18, "switches off the code at line 19");
}

#[test]
#[ignore = "needs C++, Python and Java"]
fn an_endless_loop_is_named_in_the_headline() {
    for (name, old, new, line) in [
        (
            "cave.cpp",
            "held[y + room + 1][x] != 'x') room++;",
            "true) room += held[y + room + 1][x] != 'x', std::cin.clear();",
            25,
        ),
        (
            "rain.py",
            "    for y, x in clouds:",
            "    while clouds:\n        for y in range(n): x = 0\n    for y, x in clouds:",
            16,
        ),
        ("rain.java", "k += 2", "k += 0", 23),
    ] {
        let folder = Folder::new();
        let problem = if name.starts_with("cave") { "18500" } else { "21610" };
        let report = folder
            .write(name, spoilt(name, &[(old, new)]))
            .run(&["judge", problem, name, "--quick"])
            .exits(1)
            .stdout;
        let headline = report.lines().next().unwrap();
        assert!(headline.contains(&format!("endless loop at line {line}:")), "{report}");
    }
}

#[test]
#[ignore = "needs GCC or Clang"]
fn extra_output_has_its_line_and_a_repeated_answer_is_not_called_extra() {
    let print = ("    EACH total", "    printf(\"%d %d\\n\", n, d);\n    EACH total");
    only_note(
        &judged("rain.c", &spoilt("rain.c", &[print]), &[]),
        "debug-output",
        20,
        "extra output",
    );

    let inside = (
        "    }\n    EACH total += a[y][x];\n    printf(\"%d\\n\", total);",
        "total = 0; EACH total += a[y][x];\nprintf(\"%d\\n\", total); }",
    );
    let found = judged("rain.c", &spoilt("rain.c", &[inside]), &["--quick"]);
    let message = notes(&found, "debug-output")[0]["message"].as_str().unwrap();
    assert_eq!(message, "It prints an answer after every step, and not once at the end.");
}

#[test]
#[ignore = "needs C and C++, with sanitizers"]
fn the_compiler_and_the_sanitizers_add_what_they_know() {
    for (source, kind, words) in [
        ("int x; int main() {\nx == 1; }", "compiler-warning", "has no effect"),
        ("int x; int f() { x++;\n} int main() { x = 1; }", "compiler-warning", "without returning"),
        ("int main() { int sum;\nreturn sum; }", "compiler-warning", "reads `sum`"),
        ("int n = 40; int main() {\nn = 1 << n; }", "memory-error", "32 bits by 40 places"),
    ] {
        only_note(&judged("a.cpp", source, &["--quick"]), kind, 2, words);
    }
}

#[test]
#[ignore = "needs C++"]
fn a_cave_in_which_nothing_falls_in_time_is_said_to_be_so() {
    for (changes, words) in [
        (&[("        settle();\n", "")][..], "Nothing ever falls"),
        (&[("        settle();\n    }", "    }\n    settle();")], "fall only after the last throw"),
    ] {
        let found = judged("cave.cpp", &spoilt("cave.cpp", changes), &["--quick"]);
        let [note] = found["notes"].as_array().unwrap().as_slice() else { panic!("{found}") };
        assert!(note["message"].as_str().unwrap().contains(words), "{note}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs GCC or Clang"]
fn ctrl_c_ends_the_search_and_keeps_the_report() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let file = ("#ifndef ONLINE_JUDGE", "#ifdef ONLINE_JUDGE");
    folder.write("a.c", spoilt("rain.c", &[file, ("total);", "total * total + 7);")]));
    let mut command = crate::harness::command_in(&folder.path(""));
    let mut running =
        command.args(["judge", "rain", "a.c"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut report = BufReader::new(running.stdout.take().unwrap());
    assert!(report.by_ref().lines().any(|line| line.unwrap() == "Answers"));
    Command::new("kill").args(["-INT", &running.id().to_string()]).status().unwrap();
    let mut rest = String::new();
    report.read_to_string(&mut rest).unwrap();
    assert!(rest.contains("note[reads-file]") && !rest.contains("note[only-when]"), "{rest}");
    assert_eq!(running.wait().unwrap().code(), Some(1));
}
