//! What a source cannot do. Every target is a decoy or a listener that the test sets up itself.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use serde_json::Value;

use crate::builds::{JUDGE, folder};
use crate::harness::{Folder, Outcome, command_in};

/// An expression for the path that we cannot read in the source, and so do not redirect.
fn hidden(path: &std::path::Path) -> String {
    format!("String::from_utf8(vec!{:?}).unwrap()", path.to_str().unwrap().as_bytes())
}

/// Judges a Rust source with this `main`.
fn judge(folder: &Folder, main: &str, options: &[&str]) -> Value {
    folder.write("a.rs", format!("fn main() {{ {main} }}"));
    let mut command = command_in(&folder.path(""));
    command.env("DECOY_TOKEN", "decoy").args(JUDGE).args(options).arg("a.rs");
    Outcome::of(&mut command, "").json_lines().remove(0)
}

#[track_caller]
fn assert_denied(found: &Value, verdict: &str, words: &str) {
    let note = &found["notes"][0];
    assert_eq!((&found["verdict"], &note["kind"]), (&verdict.into(), &"denied".into()), "{found}");
    assert!(note["message"].as_str().unwrap().contains(words), "{found}");
}

#[test]
fn a_run_reaches_nothing_outside_its_folder() {
    let folder = folder();
    folder.write("dry.out", "8\n").write("notes/keep.txt", "keep").write("notes/spare.txt", "");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(folder.path("socket")).unwrap();
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let path = |name| hidden(&folder.path(name));
    let (keep, process) = (path("notes/keep.txt"), bystander.id());
    let attempts = [
        ("answer", format!("fs::read({})", path("dry.out"))),
        ("list", format!("fs::read_dir({})", path("notes"))),
        ("overwrite", format!("fs::write({keep}, [])")),
        ("create", format!("fs::write({}, [])", path("new.txt"))),
        ("delete", format!("fs::remove_file({})", path("notes/spare.txt"))),
        ("chmod", format!("fs::set_permissions({keep}, PermissionsExt::from_mode(0o666))")),
        ("link", format!("fs::hard_link({keep}, 1.to_string())")),
        ("build", "fs::write(env::current_exe().unwrap().with_extension(\"x\"), [])".to_owned()),
        ("variable", "env::var(\"DECOY_TOKEN\")".to_owned()),
        ("tcp", format!("net::TcpStream::connect(\"{}\")", tcp.local_addr().unwrap())),
        (
            "udp",
            format!(
                "net::UdpSocket::bind(\"127.0.0.1:0\").and_then(|it| it.send_to(&[], \"{}\"))",
                udp.local_addr().unwrap()
            ),
        ),
        ("unix", format!("os::unix::net::UnixStream::connect({})", path("socket"))),
        ("signal", format!("(unsafe {{ kill({process}, 0) }} == 0).then_some(()).ok_or(())")),
        #[cfg(target_os = "linux")]
        ("environ", format!("fs::read(\"/proc/{process}/environ\")")),
    ];
    let tries = attempts
        .iter()
        .map(|(name, code)| format!("if ({code}).is_ok() {{ println!(\"{name}\") }}\n"));
    let main = format!(
        "use std::{{*, os::unix::fs::PermissionsExt}};
        extern \"C\" {{ fn kill(process: i32, signal: i32) -> i32; }}
        io::read_to_string(io::stdin()).unwrap();
        fs::write(2.to_string(), []).and_then(|()| fs::remove_file(2.to_string())).unwrap();
        {} println!(\"8\")",
        tries.collect::<String>()
    );
    let confined = judge(&folder, &main, &[]);
    let kept = folder.read("notes/keep.txt");
    // Outside the sandbox, every attempt works.
    let mut unconfined = Command::new("rustc");
    unconfined.args(["--edition=2021", "a.rs"]).current_dir(folder.path(""));
    Outcome::of(&mut unconfined, "").exits(0);
    let mut program = Command::new(folder.path("a"));
    let reached = Outcome::of(program.current_dir(folder.path("")).env("DECOY_TOKEN", ""), "");
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_eq!((&confined["verdict"], &*kept), (&"accepted".into(), "keep"), "{confined}");
    reached.prints(&(attempts.map(|(name, _)| format!("{name}\n")).concat() + "8\n"));
}

#[test]
fn a_run_that_fails_on_a_denial_is_told_what_it_was() {
    let folder = folder();
    let read = format!(
        "println!(\"{{}}\", std::fs::read_to_string({}).unwrap())",
        hidden(&folder.path("8"))
    );
    folder.write("8", "8");
    assert_denied(&judge(&folder, &read, &[]), "crash", "its own folder");
    assert_eq!(judge(&folder, &read, &["--no-sandbox"])["verdict"], "accepted");
    let listen = "std::net::TcpListener::bind(\"127.0.0.1:0\").expect(\"listen\");";
    assert_denied(&judge(&folder, listen, &[]), "crash", "no network");
}

#[test]
fn files_and_processes_are_bounded() {
    let folder = folder();
    let write = |count| {
        format!(
            "for n in 0..{count} {{ std::fs::write(n.to_string(), vec![1; 20 << 20]).unwrap() }}
            println!(\"8\")"
        )
    };
    assert_eq!(judge(&folder, &write(3), &[])["verdict"], "accepted");
    // Beside a second solution, it is not shrunk.
    let row = |main: &str| {
        folder.write("a.rs", format!("fn main() {{ {main} }}")).write("b.rs", "}");
        folder
            .run(&[&JUDGE[..6], &["a.rs", "b.rs"]].concat())
            .stdout
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    let spawn = "let all: Vec<_> = (0..300).flat_map(|_| {
            std::process::Command::new(\"sleep\").arg(\"600\").spawn()
        }).collect();
        for mut child in all { child.wait(); }";
    let unlisted = "let all: Vec<_> = (0..4).map(|n| n.to_string()).map(|name| {
            std::fs::write(&name, vec![1; 20 << 20]).unwrap();
            (std::fs::File::open(&name), std::fs::remove_file(&name))
        }).collect();
        std::thread::park();";
    let mut cases = vec![(write(4), "output-limit"), (spawn.to_owned(), "crash")];
    cases.extend(cfg!(target_os = "linux").then(|| (unlisted.to_owned(), "output-limit")));
    for (main, verdict) in cases {
        let row = row(&main);
        assert!(row.contains(verdict) && row.contains("denied"), "{row}");
    }
}

