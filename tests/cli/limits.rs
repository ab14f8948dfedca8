//! Both sides of every limit.

use std::io::Read;
use std::process::Stdio;

use crate::harness::{BINARY, Folder, HOOK, command_in, dripstone, script};

#[test]
fn source_size() {
    const LIMIT: usize = 256 << 20;
    let folder = Folder::new();
    let padded = |code: &str, size: usize| format!("{code} #{}", " ".repeat(size - code.len() - 2));
    folder.write("a.drip", padded("print 1", LIMIT)).run(&["a.drip"]).prints("1\n");
    folder
        .write("a.drip", padded("print 1", LIMIT + 1))
        .run(&["a.drip"])
        .fails(3, "source-limit")
        .says("256 MiB");
    folder.write("half.drip", padded("", LIMIT / 2));
    folder.pipe(&["run"], "include \"half.drip\"\n".repeat(2)).fails(3, "source-limit");
}

#[test]
fn file_count() {
    let folder = Folder::new();
    folder.write("one.drip", "n += 1");
    let including =
        |count: usize| format!("let n = 0\n{}print n", "include \"one.drip\"\n".repeat(count));
    folder.pipe(&["run"], including(999)).prints("999\n");
    folder.pipe(&["run"], including(1000)).fails(3, "source-limit").says("1,000 files");
    for index in 0..999 {
        folder.write(
            &format!("{index}.drip"),
            if index < 998 {
                format!("include \"{}.drip\"", index + 1)
            } else {
                "print 1 / 0".into()
            },
        );
    }
    folder.pipe(&["run"], "include \"0.drip\"").fails(4, "division-by-zero").says("more includes");
}

#[test]
fn grid_size() {
    let cave = |rows: usize, cols: usize| {
        format!(
            "cave {{\n{}}}\nthrow left 1\nprint minerals",
            format!("{}\n", "x".repeat(cols)).repeat(rows)
        )
    };
    script(cave(4096, 4096)).prints("16777215\n");
    script(cave(4097, 1)).fails(3, "grid-limit").says("4,096 rows");
    script(cave(1, 4097)).fails(3, "grid-limit").says("4,096 columns");
    script("use random_rain(2, 4096); move up 1; print cols").prints("4096\n");
    script("use random_rain(4097, 2)").fails(4, "grid-limit");
    dripstone(&["solve"], "4000000000 4000000000\nx\n").fails(3, "grid-limit");
    dripstone(&["solve"], "2 99999999999999\n0 0\n0 0\n1 1").fails(3, "input-too-short");
}

#[test]
fn basket_size() {
    script("rain { 1000000000 0; 0 0 }; move up 0; print water").prints("1000000008\n");
    script("rain { 1000000001 0; 0 0 }").fails(3, "grid-limit").says("1,000,000,000");
    script("print rain_of([[1000000001, 0], [0, 0]])").fails(4, "grid-limit");
}

#[test]
fn nesting() {
    let nested = |open: &str, inner: &str, close: &str, depth: usize| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    let brackets = |depth| format!("print {}", nested("(", "1", ")", depth));
    script(nested("if true {\n", &brackets(200), "\n}", 200)).prints("1\n");
    script(format!("print len(str({}))", nested("[", "", "]", 198))).prints("396\n");
    for depth in [201, 1_000_000] {
        script(brackets(depth)).fails(3, "nesting-limit").says("200");
        script(nested("if true {", "", "}", depth)).fails(3, "nesting-limit");
    }
    // A string ends with its line, so it cannot hide brackets from the count.
    script(format!("print (\"a\\\n\" + {})", nested("(", "1", ")", 200_000))).fails(3, "unclosed");
    let wrapped = |times: usize| format!("let xs = []; repeat {times} {{ xs = [xs] }}\n");
    script(wrapped(199) + "print len(str(xs))").prints("400\n");
    script(wrapped(200)).fails(4, "nesting-limit");
    script(wrapped(199) + "let ys = [0]; ys[0] = xs").fails(4, "nesting-limit");
    script(wrapped(199) + "xs[0] = 1; print [xs]").prints("[[1]]\n");
}

#[test]
fn operators_in_one_expression() {
    script(format!("print 0{}", " + 1".repeat(10_000))).prints("10000\n");
    script(format!("print {}true", "not ".repeat(10_000))).prints("true\n");
    script(format!("print true{}", " and true".repeat(10_000))).prints("true\n");
    script(format!("print \"a\"{}", "[0]".repeat(10_000))).prints("a\n");
    script(format!("print len([{}])", "-1 + 1, ".repeat(20_000))).prints("20000\n");
    script(format!("for i in 0{0} to 0{0} {{ print i }}", " + 1".repeat(10_000))).prints("10000\n");
    for tail in [" + 1", "[0]", " or x"] {
        script(format!("print x{}", tail.repeat(10_001)))
            .fails(3, "expression-limit")
            .says("10,000");
    }
    script(format!("print {}1", "-".repeat(1_000_000))).fails(3, "expression-limit");
    script(format!("print (0{0}){0}", " + 1".repeat(6_000))).fails(3, "expression-limit");
}

