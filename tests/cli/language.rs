//! What scripts mean.

use crate::harness::{Folder, HOOK, dripstone, script};

#[track_caller]
pub fn all_print(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let outcome = script(source);
        assert_eq!((outcome.stdout.trim_end(), &*outcome.stderr), (*expected, ""), "{source}");
    }
}

#[test]
fn operators() {
    all_print(&[
        ("print 1 + 2 * 3, (1 + 2) * 3, 10 - 3 - 2, -2 * -3, - -4, 1_000", "7 9 5 6 4 1000"),
        ("print -7 / 2, 7 / -2, -7 % 3, 7 % -3, 6 % -3, -6 / 3", "-4 -4 2 -2 0 -2"),
        ("let a = -7; let b = 3; print a % b, a / b, -a % -b", "2 -3 -2"),
        ("print -9223372036854775808, -9223372036854775808 % -1", "-9223372036854775808 0"),
        ("print not 1 == 2 and true or false, not true or true, (1 < 2) == true", "true true true"),
        ("print false and 1 / 0 == 0, true or 1 / 0 == 0", "false true"),
        (
            r#"print 2 in [1, 2], "b" in "abc", [1] in [[1]], "1" in [1], "a" < "b""#,
            "true true true false true",
        ),
        (
            r#"print "a" + "b", [1] + [2], ["q\"\n", left, up, true]"#,
            r#"ab [1, 2] ["q\"\n", left, ↑, true]"#,
        ),
        ("print ⬅, ↗\u{fe0f}, ➡\u{fe0e} == east, directions[7], down == south", "← ↗ true ↙ true"),
        ("print (1 +\n  2), [\n  1, # one\n  2,\n]", "3 [1, 2]"),
    ]);
}

#[test]
fn values_are_copied() {
    all_print(&[
        (
            "let a = [[1], [2]]; let b = a; b[0][0] = 9; b[1] += [3]; print a, b",
            "[[1], [2]] [[9], [2, 3]]",
        ),
        ("let a = [1]; a += [a]; a += a; print a", "[1, [1], 1, [1]]"),
        ("fn f(xs) { xs[0] -= 5; return xs }; let a = [1]; print f(a), a", "[-4] [1]"),
        ("let a = [1, 2]; for x in a { a += [x] }; print a", "[1, 2, 1, 2]"),
        (
            r#"let s = "가"; let t = s; s += "b"; print s, t, len(s), s[1]; for c in s { print c }"#,
            "가b 가 2 b\n가\nb",
        ),
        (
            "cave { x }; let w = world; throw 1; print w, world, w == world; use w; print steps",
            "x\n.\nfalse\n0",
        ),
    ]);
}

#[test]
fn control_flow() {
    all_print(&[
        (
            "for i in 1 to 7 step 3 { print i }; for i in 2 to 1 { print i }; for i in 2 to 1 step -1 { print i }",
            "1\n4\n7\n2\n1",
        ),
        (
            "let m = 9223372036854775807; for i in -m - 1 to m step m { print i % 10 }; for i in -m - 1 to m { break }",
            "2\n9\n6",
        ),
        ("for i in 1 to 3 { print i; i = 10 }", "1\n2\n3"),
        ("for i in 9223372036854775806 to 9223372036854775807 { print i % 10 }", "6\n7"),
        (
            "let n = 0; repeat 9 { n += 1; if n == 2 { continue }; if n == 4 { break }; print n }; repeat -1 { print 0 }",
            "1\n3",
        ),
        (
            "let n = 0; while true { n += 1; for x in [1, 2] { if x == 2 { break }; print n }; if n < 2 { continue }; break }",
            "1\n2",
        ),
        (
            "for n in 1 to 3 { if n == 1 { print 10 } else if n == 2 { print 20 }\nelse { print 30 } }",
            "10\n20\n30",
        ),
        (
            "let g = [[false, true]]; if g[0][1] and not g[0][0] { print 1 }; while g[0][0] { print 2 }",
            "1",
        ),
        ("let x = 1; if true { let x = x + 1; print x }; print x", "2\n1"),
        ("let to = 1; let step = 2; for i in to to step step step { print i }", "1"),
    ]);
}

