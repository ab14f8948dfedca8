//! A solution that is built in a temporary folder, and runs as a process.

use std::fs::{self, File};
use std::io;
use std::process::Command;

use tempfile::TempDir;

use super::build::{Builder, Built};
use super::{process, redirect, tree};
use crate::budget::Cancel;
use crate::diagnostic::io_reason;
use crate::judge::Case;
use crate::stress::trial::{Ending, Run};
use crate::stress::{Limits, Note, OUTPUT_BYTES, Solution, StressError};

pub struct Program<'a> {
    pub solution: &'a Solution,
    built: Built,
    folder: TempDir,
    megabytes: u64,
}

/// Leaks and a `delete` for a `delete[]` are harmless here. An abort is to show its stack.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:handle_abort=1";

fn new_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("dripstone-").tempdir()
}

impl<'a> Program<'a> {
    pub fn build(
        solution: &'a Solution,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Self, StressError> {
        let folder = new_folder()?;
        let megabytes = limits.megabytes;
        tree::prepare(megabytes.max(8) << 20);
        let built = match solution {
            Solution::Source(source) => {
                Builder { source, folder: folder.path(), megabytes, cancel }.build()?
            }
            Solution::Command(words) => Built::new("", words.clone()),
        };
        Ok(Self { solution, built, folder, megabytes })
    }

    /// A second build of C or C++, which reports its own memory errors.
    pub fn sanitized(&self, cancel: &Cancel) -> Result<Option<Self>, StressError> {
        let (Some(source), Some(recipe)) = (self.solution.source(), &self.built.recipe) else {
            return Ok(None);
        };
        let folder = new_folder()?;
        let builder = Builder { source, folder: folder.path(), megabytes: self.megabytes, cancel };
        Ok(Some(Self { built: builder.sanitized(recipe)?, folder, ..*self }))
    }

    /// What it took to build it.
    pub fn notes(&self) -> &[Note] {
        &self.built.notes
    }

    /// Gives up as soon as `is_unwanted` says so; the result is then not looked at.
    pub fn run(
        &self,
        case: &Case,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> io::Result<Run> {
        let folder = tempfile::tempdir_in(&self.folder)?;
        // From a file, input cannot block us, whether or not it is read.
        let input = folder.path().join(redirect::INPUT);
        fs::write(&input, case.to_string())?;
        let words = &self.built.words;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env("ONLINE_JUDGE", "1").stdin(File::open(input)?);
        let source = self.solution.source();
        if source.is_some() {
            command.current_dir(&folder).env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        }
        let written = folder.path().join(redirect::OUTPUT);
        let name = words[0].to_string_lossy();
        let mut run = process::run(command, limits, Some(&written), is_unwanted)
            .map_err(|error| io::Error::other(format!("{name}: {}", io_reason(&error))))?;
        let Some(source) = source else { return Ok(run) };

        run.errors = source.renamed(&run.errors, self.folder.path(), &self.built.file);
        run.opened = redirect::opened(folder.path());
        if run.output.trim().is_empty() {
            run.output += &redirect::read_start(&written, OUTPUT_BYTES as u64);
        }
        let sign = source.language.out_of_memory_sign();
        if run.ending != Ending::Finished && sign.is_some_and(|sign| run.errors.contains(sign)) {
            run.ending = Ending::OutOfMemory;
        }
        Ok(run)
    }
}
