//! Notes: what `judge` and `stress` can say of a fault that has no name.

use std::fs;

use serde_json::{Value, json};

use crate::faults::try_fault;
use crate::harness::{Folder, Outcome, project};

fn stress(problem: &str, fault: &str, options: &[&str]) -> Outcome {
    try_fault(&Folder::new(), ["stress", problem], fault, options).exits(1)
}

#[track_caller]
fn note<'a>(found: &'a Value, kind: &str) -> &'a Value {
    let mut notes = found["notes"].as_array().unwrap().iter();
    notes.find(|note| note["kind"] == kind).unwrap_or_else(|| panic!("no {kind} in {found}"))
}

#[track_caller]
fn assert_notes(kind: &str, cases: &[(&str, &str, &str)]) {
    for (problem, fault, words) in cases {
        let found = stress(problem, fault, &["--json"]).json_lines().remove(0);
        let message = note(&found, kind)["message"].as_str().unwrap();
        assert!(message.contains(words), "{fault}: {message}");
        assert_eq!(found["suspects"], json!([]), "{fault}");
    }
}

#[test]
fn the_condition_that_sets_a_fault_off_is_named() {
    assert_notes(
        "only-when",
        &[
            ("21610", "direction-table", "a move has direction 6"),
            ("21610", "distance-50", "a move's distance is 50 or more"),
            ("21610", "stale-move", "an earlier move had no clouds"),
            ("2933", "tall-crash", "the cave is taller than it is wide"),
            ("2933", "miss-keeps-turn", "an earlier stick missed"),
            ("18500", "falls-one-row", "a cluster falls 2 rows or more"),
            ("18500", "empty-crash", "no mineral is left"),
        ],
    );
}

#[test]
fn output_that_no_right_answer_could_be_is_named() {
    assert_notes(
        "broken-rule",
        &[
            ("2933", "loses-minerals", "too few minerals"),
            ("2933", "miss-adds-mineral", "too many minerals"),
            ("18500", "falls-one-row", "nothing under it"),
            ("2933", "miss-keeps-turn", "the first in the stick's way"),
            ("2933", "columns-fall-apart", "changed its shape"),
            ("18500", "no-steps", "Nothing changes at all"),
            ("21610", "no-steps", "Nothing changes at all"),
            ("21610", "constant", "the same output, `77`"),
            ("21610", "silent", "It printed nothing"),
        ],
    );
}

#[test]
fn a_near_match_is_a_note_and_no_suspect() {
    assert_notes("resembles", &[("21610", "nearly-diagonals-wrap", "`diagonals-wrap`")]);
}

#[test]
fn the_fault_behind_debug_output_is_found() {
    for (problem, fault) in [("18500", "lowest-row-only"), ("21610", "stops-without-clouds")] {
        let found = stress(problem, &format!("debug-{fault}"), &["--json"]).json_lines().remove(0);
        assert_eq!((&found["suspects"], &found["passed"]), (&json!([fault]), &json!(0)));
        assert!(note(&found, "debug-output")["message"].as_str().unwrap().contains("still fails"));
        assert!(found["actual"].as_str().unwrap().starts_with("debug"));
    }
    let found = stress("21610", "debug-none", &["--json"]).json_lines().remove(0);
    assert_eq!(
        (&found["verdict"], found["notes"].as_array().unwrap().len()),
        (&json!("wrong-answer"), 1)
    );
    assert!(note(&found, "debug-output")["message"].as_str().unwrap().contains("is right"));
}

#[test]
fn output_that_holds_no_answer_is_shown_as_it_is() {
    let report = stress("21610", "prints-field", &[]).shows("Yours\n2 2\n2 2\n").stdout;
    assert!(!report.contains("debug-output") && !report.contains("goes wrong"), "{report}");
}

#[test]
fn a_report_is_short_and_leads_with_the_counterexample() {
    for (problem, fault) in
        [("2933", "loses-minerals"), ("21610", "short-total"), ("21610", "direction-table")]
    {
        let report = stress(problem, fault, &[]).stdout;
        assert!(report.lines().count() <= 44, "{report}");
        let places =
            ["\nInput\n", "note[", "first goes wrong", "--save"].map(|part| report.find(part));
        assert!(places[0].is_some() && places.is_sorted(), "{report}");
    }
    let report = stress("21610", "stale-move", &[]).shows("The condition arises at step 2").stdout;
    let phases = ["drift: ", "rain: ", "copy: ", "evaporate: "];
    assert!(
        phases.iter().all(|it| report.contains(it)) && report.lines().count() <= 45,
        "{report}"
    );
}

