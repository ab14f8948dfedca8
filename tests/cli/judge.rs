//! `judge`: its verdicts, its limits and its reports.

use serde_json::{Value, json};

use crate::faults::{KNOWN, UNKNOWN, try_fault};
use crate::harness::{Folder, HOOK, HOOK_ANSWER, Outcome, TRUSTING};

fn judge(problem: &str, fault: &str, options: &[&str]) -> Outcome {
    try_fault(&Folder::new(), ["judge", problem], fault, options)
}

fn judged(problem: &str, fault: &str, options: &[&str]) -> Value {
    judge(problem, fault, &[options, &["--json"]].concat()).json_lines().remove(0)
}

#[test]
fn the_built_in_tests_catch_every_fault() {
    let listed =
        KNOWN.iter().chain(UNKNOWN).map(|fault| (fault.problem, fault.name, fault.verdict));
    let others = [
        ("18500", "small-queue", "crash"),
        ("21610", "short-total", "wrong-answer"),
        ("21610", "silent", "wrong-answer"),
        ("21610", "floods", "output-limit"),
    ];
    for (problem, fault, verdict) in listed.chain(others) {
        // Beside a second solution, it is not explained.
        let folder = Folder::new();
        folder.write("other.c", "}");
        try_fault(&folder, ["judge", problem], fault, &["other.c"])
            .exits(1)
            .shows(&format!("{fault}  {verdict}"));
    }
}

#[test]
fn right_solutions_are_accepted() {
    for (problem, fault) in [("18500", "none"), ("21610", "none"), ("2933", "column-bottoms-only")]
    {
        let found = judge(problem, fault, &["--json"]).exits(0).json_lines().remove(0);
        assert_eq!((&found["verdict"], &found["failed"]), (&json!("accepted"), &json!([])));
        assert_eq!((&found["passed"], &found["notes"]), (&found["tests"], &json!([])));
        assert!(found["seconds"].as_f64() > Some(0.0) && found["megabytes"].as_f64() > Some(0.0));
    }
}

#[test]
fn one_failing_solution_is_explained() {
    judge("18500", "column-bottoms-only", &[])
        .exits(1)
        .shows("wrong-answer: ")
        .shows("-hook, shrunk from")
        .shows("Likely mistake: column-bottoms-only");
    let found = judged("18500", "column-bottoms-only", &[]);
    assert!(found["failed"].as_array().unwrap().contains(&json!("35-hook")), "{found}");
}

#[test]
fn memory_is_measured_and_bounded() {
    let folder = Folder::new();
    folder.write("one.in", "1 1\nx\n1\n1\n");
    let judged = |fault, limit| {
        let options =
            ["--tests", "one.in", "--json", "--time-limit", "60", "--memory-limit", limit];
        let found = try_fault(&folder, ["judge", "2933"], fault, &options).json_lines().remove(0);
        (found["verdict"].as_str().unwrap().to_owned(), found["megabytes"].as_f64().unwrap())
    };
    for (fault, limit, verdict, least) in [
        ("hungry", "128", "accepted", 80.0),
        ("hungry", "64", "too-much-memory", 80.0),
        ("insatiable", "16", "too-much-memory", 128.0),
    ] {
        let found = judged(fault, limit);
        assert!(found.0 == verdict && found.1 >= least, "{fault} in {limit} MB: {found:?}");
    }
}

#[test]
fn a_slow_solution_is_told_that_its_answers_were_right() {
    let report = judge("18500", "slow-when-largest", &["--time-limit", "0.2"])
        .exits(1)
        .shows("note[slow]")
        .shows("Neither these tests nor this machine")
        .shows("dripstone gen 18500 --case 77-tallest")
        .stdout;
    assert!(report.starts_with("too-slow: every answer that "), "{report}");
    assert!(report.lines().count() < 15, "{report}");
}

#[test]
fn a_solution_that_never_ends_is_not_waited_for_on_every_test() {
    let found = judged("21610", "hangs", &["--time-limit", "0.1"]);
    assert_eq!((&found["verdict"], &found["passed"]), (&json!("too-slow"), &json!(0)));
    assert!(found["failed"].as_array().unwrap().len() < 10, "{found}");
}

#[test]
fn the_users_tests_are_checked_before_the_solution() {
    let folder = Folder::new();
    folder
        .write("tests/hook.in", HOOK)
        .write("tests/hook.ans", HOOK_ANSWER.replace('\n', " \r\n"))
        .write("tests/more/two.txt", "1 1\nx\n1\n1\n\n1 2\nxx\n1\n1\n");
    let judge = |problem, fault| {
        try_fault(&folder, ["judge", problem], fault, &["--tests", "tests", "--json"])
    };
    let right = judge("18500", "none").exits(0);
    assert_eq!((&right.json_lines()[0]["passed"], &*right.stderr), (&json!(3), ""));
    let swapped = judge("18500", "sides-swapped").exits(1).json_lines().remove(0);
    let second = format!("more{}two#2", std::path::MAIN_SEPARATOR);
    assert_eq!(swapped["failed"], json!(["hook", second]));

    let illegal = judge("2933", "none").fails(2, "illegal-input").says("hook.in");
    assert_eq!(illegal.json_lines()[0]["passed"], 2);
    folder.write("tests/hook.out", HOOK_ANSWER.replace("..xxx", "..xx."));
    let wrong = judge("18500", "none").exits(2).says("hook.out is wrong from line 2");
    assert_eq!(wrong.json_lines()[0]["verdict"], "accepted");
}

