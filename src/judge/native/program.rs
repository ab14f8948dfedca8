//! A solution that is built in a temporary folder, and runs as a process.

use std::path::MAIN_SEPARATOR;
use std::process::Command;
use std::{env, fs, io};

use tempfile::TempDir;

use super::build::{Builder, Built, SOURCES, Variant, as_if_original};
use super::named_files::NamedFiles;
use super::process::{self, Bounds};
use super::run_folder::RunFolder;
use super::sandbox::{Needs, Policy, Stage};
use super::{Grader, Sandbox, modules, tree};
use crate::base::diagnostic::io_reason;
use crate::base::i18n::say;
use crate::base::text::tidy_lines;
use crate::judge::solution::Recipe;
use crate::judge::trial::{Ending, Hindrance, Opened, Run};
use crate::judge::{Limits, MOST_TASKS, Note, NoteKind, Solution, Source, StressError};
use crate::puzzle::input::Case;

/// Within a program's folder, beside the folders of its runs.
const BUILD: &str = "build";
/// How the libraries say that a file is not there.
const NO_SUCH_FILE: [&str; 5] = [
    "FileNotFoundException",
    "NoSuchFile",
    "NotFound",
    "o such file or directory",
    "cannot find the",
];

pub struct Program<'a> {
    pub solution: Solution,
    sandbox: &'a Sandbox,
    pub built: Built,
    named: NamedFiles,
    /// Whether it needs its input in a file.
    gives_files: bool,
    policy: Policy,
    folder: TempDir,
}

fn new_folder() -> Result<TempDir, StressError> {
    // Tools name it by its real path, and we take that name out of what they say.
    let parent = env::temp_dir();
    let real = if cfg!(unix) { parent.canonicalize() } else { Ok(parent.clone()) };
    real.and_then(|real| tempfile::Builder::new().prefix("dripstone-").tempdir_in(real)).map_err(
        |error| {
            StressError::Unusable(say!(
                "cannot make a temporary folder in {folder}: {reason}",
                folder = parent.display(),
                reason = io_reason(&error)
            ))
        },
    )
}

impl<'a> Program<'a> {
    pub fn build(
        solution: &Solution,
        variant: Variant,
        grader: &Grader<'a>,
    ) -> Result<Self, StressError> {
        let mut program = Self::compile(solution.clone(), variant, None, grader)?;
        // Many solutions use a file only if it is there. They are run as the judge would run them.
        if program.named.opens_files {
            let is_unwanted = || grader.cancel.check().is_err();
            let input = grader.plan.test(0).case.to_string();
            let limits = grader.plan.limits(program.built.runtime);
            let files =
                program.start(input, limits.hurried(limits.time / 2), &is_unwanted)?.1.file_use();
            program.gives_files = !files.has_read_stdin;
        }
        Ok(program)
    }

    /// Another build of it or of an edited copy, with the help that this one needed.
    pub fn rebuilt(
        &self,
        solution: Solution,
        variant: Variant,
        grader: &Grader<'a>,
    ) -> Result<Self, StressError> {
        let program = Self::compile(solution, variant, self.built.recipe.as_ref(), grader)?;
        Ok(Self { gives_files: self.gives_files, ..program })
    }

    fn compile(
        solution: Solution,
        variant: Variant,
        recipe: Option<&Recipe>,
        grader: &Grader<'a>,
    ) -> Result<Self, StressError> {
        let sandbox = grader.sandbox;
        let folder = new_folder()?;
        let build = folder.path().join(BUILD);
        let (named, mut built) = match &solution {
            Solution::Source(source) => {
                fs::create_dir_all(build.join(SOURCES))?;
                let (mut named, text) = NamedFiles::of(source);
                modules::copy(source, &build.join(SOURCES), sandbox, &mut named)?;
                let source = &Source { path: source.path.clone(), language: source.language, text };
                (named, Builder { source, folder: &build, grader, variant, recipe }.build()?)
            }
            Solution::Command(words) => {
                let built = Built::new(solution.runtime(), "", words.clone(), Needs::default());
                (NamedFiles::default(), built)
            }
        };
        built.needs.readable.push(build);
        let policy = sandbox.policy(&built.needs, Stage::Run);
        let limits = grader.plan.limits(built.runtime);
        tree::set_stack_size(limits.stack_bytes());
        Ok(Self { solution, sandbox, built, named, gives_files: false, policy, folder })
    }

