//! Following a report's advice on another language's line leads to what was meant.

use crate::harness::{dripstone, script};

/// A script, a part of the help on it, the script after following that, and what it prints.
#[rustfmt::skip]
const EXPLAINED: &[(&str, &str, &str, &str)] = &[
    ("let x = 1; if x = 1 { print x }", "Write `==`", "let x = 1; if x == 1 { print x }", "1"),
    ("print \"n=\" + 3", "`str(…)`", "print \"n=\" + str(3)", "n=3"),
    ("print(1, end=\"\")", "`line += str(x)`", "let line = \"\"; line += str(1); print line", "1"),
    ("/* comment */ print 1", "starts with `#`", "# comment\nprint 1", "1"),
    ("let xs = [1]; while xs { break }", "`len(xs) > 0`", "let xs = [1]; while len(xs) > 0 { print 1; break }", "1"),
    ("let xs = [1,2]; for i in 0 to len(xs) { print xs[i] }", "`0 to len(xs) - 1`", "let xs = [1,2]; for i in 0 to len(xs) - 1 { print xs[i] }", "1/2"),
    ("for i in 0..3 { print i }", "`to n - 1`", "for i in 0 to 3 - 1 { print i }", "0/1/2"),
    ("cave {xx;xx}; print mineral(0, 0)", "heights go from 1 to 2", "cave {xx;xx}; print mineral(1, 1)", "true"),
    ("let x = 5 print x", "after a `;`", "let x = 5; print x", "5"),
    ("cave {xx;xx}; if hit { print 1 }", "`hit != 0`", "cave {xx;xx}; throw 1; if hit != 0 { print 1 }", "1"),
    ("let xs = [1]; print xs[-1]", "`xs[len(xs) - 1]`", "let xs = [1]; print xs[len(xs) - 1]", "1"),
    ("let best = None", "such as `-1`", "let best = -1; print best == -1", "true"),
    ("let best = null", "such as `-1`", "let best = -1; print best == -1", "true"),
    ("let n = int(input())", "`let n = 5`", "let n = 5; print n", "5"),
    ("cin >> n;", "`let n = 5`", "let n = 5; print n", "5"),
    ("int main() { print 1 }", "Keep only the statements", "print 1", "1"),
    ("import sys\nprint 1", "Delete this line", "print 1", "1"),
    ("let s = {1, 2}", "`[1: true, 2: true]`", "let s = [1: true, 2: true]; print 1 in s", "true"),
    ("let xs = [1]; xs.remove(1)", "find(xs, value)", "let xs = [1]; xs = without(xs, find(xs, 1)); print xs", "[]"),
    ("print sorted([1, 2], key=lambda x: -x)", "`[key, item]` pairs", "print sorted([[-1, 1], [-2, 2]])[0][1]", "2"),
    ("print \"n=%d\" % 3", "an f-string", "let n = 3; print f\"n={n}\"", "n=3"),
    ("print \"x={}\".format(3)", "an f-string", "let x = 3; print f\"x={x}\"", "x=3"),
    ("let n = 3; print f\"[{n:3d}]\"", "`{pad(n, 3)}`", "let n = 3; print f\"[{pad(n, 3)}]\"", "[  3]"),
    ("cave {xx;xx}; throw(left, 1)", "`throw left 3`", "cave {xx;xx}; throw left 1; print hit", "1"),
    ("let q = [1]; for (int i=0;i<q.size();i++) { }", "use `while`", "let q = [1]; let i = 0; while i < len(q) { if i < 1 { q += [2] }; print q[i]; i += 1 }", "1/2"),
    ("for i in 0..2 ** 4 { }", "`to n - 1`", "let n = 2 * 2 * 2 * 2; let last = 0; for i in 0 to n - 1 { last = i }; print last", "15"),
    ("priority_queue<int> pq", "`let xs = []`", "let xs = []; print xs", "[]"),
    ("int a[3]", "`let xs = [0] * 10`", "let a = [0] * 3; print a", "[0, 0, 0]"),
    ("map<string, int> m", "`[:]`", "let m = [:]; print m", "[:]"),
    ("let a = [1]; let i = 0; a[i]++", "`n += 1`", "let a = [1]; a[0] += 1; print a", "[2]"),
    ("for i in range(3): print(i)", "between `{` and `}`", "for i in 0 to 2 { print i }", "0/1/2"),
    ("for i in range(3) { print i }", "`for i in 1 to n`", "for i in 1 to 3 { print i }", "1/2/3"),
    ("def f(x: int) -> int: return x", "with no types", "fn f(x) { return x }; print f(1)", "1"),
    ("a, b = 1, 2", "`let [a, b] = [1, 2]`", "let [a, b] = [1, 2]; print a, b", "1 2"),
    ("fn f() { return 1, 2 }", "`return [a, b]`", "fn f() { return [1, 2] }; print f()", "[1, 2]"),
    ("let ys = [x * x for x in [2]]", "`let ys = []; for x in xs {", "let ys = []; for x in [2] { ys += [x * x] }; print ys", "[4]"),
    ("let x = 1 if true else 2", "`if … { … } else { … }`", "let x = 2; if true { x = 1 }; print x", "1"),
    ("let xs = [1, 2, 3]; print xs[1:3]", "`slice(xs, 1, 3)`", "print slice([1, 2, 3], 1, 3)", "[2, 3]"),
    ("let xs = [1, 2]; print xs[::-1]", "`reversed(xs)`", "print reversed([1, 2])", "[2, 1]"),
    ("let xs = [2, 1]; xs.sort()", "`xs = sorted(xs)`", "let xs = [2, 1]; xs = sorted(xs); print xs", "[1, 2]"),
    ("let m = [1: 2]; for k, v in m.items() { }", "`for k in m { print k, m[k] }`", "let m = [1: 2]; for k in m { print k, m[k] }", "1 2"),
    ("std::cout << 1;", "`print a, b`", "print 1", "1"),
    // Neither of these shows what was meant, so both readings are given.
    ("let n = 8 // two", "A comment starts with `#`. To divide", "let n = 8 # two\nprint n", "8"),
    ("print 6 & 1", "`n % 2`", "print 6 % 2", "0"),
];

