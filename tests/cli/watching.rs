//! `--watch`.

use std::fs::{self, File};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::harness::{Folder, command_in, wait_until};

const IDLE: &str = "Watching for changes";

/// A command whose two streams go to a file in the folder that it watches.
struct Watching<'a> {
    folder: &'a Folder,
    child: Child,
    seen: usize,
}

impl<'a> Watching<'a> {
    fn start(folder: &'a Folder, arguments: &[&str]) -> Self {
        let log = File::create(folder.path("log.txt")).unwrap();
        let mut command = command_in(&folder.path(""));
        command.args(arguments).arg("--watch").stdin(Stdio::null());
        let child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        Self { folder, child, seen: 0 }
    }

    fn unseen(&self) -> String {
        let log = fs::read(self.folder.path("log.txt")).unwrap();
        String::from_utf8_lossy(&log[self.seen..]).into_owned()
    }

    /// Returns what came since the last call, up to `text`.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        wait_until(|| self.unseen().contains(text));
        let before = self.unseen().split_once(text).unwrap().0.to_owned();
        self.seen += before.len() + text.len();
        before
    }

    /// As most editors save.
    fn saves(&mut self, name: &str, text: &str) -> &mut Self {
        self.folder.write(".draft", text);
        fs::rename(self.folder.path(".draft"), self.folder.path(name)).unwrap();
        self
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn run_follows_a_script_and_its_includes() {
    let folder = Folder::new();
    folder.write("lessons/a.drip", "include \"../shared/b.drip\"\nprint n");
    let mut watching = Watching::start(&folder, &["run", "lessons/a.drip"]);
    assert!(watching.sees(IDLE).contains("missing-include"));
    folder.write("shared/b.drip", "let n = 100");
    watching.sees("100\n");
    watching.saves("shared/b.drip", "let n = 2000").sees("2000\n");
    watching.saves("lessons/a.drip", "print 30").sees("30\n");
    folder.run(&["run", "--watch"]).exits(2).says("needs a file");
}

#[test]
fn a_run_that_is_out_of_date_is_stopped() {
    let folder = Folder::new();
    folder.write("a.drip", "cave { x; . }\nwhile true { }");
    let mut watching = Watching::start(&folder, &["run", "a.drip"]);
    watching.sees("floating-start");
    assert!(!watching.saves("a.drip", "print 42").sees("42\n").contains("interrupted"));
}

#[test]
fn tests_run_again_with_the_failed_ones_first() {
    let folder = Folder::new();
    folder.write("a.drip", "print 1").write("a.out", "1");
    folder.write("b.drip", "test \"good\" { }\ntest \"bad\" { expect false }");
    let mut watching = Watching::start(&folder, &["test"]);
    watching.sees(IDLE);
    let log = watching.saves("a.out", "22").sees(IDLE);
    assert!(log.contains("a.out has changed.\nFAILED  b.drip: bad\n"), "{log}");
    assert!(log.contains("1 passed, 2 failed"), "{log}");
    folder.write("new/deep/c.drip", "expect true");
    watching.sees("2 passed, 2 failed");
}

#[test]
fn a_command_does_not_trigger_itself() {
    for arguments in [&["test", "--bless", "--junit", "junit.txt"][..], &["check"]] {
        let folder = Folder::new();
        folder.write("a.drip", "print 1").write("b.drip", "expect true").write("b.out", "old");
        let mut watching = Watching::start(&folder, arguments);
        watching.sees(IDLE);
        std::thread::sleep(Duration::from_millis(400));
        let log = watching.saves("z.drip", "expect true").sees(IDLE);
        assert!(log.contains("z.drip has changed"), "{log}");
    }
}