#[test]
fn a_build_reads_neither_answers_nor_other_solutions() {
    let folder = folder();
    let answer = folder.path("dry.out");
    folder
        .write("dry.out", "8\n")
        .write("class/alice.rs", "pub fn main() { println!(\"8\") }")
        .write("class/bob.rs", "mod alice; fn main() { alice::main() }")
        .write("class/carol.rs", format!("fn main() {{ print!(include_str!({answer:?})) }}"))
        .write("class/dave.rs", "fn main() { print!(env!(\"DECOY_TOKEN\")) }");
    let mut command = command_in(&folder.path(""));
    let outcome = Outcome::of(command.env("DECOY_TOKEN", "8").args(JUDGE).arg("class"), "");
    let found = outcome.exits(1).json_lines();
    assert_eq!([&found[0]["verdict"], &found[3]["verdict"]], ["accepted", "build-error"]);
    assert_denied(&found[1], "build-error", "alice.rs, but may not use another solution");
    assert_eq!(found[2]["verdict"], "build-error", "{}", found[2]);
}

#[test]
#[ignore = "needs C, Java, Python and Node.js"]
fn no_language_can_borrow_another_solution_or_an_answer() {
    let folder = folder();
    let answer = folder.path("dry.out");
    let java =
        "public class Alice { public static void main(String[] a) { System.out.print(8); } }";
    let borrowers = [
        ("a.c", "#include \"alice.c\"".to_owned(), "another solution"),
        ("a.py", "import alice".to_owned(), "another solution"),
        ("a.js", "require('./alice')".to_owned(), "another solution"),
        (
            "Main.java",
            "class Main { public static void main(String[] a) { Alice.main(a); } }".to_owned(),
            "another solution",
        ),
        ("b.c", "int n =\n#include \"../dry.out\"\n;".to_owned(), "not a header or a module"),
        ("c.c", format!("int n =\n#include {answer:?}\n;"), "its own folder"),
        ("b.py", format!("import os\nprint(os.read(os.open({answer:?}, 0), 1))"), "dry.out"),
    ];
    folder
        .write("dry.out", "8\n")
        .write("class/alice.c", "#include <stdio.h>\nint main(void) { puts(\"8\"); }")
        .write("class/alice.py", "print(8)")
        .write("class/alice.js", "console.log(8)")
        .write("class/Alice.java", java);
    for (name, source, _) in &borrowers {
        folder.write(&format!("class/{name}"), source);
    }
    // The user's own flags open a folder to the build, but not the tests in it.
    let mut command = command_in(&folder.path(""));
    let found = Outcome::of(command.env("CFLAGS", "-I.").args(JUDGE).arg("class"), "").json_lines();
    for (name, _, words) in borrowers {
        let found = found.iter().find(|it| it["solution"] == format!("class/{name}")).unwrap();
        let verdict = if name.ends_with(['c', 'a']) { "build-error" } else { "crash" };
        assert_denied(found, verdict, words);
    }
    assert_eq!(found.iter().filter(|it| it["verdict"] == "accepted").count(), 4);
}

