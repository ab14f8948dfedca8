//! Building a source file in a temporary folder, with the user's own tools.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use super::process;
use super::redirect::Rewrite;
use super::tool::Tool;
use crate::budget::Cancel;
use crate::diagnostic::io_reason;
use crate::stress::solution::Recipe;
use crate::stress::trial::{Ending, Run};
use crate::stress::{Language, Limits, Note, Source, StressError};
use crate::text::say;

const LIMITS: Limits = Limits::strict(Duration::from_secs(180), 4_096);
/// From the `python` that Windows comes with, which only points to its Store.
const NOT_INSTALLED: i32 = 9009;
const SHOWN_LINES: usize = 40;

/// A command line, from strings and paths alike.
macro_rules! command_line {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}
pub(super) use command_line;

pub struct Built {
    /// The command that runs the solution.
    pub words: Vec<OsString>,
    /// The name of the source's copy.
    pub file: String,
    pub notes: Vec<Note>,
    /// How C or C++ was made to compile.
    pub recipe: Option<Recipe>,
}

impl Built {
    pub fn new(file: &str, words: Vec<OsString>) -> Self {
        Self { words, file: file.to_owned(), notes: Vec::new(), recipe: None }
    }
}

pub struct Builder<'a> {
    pub source: &'a Source,
    pub folder: &'a Path,
    /// The memory limit, which is also the size of the stack.
    pub megabytes: u64,
    pub cancel: &'a Cancel,
}

/// One run of a compiler.
#[derive(Clone)]
pub struct Compilation<'a> {
    /// The first that is installed is used.
    pub tools: &'a [Tool],
    /// The source is written to the folder under this name.
    pub file: &'a str,
    pub arguments: Vec<OsString>,
}

pub type Building<T = Built> = Result<T, StressError>;

impl Builder<'_> {
    pub fn build(&self) -> Building {
        match self.source.language {
            Language::C | Language::Cpp => self.c_or_cpp(),
            Language::Go => self.go(),
            Language::Java => self.java(),
            Language::JavaScript => self.javascript(),
            Language::Kotlin => self.kotlin(),
            Language::Python => self.python(),
            Language::Rust => self.rust(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Writes a file that the solution needs, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        fs::write(self.path(name), text).map(|()| self.path(name))
    }

    /// Compiles the source with its files redirected. If that fails, the source as it was written
    /// may still build, or else gives the errors that its author would recognise.
    pub fn compile_rewritten(&self, rewrite: &Rewrite, compilation: &Compilation) -> Building<Run> {
        match rewrite.apply(&self.source.text).map(|text| self.compile(compilation, &text)) {
            None | Some(Err(StressError::Unbuilt(_))) => {
                self.compile(compilation, &self.source.text)
            }
            Some(result) => result,
        }
    }

    pub fn compile(&self, compilation: &Compilation, text: &str) -> Building<Run> {
        self.write(compilation.file, text)?;
        for tool in compilation.tools {
            let name = &tool.command[0];
            // The working folder stays the user's, which their own flags may be relative to.
            let mut command = Command::new(name);
            command.args(&tool.command[1..]).args(&compilation.arguments).args(&tool.flags);
            // A compiler that is killed cannot remove its own temporary files.
            command.envs(["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, self.folder)));
            if std::env::var_os("GOCACHE").is_none() {
                command.env("GOCACHE", self.path("go-cache"));
            }
            command.stdin(std::process::Stdio::null());
            let run = match process::run(command, LIMITS, None, &|| self.cancel.check().is_err()) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                run => run.map_err(|error| {
                    StressError::Unusable(say!(
                        "cannot start {name}: {reason}",
                        name,
                        reason = io_reason(&error)
                    ))
                })?,
            };
            self.cancel.check()?;
            return match run.ending {
                Ending::Finished => Ok(run),
                Ending::Exited(NOT_INSTALLED) => continue,
                _ => Err(self.compile_error(name, compilation.file, &run)),
            };
        }
        let tools: Vec<_> =
            compilation.tools.iter().map(|tool| format!("`{}`", tool.command[0])).collect();
        Err(StressError::Unusable(say!(
            "cannot build {name}: {tools} was not found; install it, and check that it is on your \
             PATH",
            name = self.source.name(),
            tools = tools.join(&format!(" {} ", say!("or")))
        )))
    }

    fn compile_error(&self, tool: &str, file: &str, run: &Run) -> StressError {
        let name = self.source.name();
        let said = self.source.renamed(&format!("{}{}", run.errors, run.output), self.folder, file);
        let said = said.lines().take(SHOWN_LINES).collect::<Vec<_>>().join("\n");
        StressError::Unbuilt(match run.ending {
            Ending::TimedOut | Ending::Waiting => {
                say!("{tool} took too long on {name}:", tool, name) + "\n" + &said
            }
            _ => say!("{tool} could not compile {name}:", tool, name) + "\n" + &said,
        })
    }
}
