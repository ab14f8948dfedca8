//! Running the binary in a folder of its own.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_dripstone");

/// The design's hook, as a judge input, and its answer.
pub const HOOK: &str = "7 5\n..xxx\n..x.x\nxxx.x\nx...x\nx.xxx\nx....\nx....\n1\n6\n";
pub const HOOK_ANSWER: &str = ".....\n..xxx\nxxx.x\nx...x\nx...x\nx.xxx\nx....\n";
pub const RAIN: &str = "3 1\n0 0 1\n2 3 2\n4 3 2\n4 5\n";

/// What judging several sources at once needs. Windows has no sandbox.
pub const TRUSTING: &[&str] = if cfg!(windows) { &["--no-sandbox"] } else { &[] };

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
        Outcome::of(command_in(self.0.path()).args(arguments), input)
    }
}

pub fn command_in(folder: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.env_remove("DRIPSTONE_LANG");
    // Otherwise a solution in Rust spends most of each crash on its backtrace.
    command.env_remove("RUST_BACKTRACE");
    command
}

pub fn dripstone(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    Folder::new().pipe(arguments, input)
}

pub fn script(source: impl AsRef<[u8]>) -> Outcome {
    dripstone(&["run"], source)
}

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        let output = command.stdin(file).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("killed by a signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Succeeds, prints exactly this, and has nothing else to say.
    #[track_caller]
    pub fn prints(&self, expected: &str) {
        assert_eq!((self.status, &*self.stdout, &*self.stderr), (0, expected, ""));
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn shows(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// Ends with this status and this code, in a report that is short.
    #[track_caller]
    pub fn fails(self, status: i32, code: &str) -> Self {
        assert!(self.stderr.len() < 20_000, "the report is {} bytes", self.stderr.len());
        self.exits(status).says(&format!("error[{code}]"))
    }

    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Fails if that takes over a minute.
#[track_caller]
pub fn wait_until(is_done: impl Fn() -> bool) {
    for _ in 0..6_000 {
        if is_done() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}