#[test]
fn the_items_of_a_call_or_a_list_count_apart() {
    let sum = " + 1".repeat(6_000);
    script(format!("print abs(0{sum}){sum}, 0{sum} + [0{sum}][0]")).prints("12000 12000\n");
    script(format!("print {}1{}", "abs(".repeat(199), format!("{sum})").repeat(199)))
        .prints("1194001\n");
    let negated = format!("{}abs(", "- ".repeat(6_001));
    script(format!("print {}1{}", negated.repeat(199), ")".repeat(199))).prints("-1\n");
    // Each of these is inside the one before.
    let nested = "true == not ".repeat(5_000);
    script(format!("print {nested}true")).prints("true\n");
    script(format!("print {}true{}", format!("{nested}f(").repeat(3), ")".repeat(3)))
        .fails(3, "expression-limit");
}

#[test]
fn a_long_chain_of_branches_is_flat() {
    let chain: String = (1..50_000).map(|n| format!(" else if n == {n} {{ print {n} }}")).collect();
    script(format!("let n = 49_999\nif n == 0 {{ }}{chain}")).prints("49999\n");
}

#[test]
fn a_block_too_long_to_read_is_refused() {
    for (open, line, close) in [("if true {", "f()\n", "}"), ("cave {", "x;x;x;x;", "}")] {
        script(format!("{open}\n{}{close}", line.repeat(3_000_000))).fails(3, "memory-limit");
    }
    script(format!("if true {{ }}\n{}print 1", "#\n".repeat(100_000))).prints("1\n");
}

#[test]
fn call_depth() {
    let calling = |depth: usize| {
        format!("fn f(n) {{ if n == 1 {{ return 1 }}; return f(n - 1) + 1 }}\nprint f({depth})")
    };
    script(calling(20_000)).prints("20000\n");
    script(calling(20_001)).fails(4, "call-limit").says("20,000").says("(19,999 times)");
}

#[test]
fn memory() {
    let holding = |count: usize| {
        format!(
            "let s = \"x\"; repeat 26 {{ s += s }}\nlet all = []; repeat {count} {{ all += [s + \"\"] }}\nprint len(all)"
        )
    };
    script(holding(30)).prints("30\n");
    script(holding(32)).fails(4, "memory-limit").says("2 GiB");
    script("let xs = [0]; while true { xs += xs }").fails(4, "memory-limit");
    script("use random_rain(999, 999); let all = []; while true { move up 1; all += [world] }")
        .fails(4, "memory-limit");
}

#[test]
fn the_repl_gives_up_undo_before_memory() {
    let entries = format!(
        "let s = \"x\"; repeat 27 {{ s += s }}\n{}len(s)\n:undo 99\n",
        "s = s + \"\"\n".repeat(20)
    );
    let outcome = dripstone(&["repl"], entries).exits(0).shows("134217728\nTook back 1");
    assert_eq!(outcome.stderr, "");
}

#[test]
fn a_timeout_stops_anything() {
    let huge =
        |name: &str| format!("let {name} = [1]; repeat 60 {{ {name} = [{name}, {name}] }}\n");
    let endless = [
        "while true { }".to_owned(),
        "fn f(n) { if n > 0 { f(n - 1); f(n - 1) } }\nf(99)".to_owned(),
        huge("a") + &huge("b") + "print a == b",
        huge("a") + "print a",
    ];
    for source in endless {
        dripstone(&["run", "--timeout", "0.1"], source).fails(4, "timeout").says("<stdin>");
    }
}

#[test]
fn refusals_stay_short() {
    script(format!("print {}@{}", "1, ".repeat(40_000), "x".repeat(100_000)))
        .fails(3, "stray-character")
        .says("1:120007");
    assert_eq!(
        script("thorw left 3\n".repeat(300_000)).exits(3).stderr.matches("error[").count(),
        20
    );
    script(format!("print {}", "n".repeat(100_000))).fails(3, "unknown-name");
    script("if true {\n".repeat(100)).fails(3, "unclosed");
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let folder = Folder::new();
    folder
        .write("loop.drip", "while true { print 1 }")
        .write("a.in", HOOK)
        .write("bad.drip", "oops");
    folder.write("fine.drip", "").write("z.drip", "oops");
    let commands: [(&[&str], i32); 14] = [
        (&["loop.drip"], 0),
        (&["solve", "--trace=json", "a.in"], 0),
        (&["check", "--format=json", "bad.drip"], 3),
        (&["test", "bad.drip"], 1),
        (&["test", "fine.drip", "z.drip"], 1),
        (&["test", "fine.drip"], 0),
        (&["stress", "cave", "--cases=1", "--", BINARY, "gen", "rain"], 1),
        (&["stress", "cave", "--cases=1", "--", BINARY, "solve"], 0),
        (&["convert", "a.in", "--to=script"], 0),
        (&["validate", "cave", "a.in"], 0),
        (&["gen", "rain"], 0),
        (&["repl", "a.in"], 0),
        (&["completions", "bash"], 0),
        (&["--help"], 0),
    ];
    for (arguments, status) in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command_in(&folder.path(""))
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(writer)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut said = String::new();
        child.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        assert_eq!((child.wait().unwrap().code(), &*said), (Some(status), ""), "{arguments:?}");
    }
}
