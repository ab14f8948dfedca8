//! Listing the files under a folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use ignore::WalkBuilder;

use super::watch;

#[derive(Default)]
pub struct Listing {
    /// In order.
    pub files: Vec<PathBuf>,
    /// The folders that could not be read.
    pub unreadable: Vec<(PathBuf, io::Error)>,
}

/// The file at `path`, or the files under it.
pub fn list(path: &Path) -> io::Result<Listing> {
    watch::note_file(path);
    if fs::metadata(path)?.is_dir() {
        Ok(walk(path))
    } else {
        Ok(Listing { files: vec![path.to_owned()], unreadable: Vec::new() })
    }
}

/// Only folders are skipped for being hidden or ignored by git: many
/// projects ignore `*.in` and `*.out`, and still mean them as tests.
fn walk(root: &Path) -> Listing {
    let mut folders = tracked_folders(root);
    let walker = WalkBuilder::new(root)
        .ignore(false)
        .filter_entry(|entry| entry.file_type().is_some_and(|kind| kind.is_dir()))
        .build();
    // The walker lists a folder that it cannot enter too, so reading it below names the trouble.
    folders.extend(walker.flatten().map(ignore::DirEntry::into_path));
    folders.insert(root.to_owned());

    let mut listing = Listing::default();
    for folder in folders {
        if let Err(error) = add_files(&folder, &mut listing.files) {
            listing.unreadable.push((folder, error));
        }
    }
    listing.files.sort();
    listing
}

fn add_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    watch::note_folder(folder);
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        // A link to nothing is kept, so that whoever wants it says so.
        if path.is_file() || !path.exists() {
            files.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
        }
    }
    Ok(())
}

/// Git does not ignore what it tracks, whatever its patterns say. Only git can tell what that is.
fn tracked_folders(root: &Path) -> BTreeSet<PathBuf> {
    let Ok(output) = Command::new("git")
        // A repository's own settings could otherwise name a program to run.
        .args(["-c", "core.fsmonitor=", "ls-files", "-z", "--cached", "--ignored"])
        .arg("--exclude-standard")
        .current_dir(root)
        .stdin(Stdio::null())
        .output()
    else {
        return BTreeSet::new();
    };
    let is_hidden = |folder: &str| folder.split('/').any(|name| name.starts_with('.'));
    String::from_utf8_lossy(&output.stdout)
        .split('\0')
        .filter_map(|file| Some(file.rsplit_once('/')?.0))
        .filter(|folder| !is_hidden(folder))
        .map(|folder| root.join(folder))
        .filter(|folder| folder.is_dir())
        .collect()
}