#[test]
fn functions() {
    all_print(&[
        (
            "print even(7)\nfn even(n) { return n == 0 or odd(n - 1) }\nfn odd(n) { return n != 0 and even(n - 1) }",
            "false",
        ),
        (
            "let n = 1; fn bump() { n += 10; return 0 }; print n + bump(), n, [n, bump(), n]",
            "1 11 [11, 0, 21]",
        ),
        ("let n = 0; fn bump() { n += 10; return 1 }; n += bump(); print n", "11"),
        ("let n = 1; print n + abs(0)\nfn abs(x) { n = 5; return x }", "1"),
        (
            "let s = \"가a나다\"; for i in [3, 2, 0, 1, 3, 1] { s += s[i] }; print s",
            "가a나다다나가a다a",
        ),
        ("let xs = [1]; fn swap() { xs = [2]; return 0 }; print xs[swap()]", "1"),
        ("fn f() { return }; f(); print max(1, 2)\nfn max(a, b) { return 0 }", "0"),
        ("cave { x }; print rows; let rows = 5; print rows", "1\n5"),
        ("let 높이 = 3; print \u{1102}\u{1169}\u{11c1}\u{110b}\u{1175}", "3"),
        ("print min(3, 1, 2), max([4, 5]), abs(-2), str([1]) + str(2), len([])", "1 5 2 [1]2 0"),
        ("fn loud() { print 1; return \"why\" }; expect true, loud()", ""),
    ]);
}

#[test]
fn worlds() {
    all_print(&[
        (
            "cave { x X\tx }; throw 1; throw 1; print; print hit; throw right 1; throw 1; print hit",
            ".x.\n3\n0",
        ),
        (
            "cave { xx; xx }; throw rows - 1; let s = [left]; throw s[0] (1 + 1); print; print steps",
            ".x\n.x\n2",
        ),
        (
            "cave { x.x; x.x }; print clusters, minerals, cols, mineral(2, 1), mineral(1, 2)",
            "2 4 3 true false",
        ),
        ("cave {\n # the roof }\n x. # a stalk\n\n x.\n}\nprint grid(world)", r#"["x.", "x."]"#),
        (
            "rain { 1 2 3; 4 5 6 }; print; print basket(2, 3), cloud(1, 3), clouds",
            "1* 2* 3\n4* 5* 6\n6 false 4",
        ),
        ("rain { 1 1; 1 1; no clouds }; move left 0; print", "1 1\n1 1\nno clouds"),
        (
            "rain { 8* 0; 0 0 }; let d = 5; move d (0 + 1); expect rain { 6 1; 0 0 }; expect rain { 6* 1; 0 0 }; print water",
            "7",
        ),
        (
            r#"print rain_of([[1, 2], [3, 4]]) == rain { 1 2; 3 4 }, cave_of(["x"]) == cave { x }, grid(rain { 1 2; 3 4 })"#,
            "true true [[1, 2], [3, 4]]",
        ),
        ("print 1, cave { x. }, 2, [cave { x; x }]", "1\nx.\n2 [cave { x; x }]"),
    ]);
    script("rain { 1 2; 3 4 }; expect rain { 1* 2; 3 4 }").fails(1, "expect-failed");
}

#[test]
fn runtime_errors_keep_what_was_printed() {
    let errors = [
        ("print -(-9223372036854775807 - 1)", "overflow"),
        ("print (-9223372036854775807 - 1) / -1", "overflow"),
        ("print 1 % 0", "division-by-zero"),
        ("if [1][0] { }", "wrong-type"),
        ("if [true][1] { }", "out-of-range"),
        ("print true and 1", "wrong-type"),
        ("let s = \"a\"; s[0] = \"b\"", "wrong-type"),
        ("let n = 1; n += [1]", "wrong-type"),
        ("for i in 1 to 2 step 0 { }", "out-of-range"),
        ("rain { 0 0; 0 0 }; move 9 1", "out-of-range"),
        ("rain { 0 0; 0 0 }; move up -1", "out-of-range"),
        ("cave { x }; throw left -1", "out-of-range"),
        ("print cave_of([\"x\", \"xx\"])", "ragged-row"),
        ("print rain_of([])", "grid-too-small"),
        ("print seed(1)", "no-value"),
        ("f(); let n = 0; fn f() { n = 1 }", "no-value"),
    ];
    for (source, code) in errors {
        assert_eq!(script(format!("print 1\n{source}")).fails(4, code).stdout, "1\n");
    }
}

#[test]
fn a_malformed_script_prints_nothing() {
    assert_eq!(script("print 1\nprint nope").fails(3, "unknown-name").stdout, "");
    script("fn f() { return n }\nlet n = 1").fails(3, "unknown-name");
    script("if true { let n = 1 }\nprint n").fails(3, "unknown-name");
    script("let to = -5; print to -9223372036854775808").fails(3, "bad-number");
    script("print 1 -9223372036854775808").fails(3, "bad-number");
}

/// These values are promised to every later release.
#[test]
fn random_numbers_are_frozen() {
    let source =
        "print random(1, 1000), random(-5, 5), grid(random_cave(3, 6)), grid(random_rain(2, 2))";
    script(source).prints("665 3 [\"......\", \".xxxx.\", \"x..xx.\"] [[64, 53], [88, 69]]\n");
    dripstone(&["run", "--seed", "-7"], source)
        .prints("290 -5 [\"xxx.xx\", \"x.xx.x\", \".x.xxx\"] [[80, 56], [76, 9]]\n");
    script(format!("random(0, 9); seed(-7); {source}"))
        .prints("290 -5 [\"xxx.xx\", \"x.xx.x\", \".x.xxx\"] [[80, 56], [76, 9]]\n");
}

#[test]
fn includes_are_relative_and_shadow_built_ins_only_for_themselves() {
    let folder = Folder::new();
    let tools = "include \"hook.in\"
        let rows = 99
        let shared = 1
        fn tall() { return rows }
        print cols";
    let main = "let cols = 0
        include \"lib/tools.drip\"
        include \"lib/tools.drip\"
        print rows, tall(), shared, hooked";
    folder.write("lib/tools.drip", tools).write("lib/hook.in", HOOK).write("main.drip", main);
    folder.run(&["main.drip"]).prints("5\n5\n7 99 1 true\n");
}

/// A list that is searched often gets an index, which must follow every change to it.
#[test]
fn in_stays_right_as_a_long_list_changes() {
    let source = "fn walk(wanted, xs) {
          for x in xs { if str(x) == str(wanted) { return true } }
          return false
        }
        fn any() {
          let field = rain_of([[0, random(0, 5)], [0, 0]])
          return [random(0, 99), [random(0, 9), true], random_cave(1, 3), field][random(0, 3)]
        }
        let xs = []
        repeat 300 {
          xs += [any()]
          if random(0, 2) == 0 { xs[random(0, len(xs) - 1)] = any() }
          repeat 40 { let wanted = any(); expect (wanted in xs) == walk(wanted, xs) }
        }";
    script(source).prints("");
}

