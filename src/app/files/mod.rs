//! Files on disk: finding, reading and writing them. The core has none.

#[cfg(feature = "cli")]
mod read;
#[cfg(feature = "cli")]
mod walk;
#[cfg(feature = "cli")]
mod write;

use std::io;
use std::path::Path;

#[cfg(feature = "cli")]
pub use self::{
    read::{Disk, read_up_to},
    walk::list,
    write::{Existing, check_writable, has_other_names, write, write_together, writing},
};
use crate::base::i18n::say;
use crate::script::interpreter::{Loaded, Loader};

/// For source that may not include files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path, _: usize) -> io::Result<Loaded> {
        Err(io::Error::other(say!("files cannot be included here")))
    }
}
