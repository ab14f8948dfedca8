//! Reading files, up to a limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::watch;
use crate::script::interpreter::{Loaded, Loader};
use crate::session::Text;

/// Loads paths relative to a folder; by default, the current one.
#[derive(Default)]
pub struct Disk(pub PathBuf);

impl Loader for Disk {
    fn load(&self, path: &Path, most: usize) -> io::Result<Loaded> {
        let path = self.0.join(path);
        watch::note_file(&path);
        // Windows calls this a lack of permission.
        let file = File::open(&path).map_err(|error| match path.is_dir() {
            true => io::ErrorKind::IsADirectory.into(),
            false => error,
        })?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let bytes = read_up_to(file, usize::try_from(size).unwrap_or(most), most)?;
        Ok(Loaded { bytes, identity: fs::canonicalize(&path).unwrap_or(path) })
    }
}

impl Disk {
    pub fn read(&self, path: &Path) -> io::Result<Text> {
        Text::load(self, path)
    }
}

/// Stops one byte past `most`, so that an endless input is refused and not swallowed.
pub fn read_up_to(input: impl Read, expected: usize, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected.min(most) + 1);
    input.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
