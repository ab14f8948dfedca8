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
