//! A solution that is built in a temporary folder, and runs as a process.

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::build::{Builder, Built, SOURCES, Variant, as_if_original};
use super::named_files::NamedFiles;
use super::process::{self, Bounds};
use super::run_folder::RunFolder;
use super::sandbox::{Needs, Policy, Stage};
use super::{Grader, Sandbox, modules, tree};
use crate::diagnostic::io_reason;
use crate::judge::Case;
use crate::stress::trial::{Ending, Hindrance, Run};
use crate::stress::{Limits, MOST_TASKS, Note, NoteKind, Runtime, Solution, Source, StressError};
use crate::text::{say, tidy_lines};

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
    pub solution: &'a Solution,
    sandbox: &'a Sandbox,
    built: Built,
    named: NamedFiles,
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
        solution: &'a Solution,
        variant: Variant,
        grader: &Grader<'a>,
    ) -> Result<Self, StressError> {
        let sandbox = grader.sandbox;
        let folder = new_folder()?;
        let build = folder.path().join(BUILD);
        let (named, mut built) = match solution {
            Solution::Source(source) => {
                fs::create_dir_all(build.join(SOURCES))?;
                modules::copy(source, &build.join(SOURCES), sandbox)?;
                let (named, text) = NamedFiles::of(source);
                let source = &Source { path: source.path.clone(), language: source.language, text };
                (named, Builder { source, folder: &build, grader }.build(variant)?)
            }
            Solution::Command(words) => {
                let built = Built::new(solution.runtime(), "", words.clone(), Needs::default());
                (NamedFiles::default(), built)
            }
        };
        built.needs.readable.push(build);
        let policy = sandbox.policy(&built.needs, Stage::Run);
        tree::set_stack_size(grader.plan.limits(built.runtime).stack_bytes());
        Ok(Self { solution, sandbox, built, named, policy, folder })
    }

    /// A second build of C or C++, which reports its own memory errors.
    pub fn sanitized(&self, grader: &Grader<'a>) -> Option<Result<Self, StressError>> {
        Some(Self::build(self.solution, Variant::Sanitized(self.built.recipe.as_ref()?), grader))
    }

    pub fn runtime(&self) -> Runtime {
        self.built.runtime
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
    ) -> Result<Run, StressError> {
        let mut folder = RunFolder::new(self.folder.path(), case.to_string(), &self.named)?;
        let words = &self.built.words;
        let Some(source) = self.solution.source() else {
            // A command is the user's own, and runs where they are.
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]).env("ONLINE_JUDGE", "1").stdin(folder.stdin()?);
            return Ok(process::run(command, &Bounds::of(limits), is_unwanted)?);
        };
        let mut command = self.policy.command(words, folder.path());
        command.env("ONLINE_JUDGE", "1").stdin(folder.stdin()?);
        let most_tasks = self.sandbox.is_on().then_some(MOST_TASKS);
        let bounds = Bounds { limits, folder: Some(folder.path()), most_tasks };
        let mut run = self.policy.run(command, &bounds, is_unwanted)?;

        let own_folder = format!("{}{MAIN_SEPARATOR}", folder.path().display());
        let for_user = |said: &str| {
            as_if_original(
                &said.replace(&own_folder, ""),
                source,
                &self.build_folder(),
                &self.built.file,
            )
        };
        run.errors = for_user(&run.errors);
        let sign = self.runtime().out_of_memory_sign();
        if run.ending != Ending::Finished && sign.is_some_and(|sign| run.errors.contains(sign)) {
            run.ending = Ending::OutOfMemory;
        }
        let mut has_missed_input = false;
        if self.named.opens_files {
            let files = folder.file_use();
            has_missed_input = files.has_missed_input;
            run.opened = files.opened;
            run.opened.iter_mut().for_each(|file| file.name = for_user(&file.name));
            if run.output.trim().is_empty() {
                run.output += answer_among(&files.written, case);
            }
        }
        run.hindrance = self.hindrance(source, &run, has_missed_input);
        Ok(run)
    }

    fn build_folder(&self) -> PathBuf {
        self.folder.path().join(BUILD)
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

/// Of the files that a run wrote, the others may be logs.
fn answer_among<'a>(written: &'a [String], case: &Case) -> &'a str {
    let right = written.iter().find(|text| tidy_lines(text) == case.answer());
    right.or(written.iter().find(|text| !text.is_empty())).map_or("", String::as_str)
}
