//! Following a report's advice on another language's line leads to what was meant.

use crate::harness::{dripstone, script};

/// A script with its mistake in `«»`, what the first report says to write there, and what that
/// prints, with `/` between lines. Advice that ends in `… }` replaces the head of a block.
#[rustfmt::skip]
const REWRITTEN: &[(&str, &str, &str)] = &[
    // Loops
    ("«for i in range(3): print(i)»", "for i in 0 to 2 { print i }", "0/1/2"),
    ("«for i in range(3) {» print i }", "for i in 0 to 2 { … }", "0/1/2"),
    ("let n = 2\n«for i in range(1, n + 1):»\n  print(i)\n}", "for i in 1 to n { … }", "1/2"),
    ("«for i in range(0, 6, 3): print(i)»", "for i in 0 to 5 step 3 { print i }", "0/3"),
    ("«for i in range(2, -1, -1): print(i)»", "for i in 2 to 0 step -1 { print i }", "2/1/0"),
    ("let xs = [5]; «for i in range(len(xs)): print(xs[i])»", "for i in 0 to len(xs) - 1 { print xs[i] }", "5"),
    ("let xs = [1,2]; «for i, x in enumerate(xs) {» print x }", "for i in 0 to len(xs) - 1 { let x = xs[i]; … }", "1/2"),
    ("let p = [1]; let q = [2, 3]; «for a, b in zip(p, q): print(a, b)»", "for i in 0 to min(len(p), len(q)) - 1 { let a = p[i]; let b = q[i]; print a, b }", "1 2"),
    ("let m = [\"a\": 1]; «for k, v in m.items(): print(k, v)»", "for k in m { let v = m[k]; print k, v }", "a 1"),
    ("«for a, b in [(1, 2)]: print(a + b)»", "for [a, b] in [[1, 2]] { print a + b }", "3"),
    ("«for (int i = 0; i < 2; i++) {» print i }", "for i in 0 to 1 { … }", "0/1"),
    ("«for (let i = 2; i >= 1; --i) console.log(i)»;", "for i in 2 to 1 step -1 { print i }", "2/1"),
    ("let xs = [4]; «for (int x : xs) {» print x }", "for x in xs { … }", "4"),
    ("let xs = [4]; «for (const auto& x : xs) cout << x << endl»;", "for x in xs { print x }", "4"),
    ("let xs = [4]; «for (const x of xs) {» print x }", "for x in xs { … }", "4"),
    ("«while True: print(1); break»", "while true { print 1; break }", "1"),
    ("let q = [1]; «while (!q.empty()) {» print 1; break }", "while not (len(q) == 0) { … }", "1"),
    ("let t = 2; «while (t--) {» print t }", "while t > 0 { t -= 1; … }", "1/0"),
    // Choices
    ("let x = 2; if x == 1 { print 1 } «elif x == 2 {» print 2 }", "else if x == 2 { … }", "2"),
    ("if false { }\n«elif 1 < 2: print(2)»", "else if 1 < 2 { print 2 }", "2"),
    ("if false { }\n«else: print(2)»", "else { print 2 }", "2"),
    ("let a = 1; «if (a > 0 && !(a > 5)) {» print a }", "if a > 0 and not (a > 5) { … }", "1"),
    ("«if 3 not in [1]: print('no')»", "if not (3 in [1]) { print \"no\" }", "no"),
    ("«let x = 1 > 0 ? 1 : 2»; print x", "let x = 0; if 1 > 0 { x = 1 } else { x = 2 }", "1"),
    ("let n = 0; «x = 6 / n if n != 0 else -1»; print x", "let x = 0; if n != 0 { x = 6 / n } else { x = -1 }", "-1"),
    ("«print(\"y\" if 1 > 2 else \"n\")»", "if 1 > 2 { print \"y\" } else { print \"n\" }", "n"),
    // Functions
    ("«def f(x): return x»\nprint f(1)", "fn f(x) { return x }", "1"),
    ("«def f(x: int) -> int:»\n  return x\n}\nprint f(1)", "fn f(x) { … }", "1"),
    ("«fn f(int x) {» return x }; print f(1)", "fn f(x) { … }", "1"),
    ("«fn f(x) -> int {» return x }; print f(1)", "fn f(x) { … }", "1"),
    ("«static long long f(const vector<int>& v, int k) {» return v[k] }; print f([7], 0)", "fn f(v, k) { … }", "7"),
    ("«function f(a, b) {» return a }; print f(1, 2)", "fn f(a, b) { … }", "1"),
    ("«f = lambda x: x * 2»\nprint f(2)", "fn f(x) { return x * 2 }", "4"),
    ("«const f = (a, b) => a + b»; print f(1, 2)", "fn f(a, b) { return a + b }", "3"),
    ("fn f() { «return 1, 2» }; print f()", "return [1, 2]", "[1, 2]"),
    // Declarations
    ("«int x = 5»; print x", "let x = 5", "5"),
    ("«int a = 1, b = 2»; print a, b", "let a = 1; let b = 2", "1 2"),
    ("«int a, b»; print a, b", "let a = 0; let b = 0", "0 0"),
    ("«vector<int> v»; print v", "let v = []", "[]"),
    ("«std::vector<bool> v(2)»; print v", "let v = [false] * 2", "[false, false]"),
    ("«vector<vector<int>> g(2, vector<int>(1, 7))»; print g", "let g = [[7] * 1] * 2", "[[7], [7]]"),
    ("«vector<int> v = {1, 2}»; print v", "let v = [1, 2]", "[1, 2]"),
    ("«map<string, int> m»; print m", "let m = [:]", "[:]"),
    ("«int a[3]»; print a", "let a = [0] * 3", "[0, 0, 0]"),
    ("«int a[3] = {1, 2}»; print a", "let a = [1, 2] + [0] * 1", "[1, 2, 0]"),
    ("«pair<int, int> p = {1, 2}»; print p", "let p = [1, 2]", "[1, 2]"),
    ("«int dx[] = {0, -1}»; print dx", "let dx = [0, -1]", "[0, -1]"),
    ("«int[][] g = new int[2][1]»; print g", "let g = [[0] * 1] * 2", "[[0], [0]]"),
    ("«List<Integer> xs = new ArrayList<>()»; print xs", "let xs = []", "[]"),
    ("«Map<String, Integer> m = new HashMap<>()»; print m", "let m = [:]", "[:]"),
    ("«let n: int = 3»; print n", "let n = 3", "3"),
    // Assignments
    ("let x = 1; «x++»; print x", "x += 1", "2"),
    ("let x = 2; «x *= x + 1»; print x", "x = x * (x + 1)", "6"),
    ("let x = 7; «x //= 2»; print x", "x = x / 2", "3"),
    ("let a = 1; let b = 2; «a, b = b, a»; print a, b", "let old = a; a = b; b = old", "2 1"),
    ("let old = [1, 2]; «swap(old[0], old[1])»; print old", "let old2 = old[0]; old[0] = old[1]; old[1] = old2", "[2, 1]"),
    ("let a = 1; let b = 2; «[a, b] = [b, a]»; print a, b", "let old = a; a = b; b = old", "2 1"),
    ("let a = 1; let b = 2; «a, b = b, a + b»; print a, b", "let [first, second] = [b, a + b]; a = first; b = second", "2 3"),
    ("«a, b = 1, 2»; print a, b", "let [a, b] = [1, 2]", "1 2"),
    ("let p = [1, 2]; «a, b = p»; print b", "let [a, b] = p", "2"),
    ("let [a, b, c] = [1, 2, 3]; «a, b, c = c, a, b»; print a, b, c", "let [x, y, z] = [c, a, b]; a = x; b = y; c = z", "3 1 2"),
    // Values
    ("«let s = 'abc'»; print s", "let s = \"abc\"", "abc"),
    ("«let ok = True»; print ok", "let ok = true", "true"),
    ("«let n = 1e9»; print n", "let n = 1_000_000_000", "1000000000"),
    ("«print 2 ** 3»", "print 2 * 2 * 2", "8"),
    ("«print 18 / 3 ** 2»", "print 18 / (3 * 3)", "2"),
    ("«let n = 2 ** 10»; print n", "let n = 1; repeat 10 { n = n * 2 }", "1024"),
    ("«print pow(2, 5)»", "let power = 1; repeat 5 { power = power * 2 }; print power", "32"),
    ("«print 7 // 2»", "print 7 / 2", "3"),
    ("«let p = (1, 2)»; print p", "let p = [1, 2]", "[1, 2]"),
    ("«let seen = set()»; print 1 in seen", "let seen = [:]", "false"),
    ("«let m = dict()»; print m", "let m = [:]", "[:]"),
    ("«let m = {}»; print m", "let m = [:]", "[:]"),
    ("«m = {\"a\": 1, 'b': 2}»; print m", "let m = [\"a\": 1, \"b\": 2]", "[\"a\": 1, \"b\": 2]"),
    ("«let xs = [i for i in 1 to 3]»; print xs", "let xs = []; for i in 1 to 3 { xs += [i] }", "[1, 2, 3]"),
    ("«xs = [i * i for i in range(4) if i % 2 == 1]»; print xs", "let xs = []; for i in 0 to 3 { if i % 2 == 1 { xs += [i * i] } }", "[1, 9]"),
    ("let xs = [1]; «xs = [x + 1 for x in xs]»; print xs", "let items = []; for x in xs { items += [x + 1] }; xs = items", "[2]"),
    ("«g = [[0] * 2 for _ in range(1)]»; print g", "let g = []; for _ in 0 to 0 { g += [[0] * 2] }", "[[0, 0]]"),
    ("«print(sum(x for x in [1, 2]))»", "let items = []; for x in [1, 2] { items += [x] }; print sum(items)", "3"),
    ("«let m = {x: 0 for x in [1]}»; print m", "let m = [:]; for x in [1] { m[x] = 0 }", "[1: 0]"),
    ("«let xs = list(range(2))»; print xs", "let xs = []; for item in 0 to 1 { xs += [item] }", "[0, 1]"),
    // Slices and methods
    ("let xs = [1, 2, 3]; «print xs[1:3]»", "print slice(xs, 1, 3)", "[2, 3]"),
    ("let xs = [1, 2, 3]; «print xs[:-1], xs[-1:]»", "print slice(xs, 0, len(xs) - 1), slice(xs, len(xs) - 1, len(xs))", "[1, 2] [3]"),
    ("let s = \"ab\"; «print s[::-1]»", "print reversed(s)", "ba"),
    ("let xs = [1]; «print xs.length»", "print len(xs)", "1"),
    ("let xs = [1]; «xs.append(2)»; print xs", "xs += [2]", "[1, 2]"),
    ("let xs = [2, 1]; «xs.sort()»; print xs", "xs = sorted(xs)", "[1, 2]"),
    ("let xs = [1, 2]; «xs.sort(reverse=True)»; print xs", "xs = reversed(sorted(xs))", "[2, 1]"),
    ("let v = [2, 1]; «sort(v.begin(), v.end())»; print v", "v = sorted(v)", "[1, 2]"),
    ("let xs = [1, 2]; «xs.pop()»; print xs", "xs = without(xs, len(xs) - 1)", "[1]"),
    ("let xs = [1, 2]; «let x = xs.pop()»; print x, xs", "let x = xs[len(xs) - 1]; xs = without(xs, len(xs) - 1)", "2 [1]"),
    ("let q = [1, 2]; «x = q.popleft()»; print x, q", "let x = q[0]; q = without(q, 0)", "1 [2]"),
    ("let xs = [1, 2]; «del xs[0]»; print xs", "xs = without(xs, 0)", "[2]"),
    ("let m = [1: 2]; «del m[1]»; print m", "m = without(m, 1)", "[:]"),
    ("let m = [1: 2]; «print m.keys(), m.values(), m.get(3, 0)»", "print keys(m), values(m), get(m, 3, 0)", "[1] [2] 0"),
    ("let m = [:]; «m[3]++»; print m", "m[3] = get(m, 3, 0) + 1", "[3: 1]"),
    ("let seen = [:]; «seen.add(1)»; print 1 in seen", "seen[1] = true", "true"),
    ("let xs = []; «xs.add(1)»; print xs", "xs += [1]", "[1]"),
    ("let s = \"a b\"; «print s.split()»", "print split(s, \" \")", "[\"a\", \"b\"]"),
    ("let xs = [\"a\", \"b\"]; «print \", \".join(xs)»", "print join(xs, \", \")", "a, b"),
    ("let xs = [1, 2]; «print(*xs)»", "print join(xs, \" \")", "1 2"),
    ("«print Math.max(1, 2)»", "print max(1, 2)", "2"),
    // Printing
    ("«print(1, 2)»", "print 1, 2", "1 2"),
    ("«print(1, 2, sep=\"-\")»", "print join([1, 2], \"-\")", "1-2"),
    ("let x = 3; «print(f\"x={x + 1}!\")»", "print \"x=\" + str(x + 1) + \"!\"", "x=4!"),
    ("let x = 3; «console.log(`x=${x}`)»", "print \"x=\" + str(x)", "x=3"),
    ("«print(\"{} up\".format(3))»", "print str(3) + \" up\"", "3 up"),
    ("«System.out.println(\"hi\")»;", "print \"hi\"", "hi"),
    ("«System.out.println(\"n=\" + 3)»;", "print \"n=\" + str(3)", "n=3"),
    ("«printf(\"%d\", 3)»;", "print 3", "3"),
    ("«printf(\"%s:%3d\\n\", \"a\", 3)»;", "print str(\"a\") + \":\" + str(pad(3, 3))", "a:  3"),
    ("let x = 3; «std::cout << \"x=\" << x << '\\n'»;", "print \"x=\" + str(x)", "x=3"),
    ("cave {xx;xx}; «throw \"left\" 1»; print hit", "throw left 1", "1"),
    // A script's own function is left alone.
    ("fn size(n) { return n }; «if size(1) == 1 && true {» print 1 }", "if size(1) == 1 and true { … }", "1"),
];

