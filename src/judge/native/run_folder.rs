//! The folder of one run: the input under every name that the source may ask for, and afterwards
//! what the run did with it.

use std::fs::{self, File, FileTimes, Metadata};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::named_files::NamedFiles;
use crate::judge::{FOLDER_BYTES, OUTPUT_BYTES};

/// The launchers in `shims/` know these two names too.
const STANDARD_INPUT: &str = ".stdin";
/// If it is there, a launcher gives the input for any file that is read, and adds the name to it.
const LAUNCHERS_LIST: &str = ".read";
const LIST_BYTES: u64 = 4_096;
/// Among so many files, one may be the answer.
const MOST_WRITTEN: usize = 16;
/// What even an empty file takes of the disk.
const LEAST_BYTES: u64 = 4_096;
/// Our files are dated long ago, so that their times show whether they were read or written.
const READ_AT: Duration = Duration::from_secs(1_000_000_000);
const WRITTEN_AT: Duration = Duration::from_secs(1_100_000_000);

pub struct RunFolder<'a> {
    folder: TempDir,
    input: String,
    /// It shares its position with the run's standard input.
    stdin: File,
    named: &'a NamedFiles,
}

/// What a run did with files.
pub struct FileUse {
    /// The name of a file in which it read the input.
    pub read: Option<String>,
    /// The name and the text of each file that it wrote.
    pub written: Vec<(String, String)>,
    pub has_read_stdin: bool,
    /// Whether it is sure that the run read the input in no way at all.
    pub has_missed_input: bool,
}

impl<'a> RunFolder<'a> {
    /// Unless it `gives_files`, only the folders in the source's names are made.
    pub fn new(
        parent: &Path,
        input: String,
        named: &'a NamedFiles,
        gives_files: bool,
    ) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(parent)?;
        // From a file, input cannot block us, whether or not it is read.
        plant(&folder.path().join(STANDARD_INPUT), &input)?;
        let stdin = File::open(folder.path().join(STANDARD_INPUT))?;
        if gives_files {
            plant(&folder.path().join(LAUNCHERS_LIST), "")?;
        }
        for name in &named.names {
            let path = folder.path().join(&name.path);
            let is_folder = name.written.ends_with(['/', '\\']);
            // Many of these strings are no names at all, so errors mean nothing.
            let _ = fs::create_dir_all(path.parent().filter(|_| !is_folder).unwrap_or(&path));
            if gives_files && !is_folder {
                let _ = plant(&path, &input);
            }
        }
        Ok(Self { folder, input, stdin, named })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn stdin(&self) -> io::Result<File> {
        self.stdin.try_clone()
    }

    pub fn file_use(&mut self) -> FileUse {
        let has_read_stdin = self.stdin.stream_position().is_ok_and(|position| position > 0)
            || self.stdin.metadata().is_ok_and(|file| was_read(&file));
        let mut files = entries(self.path()).unwrap_or_default();
        let is_ours =
            |path: &Path| path.ends_with(STANDARD_INPUT) || path.ends_with(LAUNCHERS_LIST);
        files.retain(|(path, file)| file.is_file() && !is_ours(path));
        files.sort_by(|(one, _), (other, _)| one.cmp(other));
        let (written, planted): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|(_, file)| was_written(file));

        // Some disks do not record reading. There, the likeliest file stands for what was read.
        let is_recorded = has_read_stdin || self.records_reading();
        let read = planted.iter().find(|(path, file)| match is_recorded {
            true => was_read(file),
            false => path.extension().is_some(),
        });
        let listed = read_start(&self.path().join(LAUNCHERS_LIST), LIST_BYTES);
        let read = listed.lines().next().map(str::to_owned).or(read.map(|it| self.name_of(&it.0)));
        let with_text = |(path, _): &(PathBuf, Metadata)| {
            let text = read_start(path, OUTPUT_BYTES as u64);
            // It may have appended to a file of ours.
            (self.name_of(path), text.strip_prefix(&self.input).map(str::to_owned).unwrap_or(text))
        };
        FileUse {
            has_read_stdin,
            has_missed_input: is_recorded && !has_read_stdin && read.is_none(),
            read,
            written: written.iter().take(MOST_WRITTEN).map(with_text).collect(),
        }
    }

    fn records_reading(&self) -> bool {
        let path = self.path().join(STANDARD_INPUT);
        read_start(&path, 1);
        path.metadata().is_ok_and(|file| was_read(&file))
    }

    /// As the source has it.
    fn name_of(&self, path: &Path) -> String {
        let name = self.named.names.iter().find(|name| self.path().join(&name.path) == path);
        let own = || path.strip_prefix(self.path()).unwrap_or(path).display().to_string();
        name.map_or_else(own, |name| name.written.clone())
    }
}

fn plant(path: &Path, input: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(input.as_bytes())?;
    let times = FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH + READ_AT);
    file.set_times(times.set_modified(SystemTime::UNIX_EPOCH + WRITTEN_AT))
}

/// On Windows the time may change without the run reading the file, so it says nothing.
fn was_read(file: &Metadata) -> bool {
    !cfg!(windows) && file.accessed().is_ok_and(|time| time > SystemTime::UNIX_EPOCH + WRITTEN_AT)
}

fn was_written(file: &Metadata) -> bool {
    file.modified().is_ok_and(|time| time != SystemTime::UNIX_EPOCH + WRITTEN_AT)
}

/// Empty unless it is an ordinary file. We read with the user's rights, so no link is followed.
fn read_start(path: &Path, most: u64) -> String {
    let mut bytes = Vec::new();
    if path.symlink_metadata().is_ok_and(|file| file.is_file()) {
        let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The room that all under `folder` takes. `None` if that cannot be told.
pub fn size(folder: &Path) -> Option<u64> {
    let sizes = entries(folder)?.into_iter().map(|(_, file)| file.len().max(LEAST_BYTES));
    Some(sizes.fold(0, u64::saturating_add))
}

/// All that is under `folder`. `None` if that is too much, or if some of it is hidden from us.
pub fn entries(folder: &Path) -> Option<Vec<(PathBuf, Metadata)>> {
    let mut entries = Vec::new();
    let mut folders = vec![folder.to_owned()];
    // A running program may remove what we have just listed.
    let is_gone = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
            || cfg!(windows)
    };
    while let Some(folder) = folders.pop() {
        let listing = match fs::read_dir(folder) {
            Err(error) if is_gone(&error) => continue,
            listing => listing.ok()?,
        };
        for entry in listing.flatten() {
            let file = match entry.path().symlink_metadata() {
                Err(error) if is_gone(&error) => continue,
                file => file.ok()?,
            };
            folders.extend(file.is_dir().then(|| entry.path()));
            entries.push((entry.path(), file));
            if entries.len() as u64 > FOLDER_BYTES / LEAST_BYTES {
                return None;
            }
        }
    }
    Some(entries)
}
