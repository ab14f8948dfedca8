//! A solution that was written apart from dripstone's own simulators, and the faults it can have.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use crate::harness::{Folder, Outcome, project};

static FAULTY: LazyLock<String> = LazyLock::new(|| {
    // For a system that has no `rustc`, such as Wine.
    if let Ok(built) = std::env::var("FAULTY_SOLUTION") {
        return built;
    }
    let name = format!("faulty{}", std::env::consts::EXE_SUFFIX);
    // Test processes may run side by side, so each builds its own and then moves it into place.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = folder.path().join(&name);
    assert!(
        Command::new("rustc")
            .args(["-O", "--edition=2021", "-o"])
            .arg(&built)
            .arg(project("tests/solutions/faulty.rs"))
            .status()
            .unwrap()
            .success()
    );
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::rename(built, &program).unwrap();
    program
});

/// Runs `judge` or `stress` on the solution with this fault.
pub fn try_fault(folder: &Folder, command: [&str; 2], fault: &str, options: &[&str]) -> Outcome {
    let puzzle = if command[1] == "21610" { "rain" } else { "cave" };
    folder.run(&[&command, options, &["--", &FAULTY, puzzle, fault]].concat())
}

pub struct Fault {
    pub problem: &'static str,
    pub name: &'static str,
    pub verdict: &'static str,
    /// After shrinking.
    pub most_cells: usize,
}

const WRONG: &str = "wrong-answer";
const CRASH: &str = "crash";

/// The mistakes that `stress` can name.
pub const KNOWN: &[Fault] = &[
    Fault { problem: "18500", name: "column-bottoms-only", verdict: WRONG, most_cells: 42 },
    Fault { problem: "18500", name: "lowest-row-only", verdict: WRONG, most_cells: 20 },
    Fault { problem: "2933", name: "lowest-row-only", verdict: WRONG, most_cells: 20 },
    Fault { problem: "2933", name: "cells-fall-apart", verdict: WRONG, most_cells: 12 },
    Fault { problem: "18500", name: "stops-at-side-contact", verdict: WRONG, most_cells: 12 },
    Fault { problem: "18500", name: "sides-swapped", verdict: WRONG, most_cells: 2 },
    Fault { problem: "2933", name: "one-side-only", verdict: WRONG, most_cells: 4 },
    Fault { problem: "2933", name: "heights-from-top", verdict: WRONG, most_cells: 2 },
    Fault { problem: "21610", name: "wraps-once", verdict: CRASH, most_cells: 9 },
    Fault { problem: "21610", name: "stops-without-clouds", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "diagonals-wrap", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "copies-to-neighbours", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "clouds-reset", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "rained-baskets-evaporate", verdict: WRONG, most_cells: 9 },
    Fault { problem: "21610", name: "copies-before-all-rain", verdict: WRONG, most_cells: 9 },
];

pub const UNKNOWN: &[Fault] = &[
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