    /// The files in a run's folder in which it may look for its input.
    pub fn input_files(&self) -> impl Iterator<Item = String> {
        let names = self.named.names.iter().filter(|_| self.gives_files);
        names.map(|name| name.path.display().to_string())
    }

    /// Gives up as soon as `is_unwanted` says so; the result is then not looked at.
    pub fn run(
        &self,
        case: &Case,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Run, StressError> {
        let (mut run, mut folder) = self.start(case.to_string(), limits, is_unwanted)?;
        let Some(source) = self.solution.source() else { return Ok(run) };
        let own_folder = format!("{}{MAIN_SEPARATOR}", folder.path().display());
        let build = self.folder.path().join(BUILD);
        let for_user = |said: &str| {
            as_if_original(&said.replace(&own_folder, ""), source, &build, &self.built.file)
        };
        run.errors = for_user(&run.errors);
        let sign = self.built.runtime.out_of_memory_sign();
        if run.ending != Ending::Finished && sign.is_some_and(|sign| run.errors.contains(sign)) {
            run.ending = Ending::OutOfMemory;
        }
        let mut has_missed_input = false;
        if self.named.opens_files {
            let files = folder.file_use();
            has_missed_input = files.has_missed_input;
            let answer = answer_among(&files.written, case);
            let read = files.read.iter().map(|name| Opened { name: for_user(name), is_read: true });
            let written = answer.map(|(name, _)| Opened { name: name.clone(), is_read: false });
            run.opened = read.chain(written).collect();
            if let Some((_, text)) = answer.filter(|_| run.output.trim().is_empty()) {
                run.output += text;
            }
        }
        run.hindrance = self.hindrance(source, &run, has_missed_input);
        Ok(run)
    }

    /// The run as the process left it, and its folder.
    pub fn start(
        &self,
        input: String,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> io::Result<(Run, RunFolder<'_>)> {
        let folder = RunFolder::new(self.folder.path(), input, &self.named, self.gives_files)?;
        let words = &self.built.words;
        let run = if self.solution.source().is_some() {
            let mut command = self.policy.command(words, folder.path());
            command.env("ONLINE_JUDGE", "1").stdin(folder.stdin()?);
            let most_tasks = self.sandbox.is_on().then_some(MOST_TASKS);
            let bounds = Bounds { limits, folder: Some(folder.path()), most_tasks };
            self.policy.run(command, &bounds, is_unwanted)?
        } else {
            // A command is the user's own, and runs where they are.
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]).env("ONLINE_JUDGE", "1").stdin(folder.stdin()?);
            process::run(command, &Bounds::of(limits), is_unwanted)?
        };
        Ok((run, folder))
    }

    fn hindrance(&self, source: &Source, run: &Run, has_missed_input: bool) -> Option<Hindrance> {
        if let Some(note) = self.sandbox.denial_of_run(source, run) {
            return Some(Hindrance::Denied(note));
        }
        let line = self.named.computed_at?;
        let message = say!(
            "The name of a file is worked out as it runs, and could not be followed. Use standard \
             input and output, as the judge needs, or write the name as one string."
        );
        let lacks_file = has_missed_input || NO_SUCH_FILE.iter().any(|it| run.errors.contains(it));
        let note = Note::new(NoteKind::ReadsFile, message).at(Some(line));
        lacks_file.then_some(Hindrance::UnknownFile(note))
    }
}

/// The written file that is likeliest to hold the answer. The others may be logs.
fn answer_among<'a>(written: &'a [(String, String)], case: &Case) -> Option<&'a (String, String)> {
    written.iter().min_by_key(|(name, text)| {
        (tidy_lines(text) != case.answer(), text.is_empty(), !name.contains("out"))
    })
}
