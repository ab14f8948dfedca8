//! Reading sources from disk, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::budget::limits;
use crate::interpreter::{Loaded, Loader};
use crate::session::Text;

/// Loads paths relative to a folder; by default, the current one.
#[derive(Default)]
pub struct Disk(pub PathBuf);

impl Loader for Disk {
    fn load(&self, path: &Path, most: usize) -> io::Result<Loaded> {
        let path = self.0.join(path);
        let file = File::open(&path)?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let bytes = read_up_to(file, usize::try_from(size).unwrap_or(most), most)?;
        Ok(Loaded { bytes, identity: fs::canonicalize(&path).unwrap_or(path) })
    }
}

impl Disk {
    pub fn read(&self, path: &Path) -> io::Result<Text> {
        let Loaded { bytes, identity } = self.load(path, limits::SOURCE_BYTES)?;
        Ok(Text {
            name: path.display().to_string(),
            file: Some((path.to_owned(), identity)),
            bytes,
        })
    }
}

/// For source that may not include files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path, _: usize) -> io::Result<Loaded> {
        Err(io::Error::other("files cannot be included here"))
    }
}

/// Stops one byte past `most`, so that an endless input is refused and not swallowed.
pub fn read_up_to(input: impl Read, expected: usize, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected.min(most) + 1);
    input.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Unless `replace` is set, an existing file is an `AlreadyExists` error. A link is followed, and
/// a replaced file keeps its permissions.
pub fn write_atomically(path: &Path, contents: &str, replace: bool) -> io::Result<()> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(existing) if !existing.is_file() => {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Some(_) if !replace => return Err(io::ErrorKind::AlreadyExists.into()),
        _ => {}
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made by hand, to get the permissions of any new file and not a temporary file's.
    let mut draft = tempfile::Builder::new()
        .prefix(".dripstone-")
        .make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents.as_bytes())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    if replace { draft.persist(path) } else { draft.persist_noclobber(path) }
        .map(drop)
        .map_err(|failure| failure.error)
}
