//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::text::say;

/// Held while a draft exists. Whatever would end the process takes it first, so none is left.
pub fn writing() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Unless `replace` is set, an existing file is an `AlreadyExists` error. A link is followed, even
/// to a file that does not exist yet, and a replaced file keeps its permissions.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>, replace: bool) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other(say!("it is not an ordinary file")));
    }
    if !replace && is_taken(path) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let path = &link_target(path)?;
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    finish_writing_before_termination();
    let _writing = writing();
    // Made by hand, to get the permissions of any new file and not a temporary file's.
    let mut draft = tempfile::Builder::new()
        .prefix(".dripstone-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(contents.as_ref())?;
    draft.as_file().sync_all()?;
    if replace { draft.persist(path) } else { draft.persist_noclobber(path) }
        .map(drop)
        .map_err(|failure| failure.error)
}

/// Whether anything has this name, if only a link to nothing.
pub fn is_taken(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other(say!("its links go round in a circle")))
}

/// Set up at the first write, so that a command that writes nothing pays nothing.
#[cfg(unix)]
fn finish_writing_before_termination() {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    static SET_UP: std::sync::Once = std::sync::Once::new();
    SET_UP.call_once(|| {
        let Ok(mut signals) = Signals::new([SIGHUP, SIGQUIT, SIGTERM, SIGXFSZ]) else { return };
        std::thread::spawn(move || {
            // Caught, a limit on file size is an ordinary error from the write.
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                let _writing = writing();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    });
}

#[cfg(not(unix))]
fn finish_writing_before_termination() {}
