//! `--trace` and `--trace=json`.

use serde_json::json;

use crate::harness::{RAIN, dripstone};

#[test]
fn a_throw_has_two_phases_and_a_print_is_a_record() {
    let records =
        dripstone(&["run", "--trace=json"], "cave { xx; .x }; throw right 1; print \"a\\\"\", 1")
            .exits(0)
            .json_lines();
    let expected = [
        json!({"step": 0, "phase": "start", "grid": ["xx", ".x"]}),
        json!({"step": 1, "phase": "hit", "grid": ["xx", ".."]}),
        json!({"step": 1, "phase": "fall", "grid": ["..", "xx"]}),
        json!({"step": 1, "phase": "print", "text": "a\" 1"}),
    ];
    assert_eq!(records, expected);
}

#[test]
fn a_move_has_four_phases() {
    let expected = [
        json!({"step": 0, "phase": "start", "grid": [[0, 0, 1], [2, 3, 2], [4, 3, 2]],
               "clouds": [[2, 1], [2, 2], [3, 1], [3, 2]]}),
        json!({"step": 1, "phase": "drift", "grid": [[0, 0, 1], [2, 3, 2], [4, 3, 2]],
               "clouds": [[1, 1], [1, 3], [3, 1], [3, 3]]}),
        json!({"step": 1, "phase": "rain", "grid": [[1, 0, 2], [2, 3, 2], [5, 3, 3]],
               "clouds": []}),
        json!({"step": 1, "phase": "copy", "grid": [[2, 0, 3], [2, 3, 2], [6, 3, 4]],
               "clouds": []}),
        json!({"step": 1, "phase": "evaporate", "grid": [[2, 0, 3], [0, 1, 0], [6, 1, 4]],
               "clouds": [[2, 1], [2, 2], [2, 3], [3, 2]]}),
    ];
    for command in ["solve", "run"] {
        assert_eq!(dripstone(&[command, "--trace=json"], RAIN).exits(0).json_lines(), expected);
    }
}

#[test]
fn a_long_print_is_still_one_record() {
    let records =
        dripstone(&["run", "--trace=json"], "let s = \"가\"; repeat 17 { s += s }; print s")
            .json_lines();
    assert_eq!(records, [json!({"step": 0, "phase": "print", "text": "가".repeat(1 << 17)})]);
}

#[test]
fn a_text_trace_ends_in_the_answer() {
    dripstone(&["solve", "--trace"], "2 2\nxx\n.x\n1\n1").prints(
        "== start: cave 2×2, 3 minerals\nxx\n.x\n\
         == step 1, throw left 1, hit: broke column 2\nxx\n..\n\
         == step 1, throw left 1, fall: 2 minerals fell 1 row\n..\nxx\n\
         == answer\n..\nxx\n",
    );
}

#[test]
fn one_phase_can_be_had_as_bare_grids() {
    let only = |phase, input| dripstone(&["solve", "--trace-only", phase], input);
    let cave = "2 1\nx\nx\n2\n1 1\n";
    only("hit", cave).prints("x\n.\n.\n.\n");
    only("fall", cave).prints(".\nx\n.\n.\n");
    only("evaporate", "3 1\n10 0 1\n0 0 0\n0 0 0\n1 3\n").prints("8 0 1\n2 4 0\n2 2 0\n");
    only("copy", cave).exits(2).says("a cave has no `copy` phase");
    dripstone(&["--trace-only", "start", "-e", "cave { x }; print 1"], "").prints("x\n");
}
