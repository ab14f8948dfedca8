//! `forall`, and the variables that a failed `expect` shows.

use crate::harness::{dripstone, script};

/// The `NAME = VALUE` lines of the report, for each of a few seeds.
fn counterexamples(body: &str) -> Vec<String> {
    let variables = |seed: i32| {
        let source = format!("forall 2_000 {{ {body} }}");
        let report = dripstone(&["run", "--seed", &seed.to_string()], source).exits(1).stderr;
        let block = report.split("in the `forall`:\n").nth(1).unwrap_or_else(|| panic!("{report}"));
        let lines: Vec<_> = block.lines().map_while(|line| line.strip_prefix("    ")).collect();
        lines.join("; ")
    };
    (0..6).map(variables).collect()
}

#[test]
fn a_passing_forall_is_a_repeat() {
    let body =
        "5 { let n = random(1, 9); if n == 3 { continue }; if n == 8 { break }; t += n; print n }
                print t, random_cave(2, 9)";
    for seed in ["0", "1", "2"] {
        let run = |word| dripstone(&["run", "--seed", seed], format!("let t = 0; {word} {body}"));
        run("forall").prints(&run("repeat").exits(0).stdout);
    }
    script("forall 0 { print 1 }; forall -1 { print 2 }").prints("");
    script("if true { forall 1 { } }").fails(3, "misplaced");
    script("forall \"a\" { }").fails(4, "wrong-type");
}

#[test]
fn a_miswritten_forall_is_told_its_form() {
    for source in ["forall 5", "forall { print 1 }", "forall 5 times { print 1 }"] {
        script(source).fails(3, "syntax").says("`forall 500 { … }`");
    }
}

#[test]
fn choices_shrink_to_the_simplest_that_fails() {
    for (body, simplest) in [
        ("let n = random(0, 1000); expect n < 137", "n = 137"),
        ("let n = random(-999_999_999_999, 50); expect n > -1234", "n = -1234"),
        ("let n = random(5, 1000); expect n % 7 != 3", "n = 10"),
        ("let a = random(0, 50); let b = random(0, 50); expect a != b or a < 9", "a = 9; b = 9"),
        (
            "let xs = []; repeat random(0, 20) { xs += [random(0, 99)] }; expect xs == sorted(xs)",
            "xs = [1, 0]",
        ),
        (
            "let w = random_rain(random(2, 9), random(2, 9)); use w; expect basket(rows, 1) < 77",
            "w = rain { 0* 0*; 77* 0* }",
        ),
        (
            "let w = random_cave(random(1, 20), random(1, 20)); use w
             let h = random(1, rows); throw left h; expect fallen == 0",
            "w = cave { x; x }; h = 1",
        ),
        // On 0, which is simpler, this would never end.
        (
            "let n = random(0, 99) * 2; let k = n; while k % 2 == 0 { k = k / 2 }; expect k < 5",
            "n = 10; k = 5",
        ),
        // Simpler numbers fail too, but elsewhere.
        ("let n = random(0, 100_000); expect n > 20; expect n < 500", "n = 500"),
    ] {
        assert_eq!(counterexamples(body), [simplest; 6], "{body}");
    }
}

#[test]
fn a_shrunk_cave_can_be_pasted_back() {
    let body = "let w = random_cave(random(1, 20), random(1, 20)); use w; expect minerals < 3";
    for found in counterexamples(body) {
        script(format!("let {found}; use w; print minerals, rows * cols <= 4")).prints("3 true\n");
    }
}

#[test]
fn a_round_is_rerun_in_silence_from_its_own_start() {
    let source = "let seen = []
        fn check(xs, n) { expect len(xs) < 3 or n < 10, \"why\"; return xs }
        forall 9 { seen += [0]; let n = random(0, 999_999); let xs = seen; print len(xs)
          xs = check(xs, n) }";
    let outcome =
        dripstone(&["run", "--seed", "4"], source).exits(1).says("round 3 of 9, with seed 4");
    let outcome =
        outcome.says("`forall`:\n    n = 10\n    xs = [0, 0, 0]\n").says("in `check`, called at");
    assert_eq!(outcome.stdout, "1\n2\n3\n");
    script("forall 999 { let n = random(0, 99); let q = 1 / (n / 50 - 1) }")
        .exits(4)
        .says("n = 50");
}

#[test]
fn a_failed_expect_shows_its_scope() {
    let source = "let top = 1
        fn f(a) { let long = [7] * 99; if true { let gone = 0 }; for a in [5] { expect a == 0 } }
        for outside in [2] { f(outside) }";
    let report = script(source).exits(1).says("The variables in `f`:\n    long = [7, 7, ").stderr;
    assert!(report.contains("…\n    a = 5\n"), "{report}");
    assert!(
        ["top =", "gone =", "outside =", "a = 2"]
            .iter()
            .all(|text| !report.contains(&format!("    {text}")))
    );
    script("for i in 1 to 3 { let d = i * 2; expect d < 4 }")
        .says("block:\n    i = 2\n    d = 4\n");
}

#[test]
fn the_failing_round_prints_what_its_simplest_form_does() {
    let printing = "forall 50 { let a = random(0, 1000); print a; expect a < 900 }";
    let outcome = script(printing).exits(1).says("a = 900");
    let passed =
        script("repeat 50 { let a = random(0, 1000); if a >= 900 { break }; print a }").stdout;
    assert_eq!(outcome.stdout, passed + "900\n");

    let throwing =
        "forall 9 { use random_cave(1, random(3, 9)); repeat 3 { throw 1 }; expect false }";
    let traced = crate::harness::dripstone(&["run", "--trace-only", "hit"], throwing).exits(1);
    assert_eq!(traced.stdout, "...\n".repeat(3));
}

#[test]
fn a_round_that_is_stopped_keeps_its_output() {
    let endless = "forall 1 { print 7; while true { } }";
    assert_eq!(
        crate::harness::dripstone(&["run", "--timeout", "0.5"], endless).exits(4).stdout,
        "7\n"
    );
}
