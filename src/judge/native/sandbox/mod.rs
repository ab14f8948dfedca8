//! Confining a source's build and its runs: Landlock and seccomp on Linux, Seatbelt on macOS.
//!
//! On both, a launcher confines itself and then becomes the program. The room in its folder and
//! the number of its processes are watched from outside, by `process::run`.

mod denial;
#[cfg(target_os = "linux")]
mod linux;
mod reach;
#[cfg(any(target_os = "macos", all(unix, test)))]
mod seatbelt;
mod self_test;
#[cfg(target_os = "linux")]
mod system_calls;

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, io};

use super::process::{self, Bounds};
use crate::base::i18n::say;
use crate::judge::trial::Run;

/// We point these at a folder of ours, as a program that is killed cannot remove its own files.
pub const TEMPORARY_FOLDERS: [&str; 3] = ["TMPDIR", "TMP", "TEMP"];

pub struct Sandbox {
    is_on: bool,
    /// The real paths of the solutions and the tests that are in use.
    secrets: BTreeSet<PathBuf>,
}

/// What a tool needs, beside the system's files and its own folder.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The compiler is the user's, and only reads the source.
    Build,
    /// The source's own code runs.
    Run,
}

/// All that one program is allowed.
pub struct Policy {
    is_on: bool,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    stage: Stage,
    /// With real paths, and without the secrets.
    needs: Needs,
    /// The launcher starts its own errors with this, which the program cannot know.
    token: String,
}

/// Does the sandbox's part, if this process was started for that.
pub fn serve_sandbox() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    match arguments.next()?.to_str()? {
        #[cfg(target_os = "linux")]
        linux::ARGUMENT => Some(linux::launch(arguments)),
        self_test::ARGUMENT => Some(self_test::probe(arguments.next()?.as_ref())),
        _ => None,
    }
}

impl Sandbox {
    /// It is on only if it `is_wanted`, and holds on this system.
    pub fn new(is_wanted: bool, secrets: impl IntoIterator<Item = PathBuf>) -> Self {
        let secrets = secrets.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
        let has_means = cfg!(any(target_os = "linux", target_os = "macos"));
        let mut sandbox = Self { is_on: is_wanted && has_means, secrets };
        sandbox.is_on = sandbox.is_on && !self_test::shows_a_gap(&sandbox);
        sandbox
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn is_secret(&self, real_path: &Path) -> bool {
        self.secrets.contains(real_path)
    }

    /// A last line for the message of a tool that does not work.
    pub fn way_round(&self) -> String {
        let advice = say!("If it works by itself, and you trust the solution, add `--no-sandbox`.");
        if self.is_on { format!("{advice}\n") } else { String::new() }
    }

    pub fn policy(&self, needs: &Needs, stage: Stage) -> Policy {
        let mut needs = needs.clone();
        if self.is_on {
            if !needs.variables.iter().any(|&(name, _)| name == "PATH") {
                needs.pass("PATH");
            }
            needs.pass_paths("LD_LIBRARY_PATH");
            // Names in Korean need UTF-8, and we read errors in English.
            needs.set("LANG", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" });
            // Its cache is the user's.
            needs.set("CCACHE_DISABLE", "1");
            needs.readable = reach::readable(&needs.readable, &self.secrets);
            needs.writable = needs.writable.iter().flat_map(|it| it.canonicalize()).collect();
        }
        let token = format!("{:016x}", RandomState::new().hash_one(0));
        Policy { is_on: self.is_on, stage, needs, token }
    }
}

impl Needs {
    pub fn set(&mut self, variable: &'static str, value: impl AsRef<OsStr>) {
        self.variables.push((variable, value.as_ref().to_owned()));
    }

    /// Passes on the user's value, if they have one.
    pub fn pass(&mut self, variable: &'static str) {
        self.variables.extend(env::var_os(variable).map(|value| (variable, value)));
    }

    /// The same for a list of paths, which may then be read.
    pub fn pass_paths(&mut self, variable: &'static str) {
        let Some(value) = env::var_os(variable) else { return };
        // The program has another working folder.
        let paths: Vec<_> = env::split_paths(&value).flat_map(std::path::absolute).collect();
        self.set(variable, env::join_paths(&paths).unwrap_or(value));
        self.readable.extend(paths);
    }

    /// Puts `folder` at the start of the PATH.
    pub fn search_first(&mut self, folder: &Path) {
        let usual = env::var_os("PATH").unwrap_or_default();
        let folders = [folder.to_owned()].into_iter().chain(env::split_paths(&usual));
        self.set("PATH", env::join_paths(folders).unwrap_or_default());
    }
}

impl Policy {
    /// The command that runs `words`, with `folder` as its own.
    pub fn command(&self, words: &[OsString], folder: &Path) -> Command {
        let mut command = self.launcher(folder).unwrap_or_else(|| Command::new(&words[0]));
        if self.is_on {
            command.arg(&words[0]).env_clear().env("HOME", folder);
        }
        command.args(&words[1..]).current_dir(folder).envs(self.needs.variables.iter().cloned());
        command.envs(TEMPORARY_FOLDERS.map(|variable| (variable, folder)));
        command
    }

    fn launcher(&self, folder: &Path) -> Option<Command> {
        #[cfg(target_os = "linux")]
        return self.is_on.then(|| linux::launcher(self, folder));
        #[cfg(target_os = "macos")]
        return self.is_on.then(|| seatbelt::launcher(&self.needs, folder));
        #[cfg(not(any(target_os = "linux", target_os = "macos")))]
        return (None, folder).0;
    }

    /// Runs a [`Self::command`]. It is an error if the program never started.
    pub fn run(
        &self,
        command: Command,
        bounds: &Bounds,
        is_unwanted: &dyn Fn() -> bool,
    ) -> io::Result<Run> {
        let run = process::run(command, bounds, is_unwanted)?;
        match run.errors.strip_prefix(&self.token) {
            Some(reason) => Err(io::Error::other(reason.trim().to_owned())),
            None => Ok(run),
        }
    }
}
