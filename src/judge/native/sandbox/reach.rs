//! Which files a confined program may read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

const LINUX: &[&str] = &[
    "/bin",
    "/etc",
    "/lib",
    "/lib32",
    "/lib64",
    "/sbin",
    "/usr",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    // These keep a tool's libraries apart from the tool.
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/nix/store",
    "/snap",
];
const MACOS: &[&str] = &[
    "/bin",
    "/etc",
    "/sbin",
    "/usr",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/Applications/Xcode.app",
    "/Library/Apple",
    "/Library/Developer",
    "/Library/Frameworks",
    "/Library/Java",
    "/Library/Preferences/com.apple.dt.Xcode.plist",
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/opt/homebrew",
    "/opt/local",
    "/var/db/dyld",
    "/var/db/timezone",
    "/var/select",
];

/// The real paths of the system's files and of those that are `needed`, without the `secrets`.
pub fn readable(needed: &[PathBuf], secrets: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let real = |path: &Path| path.canonicalize().ok();
    // Other builds and runs are in the temporary folder.
    let mut hidden = secrets.clone();
    hidden.extend(real(&env::temp_dir()));
    // Work may be kept among the system's files, as in a container's /usr/src/app.
    let places = secrets.iter().filter_map(|secret| Some(secret.parent()?.to_owned()));
    let places = places.chain(env::current_dir()).chain(env::home_dir());
    let mut hidden_in_system = hidden.clone();
    hidden_in_system.extend(places.filter(|place| place.ancestors().count() > 3));

    let mut paths = BTreeSet::new();
    let system = if cfg!(target_os = "macos") { MACOS } else { LINUX };
    for path in system.iter().filter_map(|path| real(path.as_ref())) {
        add_without(path, &hidden_in_system, &mut paths);
    }
    for path in needed.iter().filter_map(|path| real(path)) {
        add_without(path, &hidden, &mut paths);
    }
    // Each rule costs time in every run.
    let is_covered = |path: &&PathBuf| path.ancestors().skip(1).any(|above| paths.contains(above));
    paths.iter().filter(|path| !is_covered(path)).cloned().collect()
}

/// Rules can only allow, so a folder that holds something hidden is replaced by its other entries.
fn add_without(path: PathBuf, hidden: &BTreeSet<PathBuf>, paths: &mut BTreeSet<PathBuf>) {
    match hidden.range(path.clone()..).next().filter(|first| first.starts_with(&path)) {
        None => _ = paths.insert(path),
        Some(first) if *first == path => {}
        Some(_) => {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            for entry in entries.filter(|it| it.file_type().is_ok_and(|kind| !kind.is_symlink())) {
                add_without(entry.path(), hidden, paths);
            }
        }
    }
}
