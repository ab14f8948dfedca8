//! Writing files, through links and signals.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Child, Command, Stdio};

use crate::harness::{BINARY, Folder, HOOK, Outcome, command_in};

fn names(folder: &Folder, path: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(path)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn has_draft(folder: &Folder) -> bool {
    names(folder, "").iter().any(|name| name.starts_with(".dripstone-"))
}

fn signal(child: &Child, name: &str) {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
}

#[test]
fn force_writes_through_a_dangling_link() {
    let folder = Folder::new();
    symlink("real.md", folder.write("a.in", HOOK).path("link.md")).unwrap();
    folder.run(&["render", "a.in", "-o", "link.md"]).exits(2).says("--force");
    folder.run(&["render", "a.in", "-o", "link.md", "--force"]).exits(0);
    assert!(folder.path("link.md").is_symlink() && folder.read("real.md").contains("Step 1"));
}

#[test]
fn termination_leaves_no_draft() {
    let folder = Folder::new();
    folder.write("a.drip", "let s = \"x\"\nrepeat 26 { s += s }\nprint s");
    let mut command = command_in(&folder.path(""));
    let mut child = command.args(["test", "--bless"]).stdout(Stdio::null()).spawn().unwrap();
    while !has_draft(&folder) && !folder.path("a.out").exists() {
        std::thread::yield_now();
    }
    signal(&child, "TERM");
    child.wait().unwrap();
    assert!(!has_draft(&folder));
    assert_eq!(fs::metadata(folder.path("a.out")).unwrap().len(), (1 << 26) + 1);
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("a.in", HOOK).write("a.html", "old");
    let limited = "ulimit -f 1; exec \"$0\" render a.in -o a.html --force";
    let mut shell = Command::new("sh");
    Outcome::of(shell.args(["-c", limited, BINARY]).current_dir(folder.path("")), "").exits(2);
    assert!(folder.read("a.html") == "old" && !has_draft(&folder));
}

#[test]
fn an_interrupted_build_leaves_no_temporary_files() {
    let folder = Folder::new();
    let compiler = "#!/bin/sh\n[ \"$1\" = -v ] && exit\n: > \"$TMPDIR/scratch\"\nsleep 600\n";
    folder.write("cc", compiler).write("a.c", "");
    fs::set_permissions(folder.path("cc"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut child = command_in(&folder.path(""))
        .args(["stress", "cave", "a.c"])
        .envs([("CC", folder.path("cc")), ("TMPDIR", folder.path("tmp"))])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_scratch = |name: &String| folder.path(&format!("tmp/{name}/build/scratch")).exists();
    crate::harness::wait_until(|| names(&folder, "tmp").iter().any(has_scratch));
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(names(&folder, "tmp"), [""; 0]);
}

#[test]
fn no_command_replaces_a_read_only_file() {
    let folder = Folder::new();
    folder.write("a.drip", "cave { x }\nprint   1").write("set/01.in", "old");
    for (file, arguments) in [
        ("a.out", "test --bless --force a.drip"),
        ("a.md", "render a.drip -o a.md --force"),
        ("a.xml", "test --junit a.xml --force a.drip"),
        ("set/02.out", "gen cave --out set --count 2 --force"),
        ("b.drip", "repl"),
        ("c.drip", "fmt c.drip"),
    ] {
        folder.write(file, "print   0");
        fs::set_permissions(folder.path(file), fs::Permissions::from_mode(0o444)).unwrap();
        let outcome = folder.pipe(&arguments.split(' ').collect::<Vec<_>>(), ":save! b.drip");
        assert!((outcome.stdout + &outcome.stderr).contains("it is read-only"), "{arguments}");
        assert_eq!(folder.read(file), "print   0");
    }
    assert_eq!(folder.read("set/01.in"), "old");
}

#[test]
fn blessing_reaches_no_answer_through_a_link() {
    type Link = fn(std::path::PathBuf, std::path::PathBuf) -> std::io::Result<()>;
    let links: [(Link, _, _); 3] = [
        (symlink, "judge/a.out", "b.out"),
        (fs::hard_link, "judge/a.out", "b.out"),
        (symlink, "b.out", "judge/a.out"),
    ];
    for (link, real, name) in links {
        let folder = Folder::new();
        folder.write("judge/a.in", "1 1\nx\n1\n1\n").write("b.drip", "print 1").write(real, ".\n");
        link(folder.path(real), folder.path(name)).unwrap();
        folder.run(&["test", "--bless", "--force"]).exits(1).shows("link");
        assert_eq!(folder.read("judge/a.out"), ".\n");
    }
}

#[test]
fn formatting_keeps_hard_links_and_the_owner() {
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = Folder::new();
    folder.write("a.drip", "print     1").write("c.drip", "print   2");
    fs::hard_link(folder.path("a.drip"), folder.path("b.drip")).unwrap();
    // Only root can give a file away. For anyone else, the owner is their own.
    let _ = chown(folder.path("c.drip"), Some(1234), Some(1234));
    let owner = || folder.path("c.drip").metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    folder.run(&["fmt", "a.drip", "c.drip"]).exits(0);
    assert_eq!([folder.read("b.drip"), folder.read("c.drip")], ["print 1\n", "print 2\n"]);
    assert!(owner() == before && !has_draft(&folder));
}

#[test]
fn no_signal_leaves_an_input_beside_anothers_answer() {
    let folder = Folder::new();
    let generate = ["gen", "rain", "--out", "set", "--count", "40", "--size", "small", "--force"];
    folder.run(&generate).exits(0);
    fs::copy(folder.path("set/01.out"), folder.path("set/01.ans")).unwrap();
    for (seed, name) in (1..).zip(["TERM", "INT", "KILL", "HUP"].repeat(3)) {
        let first = folder.read("set/01.in");
        let mut command = command_in(&folder.path(""));
        command.args(generate).arg(format!("--seed={seed}")).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        while folder.read("set/01.in") == first && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        signal(&child, name);
        child.wait().unwrap();
        folder.run(&["test", "set"]).exits(0);
        let answers = ["set/01.out", "set/01.ans"].map(|it| fs::read(folder.path(it)).ok());
        assert!(answers[0] == answers[1] || answers[1].is_none());
    }
}
