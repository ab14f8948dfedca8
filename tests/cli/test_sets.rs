//! `gen`: sets of tests, fixed and fresh.

use std::collections::BTreeSet;
use std::fs;

use crate::harness::{Folder, dripstone, project};

/// Each input's name and text, in order.
fn inputs(folder: &Folder, name: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let names: BTreeSet<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let stems = names.iter().filter_map(|name| name.strip_suffix(".in"));
    stems.map(|stem| (stem.to_owned(), folder.read(&format!("{name}/{stem}.in")))).collect()
}

/// They are legal, distinct and rightly answered.
fn sound_inputs(folder: &Folder, problem: &str) -> Vec<(String, String)> {
    folder.run(&["validate", problem, "out"]).exits(0);
    let inputs = inputs(folder, "out");
    folder.run(&["test", "out"]).exits(0).shows(&format!("{} passed", inputs.len()));
    assert_eq!(inputs.iter().map(|(_, text)| text).collect::<BTreeSet<_>>().len(), inputs.len());
    inputs
}

#[test]
fn the_built_in_tests_are_sound_and_stay_the_same() {
    for (problem, count, checksum) in
        [("18500", 91, 1_839_198_153), ("2933", 82, 1_166_268_776), ("21610", 74, 1_244_036_354)]
    {
        let folder = Folder::new();
        folder.run(&["gen", problem, "--out", "out"]).exits(0);
        let inputs = sound_inputs(&folder, problem);
        let bytes = inputs.iter().flat_map(|(name, text)| name.bytes().chain(text.bytes()));
        let sum = bytes.fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!((inputs.len(), sum), (count, checksum), "{problem}");
        let (name, text) = &inputs[40];
        dripstone(&["gen", problem, "--case", name], "").prints(text);
    }
}

#[test]
fn fresh_tests_hold_what_was_asked_for() {
    for (problem, feature, sign) in [
        ("18500", "hook", "onto a hook"),
        ("21610", "no-clouds", "no clouds to move"),
        ("2933", "miss", "missed"),
    ] {
        let folder = Folder::new();
        folder.run(&["gen", problem, "--out", "out", "--count", "30", "--with", feature]).exits(0);
        let inputs = sound_inputs(&folder, problem);
        assert_eq!(inputs.len(), 30);
        inputs.iter().for_each(|(_, text)| _ = dripstone(&["solve", "--trace"], text).shows(sign));
    }
    let largest = dripstone(&["gen", "2933", "--with", "long-fall", "--size", "max"], "").exits(0);
    assert!(largest.stdout.starts_with("100 100\n"));
}

#[test]
fn a_script_makes_tests_with_successive_seeds() {
    let folder = Folder::new();
    let script = project("examples/generator.drip");
    let script = script.to_str().unwrap();
    folder
        .run(&["gen", "18500", "--out", "out", "--count", "3", "--seed", "7", "--script", script])
        .exits(0);
    let third = &sound_inputs(&folder, "18500")[2].1;
    folder.run(&["convert", script, "--to", "judge", "--seed", "9"]).prints(third);
}

#[test]
fn nothing_is_written_unless_all_can_be() {
    let folder = Folder::new();
    folder
        .write("same.drip", "cave { x }\nthrow 1")
        .write("hook.drip", fs::read(project("examples/hook.drip")).unwrap())
        .write("broken.drip", "print 1 / 0");
    for (options, status, message) in [
        ("--count 2 --script same.drip", 1, "the same input with seeds 0 and 1"),
        ("--count 2 --script hook.drip", 1, "lands a cluster on a hook"),
        ("--count 2 --script broken.drip", 4, "fails with seed 0"),
        ("--count 2 --with hook", 2, "no legal input for BOJ 2933 holds `hook`"),
        ("--count 2 --with tall,wide", 2, "cannot make input 1"),
        ("--with miss", 2, "add `--count N`"),
    ] {
        let line = format!("gen 2933 --out out {options}");
        folder.run(&line.split(' ').collect::<Vec<_>>()).exits(status).says(message);
        assert!(!folder.path("out").exists(), "{options}");
    }
    folder.write("out/02.out", "mine");
    folder.run(&["gen", "2933", "--out", "out", "--count", "3"]).exits(2).says("--force");
    assert_eq!((inputs(&folder, "out"), folder.read("out/02.out")), (vec![], "mine".to_owned()));
}