/// What `judge` finds in a source, on a few small tests.
fn judged(name: &str, source: &str, status: i32) -> Value {
    let folder = Folder::new();
    folder.write(name, source).run(&["gen", "rain", "--out", "tests", "--count", "10"]).exits(0);
    let arguments =
        ["judge", "rain", name, "--json", "--tests", "tests", "--time-limit", "60", "--quick"];
    folder.run(&arguments).exits(status).json_lines().remove(0)
}

#[track_caller]
fn assert_lines(kind: &str, cases: &[(&str, &str, &str)]) {
    for (name, source, words) in cases {
        let found = judged(name, source, 1);
        let note = note(&found, kind);
        let message = note["message"].as_str().unwrap();
        assert!(note["line"] == 2 && message.contains(words) && message.contains(name), "{note}");
    }
}

#[test]
fn a_crash_in_rust_has_its_line() {
    let source = "fn f(a: &[u8]) -> u8 {\n    a[7]\n}\nfn main() { f(&[]); }";
    assert_lines("crash-line", &[("my crash.rs", source, "the index is 7")]);
    let folder = Folder::new();
    let report = folder.write("a.rs", source).run(&["stress", "rain", "a.rs"]);
    report.shows("╭─[a.rs:2]\n    1 │ fn f(a: &[u8]) -> u8 {\n>   2 │     a[7]\n");
}

#[test]
#[ignore = "needs Java, Kotlin, Go, Python and Node.js"]
fn a_crash_has_the_innermost_line_of_the_users_code() {
    assert_lines(
        "crash-line",
        &[
            ("풀이.py", "def f():\n    random.choice([])\nimport random\nf()", "IndexError"),
            ("a.js", "function f() {\n  [].reduce(f);\n}\nf();", "TypeError"),
            (
                "Mine.java",
                "public class Main { static void f() {\nInteger.parseInt(\"x\"); }\n\
                 public static void main(String[] a) { f(); } }",
                "NumberFormatException",
            ),
            ("a.kt", "fun f() {\n\"x\".toInt() }\nfun main() { f() }", "NumberFormatException"),
            (
                "a.go",
                "package main\nfunc f(a []int) { a[3] = 1 }\nfunc main() { f(nil) }",
                "out of range",
            ),
        ],
    );
}

#[test]
#[ignore = "needs C and C++, with sanitizers"]
fn a_memory_error_has_its_line() {
    assert_lines(
        "memory-error",
        &[
            ("a.c", "int a[51], b[9], n = 51; int main(void) {\na[n] = 1; }", "index 51 of 51"),
            (
                "a.cpp",
                "#include <vector>\nint main() { std::vector<int> a(3); a[4] = 1; }",
                "index 4 of 3",
            ),
            (
                "b.cpp",
                "#include <queue>\nint main() { std::queue<int> q; q.front(); }",
                "an empty container",
            ),
            ("c.cpp", "int main() { int *a = new int[2];\na[2] = 1; }", "outside the memory"),
        ],
    );
}

#[test]
#[ignore = "needs C, with sanitizers"]
fn a_pass_is_checked_for_memory_errors() {
    let right = fs::read_to_string(project("tests/solutions/rain.c")).unwrap();
    assert_eq!(judged("a.c", &right, 0)["notes"], json!([]));
    let lucky = right.replace(
        "    EACH total",
        "    struct { int a[50], b[9]; } t; t.a[n] = 0;\n    EACH total",
    );
    assert_eq!(note(&judged("a.c", &lucky, 0), "memory-error")["line"], 20);

    // Sanitizers that cannot start.
    if cfg!(target_os = "linux") {
        let folder = Folder::new();
        folder.write("a.c", &right);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -d 4000000; exec \"$0\" judge rain a.c", crate::harness::BINARY]);
        Outcome::of(shell.current_dir(folder.path("")), "").exits(0).says("were not looked for");
    }

    // A compiler that refuses the second build.
    let folder = Folder::new();
    folder.write("a.c", format!("#ifndef __OPTIMIZE__\n#error\n#endif\n{right}"));
    let arguments = ["judge", "rain", "a.c", "a.c", "--json"];
    let outcome = folder.run(&arguments).exits(0);
    assert_eq!(outcome.stderr.matches("memory errors were not looked for").count(), 1);
}
