//! The user's solution as a program: building it, and running it within bounds.

mod build;
mod java;
mod process;
mod strays;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

pub use self::process::OUTPUT_BYTES;
pub use self::strays::sweep_strays;
use super::StressError;
use super::trial::Run;
use crate::budget::Cancel;
use crate::diagnostic::io_reason;
use crate::judge::Case;

pub struct Program {
    /// The program and its arguments.
    words: Vec<OsString>,
    /// Where a source was built, and where it runs, with no `input.txt` to find.
    folder: Option<TempDir>,
}

impl Program {
    /// `words` is not empty.
    pub fn command(words: Vec<OsString>) -> Self {
        Self { words, folder: None }
    }

    pub fn build(source: &Path, cancel: &Cancel) -> Result<Self, StressError> {
        let folder = tempfile::Builder::new().prefix("dripstone-").tempdir()?;
        Ok(Self { words: build::build(source, folder.path(), cancel)?, folder: Some(folder) })
    }

    /// Gives up as soon as `is_unwanted` says so; the result is then not looked at.
    pub fn run(
        &self,
        case: &Case,
        limit: Duration,
        is_unwanted: &dyn Fn() -> bool,
    ) -> io::Result<Run> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("ONLINE_JUDGE", "1");
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let name = self.words[0].to_string_lossy();
        let mut run = process::run(command, &case.to_string(), limit, is_unwanted)
            .map_err(|error| io::Error::other(format!("{name}: {}", io_reason(&error))))?;
        // The folder's name is random, and the report must not be.
        if let Some(folder) = &self.folder {
            run.errors = run
                .errors
                .replace(&format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR), "");
        }
        Ok(run)
    }
}
