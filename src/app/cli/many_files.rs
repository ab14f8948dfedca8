//! Doing one thing to many files, and which files of a folder those are.

use std::path::{Path, PathBuf};

use super::{Exit, Outcome, Shell};
use crate::app::files::{Disk, list};
use crate::base::i18n::say;
use crate::base::source::{Sources, decode, has_ending};
use crate::judge::Language;
use crate::puzzle::input;
use crate::session::Status;

/// Which files of a folder to take. A file that is named is always taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Inputs,
    InputsAndScripts,
    Scripts,
    Solutions,
}

impl Shell {
    /// Every file is taken, whatever became of those before it, and the worst status wins.
    pub fn for_each_file(
        &mut self,
        paths: &[PathBuf],
        wanted: Wanted,
        mut action: impl FnMut(&mut Self, &Path) -> Outcome,
    ) -> Outcome {
        let mut worst = Status::Success;
        for file in paths.iter().flat_map(|path| files_at(path, wanted)) {
            let status = match file.and_then(|file| action(self, &file)) {
                Ok(status) => status,
                Err(exit @ (Exit::Output(_) | Exit::Reported(Status::Interrupted))) => {
                    return Err(exit);
                }
                Err(exit) => exit.announce(),
            };
            worst = worst.max(status);
            self.cancel.check()?;
        }
        Ok(worst)
    }
}

pub fn files_at(path: &Path, wanted: Wanted) -> Vec<Result<PathBuf, Exit>> {
    let Some(listing) = path.is_dir().then(|| list(path).ok()).flatten() else {
        return vec![Ok(path.to_owned())];
    };
    let unreadable = listing.unreadable.iter();
    let unreadable = unreadable.map(|(folder, error)| Err(Exit::cannot_read(folder, error)));
    let files = listing.files.into_iter().filter(|file| match wanted {
        Wanted::Inputs => is_input(file),
        Wanted::InputsAndScripts => is_input(file) || has_ending(file, "drip"),
        Wanted::Scripts => has_ending(file, "drip"),
        Wanted::Solutions => Language::of_source(file).is_some(),
    });
    let mut found: Vec<_> = unreadable.chain(files.map(Ok)).collect();
    if found.is_empty() {
        let folder = path.display();
        found.push(Err(Exit::Unusable(match wanted {
            Wanted::Inputs => say!("no judge inputs in {folder}: they end in .in or .txt", folder),
            Wanted::InputsAndScripts => {
                say!(
                    "no scripts or judge inputs in {folder}: they end in .drip, .in or .txt",
                    folder
                )
            }
            Wanted::Scripts => say!("no scripts in {folder}: they end in .drip", folder),
            Wanted::Solutions => say!(
                "no solutions in {folder}: they end in .cpp, .c, .java, .kt, .py, .js, .go or .rs",
                folder
            ),
        })));
    }
    found
}

/// A `.txt` may as well be notes or an answer, so its content decides.
fn is_input(path: &Path) -> bool {
    let starts_like_one = || {
        let text = decode(Disk::default().read(path).ok()?.bytes).ok()?;
        Some(input::starts_like_an_input(&Sources::default().add("", text)))
    };
    has_ending(path, "in") || has_ending(path, "txt") && starts_like_one() == Some(true)
}
