//! The one way in which every command writes a file: whole or not at all, and changing nothing
//! about it but its contents.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::watch;
use crate::app::signals;
use crate::base::i18n::say;

/// What to do if the file is there already. One that is read-only is never replaced.
#[derive(Clone, Copy)]
pub enum Existing<'a> {
    /// It is an `AlreadyExists` error.
    Keep,
    Replace,
    /// Replace it only if it still holds these bytes, which were read from it.
    ReplaceIfStill(&'a [u8]),
}

impl Existing<'_> {
    pub fn replace_if(is_forced: bool) -> Self {
        if is_forced { Self::Replace } else { Self::Keep }
    }
}

/// A link is followed, even to a file that does not exist yet.
pub fn write(path: &Path, contents: impl AsRef<[u8]>, existing: Existing) -> io::Result<()> {
    let files = [(path, contents.as_ref())];
    watch::own_change(path, || write_together(&files, existing)).map_err(|(_, error)| error)
}

pub fn remove(path: &Path) -> io::Result<()> {
    watch::own_change(path, || fs::remove_file(path))
}

/// Writes a file and those that belong with it, such as an input and its answer. However the
/// process ends, the new first file is never beside an old one of the others.
pub fn write_together<'a>(
    files: &[(&'a Path, &[u8])],
    existing: Existing,
) -> Result<(), (&'a Path, io::Error)> {
    let _no_draft_is_left = signals::delay_termination();
    let mut drafts = Vec::new();
    for &(path, contents) in files {
        drafts.push((path, Draft::new(path, contents, existing).map_err(|error| (path, error))?));
    }
    for (path, draft) in drafts.iter().skip(1) {
        draft.clear_the_old().map_err(|error| (*path, error))?;
    }
    drafts.into_iter().try_for_each(|(path, draft)| draft.finish(existing).map_err(|it| (path, it)))
}

/// Fails where [`write()`] would refuse to. Gives what is known of the file, if there is one.
pub fn check_writable(path: &Path, existing: Existing) -> io::Result<Option<Metadata>> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other(say!("it is not an ordinary file")));
    }
    // Renaming needs only the folder's permission, so the file's is checked here.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other(say!("it is read-only")));
    }
    if matches!(existing, Existing::Keep) && fs::symlink_metadata(path).is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    if old.is_some() {
        File::options().write(true).open(path)?;
    }
    Ok(old)
}

/// The new contents, complete and on the disk beside the file.
struct Draft<'a> {
    file: NamedTempFile,
    contents: &'a [u8],
    target: PathBuf,
    /// If the draft cannot take the old file's place, it only shows that there is room, and
    /// keeps a copy while the old file is written over.
    can_take_its_place: bool,
}

impl<'a> Draft<'a> {
    fn new(path: &Path, contents: &'a [u8], existing: Existing) -> io::Result<Self> {
        let old = check_writable(path, existing)?;
        let target = link_target(path)?;
        let folder =
            target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
        // Made by hand, to get the permissions of any new file and not a temporary file's.
        let mut file = tempfile::Builder::new()
            .prefix(".dripstone-")
            .make_in(folder, |path| File::create_new(path))?;
        let mut can_take_its_place = true;
        if let Some(old) = old {
            can_take_its_place = !has_other_names(&target) && take_owner(file.as_file(), &old);
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(contents)?;
        file.as_file().sync_all()?;
        Ok(Self { file, contents, target, can_take_its_place })
    }

    fn clear_the_old(&self) -> io::Result<()> {
        match self.can_take_its_place {
            true if self.target.exists() => fs::remove_file(&self.target),
            true => Ok(()),
            false => File::create(&self.target).map(drop),
        }
    }

    fn finish(self, existing: Existing) -> io::Result<()> {
        if let Existing::ReplaceIfStill(read) = existing
            && fs::read(&self.target)? != read
        {
            return Err(io::Error::other(say!("it has been changed since it was read")));
        }
        if !self.can_take_its_place {
            // It is not emptied first, so that it keeps the room that it has.
            let mut file = File::options().write(true).open(&self.target)?;
            file.write_all(self.contents)?;
            file.set_len(self.contents.len() as u64)?;
            return file.sync_all();
        }
        match existing {
            Existing::Keep => self.file.persist_noclobber(&self.target)?,
            Existing::Replace | Existing::ReplaceIfStill(_) => self.file.persist(&self.target)?,
        };
        Ok(())
    }
}

/// Whether it is one of several hard links.
pub fn has_other_names(path: &Path) -> bool {
    #[cfg(unix)]
    let names = fs::metadata(path).map(|file| std::os::unix::fs::MetadataExt::nlink(&file));
    #[cfg(windows)]
    let names =
        File::open(path).and_then(winapi_util::file::information).map(|it| it.number_of_links());
    names.is_ok_and(|names| names > 1)
}

/// Returns whether the draft now has the old file's owner and group.
#[cfg(unix)]
fn take_owner(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_owner(_: &File, _: &Metadata) -> bool {
    true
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_that_was_saved_meanwhile_is_kept() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("a.drip");
        fs::write(&path, "edited")?;
        assert!(write(&path, "formatted", Existing::ReplaceIfStill(b"read")).is_err());
        assert_eq!(fs::read_to_string(&path)?, "edited");
        assert_eq!(fs::read_dir(&folder)?.count(), 1);
        Ok(())
    }
}
