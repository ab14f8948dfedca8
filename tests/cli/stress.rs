//! `stress`, on programs that were written apart from dripstone's own simulators.

use std::fs;
use std::ops::Range;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::harness::{Folder, HOOK, Outcome, command_in, dripstone, project};

static FAULTY: LazyLock<String> = LazyLock::new(|| {
    // Test processes may run side by side, so each builds its own and then moves it into place.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = folder.path().join("faulty");
    assert!(
        Command::new("rustc")
            .args(["-O", "--edition=2021", "-o"])
            .arg(&built)
            .arg(project("tests/solutions/faulty.rs"))
            .status()
            .unwrap()
            .success()
    );
    let program = format!("{}/faulty{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
    fs::rename(built, &program).unwrap();
    program
});

fn stress_in(folder: &Folder, problem: &str, fault: &str, options: &[&str]) -> Outcome {
    let puzzle = if problem == "21610" { "rain" } else { "cave" };
    folder.run(&[&["stress", problem], options, &["--", &FAULTY, puzzle, fault]].concat())
}

fn stress(problem: &str, fault: &str, options: &[&str]) -> Outcome {
    stress_in(&Folder::new(), problem, fault, options)
}

fn cells(found: &Value) -> usize {
    let mut numbers = found["input"]
        .as_str()
        .unwrap()
        .split_whitespace()
        .map(|word| word.parse::<usize>().unwrap());
    let rows = numbers.next().unwrap();
    rows * if found["expected"].as_str().unwrap().starts_with(['.', 'x']) {
        numbers.next().unwrap()
    } else {
        rows
    }
}

struct Fault {
    problem: &'static str,
    name: &'static str,
    verdict: &'static str,
    /// After shrinking.
    most_cells: usize,
}

const WRONG: &str = "wrong-answer";
const CRASH: &str = "crash";

/// The mistakes that `stress` can name.
const KNOWN: &[Fault] = &[
    Fault { problem: "18500", name: "column-bottoms-only", verdict: WRONG, most_cells: 42 },
    Fault { problem: "18500", name: "lowest-row-only", verdict: WRONG, most_cells: 20 },
    Fault { problem: "2933", name: "lowest-row-only", verdict: WRONG, most_cells: 20 },
    Fault { problem: "2933", name: "cells-fall-apart", verdict: WRONG, most_cells: 12 },
    Fault { problem: "18500", name: "stops-at-side-contact", verdict: WRONG, most_cells: 12 },
    Fault { problem: "18500", name: "sides-swapped", verdict: WRONG, most_cells: 2 },
    Fault { problem: "21610", name: "wraps-once", verdict: CRASH, most_cells: 9 },
    Fault { problem: "21610", name: "stops-without-clouds", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "diagonals-wrap", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "copies-to-neighbours", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "clouds-reset", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "rained-baskets-evaporate", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "copies-before-all-rain", verdict: WRONG, most_cells: 9 },
];

const UNKNOWN: &[Fault] = &[
    Fault { problem: "18500", name: "stale-visited", verdict: WRONG, most_cells: 9 },
    Fault { problem: "2933", name: "two-clusters", verdict: CRASH, most_cells: 9 },
    Fault { problem: "18500", name: "empty-crash", verdict: CRASH, most_cells: 1 },
    Fault { problem: "18500", name: "flaky-crash", verdict: CRASH, most_cells: 2 },
    Fault { problem: "18500", name: "prints-after-fall", verdict: WRONG, most_cells: 1 },
    Fault { problem: "18500", name: "debug-output", verdict: WRONG, most_cells: 1 },
    Fault { problem: "18500", name: "short-falls", verdict: WRONG, most_cells: 200 },
    Fault { problem: "21610", name: "direction-table", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "distance-50", verdict: WRONG, most_cells: 9 },
];

fn assert_finds_every_fault(seeds: Range<i64>) {
    for seed in seeds {
        for &Fault { problem, name: fault, verdict, most_cells } in KNOWN.iter().chain(UNKNOWN) {
            let found = stress(problem, fault, &["--json", "--seed", &seed.to_string()])
                .json_lines()
                .remove(0);
            let is_known = KNOWN.iter().any(|known| known.name == fault);
            let suspects = if is_known { json!([fault]) } else { json!([]) };
            assert_eq!(
                (&found["verdict"], &found["suspects"]),
                (&json!(verdict), &suspects),
                "{fault}, seed {seed}: {found}"
            );
            assert!(
                cells(&found) <= most_cells && found["first_wrong_step"].is_u64(),
                "{fault}, seed {seed}: {found}"
            );
            dripstone(&["validate", problem], found["input"].as_str().unwrap()).exits(0);
            dripstone(&["solve"], found["input"].as_str().unwrap())
                .prints(found["expected"].as_str().unwrap());
        }
    }
}

#[test]
fn every_fault_is_found_shrunk_and_rightly_named() {
    assert_finds_every_fault(0..1);
}

#[test]
#[ignore = "takes minutes"]
fn every_fault_is_found_for_twenty_seeds() {
    assert_finds_every_fault(1..21);
}

#[test]
#[ignore = "takes a while"]
fn faults_that_need_the_largest_inputs_are_found() {
    for (problem, fault) in [("18500", "small-queue"), ("21610", "short-total")] {
        assert_eq!(
            stress(problem, fault, &["--json"]).exits(1).json_lines()[0]["suspects"],
            json!([])
        );
    }
}

#[test]
fn right_solutions_pass() {
    for (problem, fault) in [("18500", "none"), ("21610", "none"), ("2933", "column-bottoms-only")]
    {
        assert_eq!(
            stress(problem, fault, &["--json"]).exits(0).json_lines(),
            [json!({"verdict": "pass", "cases": 400})]
        );
    }
}

#[test]
fn the_report_does_not_depend_on_the_jobs() {
    let [alone, together] = ["1", "7"].map(|jobs| {
        stress("18500", "column-bottoms-only", &["--seed", "3", "--jobs", jobs]).exits(1).stdout
    });
    assert_eq!(alone, together);
    assert!(
        alone.contains("onto a hook") && alone.contains("Likely mistake: column-bottoms-only"),
        "{alone}"
    );
}

#[test]
fn misbehaviour_is_bounded_and_explained() {
    stress("18500", "hangs", &["--time-limit", "0.3"])
        .exits(1)
        .shows("Timeout")
        .shows("when run alone");
    stress("18500", "floods", &[]).exits(1).shows("Too much output");
    stress("21610", "silent", &[]).exits(1).shows("freopen");
    stress("18500", "debug-output", &[]).exits(1).shows("extra output");
    dripstone(&["stress", "cave", "--", "no-such-program"], "").exits(2).says("no-such-program");
}

#[test]
fn an_input_of_the_users_is_shrunk_and_saved() {
    let folder = Folder::new();
    let wide =
        HOOK.lines().skip(1).take(7).map(|row| format!("......{row}..xxxx\n")).collect::<String>();
    folder.write("mine.in", format!("7 17\n{wide}5\n6 7 1 2 2\n")).write("hook.in", HOOK);
    let options = ["--input", "mine.in", "--save", "out", "--json"];
    let found = stress_in(&folder, "18500", "column-bottoms-only", &options)
        .exits(1)
        .json_lines()
        .remove(0);
    assert_eq!(
        (&found["cases"], cells(&found), &found["first_wrong_step"]),
        (&json!(1), 35, &json!(1))
    );
    assert_eq!(found["input"], folder.read("out/counterexample.in"));
    folder.run(&["test", "out"]).exits(0);
    stress_in(&folder, "18500", "sides-swapped", &options).exits(2).says("--force");
    stress_in(&folder, "2933", "none", &["--input", "hook.in"]).exits(2).says("not legal");
}

#[test]
fn a_source_is_built_and_its_errors_are_shown() {
    let folder = Folder::new();
    folder
        .write("my answer.rs", "fn main() { if cfg!(ONLINE_JUDGE) { println!(\"-1\") } }")
        .write("broken.rs", "fn main() { nope }")
        .write("a.kt", "");
    let found = folder.run(&["stress", "rain", "my answer.rs", "--json"]).exits(1);
    assert_eq!(found.json_lines()[0]["actual"], "-1\n");
    folder
        .run(&["stress", "rain", "broken.rs"])
        .exits(2)
        .says("could not compile")
        .says("broken.rs:1:13");
    folder.run(&["stress", "rain", "a.kt"]).exits(2).says("after `--`");
    let mut without_tools = command_in(&folder.path(""));
    Outcome::of(
        without_tools.env("PATH", "").env_remove("RUSTC").args(["stress", "rain", "broken.rs"]),
        "",
    )
    .exits(2)
    .says("`rustc` was not found");
}

#[test]
#[ignore = "needs C, C++, Java, Python and Node.js"]
fn every_language_builds_from_korean_notepad_files() {
    let folder = Folder::new();
    for name in ["rain.c", "rain.java", "rain.py", "rain.js"] {
        let source = fs::read_to_string(project("tests/solutions").join(name)).unwrap();
        let (before, after) = source.split_once("비바라기").unwrap();
        folder.write(
            name,
            [before.as_bytes(), b"\xba\xf1\xb9\xd9\xb6\xf3\xb1\xe2", after.as_bytes()].concat(),
        );
        folder.run(&["stress", "21610", name, "--cases", "30"]).exits(0);
        folder
            .write(name, format!("{source}}}"))
            .run(&["stress", "21610", name])
            .exits(2)
            .says("could not compile");
    }
    let cpp = project("examples/solutions/column-bottoms.cpp");
    folder.run(&["stress", "2933", cpp.to_str().unwrap()]).exits(0);
    folder.run(&["stress", "18500", cpp.to_str().unwrap()]).exits(1).shows("column-bottoms-only");
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_survives_a_timeout_or_an_interrupt() {
    let solution =
        "sleep 600 & echo $! >> pids; setsid sleep 600 & echo $! >> pids; echo $$ >> pids; wait";
    let assert_all_gone = |folder: &Folder| {
        let survivors: Vec<_> = folder
            .read("pids")
            .lines()
            .filter(|pid| fs::exists(format!("/proc/{pid}")).unwrap())
            .map(str::to_owned)
            .collect();
        assert_eq!(survivors, [""; 0]);
    };
    let folder = Folder::new();
    folder
        .run(&["stress", "cave", "--time-limit", "0.2", "--", "sh", "-c", solution])
        .exits(1)
        .shows("Timeout");
    assert_all_gone(&folder);

    let folder = Folder::new();
    let mut running = command_in(&folder.write("pids", "").path(""))
        .args(["stress", "cave", "--time-limit", "600", "--", "sh", "-c", solution])
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while folder.read("pids").lines().count() < 3 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", running.id())]).status().unwrap();
    assert_eq!(running.wait().unwrap().code(), Some(130));
    assert_all_gone(&folder);
}
