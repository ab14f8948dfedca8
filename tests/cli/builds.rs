//! Building sources, and running them as they are.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Folder, Outcome, TRUSTING, command_in, project};

/// It has eight numbers, and its answer is 8: a program that counts what it reads is right.
pub const DRY: &str = "2 1\n0 0\n0 0\n1 1\n";
pub const JUDGE: [&str; 7] = ["judge", "rain", "--tests", "dry.in", "--time-limit", "60", "--json"];

pub fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("dry.in", DRY);
    folder
}

/// The kind and line of each note on a source that must be accepted.
#[track_caller]
fn accepted(folder: &Folder, name: &str, source: &str) -> Value {
    let outcome = folder.write(name, source).run(&[&JUDGE[..], &[name]].concat()).exits(0);
    let notes = outcome.json_lines()[0]["notes"].as_array().unwrap().clone();
    notes.iter().map(|note| json!([note["kind"], note["line"]])).collect()
}

#[test]
fn a_source_is_built_and_its_errors_are_shown() {
    let folder = Folder::new();
    folder
        .write("my answer.rs", "fn main() { if cfg!(ONLINE_JUDGE) { println!(\"-1\") } }")
        .write("broken.rs", "fn main() { nope }")
        .write("a.swift", "");
    let found = folder.run(&["stress", "rain", "my answer.rs", "--json"]).exits(1);
    assert_eq!(found.json_lines()[0]["actual"], "-1\n");
    folder
        .run(&["stress", "rain", "broken.rs"])
        .exits(1)
        .shows("build-error: rustc could not compile")
        .shows(" broken.rs:1:13");
    folder.run(&["stress", "rain", "a.swift"]).exits(2).says("after `--`");
}

#[test]
fn our_own_trouble_is_no_verdict_on_the_solution() {
    let folder = folder();
    folder.write("a.rs", "fn main() { println!(\"8\") }");
    for (variable, value, words) in [
        ("PATH", "", "`rustc` was not found"),
        ("RUSTC", "rustc -Clinker=no-such-linker", "`rustc` does not work here"),
        (if cfg!(windows) { "TMP" } else { "TMPDIR" }, "missing", "temporary folder in"),
    ] {
        let mut command = command_in(&folder.path(""));
        command.env_remove("RUSTC").env(variable, value).args(JUDGE).arg("a.rs");
        let outcome = Outcome::of(&mut command, "").exits(2).shows(words);
        assert_eq!(outcome.json_lines()[0]["verdict"], "not-judged");
    }
}

#[test]
fn rust_has_a_large_stack_and_reads_any_file() {
    let source = r#"fn main() {
        std::hint::black_box(&mut [1u8; 24 << 20]);
        let text = std::fs::read_to_string("../data/in.txt").unwrap();
        println!("{}", text.split_whitespace().count());
    }"#;
    assert_eq!(accepted(&folder(), "a.rs", source), json!([["reads-file", 3]]));
}

#[test]
fn a_files_name_that_cannot_be_followed_gives_no_verdict() {
    let folder = folder();
    let source = r#"fn main() {
        let text = std::fs::read_to_string(format!("{}.in", 1)).unwrap_or_default();
        println!("{}", text.split_whitespace().count());
    }"#;
    let outcome = folder.write("a.rs", source).run(&[&JUDGE[..], &["a.rs"]].concat()).exits(2);
    let found = &outcome.json_lines()[0];
    assert_eq!(found["verdict"], "not-judged");
    assert_eq!(
        (&found["notes"][0]["kind"], &found["notes"][0]["line"]),
        (&json!("reads-file"), &json!(2))
    );
    // One that had its input is judged as usual.
    folder.write(
        "a.rs",
        source.replace("format!(\"{}.in\", 1)", "&*\"1.in\"").replace("count()", "count() + 1"),
    );
    folder.run(&[&JUDGE[..], &["a.rs"]].concat()).exits(1).shows("wrong-answer");
}

