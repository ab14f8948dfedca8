//! Building a source file in a temporary folder, with the user's own tools.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{fs, io};

use super::Grader;
use super::process::Bounds;
use super::sandbox::{Needs, Stage};
use super::tool::Tool;
use crate::base::i18n::say;
use crate::judge::solution::Recipe;
use crate::judge::trial::{Ending, Run};
use crate::judge::{Language, Limits, Note, Runtime, Source, StressError};

const LIMITS: Limits = Limits::strict(Duration::from_secs(180), 4_096);
/// Within a build's folder, where the source and its modules are copied to.
pub const SOURCES: &str = "source";

/// A command line, from strings and paths alike.
macro_rules! command_line {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}
pub(super) use command_line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Usual,
    /// C or C++ that reports its own memory errors.
    Sanitized,
    /// C or C++ that is compiled only for its warnings, which become its notes.
    Warned,
    /// With a launcher that runs it many times in one process.
    Many,
    PyPy,
}

pub struct Built {
    /// The command that runs the solution.
    pub words: Vec<OsString>,
    /// What that needs, beside the build's folder.
    pub needs: Needs,
    pub runtime: Runtime,
    /// The name of the source's copy.
    pub file: String,
    pub notes: Vec<Note>,
    /// How C or C++ was made to compile.
    pub recipe: Option<Recipe>,
}

impl Built {
    pub fn new(runtime: Runtime, file: &str, words: Vec<OsString>, needs: Needs) -> Self {
        Self { words, needs, runtime, file: file.to_owned(), notes: Vec::new(), recipe: None }
    }
}

pub struct Builder<'a> {
    /// With the names of its files made to lead into a run's folder.
    pub source: &'a Source,
    pub folder: &'a Path,
    pub grader: &'a Grader<'a>,
    pub variant: Variant,
    /// How an earlier build of C or C++ was made to compile.
    pub recipe: Option<&'a Recipe>,
}

/// One run of a compiler.
pub struct Compilation<'a> {
    pub tool: &'a Tool,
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

    pub fn limits(&self, runtime: Runtime) -> Limits {
        self.grader.plan.limits(runtime)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Where the copy of the source goes.
    pub fn copy(&self, file: &str) -> PathBuf {
        self.path(SOURCES).join(file)
    }

    /// Where a compiled program goes.
    pub fn program(&self) -> OsString {
        self.path(&format!("Main{}", std::env::consts::EXE_SUFFIX)).into()
    }

    /// Writes a file that the solution needs, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        fs::write(self.path(name), text).map(|()| self.path(name))
    }

    /// Returns what the compiler said.
    pub fn compile(&self, compilation: &Compilation, text: &str) -> Building<String> {
        let run = self.run_compiler(compilation, text)?;
        let Compilation { tool, file, .. } = compilation;
        let said = as_if_original(&(run.errors + &run.output), self.source, self.folder, file);
        if run.ending == Ending::Finished {
            return Ok(said);
        }
        let name = self.source.name();
        // A complaint that names no line may be about the compiler, its flags or the sandbox.
        let names_line = [":", "(", "\", line "]
            .iter()
            .any(|mark| self.source.lines_named(&said, mark).next().is_some());
        if !names_line {
            let empty = empty_program(self.source.language);
            if self.run_compiler(compilation, empty)?.ending != Ending::Finished {
                return Err(tool.broken(&(said + &self.grader.sandbox.way_round())));
            }
        }
        let tool = tool.name();
        let headline = match run.ending {
            Ending::TimedOut | Ending::Waiting => {
                say!("{tool} took too long on {name}:", tool, name)
            }
            Ending::FolderFull | Ending::OutOfMemory => {
                say!("{tool} needed too much room for {name}:", tool, name)
            }
            _ => say!("{tool} could not compile {name}:", tool, name),
        };
        Err(StressError::Unbuilt(headline + "\n" + &said))
    }

    fn run_compiler(&self, compilation: &Compilation, text: &str) -> Building<Run> {
        let Compilation { tool, file, arguments } = compilation;
        let Grader { sandbox, cancel, .. } = self.grader;
        fs::write(self.copy(file), text)?;
        let policy = sandbox.policy(&tool.needs, Stage::Build);
        let mut command = policy.command(&tool.line(arguments.clone()), self.folder);
        // The user's own flags may be relative to their working folder.
        if !tool.flags.is_empty() {
            command.current_dir(".");
        }
        command.stdin(Stdio::null());
        let bounds = Bounds { folder: Some(self.folder), ..Bounds::of(LIMITS) };
        let run = policy.run(command, &bounds, &|| cancel.check().is_err())?;
        cancel.check()?;
        Ok(run)
    }
}

/// What a tool `said` of the copy called `file` in a build's `folder`, as if of the original. The
/// folder's name is random, and a report must not be.
pub fn as_if_original(said: &str, source: &Source, folder: &Path, file: &str) -> String {
    let within = |folder: &Path| format!("{}{MAIN_SEPARATOR}", folder.display());
    let said = said.replace(&within(&folder.join(SOURCES)), "").replace(&within(folder), "");
    // Go writes a path from the working folder.
    said.replace(&(within(SOURCES.as_ref()) + file), file).replace(file, &source.name())
}

/// One that every working compiler takes.
fn empty_program(language: Language) -> &'static str {
    match language {
        Language::C | Language::Cpp => "int main(void) { return 0; }\n",
        Language::Go => "package main\nfunc main() {}\n",
        Language::Rust => "fn main() {}\n",
        Language::Kotlin => "fun main() {}\n",
        Language::Java | Language::JavaScript | Language::Python => "\n",
    }
}
