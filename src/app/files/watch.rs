//! Noticing a change to whatever a run has read, for `--watch`.
//!
//! Every read, listing and write passes through here, so no command needs to know what it depends
//! on. It is folders that are watched, as many editors save by replacing the file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf, absolute};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use same_file::Handle;

use crate::app::console;
use crate::base::i18n::say;
use crate::base::source::has_ending;

/// A new file with one of these endings may be a test, an input or a golden file.
const ENDINGS: [&str; 6] = ["drip", "in", "txt", "out", "ans", "err"];

struct Watch {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    /// Each path that was read or looked for, as it was then.
    files: BTreeMap<PathBuf, Stamp>,
    /// Each folder that was listed, with what it held.
    listings: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
}

#[derive(PartialEq, Eq)]
enum Stamp {
    Missing,
    Folder,
    File { length: u64, modified: Option<SystemTime> },
}

fn current() -> MutexGuard<'static, Option<Watch>> {
    static WATCH: Mutex<Option<Watch>> = Mutex::new(None);
    WATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Forgets the last run's files. `events` hears whenever [`changed_file`] is worth asking.
pub fn start(events: Sender<()>) -> notify::Result<()> {
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let watcher =
        RecommendedWatcher::new(move |_: notify::Result<Event>| _ = events.send(()), config)?;
    *current() = Some(Watch {
        watcher,
        watched: BTreeSet::new(),
        files: BTreeMap::new(),
        listings: BTreeMap::new(),
    });
    Ok(())
}

/// To be called before the file is read. It need not exist.
pub fn note_file(path: &Path) {
    let mut watch = current();
    let Some(watch) = watch.as_mut() else { return };
    let Some(path) = absolute(path).ok().filter(|path| !is_our_output(path)) else { return };
    for name in path.canonicalize().iter().chain([&path]) {
        name.ancestors().skip(1).find(|it| it.is_dir()).into_iter().for_each(|it| watch.add(it));
    }
    watch.files.entry(path).or_insert_with_key(|path| Stamp::of(path));
}

/// To be called before the folder is listed.
pub fn note_folder(folder: &Path) {
    let mut watch = current();
    let (Some(watch), Ok(folder)) = (watch.as_mut(), absolute(folder)) else { return };
    watch.add(&folder);
    watch.listings.entry(folder).or_insert_with_key(|folder| entries(folder));
}

/// Does `work`, whose change to the file is not news.
pub fn own_change<T>(path: &Path, work: impl FnOnce() -> T) -> T {
    let mut watch = current();
    let result = work();
    if let (Some(watch), Ok(path)) = (watch.as_mut(), absolute(path)) {
        watch.files.insert(path.clone(), Stamp::of(&path));
    }
    result
}

/// A file that is not as the run found it, or one that is new in a folder that it listed.
pub fn changed_file() -> Option<PathBuf> {
    let watch = current();
    let Watch { files, listings, .. } = watch.as_ref()?;
    let changed = files.iter().find(|(path, stamp)| Stamp::of(path) != **stamp);
    let new_in = |(folder, listed): (&PathBuf, &BTreeSet<PathBuf>)| {
        entries(folder).into_iter().find(|it| !listed.contains(it) && !files.contains_key(it))
    };
    changed.map(|(path, _)| path.clone()).or_else(|| listings.iter().find_map(new_in))
}

impl Watch {
    fn add(&mut self, folder: &Path) {
        if self.watched.insert(folder.to_owned())
            && let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
        {
            let (path, reason) = (folder.display(), notify::Error::new(error.kind));
            console::warning(&say!("cannot watch {path}: {reason}", path, reason));
        }
    }
}

impl Stamp {
    fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Err(_) => Self::Missing,
            Ok(found) if found.is_dir() => Self::Folder,
            Ok(found) => Self::File { length: found.len(), modified: found.modified().ok() },
        }
    }
}

/// What could be a test or hold one. Editors hide the files that they keep beside a script.
fn entries(folder: &Path) -> BTreeSet<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = all.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let matters = |path: &PathBuf| ENDINGS.iter().any(|it| has_ending(path, it)) || path.is_dir();
    shown.map(|entry| entry.path()).filter(matters).collect()
}

/// As in `check --watch 2> log.txt`.
fn is_our_output(path: &Path) -> bool {
    let is_it = |stream: Handle| Handle::from_path(path).is_ok_and(|file| file == stream);
    path.is_file() && [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(is_it)
}
