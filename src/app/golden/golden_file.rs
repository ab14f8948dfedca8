//! Reading a golden file.

use std::io;
use std::path::Path;

use crate::app::files::Disk;
use crate::base::budget::limits;
use crate::base::diagnostic::io_reason;
use crate::base::i18n::say;
use crate::base::source::decode;
use crate::script::interpreter::Loader;

/// A golden file, and its text if it exists.
pub struct Golden<'a> {
    pub path: &'a Path,
    pub text: Option<String>,
}

impl<'a> Golden<'a> {
    pub fn read(path: &'a Path) -> Result<Self, String> {
        let text = match Disk::default().load(path, limits::SOURCE_BYTES) {
            Ok(loaded) => Some(decode(loaded.bytes).map_err(|_| {
                say!(
                    "{path} is not text, so it is neither compared nor changed",
                    path = path.display()
                )
            })?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(unusable(path, &error)),
        };
        Ok(Self { path, text })
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}

pub fn unusable(path: &Path, error: &io::Error) -> String {
    say!("cannot use {path}: {reason}", path = path.display(), reason = io_reason(error))
}