/// Copying the list at each append would take hours, not a moment.
#[test]
fn appending_does_not_copy() {
    let source = "let xs = [[]]; let s = \"\"
        fn size(list) { return len(list) }
        repeat 300_000 {
          xs += [0]; xs[0] += [size(xs)]; if true { let alias = xs }
          s = s + str(\"가\"); expect s[len(s) - 1] == \"가\"; expect xs[0] != []
        }
        print len(xs), xs[0][299_999], len(s)";
    script(source).prints("300001 300001 300000\n");
    script("let s = \"\"; fn f() { return \"0123456789\" }; repeat 500_000 { s = s + f() }; print len(s)")
        .prints("5000000\n");
}

#[test]
fn a_change_to_a_parameter_that_nothing_reads_is_warned_of() {
    let warnings = |body: &str| {
        let outcome =
            crate::harness::script(format!("let all = []\nfn f(xs, n) {{ {body} }}")).exits(0);
        outcome.stderr.matches("warning[lost-change]").count()
    };
    for lost in [
        "xs += [1]",
        "xs[0] = 1; xs[1] = 2",
        "print xs; xs = xs + [1]",
        "for i in xs { xs += [i] }",
        "xs = without(xs, 0); return n",
    ] {
        assert_eq!(warnings(lost), 1, "{lost}");
    }
    for seen in [
        "xs += [1]; return xs",
        "while n > 0 { n -= 1 }",
        "repeat 2 { print xs; xs += [1] }",
        "n += 1; all += [n]",
        "let own = []; own += [1]",
    ] {
        assert_eq!(warnings(seen), 0, "{seen}");
    }
}