#[test]
fn a_folder_gives_a_table_and_a_broken_source_stops_nothing() {
    let folder = Folder::new();
    folder
        .write("dry.in", "2 1\n0 0\n0 0\n1 1\n")
        .write("class/가.rs", "fn main() { nope }")
        .write("class/나.rs", "mod eight; fn main() { println!(\"{}\", eight::VALUE) }")
        .write("class/eight.rs", "pub const VALUE: u8 = 8;")
        .write("class/다다.rs", "fn main() { println!(\"9\") }")
        .write("class/notes.md", "");
    let arguments = [&["judge", "rain", "class", "--tests", "dry.in"], TRUSTING].concat();
    let table = folder.run(&arguments).exits(1).says("eight.rs is not judged");
    table
        .shows("가.rs    build-error\n")
        .shows("나.rs    accepted             1/1")
        .shows("다다.rs  wrong-answer         0/1")
        .shows("which solutions\ndry\n    class")
        .shows("Only your tests ran")
        .shows("가.rs:1:13");
    let lines = folder.run(&[&arguments[..], &["--json"]].concat()).exits(1).json_lines();
    let verdicts: Vec<_> = lines.iter().map(|line| line["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["build-error", "accepted", "wrong-answer"]);
    folder.run(&["judge", "rain", "missing.cpp"]).exits(2).says("cannot read missing.cpp");
}

#[cfg(unix)]
#[test]
fn an_unreadable_source_is_one_row_and_no_name_forges_another() {
    let folder = crate::builds::folder();
    folder.write("class/a.rs  accepted\nb.rs", "fn main() {}");
    std::os::unix::fs::symlink("gone", folder.path("class/c.rs")).unwrap();
    let table = folder.run(&["judge", "rain", "class", "--tests", "dry.in"]).exits(2).stdout;
    let rows: Vec<_> = table.lines().skip(1).take_while(|row| !row.is_empty()).collect();
    assert!(rows[0].starts_with("class/a.rs  accepted␊b.rs  wrong-answer"), "{table}");
    assert!(rows.len() == 2 && rows[1].ends_with("not-judged"), "{table}");
    assert!(!table.contains("\nb.rs") && table.contains("cannot read class/c.rs"), "{table}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_starved_of_the_processor_is_not_waiting() {
    let folder = crate::builds::folder();
    let cpu = std::fs::read_to_string("/proc/self/status").unwrap();
    let cpu = cpu.split_once("Cpus_allowed_list:").unwrap().1.lines().next().unwrap().trim();
    let cpu = cpu.rsplit([',', '-']).next().unwrap();
    let rival = ["-c", cpu, "timeout", "3", "sh", "-c", "while :; do :; done"];
    let mut rival = std::process::Command::new("taskset").args(rival).spawn().unwrap();
    // Beside its rival, it gets a seventieth of the processor, for longer than a run may wait.
    let work = "i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done; echo 8";
    let judge = ["judge", "rain", "--tests", "dry.in", "--time-limit", "0.5", "--"];
    let starved = ["taskset", "-c", cpu, "nice", "-n", "19", "sh", "-c", work];
    let outcome = folder.run(&[&judge[..], &starved].concat());
    rival.wait().unwrap();
    outcome.exits(0);
}

#[cfg(unix)]
#[test]
fn time_spent_suspended_counts_for_nothing() {
    use std::process::{Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use crate::harness::wait_until;

    let folder = crate::builds::folder();
    let solution = "until [ -e go ]; do echo >> ticks; sleep 0.05; done; echo 8";
    let running = crate::harness::command_in(&folder.write("ticks", "").path(""))
        .args(["judge", "rain", "--tests", "dry.in", "--", "sh", "-c", solution])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let shell = |command: &str| {
        Command::new("sh").args(["-c", &format!("{command} {}", running.id())]).output().unwrap()
    };
    wait_until(|| !folder.read("ticks").is_empty());
    shell("kill -TSTP");
    // It stops itself only after it has stopped its runs.
    wait_until(|| shell("ps -o stat= -p").stdout.trim_ascii().starts_with(b"T"));
    let ticks = folder.read("ticks").len();
    // Longer than a run may wait.
    sleep(Duration::from_millis(3_500));
    let more_ticks = folder.read("ticks").len() - ticks;
    folder.write("go", "");
    shell("kill -CONT");
    assert!(running.wait_with_output().unwrap().status.success());
    // One may have been under way.
    assert!(more_ticks <= 1, "{more_ticks}");
}

#[test]
fn a_solution_to_the_other_puzzle_is_told_so() {
    let folder = Folder::new();
    folder.write("rain.c", include_str!("../solutions/rain.c"));
    folder.run(&["judge", "18500", "rain.c"]).exits(1).shows("Judge it as 21610.");
}

#[test]
fn endless_printing_ends_the_tests() {
    judge("21610", "floods", &[]).exits(1).shows("it was not judged on");
}

#[cfg(unix)]
#[test]
fn the_failing_input_is_shown_even_if_no_later_run_can_start() {
    use std::os::unix::fs::symlink;

    let folder = crate::builds::folder();
    symlink("/bin/sh", folder.path("shell")).unwrap();
    let once = ["--", "./shell", "-c", "rm shell; echo 7"];
    let outcome = folder.run(&[&["judge", "rain", "--tests", "dry.in"][..], &once].concat());
    outcome.exits(1).shows("Shrinking stopped early").shows(crate::builds::DRY).says("./shell");
}
