//! The paths of files that an editor names.

use std::path::{Component, Path, PathBuf};

use lsp_types::Url;

/// A buffer that is no file is called by its URI.
pub fn path_of(uri: &Url) -> PathBuf {
    let file = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
    file.unwrap_or_else(|| uri.as_str().into())
}

/// The same for every path to one file, even one that has not been saved.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| tidied(path))
}

pub fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
    }
    tidy
}
