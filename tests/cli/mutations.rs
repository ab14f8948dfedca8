//! No damaged source may crash the reader, the interpreter or the drawing of its reports.

use std::fs;
use std::time::Duration;

use dripstone::Options;
use proptest::prelude::{Strategy, any, prop, prop_assert, proptest};
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::{HOOK, RAIN, project};

const PIECES: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "\\",
    "#",
    " # ",
    ";",
    ",",
    "\n",
    "\r",
    "\t",
    " ",
    "-",
    "*",
    "=",
    "0",
    "99999999999999999999",
    "x",
    ".",
    "↗",
    "가",
    "\u{200b}",
    "\u{fe0f}",
    "\u{301}",
    "\x1b",
    "\0",
    "“",
    "```",
    "cave ",
    "rain ",
    "else ",
    "fn ",
    "not ",
    "in ",
    "return ",
    "break",
    "let ",
    "no clouds",
    "f\"",
    "f\"{",
    "with ",
    "test ",
    "explain ",
];

fn sources_in(folder: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "drip" || ending == "in"));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn mutants() -> impl Strategy<Value = Vec<u8>> {
    let mut originals = [sources_in("examples"), sources_in("tests/errors")].concat();
    originals.extend([HOOK, RAIN].repeat(6).into_iter().map(Vec::from));
    let edit = (any::<Index>(), 0..4usize, prop::option::of(prop::sample::select(PIECES)));
    (
        prop::sample::select(originals),
        prop::collection::vec(edit, 0..4),
        prop::option::weighted(0.3, any::<Index>()),
    )
        .prop_map(|(mut bytes, edits, end)| {
            for (at, removed, inserted) in edits {
                let at = at.index(bytes.len() + 1);
                bytes.splice(
                    at..bytes.len().min(at + removed),
                    inserted.unwrap_or_default().bytes(),
                );
            }
            bytes.truncate(end.map_or(usize::MAX, |end| end.index(bytes.len() + 1)));
            bytes
        })
}

/// Every report that the source gives, as a script and as a judge input.
fn reports(source: &[u8]) -> [String; 2] {
    let options = Options::default().timeout(Duration::from_millis(20));
    [dripstone::run(source, &options), dripstone::solve(source)]
        .map(|result| result.map_or_else(|error| error.to_string(), |output| output.warnings))
}

fn is_well_drawn(report: &str) -> bool {
    let has_heading =
        report.is_empty() || report.starts_with("error[") || report.starts_with("warning[");
    has_heading
        && !report.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t'))
        && !report.contains("Failed to read")
        && report.len() < 30_000
}

proptest! {
    #![proptest_config(Config { cases: 4_000, rng_seed: RngSeed::Fixed(21_610), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_source_runs_or_is_reported(source in mutants()) {
        for report in reports(&source) {
            prop_assert!(is_well_drawn(&report), "{report}");
        }
    }
}
