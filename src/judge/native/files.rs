//! A solution's source on the disk.

use std::fs;
use std::path::{self, Path, PathBuf};

use crate::base::diagnostic::characters::on_one_line;
use crate::base::diagnostic::io_reason;
use crate::base::i18n::say;
use crate::judge::{Language, Source};

impl Source {
    /// The error is a message.
    pub fn read(path: &Path) -> Result<Self, String> {
        let name = on_one_line(&path.display().to_string());
        let language = Language::of_source(path).ok_or_else(|| {
            say!(
                "{name} is not a .cpp, .c, .java, .kt, .py, .js, .go or .rs file; to test any \
                 other program, put its command after `--`",
                name
            )
        })?;
        let bytes = fs::read(path).map_err(|error| {
            say!("cannot read {name}: {reason}", name, reason = io_reason(&error))
        })?;
        Ok(Self { path: path.to_owned(), language, text: Self::decode(bytes) })
    }

    /// Where the original is, as an absolute path.
    pub fn folder(&self) -> PathBuf {
        let mut path = path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        path.pop();
        path
    }
}