#[test]
#[ignore = "needs C, Python and Node.js"]
fn files_that_a_solution_can_do_without_are_not_given() {
    let folder = folder();
    folder.write("io.h", "#define START freopen(\"/home/me/in.txt\", \"r\", stdin)");
    let count = "int n = 0, x; while (scanf(\"%d\", &x) == 1) n++; printf(\"%d\", n); }";
    let optional = "if (fopen(\"in.txt\", \"r\")) puts(\"debug\");";
    for (name, source, notes) in [
        ("a.c", format!("#include <stdio.h>\nint main() {{ {optional} {count}"), 0),
        ("b.c", format!("#include <stdio.h>\n#include \"io.h\"\nint main() {{ START; {count}"), 1),
        (
            "a.py",
            "import sys\ntry: sys.stdin = open('in.txt'); print('debug')\nexcept OSError: pass\n\
             print(len(sys.stdin.read().split()))"
                .to_owned(),
            0,
        ),
        (
            "b.py",
            "import os\nos.chdir('/home/me')\nwords = open('in.txt').read().split()\n\
             with open('a.log', 'w') as log: log.write('log')\n\
             with open('n.txt', 'w') as kept: kept.write(str(len(words)))\n\
             with open('z.txt', 'w') as answer: answer.write(open('n.txt').read())"
                .to_owned(),
            2,
        ),
        (
            "a.js",
            "process.chdir(__dirname); require('fs').promises.readFile('in.txt', 'utf8')\n\
             .then((text) => console.log(text.trim().split(/\\s+/).length));"
                .to_owned(),
            1,
        ),
    ] {
        assert_eq!(accepted(&folder, name, &source).as_array().unwrap().len(), notes, "{name}");
    }
}

#[test]
#[ignore = "needs Java"]
fn java_is_told_what_to_change_however_it_names_its_files() {
    let folder = folder();
    for opening in [
        r#"File file = new File("src/in.txt"); Scanner in = new Scanner(file);"#,
        r#"var in = new Scanner(new java.io.FileReader("C:\\Users\\me\\in.txt"));"#,
        r#"var in = new Scanner(java.nio.file.Paths.get("src", "in.txt"));"#,
        r#"String dir = "/home/me/"; var in = new Scanner(new File(dir + "in.txt"));"#,
        r#"var in = new Scanner(new File(System.getProperty("user.dir") + "/src/in.txt"));"#,
    ] {
        let source = format!(
            r#"import java.io.*; import java.util.*;
            public class Main {{ public static void main(String[] a) throws Exception {{
            {opening}
            try (Writer out = new java.io.FileWriter("out/a.txt", true)) {{
            out.write(in.tokens().count() + "\n"); }} }} }}"#
        );
        assert_eq!(
            accepted(&folder, "A.java", &source),
            json!([["reads-file", 3], ["reads-file", 4]]),
            "{opening}"
        );
    }
    let plain =
        "public class Main { public static void main(String[] a) { System.out.print(8); } }";
    assert_eq!(accepted(&folder, "A.java", plain), json!([]));
    for source in [format!("\npackage boj; {plain}"), format!("\n{}", plain.replace("Main", "A"))] {
        assert_eq!(accepted(&folder, "A.java", &source), json!([["class-name", 2]]));
    }
}

#[test]
#[ignore = "needs Python and PyPy"]
fn python_gets_its_flags_and_is_tried_on_pypy_when_slow() {
    let folder = folder();
    let with = |python, limit, name| {
        let mut command = command_in(&folder.path(""));
        command.env("PYTHON", python).args(&JUDGE[..4]).args(["--time-limit", limit, name]);
        Outcome::of(&mut command, "")
    };
    let reads_beside = "import os\nopen(os.path.dirname(__file__) + '/in.txt')\nassert 0\nprint(8)";
    folder.write("a.py", reads_beside);
    with("python3 -O", "60", "a.py").exits(0).shows("of 2080 MB").shows("the file `in.txt`");
    with("pypy3 -O", "60", "a.py").exits(0).shows("of 2176 MB");
    let slow = "import sys, time\n\
        while sys.implementation.name != 'pypy' and time.process_time() < 1.2: pass\nprint(8)";
    folder.write("b.py", slow);
    with("python3", "1", "b.py").exits(1).shows("too-slow").shows("note[pypy]: On PyPy it passes");
}

