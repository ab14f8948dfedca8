//! Saying what a failed build or run was denied, from the errors that it wrote.

use super::Sandbox;
use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::judge::native::modules;
use crate::judge::solution::tokens::is_in_word;
use crate::judge::trial::{Ending, Run};
use crate::judge::{FOLDER_BYTES, MOST_TASKS, Note, NoteKind, Source};

/// These and the lists below are in lower case.
const REFUSED: &[&str] =
    &["accessdenied", "eacces", "eperm", "not permitted", "permission denied", "permissiondenied"];
const NAME_LOOKUP: &[&str] = &["eai_again", "gaierror", "name resolution", "unknownhost"];
const NETWORK: &[&str] = &["connect", "dial ", "listen", "socket", "tcp", "udp", "urlopen"];
const TOO_LARGE: &[&str] = &["file size limit exceeded", "file too large"];
const MISSING: &[&str] = &[
    "cannot find module",
    "cannot find symbol",
    "cannot open include file",
    "does not exist",
    "no module named",
    "no such file",
    "not found",
];

impl Sandbox {
    /// It is asked of every run, so it is quick for one that has no sign of trouble.
    pub fn denial_of_run(&self, source: &Source, run: &Run) -> Option<Note> {
        match run.ending {
            Ending::FolderFull => Some(Note::new(NoteKind::Denied, too_much_written())),
            Ending::TooManyTasks => {
                let message = say!(
                    "A solution may have at most {limit} processes and threads.",
                    limit = MOST_TASKS
                );
                Some(Note::new(NoteKind::Denied, message))
            }
            _ => self.denial(source, &run.errors).or_else(|| self.silent_socket(source)),
        }
    }

    /// `said` is what the compiler or the solution wrote.
    pub fn denial(&self, source: &Source, said: &str) -> Option<Note> {
        let lower = said.replace(&source.name(), "").to_lowercase();
        let has = |signs: &[&str]| has_any(&lower, signs);
        let message = if let Some(message) =
            has(MISSING).then(|| self.withheld(source, said)).flatten()
        {
            message
        } else if !self.is_on {
            return None;
        } else if has(TOO_LARGE) {
            too_much_written()
        } else {
            let is_refusal = |line: &&str| {
                let line = line.to_lowercase();
                has_any(&line, REFUSED) || has_any(&line, NAME_LOOKUP)
            };
            let error = clipped(said.lines().find(is_refusal)?.trim(), 160);
            if has(NAME_LOOKUP) || has(NETWORK) {
                say!("The sandbox gives it no network, and it met `{error}`.", error)
            } else if has(&["kill"]) {
                say!("The sandbox lets it signal no other process, and it met `{error}`.", error)
            } else {
                say!(
                    "The sandbox keeps it to its own folder and its own processes, and it met \
                     `{error}`.",
                    error
                )
            }
        };
        let line = source.lines_named(said, "\", line ").last();
        Some(Note::new(NoteKind::Denied, message).at(line.or(source.lines_named(said, ":").next())))
    }

    /// C only returns -1.
    fn silent_socket(&self, source: &Source) -> Option<Note> {
        let line = (self.is_on && source.text.contains("socket("))
            .then(|| source.line_of_word("socket"))??;
        let message = say!("It calls `socket`, and the sandbox gives it no network.");
        Some(Note::new(NoteKind::Denied, message).at(Some(line)))
    }

    /// A file that the source names and that the errors mention, but that was not copied for it.
    fn withheld(&self, source: &Source, said: &str) -> Option<String> {
        let own = source.path.canonicalize().ok();
        let said = said.replace(&source.name(), "");
        modules::named(source).into_iter().find_map(|module| {
            let stem = module.file.file_stem()?.to_string_lossy();
            let is_mentioned = match stem.chars().all(is_in_word) {
                true => said.split(|c| !is_in_word(c)).any(|word| word == stem),
                false => said.contains(&*stem),
            };
            let file = module.file.file_name()?.display();
            if !is_mentioned || Some(&module.file) == own.as_ref() {
                None
            } else if module.place.is_none() {
                Some(say!(
                    "It asks for {file}, which is not a header or a module in its own folder or below.",
                    file
                ))
            } else {
                self.is_secret(&module.file).then(|| {
                    say!("It asks for {file}, but may not use another solution that is being judged.", file)
                })
            }
        })
    }
}

fn has_any(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

fn too_much_written() -> String {
    say!("A solution may write at most {limit} MiB of files.", limit = FOLDER_BYTES >> 20)
}
