//! The open texts laid over the disk, for one analysis.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::Url;

use super::paths::{self, path_of};
use crate::app::files::Disk;
use crate::base::i18n::say;
use crate::base::source::Source;
use crate::script::interpreter::{Loaded, Loader};
use crate::session::Text;
use crate::session::ide::Analysis;

/// Files as the editor has them at one moment, by their identities.
#[derive(Clone, Default)]
pub struct Overlay {
    pub texts: HashMap<PathBuf, Arc<str>>,
    pub uris: HashMap<PathBuf, Url>,
}

impl Loader for Overlay {
    fn load(&self, path: &Path, most: usize) -> io::Result<Loaded> {
        let identity = paths::identity(path);
        match self.texts.get(&identity) {
            // Decoding would drop a byte-order mark, and so shift the first line.
            Some(text) => {
                let bytes = text
                    .strip_prefix('\u{feff}')
                    .map_or(text.to_string(), |rest| format!(" {rest}"));
                Ok(Loaded { bytes: bytes.into(), identity })
            }
            // Reading a pipe could wait for ever, or take the client's own messages.
            None if !path.metadata()?.is_file() => {
                Err(io::Error::other(say!("it is not an ordinary file")))
            }
            None => Disk::default().load(path, most),
        }
    }
}

impl Overlay {
    pub fn text(&self, path: &Path) -> io::Result<Text> {
        Text::load(self, path)
    }

    pub fn analyse(&self, path: &Path) -> Option<Analysis> {
        Some(Analysis::of(self.text(path).ok()?, self.clone()))
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.uris.values().map(path_of)
    }

    /// The client's own URI for a file, if it has it open.
    pub fn uri(&self, source: &Source) -> Option<Url> {
        self.uris
            .get(&identity(source))
            .cloned()
            .or_else(|| Url::from_file_path(paths::tidied(Path::new(&source.name))).ok())
    }
}

pub fn identity(source: &Source) -> PathBuf {
    paths::identity(Path::new(&source.name))
}
