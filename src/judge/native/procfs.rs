//! What Linux tells of its processes. On other systems, each answer is empty.

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;

fn read(path: impl Into<PathBuf>) -> Option<String> {
    cfg!(target_os = "linux").then(|| fs::read_to_string(path.into()).ok())?
}

fn entries(folder: String) -> impl Iterator<Item = PathBuf> {
    let listing = cfg!(target_os = "linux").then(|| fs::read_dir(folder).ok()).flatten();
    listing.into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The most memory that a process has held since it started its program.
pub fn peak_bytes(process: impl Display) -> Option<u64> {
    let status = read(format!("/proc/{process}/status"))?;
    // So far it is only the sandbox's launcher, which is started as /proc/self/exe.
    if status.starts_with("Name:\texe\n") {
        return None;
    }
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// How many threads the whole system has.
pub fn all_tasks() -> Option<usize> {
    read("/proc/loadavg")?.split_once('/')?.1.split(' ').next()?.parse().ok()
}

/// How many threads of the whole system want a processor, beside the one that asks.
pub fn runnable_tasks() -> Option<usize> {
    let load = read("/proc/loadavg")?;
    let runnable: usize = load.split_once('/')?.0.rsplit(' ').next()?.parse().ok()?;
    runnable.checked_sub(1)
}

pub fn threads(process: impl Display) -> impl Iterator<Item = PathBuf> {
    entries(format!("/proc/{process}/task"))
}

/// Whether one of its threads is running, or waiting only for a processor.
pub fn wants_processor(process: impl Display) -> bool {
    // The state follows the name, which is in parentheses.
    let is_runnable = |stat: String| stat.rsplit_once(") ").is_some_and(|it| it.1.starts_with('R'));
    threads(process).filter_map(|thread| read(thread.join("stat"))).any(is_runnable)
}

/// The size of the files that it holds open, but that no folder lists.
pub fn unlisted_bytes(process: impl Display) -> u64 {
    let is_unlisted = |descriptor: &PathBuf| {
        fs::read_link(descriptor).is_ok_and(|file| file.to_string_lossy().ends_with(" (deleted)"))
    };
    let files = entries(format!("/proc/{process}/fd")).filter(is_unlisted);
    files.filter_map(|file| fs::metadata(file).ok()).map(|file| file.len()).sum()
}