fn first_report(source: &str) -> String {
    let reports = script(source).stderr;
    reports.split("\n\n").next().unwrap().to_owned()
}

/// A report may wrap a line where it has no space.
fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// What is wrong with one row, if anything.
fn fault(bad: &str, advice: &str, followed: &str, printed: &str) -> Option<String> {
    let help = first_report(bad);
    if !without_spaces(&help).contains(&without_spaces(advice)) {
        return Some(format!("{bad}\n  wanted: {advice}\n  is told: {help}\n"));
    }
    let outcome = script(followed);
    let output = outcome.stdout.replace('\n', "/") + &outcome.stderr;
    (output != format!("{printed}/")).then(|| format!("{followed}\n  prints: {output}\n"))
}

#[test]
fn an_explanation_leads_to_what_was_meant() {
    let check = |&(bad, advice, followed, printed)| fault(bad, advice, followed, printed);
    let faults: String = EXPLAINED.iter().filter_map(check).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_literal_in_braces_gets_one_report() {
    for source in ["let m = {\"a\": 1, \"b\": 2}", "let m = {\n  \"a\": 1,\n}", "int a[] = {1}"] {
        assert_eq!(script(source).exits(3).stderr.matches("error[").count(), 1, "{source}");
    }
}

#[test]
fn the_report_points_at_the_mistake() {
    for (source, code, place) in [
        ("fn f(int x) { }", "foreign-syntax", "1:6]"),
        ("fn f(x) -> int { }", "syntax", "1:9]"),
        ("fn f(a b) { }", "syntax", "1:8]"),
        ("let x 5", "syntax", "1:7]"),
        ("vector<int> v", "foreign-syntax", "1:1]"),
        ("let m = [\"a\": 1 2]", "syntax", "1:17]"),
        ("let [left, b] = [1, 2]", "reserved-word", "1:6]"),
    ] {
        script(source).fails(3, code).says(place);
    }
}

#[test]
fn advice_stays_quick_and_short() {
    let lines = [
        format!("print xs{}.size()", "[-1]".repeat(60)),
        format!("print {}x{}", "[x for x in ".repeat(20), "]".repeat(20)),
        format!("x = {}", "a if b else c for d in ".repeat(12)),
        format!("print {}1.size()", "-!".repeat(100)),
        format!("print {}", "'a', ".repeat(10_000)),
    ];
    for line in lines {
        let outcome = dripstone(&["run", "--timeout", "20"], format!("{line}\n").repeat(5));
        assert!(outcome.exits(3).stderr.len() < 5_000, "{line}");
    }
}
