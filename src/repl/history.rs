//! The history file, written after each entry so that it survives a kill.

use std::path::PathBuf;
use std::{env, fs};

use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History as _};

use crate::console;
use crate::diagnostic::characters::sanitised;

/// Has no path once the file has failed, so that the user is warned once.
pub struct History(Option<PathBuf>);

impl History {
    pub fn load(entries: &mut FileHistory) -> Self {
        let mut history = Self(location());
        history.with_file(|path| if path.exists() { entries.load(path) } else { Ok(()) });
        history
    }

    pub fn add(&mut self, entry: &str, entries: &mut FileHistory) {
        if entries.add(&sanitised(entry)).unwrap_or(false) {
            self.with_file(|path| {
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                entries.append(path)
            });
        }
    }

    fn with_file(&mut self, work: impl FnOnce(&PathBuf) -> Result<(), ReadlineError>) {
        if let Some(path) = &self.0
            && let Err(error) = work(path)
        {
            console::warning(&format!("history will not be kept in {}: {error}", path.display()));
            self.0 = None;
        }
    }
}

fn location() -> Option<PathBuf> {
    if let Some(path) = env::var_os("DRIPSTONE_HISTORY").filter(|path| !path.is_empty()) {
        return Some(path.into());
    }
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(
        folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("dripstone").join("history"),
    )
}