#[test]
#[ignore = "needs C, C++, Java, Python and Node.js"]
fn every_language_builds_from_korean_notepad_files() {
    let folder = Folder::new();
    for name in ["rain.c", "rain.java", "rain.py", "rain.js"] {
        let source = fs::read_to_string(project("tests/solutions").join(name)).unwrap();
        let (before, after) = source.split_once("비바라기").unwrap();
        folder.write(
            name,
            [before.as_bytes(), b"\xba\xf1\xb9\xd9\xb6\xf3\xb1\xe2", after.as_bytes()].concat(),
        );
        folder.run(&["stress", "21610", name, "--cases", "30"]).exits(0);
        folder
            .write(name, format!("{source}}}"))
            .run(&["stress", "21610", name])
            .exits(1)
            .shows("could not compile");
    }
    let cpp = project("examples/solutions/column-bottoms.cpp");
    folder.run(&["stress", "2933", cpp.to_str().unwrap()]).exits(0);
    folder.run(&["stress", "18500", cpp.to_str().unwrap()]).exits(1).shows("column-bottoms-only");
}

/// Each reads IN on its second line, and writes OUT on its third.
const FILE_USERS: [(&str, &str); 9] = [
    (
        "a.c",
        r#"#include <stdio.h>
        int main(void) { freopen("IN", "r", stdin);
        freopen("OUT", "w", stdout);
        int n = 0, x; while (scanf("%d", &x) == 1) n++; printf("%d\n", n); }"#,
    ),
    (
        "a.cpp",
        r#"#include <fstream>
        const char *path = "IN";
        int main() { std::ifstream in(path); std::ofstream out("OUT");
        int n = 0, x; while (in >> x) n++; out << n; }"#,
    ),
    (
        "a.py",
        "import sys\nsys.stdin = open('IN')\nsys.stdout = open('OUT', 'w')\n\
         print(len(sys.stdin.read().split()))",
    ),
    (
        "b.py",
        "from pathlib import Path\nwords = Path('IN').read_text().split()\n\
         Path('OUT').write_text('a log')\nprint(len(words))",
    ),
    (
        "a.js",
        r#"const fs = require("fs");
        const words = fs.readFileSync(__dirname + "IN", "utf8").trim().split(/\s+/);
        fs.writeFileSync("OUT", String(words.length));"#,
    ),
    (
        "A.java",
        r#"import java.io.*; public class A { public static void main(String[] a) throws Exception {
        System.setIn(new FileInputStream("IN"));
        System.setOut(new PrintStream("OUT"));
        System.out.println(new java.util.Scanner(System.in).tokens().count()); } }"#,
    ),
    (
        "B.java",
        r#"import java.io.*; import java.util.*; class B { public static void main(String[] a) throws Exception {
        Scanner in = new Scanner(new File("IN"));
        try (var out = new PrintWriter(new BufferedWriter(new FileWriter("OUT")))) {
        out.println(in.tokens().count()); } } }"#,
    ),
    (
        "a.kt",
        r#"import java.io.*
        fun main() { System.setIn(FileInputStream("IN"))
        FileWriter("OUT").close()
        println(System.`in`.bufferedReader().readText().trim().split(' ', '\n').size) }"#,
    ),
    (
        "a.go",
        r#"package main; import ("fmt"; "os"; "strings")
        func main() { text, _ := os.ReadFile("IN")
        out, _ := os.Create("OUT")
        fmt.Fprintln(out, len(strings.Fields(string(text)))) }"#,
    ),
];

#[test]
#[ignore = "needs C, C++, Java, Kotlin, Go, Python and Node.js"]
fn files_are_redirected_in_every_language() {
    let folder = folder();
    let path = |name| folder.path(name).display().to_string().replace('\\', "/");
    for (name, source) in FILE_USERS {
        let source = source.replace("IN", &path("입력.txt")).replace("OUT", &path("mine.txt"));
        let notes = accepted(&folder, name, &source);
        let of_files = &notes.as_array().unwrap()[..2];
        assert_eq!(of_files, [json!(["reads-file", 2]), json!(["reads-file", 3])], "{name}");
        assert!(!folder.path("mine.txt").exists(), "{name}");
    }
}

