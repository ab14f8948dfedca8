//! The history file. Each entry is added to its end at once, so that it survives a kill.
//!
//! rustyline reads the file but does not write it: to write, it first empties it.

use std::env;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use rustyline::history::{FileHistory, History as _};

use crate::app::console;
use crate::app::files::{self, Existing};
use crate::base::diagnostic::characters::sanitised;
use crate::base::i18n::say;

pub const ENTRIES: usize = 10_000;
/// Says that line ends and backslashes in entries are escaped.
const HEADER: &str = "#V2\n";

/// Has no path once the file has failed, so that the user is warned once.
pub struct History(Option<PathBuf>);

impl History {
    pub fn load(entries: &mut FileHistory) -> Self {
        let mut history = Self(location());
        history.with_file(|path| if path.is_file() { load(path, entries) } else { Ok(()) });
        history
    }

    pub fn add(&mut self, entry: &str, entries: &mut FileHistory) {
        let entry = sanitised(entry);
        if entries.add(&entry).unwrap_or(false) {
            self.with_file(|path| append(path, &entry));
        }
    }

    fn with_file(&mut self, work: impl FnOnce(&Path) -> io::Result<()>) {
        if let Some(path) = &self.0
            && let Err(error) = work(path)
        {
            console::warning(&say!(
                "history will not be kept in {path}: {error}",
                path = path.display(),
                error
            ));
            self.0 = None;
        }
    }
}

/// Also drops the oldest entries of a full file, and makes any other fit to add to.
fn load(path: &Path, entries: &mut FileHistory) -> io::Result<()> {
    entries.load(path).map_err(io::Error::other)?;
    let text = fs::read_to_string(path)?;
    let is_fit = text.starts_with(HEADER) && text.ends_with('\n');
    if is_fit && text.lines().count() <= 1 + ENTRIES {
        return Ok(());
    }
    let lines: String = entries.iter().map(|entry| line(entry)).collect();
    files::write(path, format!("{HEADER}{lines}"), Existing::Replace)
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    let length = file.seek(SeekFrom::End(0))?;
    let header = if length == 0 { HEADER } else { "" };
    file.write_all(format!("{header}{}", line(entry)).as_bytes()).inspect_err(|_| {
        // Half an entry would run into the next.
        let _ = file.set_len(length);
    })
}

fn line(entry: &str) -> String {
    entry.replace('\\', r"\\").replace('\n', r"\n") + "\n"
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
