//! Maps, the built-ins on lists and strings, unpacking, and editing worlds.

use crate::harness::{dripstone, script};
use crate::language::all_print;

#[track_caller]
fn all_fail(status: i32, cases: &[(&str, &str)]) {
    for (source, code) in cases {
        let outcome = script(source);
        assert!(
            outcome.stderr.starts_with(&format!("error[{code}]")),
            "{source}\n{}",
            outcome.stderr
        );
        outcome.exits(status);
    }
}

#[test]
fn maps_are_values_in_the_order_of_insertion() {
    all_print(&[
        (r#"print [:], ["b": 1, [2, 3]: [:], "b": 4]"#, r#"[:] ["b": 4, [2, 3]: [:]]"#),
        ("print [1: 2, 3: 4] == [3: 4, 1: 2], [1: 2] == [1: 3], [[:]] == [[]]", "true false false"),
        (
            "let m = [1: [0]]; let n = m; m[1][0] += 5; m[0] = 1; print m, n",
            "[1: [5], 0: 1] [1: [0]]",
        ),
        (
            "let m = [2: 0, 1: 0]; for k in m { m[k + 5] = k }; print keys(m), values(m)",
            "[2, 1, 7, 6] [0, 0, 2, 1]",
        ),
        (
            "let m = without([1: 1, 2: 2], 1); m[1] = 3; print m, len(m), 1 in m, 3 in m",
            "[2: 2, 1: 3] 2 true false",
        ),
        (r#"let m = [1: 1, "1": 2, true: 3, left: 4, west: 5]; print len(m), get(m, 0, 9)"#, "5 9"),
        (
            "cave { xx }; throw 1; print [cave { .x }: 1][world], [[1: 2, 3: 4]: 5][[3: 4, 1: 2]]",
            "1 5",
        ),
        (
            "let k = [1]; let m = [k: 1]; k[0] = 2; m[k] = 2; k += [3]; print k in m, m",
            "false [[1]: 1, [2]: 2]",
        ),
    ]);
    script(r#"print ["a": 1][["b", 2]]"#).fails(4, "missing-key").says(r#"no key ["b", 2]"#);
    all_fail(
        4,
        &[("let m = [:]; m[1] += 1", "missing-key"), ("print without([:], 1)", "missing-key")],
    );
    script("expect [1: 1, 2: 2] == [2: 3, 1: 1]").exits(1).says("differ at the key 2");
}

/// The pairs are searched item by item, with no hash.
#[test]
fn a_map_agrees_with_a_list_of_pairs() {
    let source = "let m = [:]; let ks = []; let vs = []
        repeat 20_000 {
          let k = [random(0, 40), [random(0, 3)], str(random(0, 9))][random(0, 2)]
          let at = -1
          for i in 0 to len(ks) - 1 { if [ks[i]] == [k] { at = i } }
          expect (k in m) == (at >= 0)
          if at < 0 { m[k] = 0; ks += [k]; vs += [0] }
          else if random(0, 2) == 0 { m[k] += 1; vs[at] += 1 }
          else { m = without(m, k); ks = without(ks, at); vs = without(vs, at) }
          expect keys(m) == ks and values(m) == vs
        }";
    script(source).prints("");
}

#[test]
fn lists_and_strings() {
    all_print(&[
        (
            r#"print sorted([3, -1, 2]), sorted(["b", "a"]), sorted([])"#,
            r#"[-1, 2, 3] ["a", "b"] []"#,
        ),
        (
            "print sorted([[2, 1], [1, 9], [1], [1, 2], [0, up]])",
            "[[0, ↑], [1], [1, 2], [1, 9], [2, 1]]",
        ),
        ("print [1, 2] < [1, 3], [1] < [1, 0], [up, 2] >= [up, 2]", "true true true"),
        (r#"print reversed([1, 2]), reversed("가b"), sum([1, 2]), sum([])"#, "[2, 1] b가 3 0"),
        (
            r#"print slice([1, 2, 3], 1, 3), slice("가나다", 1, 2), slice([1], 1, 1)"#,
            "[2, 3] 나 []",
        ),
        (
            r#"print find([5, 6, 6], 6), find([], 1), find("가나다", "다"), find("a", "b")"#,
            "1 -1 2 -1",
        ),
        (
            r#"let xs = [1, 2, 3]; print without(xs, 1), xs, without("가나", 0)"#,
            "[1, 3] [1, 2, 3] 나",
        ),
        (
            r#"print join([1, "a"], "-"), split("a,,b", ","), split("가b", "")"#,
            r#"1-a ["a", "", "b"] ["가", "b"]"#,
        ),
        (
            r#"print int(" -007 "), int("+3"), int("-9223372036854775808")"#,
            "-7 3 -9223372036854775808",
        ),
        (r#"print "|" + pad(7, 3) + pad("가", 3) + pad(1234, 2)"#, "|  7 가1234"),
        (
            r#"print [0] * 3, "ab" * 2, 2 * [1], [1] * -1, [] * 9223372036854775807"#,
            "[0, 0, 0] abab [1, 1] [] []",
        ),
        ("let g = [[0] * 2] * 2; g[0][1] = 5; print g", "[[0, 5], [0, 0]]"),
        ("let [a, b] = [1, [2]]; if true { let [b, a] = [a, b]; print a, b }", "[2] 1"),
        ("for [a, b] in [[1, 2], [3, 4], [5, 6]] { if a == 3 { continue }; print b }", "2\n6"),
    ]);
    all_fail(
        4,
        &[
            (r#"print sorted([1, "a"])"#, "wrong-type"),
            ("print [up] < [down]", "wrong-type"),
            ("print sum([9223372036854775807, 1])", "overflow"),
            ("print slice([1], 0, 2)", "out-of-range"),
            ("print slice([1, 2], 2, 1)", "out-of-range"),
            ("print without([], 0)", "out-of-range"),
            (r#"print int("1.5")"#, "bad-number"),
            (r#"print int("9223372036854775808")"#, "overflow"),
            ("let [a, b] = [1]", "out-of-range"),
            ("for [a] in [1] { }", "wrong-type"),
            ("print [0] * 9223372036854775807", "memory-limit"),
            (r#"print "ab" * 9223372036854775807"#, "memory-limit"),
            ("print pad(1, 9223372036854775807)", "memory-limit"),
            ("let m = [:]; repeat 200 { m = [1: m] }", "nesting-limit"),
            ("let k = []; repeat 199 { k = [k] }; let m = [:]; m[k] = 1", "nesting-limit"),
        ],
    );
    all_fail(3, &[("let [a, a] = [1, 2]", "duplicate-name"), ("rain_of()", "argument-count")]);
}

#[test]
fn cells_can_be_edited() {
    all_print(&[
        (
            "cave { ...; xxx }; throw 1; mineral(2, 2) = true; throw 1
             print; print steps, minerals",
            ".x.\n.x.\n2 2",
        ),
        (
            "rain { 1 2; 3 4 }; let w = world
             basket(1, 2) = 500; basket(1, 2) -= 1; cloud(2, 1) = false
             print; print water, clouds, w == world",
            "1* 499*\n3 4*\n507 3 false",
        ),
        (
            "cave { xx; x.; x.; x. }; throw left 4; print fall_rows
          throw 4; print fall_rows",
            "3\n0",
        ),
        ("print floats(cave { x; . }), floats(cave { .; x })", "true false"),
        ("print floats(rain { 0 0; 0 0 })", "false"),
        (
            "let w = rain { 1 2*; 3* 4 }
          print clouds_of(w), rain_of(grid(w), clouds_of(w)) == w",
            "[[1, 2], [2, 1]] true",
        ),
    ]);
    for edit in ["cave { x; x }; mineral(1, 1) = false", "cave { .; . }; mineral(2, 1) = true"] {
        let outcome = script(format!("{edit}; print")).exits(0).says("warning[floating-start]");
        assert_eq!(outcome.stdout, ".\nx\n");
    }
    all_fail(
        4,
        &[
            ("cave { x }; mineral(1, 2) = true", "out-of-range"),
            ("cave { x }; mineral(1, 1) = 0", "wrong-type"),
            ("cave { x }; basket(1, 1) = 0", "wrong-world"),
            ("rain { 0 0; 0 0 }; basket(1, 1) -= 1", "bad-cell"),
            ("print rain_of([[0, 0], [0, 0]], [[3, 1]])", "out-of-range"),
        ],
    );
    let hidden = "basket(1, 1) = 2; fn basket(r, c) { }";
    all_fail(3, &[("len(1) = 2", "bad-assignment"), (hidden, "bad-assignment")]);
    let edited = "cave { x. }; mineral(1, 2) = true; throw 1";
    dripstone(&["convert", "--to", "judge"], edited).prints("1 2\nxx\n1\n1\n");
}

#[test]
fn an_edit_gives_the_world_that_a_literal_would() {
    let source = r#"forall 3_000 {
          use random_cave(random(1, 5), [1, 3, 5, 63, 64][random(0, 4)])
          let [h, c, is_mineral] = [random(1, rows), random(max(1, cols - 3), cols), random(0, 1)]
          let lines = grid(world)
          let row = lines[rows - h]
          lines[rows - h] = slice(row, 0, c - 1) + ".x"[is_mineral] + slice(row, c, cols)
          mineral(h, c) = is_mineral == 1
          let edited = [world, minerals]
          use cave_of(lines)
          expect edited == [world, minerals]
        }
        use random_rain(4, 4)
        repeat 500 {
          basket(random(1, 4), random(1, 4)) = random(0, 300)
          let [edited, plain] = [world, rain_of(grid(world), clouds_of(world))]
          use plain; move up 1
          let moved = [world, water]
          use edited; move up 1
          expect moved == [world, water]
        }"#;
    script(source).exits(0);
}

/// Letting go of a variable's old value early must never show.
#[test]
fn changing_in_place_changes_no_result() {
    all_print(&[
        ("let s = \"a\"; let t = s; s = s + s + \"b\"; s = s + t + s; print s, t", "aabaaab a"),
        ("let xs = [1]; fn f(l) { l += [2]; return l + xs }; xs = f(xs); print xs", "[1, 2, 1]"),
        (
            "let xs = [1]; fn f(l) { return l + g() }; fn g() { return xs }; xs = f(xs); print xs",
            "[1, 1]",
        ),
        ("let s = \"a\"; fn f() { return s }; s = s + \"b\" + f(); print s", "aba"),
        (
            "let g = [[1]]; let h = g; g[0] = g[0] + g[0]; g[0] = g[0] + g; print g, h",
            "[[1, 1, [1, 1]]] [[1]]",
        ),
        ("let g = [[1], [2]]; g[0] = g[1] + [3]; print g", "[[2, 3], [2]]"),
    ]);
    let redefined = "let xs = [1]\nfn f(l) { return l }\nfn go() { xs = f(xs) }\ngo()\n\
                     fn f(l) { return l + xs }\ngo()\nxs = f(xs) + [1 / 0]\nxs";
    assert_eq!(dripstone(&["repl"], redefined).stdout, "[1, 1]\n");
}

/// Each of these would take hours if a round copied or walked the whole value.
#[test]
fn no_loop_is_quadratic() {
    let rounds = |start: &str, round: &str, size: &str| {
        let source = format!(
            "fn same(x) {{ return x }}; fn add(xs, x) {{ xs += [x]; return xs }}
             let n = 400_000; {start}; for i in 0 to n - 1 {{ {round} }}; print {size}"
        );
        dripstone(&["run", "--timeout", "120"], source).prints("400000\n");
    };
    rounds("let s = \"\"", "s = s + str(i % 9) + \".\" * 99", "len(s) / 100");
    rounds("let g = [[]]", "g[0] = g[0] + [i]", "len(g[0])");
    rounds("let xs = []", "xs = xs + [same(i)]", "len(xs)");
    rounds("let xs = []", "xs = add(xs, i)", "len(xs)");
    rounds("let m = [0: []]", "m[0] = get(m, 0, []) + [i]", "len(m[0])");
    rounds("let xs = [0] * 2 * n", "xs = without(xs, len(xs) - 1)", "len(xs)");
    rounds(
        "let m = [:]; for i in 1 to 2 * n { m[i] = 0 }",
        "for k in m { i = k; break }; m = without(m, i)",
        "len(m)",
    );
    rounds("fn more(l, x) { return l + [x] }; let xs = []", "xs = more(xs, i)", "len(xs)");
    rounds("let q = [0] * 2 * n", "q = without(q, 0)", "len(q)");
    rounds("let q = [0] * 2 * n", "q = slice(q, 1, len(q))", "len(q)");
    rounds("let m = [0: []]", "let xs = m[0]; xs += [i]; m[0] = xs", "len(m[0])");
    rounds("let m = [0: [:]]", "let inner = m[0]; inner[i] = i; m[0] = inner", "len(m[0])");
    rounds("let g = [[0] * n]", "let row = g[0]; row[i] += 1; g[0] = row", "sum(g[0])");
    let pop = "fn pop(q) { return [q[0], without(q, 0)] }; let q = [0] * 2 * n";
    rounds(pop, "let [_item, rest] = pop(q); q = rest", "len(q)");
    let path = "if not (i in q) { q += [i, -i - 1]; q = without(q, len(q) - 1) }";
    rounds("let q = []", path, "len(q)");
    rounds("let q = []", "if not (i in q) { q += [i, i]; q = without(q, 0) }", "len(q)");
    rounds("let s = \"가\" * n; let c = 0", "if s[i] == s[n - 1 - i] { c += 1 }", "c");
    let long_prefix = "let row = [0] * 300; let seen = []";
    rounds(long_prefix, "if not ([row, i] in seen) { seen += [[row, i]] }", "len(seen)");
}