#[test]
#[ignore = "needs C++, Java, Python and Node.js"]
fn deep_recursion_fits_and_neighbours_are_found() {
    let folder = folder();
    folder
        .write("mine/eight.h", "const int EIGHT = 8;")
        .write("mine/eight.py", "EIGHT = 8")
        .write("mine/heapq.py", "raise SystemExit(1)")
        .write("mine/eight.js", "exports.EIGHT = 8;")
        .write("mine/Eight.java", "package mine; class Eight { static int VALUE = 8; }");
    let sources = [
        (
            "mine/a.cpp",
            "#include <cstdio>\n#include \"eight.h\"\n\
             int main() { volatile char big[24 << 20]; big[0] = EIGHT; printf(\"%d\", big[0]); }",
        ),
        (
            "mine/a.py",
            "import sys, heapq, functools, threading, eight\nsys.setrecursionlimit(10**6)\n\
             @functools.lru_cache(None)\ndef f(n): return f(n - 1) if n else eight.EIGHT\n\
             if __name__ == '__main__':\n  value = f(400 if sys.version_info >= (3, 12) else 50000)\n  \
             threading.Timer(0.1, print, [value]).start()\n  exit()",
        ),
        (
            "mine/a.js",
            "const f = (n) => (n ? f(n - 1) + 0 : require('./eight').EIGHT);\n\
             const lines = require('readline').createInterface({ input: process.stdin });\n\
             if (require.main === module) lines.on('close', () => { console.log(f(2e5)); process.exit() });",
        ),
        (
            "mine/A.java",
            "package mine; public class A { static int f(int n) { return n > 0 ? f(n - 1) : Eight.VALUE; }\n\
             public static void main(String[] a) { System.out.println(f(500000)); } }",
        ),
    ];
    for (name, source) in sources {
        let notes = if name.ends_with(".java") { json!([["class-name", 1]]) } else { json!([]) };
        assert_eq!(accepted(&folder, name, source), notes, "{name}");
    }
    assert_eq!(fs::read_dir(folder.path("mine")).unwrap().count(), 9);
}

#[test]
#[ignore = "needs C and C++"]
fn older_cpp_and_forgotten_headers_build() {
    let folder = folder();
    let old =
        "#include <iostream>\nusing namespace std;\nint size = 8;\nint main() { cout << size; }";
    assert_eq!(accepted(&folder, "old.cpp", old), json!([]));
    let forgetful = old.replace("{ cout", "{ char a[1]; memset(a, 0, 1);\nqueue<int> q; cout");
    let notes = accepted(&folder, "forgetful.cpp", &forgetful);
    assert_eq!(notes, json!([["missing-header", 4], ["missing-header", 5]]));
    let rare =
        "#include <cstdio>\nint main() { std::complex<int> z(8); printf(\"%d\", z.real()); }";
    assert_eq!(accepted(&folder, "rare.cpp", rare), json!([["missing-header", null]]));
    let plain = "#include <stdio.h>\nint main(void) { printf(\"%d\", 8 * (INT_MAX > 0)); }";
    assert_eq!(accepted(&folder, "a.c", plain), json!([["missing-header", 2]]));
    let broken =
        folder.write("a.c", "int main(void) { nope }").run(&[&JUDGE[..], &["a.c"]].concat());
    assert!(!broken.exits(1).shows("nope").stdout.contains("-Wno-"));
}

#[test]
#[ignore = "needs C and C++"]
fn the_environment_chooses_compilers_and_flags() {
    let folder = folder();
    let source =
        "#include <stdio.h>\n#include <four.h>\nint main(void) { printf(\"%d\", TWO * FOUR); }";
    folder.write("a.c", source).write("a.cpp", source).write("my include/four.h", "#define FOUR 4");
    let mut command = command_in(&folder.path(""));
    command.env("CXX", "g++ -DTWO=2").env("CC", "gcc -DTWO=2");
    command.env("CXXFLAGS", "-I 'my include'").env("CFLAGS", "-O0 \"-Imy include\"");
    Outcome::of(command.args(JUDGE).args(TRUSTING).args(["a.c", "a.cpp"]), "").exits(0);
}

#[test]
#[ignore = "needs C, Java, Python and Node.js"]
fn the_usual_habits_pass_on_this_system() {
    let folder = Folder::new();
    for name in ["rain.c", "rain.java", "rain.py", "rain.js"] {
        let source = fs::read_to_string(project("tests/solutions").join(name)).unwrap();
        folder.write(name, source.replace("readFileSync(0", "readFileSync('/dev/stdin'"));
        folder.run(&["stress", "21610", name, "--cases", "5", "--time-limit", "60"]).exits(0);
    }
}

/// A folder in which `name` is a shell script, and a PATH that starts with it.
#[cfg(unix)]
fn path_with(folder: &Folder, name: &str, script: &str) -> String {
    use std::os::unix::fs::PermissionsExt;
    let file = format!("bin/{name}");
    folder.write(&file, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(folder.path(&file), fs::Permissions::from_mode(0o755)).unwrap();
    format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap())
}