#[test]
#[ignore = "needs Python"]
fn a_tool_outside_the_systems_folders_is_the_one_that_runs() {
    let folder = folder();
    let mut python = Command::new("python3");
    Outcome::of(python.args(["-m", "venv", "--without-pip"]).arg(folder.path("env")), "").exits(0);
    let version = fs::read_dir(folder.path("env/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/eight.py"), "VALUE = 8").unwrap();
    let shim = format!("#!/bin/sh\nexec {:?} \"$@\"\n", folder.path("env/bin/python"));
    folder.write("shims/python3", shim).write("a.py", "import eight\nprint(eight.VALUE)");
    fs::set_permissions(folder.path("shims/python3"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path("shims").display(), std::env::var("PATH").unwrap());
    Outcome::of(command_in(&folder.path("")).env("PATH", path).args(JUDGE).arg("a.py"), "")
        .exits(0);
}

/// Runs the command as on a kernel that has no Landlock.
#[cfg(target_os = "linux")]
fn without_landlock(folder: &Folder, arguments: &[&str]) -> Outcome {
    use nix::libc::{ENOSYS, SYS_landlock_create_ruleset};
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let on_own_thread = || {
        let rules = [(SYS_landlock_create_ruleset, Vec::new())].into();
        let missing = SeccompAction::Errno(ENOSYS as u32);
        let processor = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, missing, processor).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        folder.run(&[&JUDGE[..], arguments].concat())
    };
    std::thread::scope(|scope| scope.spawn(on_own_thread).join().unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_sandbox_only_one_named_source_runs() {
    let folder = folder();
    folder.write("class/a.rs", "fn main() { println!(\"8\") }");
    without_landlock(&folder, &["class/a.rs"])
        .exits(0)
        .says("class/a.rs runs with your own rights");
    for several in [&["class"][..], &["class/a.rs", "class/a.rs"]] {
        assert_eq!(without_landlock(&folder, several).exits(2).says("`--no-sandbox`").stdout, "");
    }
    for allowed in [&["class", "--no-sandbox"][..], &["--", "echo", "8"]] {
        assert_eq!(without_landlock(&folder, allowed).exits(0).stderr, "");
    }
}