/// A script, a part of the help on it, the script after following that, and what it prints.
#[rustfmt::skip]
const EXPLAINED: &[(&str, &str, &str, &str)] = &[
    ("let x = 1; if x = 1 { print x }", "Write `==`", "let x = 1; if x == 1 { print x }", "1"),
    ("print \"n=\" + 3", "`str(…)`", "print \"n=\" + str(3)", "n=3"),
    ("print(1, end=\"\")", "`line += str(x)`", "let line = \"\"; line += str(1); print line", "1"),
    ("/* comment */ print 1", "starts with `#`", "# comment\nprint 1", "1"),
    ("let xs = [1]; while xs { break }", "`len(xs) > 0`", "let xs = [1]; while len(xs) > 0 { print 1; break }", "1"),
    ("let xs = [1,2]; for i in 0 to len(xs) { print xs[i] }", "`0 to len(xs) - 1`", "let xs = [1,2]; for i in 0 to len(xs) - 1 { print xs[i] }", "1/2"),
    ("for i in 0..3 { print i }", "`to 3 - 1`", "for i in 0 to 3 - 1 { print i }", "0/1/2"),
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
    ("print \"n=%d\" % 3", "`\"n=\" + str(n)`", "print \"n=\" + str(3)", "n=3"),
    ("cave {xx;xx}; throw(left, 1)", "`throw left 3`", "cave {xx;xx}; throw left 1; print hit", "1"),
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
fn a_rewritten_line_does_what_was_meant() {
    let check = |&(marked, advice, printed): &(&str, &str, &str)| {
        let (before, rest) = marked.split_once('«').unwrap();
        let (bad, after) = rest.split_once('»').unwrap();
        let followed = [before, advice.trim_end_matches("… }"), after].concat();
        // A Python block gets its `}` only when the advice is followed.
        let bad = [before, bad, &after.replace("\n}", "")].concat();
        fault(&bad, &format!("Write `{advice}`"), &followed, printed)
    };
    let faults: String = REWRITTEN.iter().filter_map(check).collect();
    assert!(faults.is_empty(), "{faults}");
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
fn rewriting_stays_quick_and_short() {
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