#[test]
#[cfg(unix)]
#[ignore = "needs GCC with its version in its name, and Clang with libc++"]
fn clang_as_on_macos_takes_gccs_habits_and_gives_way_to_it() {
    let folder = folder();
    let narrowing = "#include <bits/stdc++.h>\nint main() { long long n = 8; \
                     std::array<int, 1> a{n}; std::cout << a[0]; }";
    let supplied = "#include <algorithm>\n#include <cstdio>\nint main() { int n = 9; \
        bool seen[n][n] = {false}; printf(\"%d\", std::__lg(256) * std::__gcd(n, 2) + seen[8][8]); }";
    let only_gcc = "#include <bits/stdc++.h>\nstruct P { int n;\n\
        bool operator<(const P &other) { return n < other.n; } };\n\
        int main() { P all[] = {{9}, {8}}; std::sort(all, all + 2); std::cout << all[0].n; }";
    let in_a_set = only_gcc.replace("std::sort", "std::set<P> set");
    folder.write("narrowing.cpp", narrowing).write("supplied.cpp", supplied);
    folder.write("only_gcc.cpp", only_gcc).write("in_a_set.cpp", in_a_set);
    let path = path_with(&folder, "g++", r#"exec clang++ -stdlib=libc++ "$@""#);
    let judge = |name, compiler| {
        let mut command = command_in(&folder.path(""));
        Outcome::of(command.env("PATH", &path).env("CXX", compiler).args(JUDGE).arg(name), "")
    };
    judge("narrowing.cpp", "g++").exits(0);
    judge("supplied.cpp", "g++").exits(0).shows(r#""notes":[]"#);
    judge("only_gcc.cpp", "g++").exits(2).shows("not-judged").shows("Line 3 of only_gcc.cpp");
    judge("in_a_set.cpp", "g++").exits(1).shows("build-error");
    judge("only_gcc.cpp", "").exits(0);
}

#[test]
#[cfg(unix)]
#[ignore = "needs C++"]
fn a_compiler_that_lacks_a_later_standard_still_shows_the_mistake() {
    let folder = folder();
    let path = path_with(&folder, "old", r#"case "$*" in *gnu++20*) exit 1; esac; exec g++ "$@""#);
    let mut command = command_in(&folder.write("a.cpp", "int main() { nope }").path(""));
    command.env("PATH", path).env("CXX", "old").args(JUDGE).arg("a.cpp");
    Outcome::of(&mut command, "").exits(1).shows("build-error").shows("nope");
}

#[test]
#[cfg(windows)]
#[ignore = "needs C and Python"]
fn the_stores_python_is_passed_over() {
    let folder = folder();
    folder.write("stub.c", "int main(void) { return 9009; }").write("a.py", "print(8)");
    let mut compiler = std::process::Command::new("gcc");
    Outcome::of(compiler.args(["stub.c", "-o", "py.exe"]).current_dir(folder.path("")), "")
        .exits(0);
    let path = format!("{};{}", folder.path("").display(), std::env::var("PATH").unwrap());
    let mut command = command_in(&folder.path(""));
    Outcome::of(command.env("PATH", path).args(JUDGE).arg("a.py"), "").exits(0);
    Outcome::of(command.env("PYTHON", "py"), "").shows("`py` was not found");
}

#[test]
#[ignore = "needs Java and Node.js"]
fn a_full_heap_is_too_much_memory() {
    let folder = folder();
    let java = "class A { public static void main(String[] a) { int[] all = new int[1 << 28]; } }";
    folder.write("A.java", java).write("a.js", "const all = []; for (;;) all.push({});");
    let arguments = [&JUDGE, TRUSTING, &["--memory-limit", "64", "A.java", "a.js"]].concat();
    let lines = folder.run(&arguments).exits(1).json_lines();
    assert_eq!([&lines[0]["verdict"], &lines[1]["verdict"]], ["too-much-memory"; 2]);
}

#[test]
#[ignore = "needs Python"]
fn a_solution_is_judged_even_if_another_seems_to_import_it() {
    let folder = folder();
    folder.write("class/a.py", "import heapq\nprint(8)").write("class/heapq.py", "print(0)");
    assert_eq!(folder.run(&[&JUDGE, TRUSTING, &["class"]].concat()).exits(1).json_lines().len(), 2);
}
