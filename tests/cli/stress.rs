//! `stress`, on programs that were written apart from dripstone's own simulators.

use std::ops::Range;

use serde_json::{Value, json};

use crate::faults::{Fault, KNOWN, UNKNOWN, try_fault};
use crate::harness::{Folder, HOOK, Outcome, dripstone};

fn stress_in(folder: &Folder, problem: &str, fault: &str, options: &[&str]) -> Outcome {
    try_fault(folder, ["stress", problem], fault, options)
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

// In two halves, which run side by side.

#[test]
#[ignore = "takes minutes"]
fn every_fault_is_found_for_ten_more_seeds() {
    assert_finds_every_fault(1..11);
}

#[test]
#[ignore = "takes minutes"]
fn every_fault_is_found_for_ten_more_seeds_again() {
    assert_finds_every_fault(11..21);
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
        let found = stress(problem, fault, &["--json"]).exits(0).json_lines().remove(0);
        assert_eq!((&found["verdict"], &found["passed"]), (&json!("accepted"), &json!(400)));
        assert_eq!(found["notes"], json!([]));
    }
}

#[test]
fn it_has_the_limits_and_the_words_of_judge() {
    let folder = Folder::new();
    folder.write("tests/hook.in", HOOK);
    let [judged, stressed] = ["judge", "stress"].map(|command| {
        let run =
            |options| try_fault(&folder, [command, "18500"], "sides-swapped", options).exits(1);
        run(&["--tests", "tests"])
            .shows("wrong-answer: ")
            .shows(" s of 1 s.")
            .shows("on test hook");
        run(&["--tests", "tests", "--json"]).json_lines().remove(0)
    });
    let fields = |found: &Value| found.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(fields(&judged), fields(&stressed));
    assert_eq!((&stressed["tests"], &stressed["failed"]), (&json!(401), &json!(["hook"])));
}

#[test]
fn the_report_does_not_depend_on_the_jobs() {
    let [alone, together] = ["1", "7"].map(|jobs| {
        stress("18500", "column-bottoms-only", &["--seed", "3", "--jobs", jobs])
            .exits(1)
            .stdout
            .lines()
            .filter(|line| !line.starts_with("Longest time"))
            .collect::<Vec<_>>()
            .join("\n")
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
        .shows("Too slow")
        .shows("It was waiting");
    stress("18500", "floods", &[]).exits(1).shows("Too much output");
    stress("21610", "silent", &[]).exits(1).shows("It printed nothing");
    stress("18500", "debug-output", &[]).exits(1).shows("note[debug-output]");
    dripstone(&["stress", "cave", "--", "no-such-program"], "")
        .exits(2)
        .shows("not-judged: cannot run the solution: no-such-program");
}

#[test]
fn a_slow_run_does_not_hide_a_wrong_answer() {
    let folder = Folder::new();
    folder.write("tests/1.in", "1 1\nx\n1\n1\n").write("tests/2.in", "1 2\nxx\n1\n1\n");
    let options = ["--tests", "tests", "--time-limit", "0.2", "--json"];
    let found =
        stress_in(&folder, "18500", "spins-and-swaps", &options).exits(1).json_lines().remove(0);
    assert_eq!((&found["verdict"], &found["failed"]), (&json!("wrong-answer"), &json!(["1", "2"])));
}

#[test]
fn a_large_input_is_given_as_a_command_that_prints_it() {
    let options = ["--time-limit", "0.5", "--cases", "4", "--seed", "5"];
    let report = stress("18500", "slow-when-largest", &options).exits(1).stdout;
    assert!(report.starts_with("too-slow: every answer that "), "{report}");
    assert!(report.lines().count() < 15, "{report}");
    let command: Vec<_> = report.rsplit_once("dripstone ").unwrap().1.split_whitespace().collect();
    let found = stress("18500", "slow-when-largest", &[&options[..], &["--json"]].concat());
    dripstone(&command, "").prints(found.json_lines()[0]["input"].as_str().unwrap());
}

#[test]
fn an_input_of_the_users_is_shrunk_and_saved() {
    let folder = Folder::new();
    let wide =
        HOOK.lines().skip(1).take(7).map(|row| format!("......{row}..xxxx\n")).collect::<String>();
    folder.write("mine.in", format!("7 17\n{wide}5\n6 7 1 2 2\n")).write("hook.in", HOOK);
    let options = ["--tests", "mine.in", "--save", "out", "--json"];
    let found = stress_in(&folder, "18500", "column-bottoms-only", &options)
        .exits(1)
        .json_lines()
        .remove(0);
    assert_eq!(
        (&found["failed"], cells(&found), &found["first_wrong_step"]),
        (&json!(["mine"]), 35, &json!(1))
    );
    assert_eq!(found["input"], folder.read("out/counterexample.in"));
    folder.run(&["test", "out"]).exits(0);
    stress_in(&folder, "18500", "sides-swapped", &options).exits(2).says("--force");
    stress_in(&folder, "2933", "none", &["--tests", "hook.in"]).exits(2).says("not legal");
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_survives_a_timeout_or_an_interrupt() {
    use std::fs;
    use std::process::Command;

    use crate::harness::command_in;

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
        .run(&["stress", "cave", "--cases", "1", "--time-limit", "0.2", "--", "sh", "-c", solution])
        .exits(1)
        .shows("too-slow: ");
    assert_all_gone(&folder);

    let folder = Folder::new();
    let mut running = command_in(&folder.write("pids", "").path(""))
        .args(["stress", "cave", "--time-limit", "600", "--", "sh", "-c", solution])
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    crate::harness::wait_until(|| folder.read("pids").lines().count() >= 3);
    Command::new("sh").args(["-c", &format!("kill -INT {}", running.id())]).status().unwrap();
    assert_eq!(running.wait().unwrap().code(), Some(130));
    assert_all_gone(&folder);
}
