//! The scripts that may include a file: those in the client's folders, or else in its project.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::base::i18n::say;
use crate::base::source::has_ending;

const MOST_ENTRIES: usize = 200_000;
/// Folders that mark the top of a project.
const MARKS: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

#[derive(Default)]
pub struct Scripts {
    pub paths: BTreeSet<PathBuf>,
    /// Why there may be more.
    pub gap: Option<String>,
}

/// `files` are a script and those that it includes. `folders` are the client's.
pub fn scripts_around(files: impl Iterator<Item = PathBuf>, folders: &[PathBuf]) -> Scripts {
    let mut roots: BTreeSet<_> = folders.iter().flat_map(|it| it.canonicalize()).collect();
    let outside =
        |file: &PathBuf| file.is_absolute() && !roots.iter().any(|it| file.starts_with(it));
    let found: Vec<_> = files.filter(outside).filter_map(|file| root_of(&file)).collect();
    roots.extend(found);
    let mut scripts = Scripts::default();
    for root in roots {
        add_scripts(&root, &mut scripts);
    }
    scripts
}

/// The top of its repository. With none, it is the folder above its own, as lessons and their
/// library may be side by side, or a higher one that holds scripts.
fn root_of(file: &Path) -> Option<PathBuf> {
    let own = file.parent().filter(|folder| folder.is_dir())?;
    let above = || own.ancestors().take_while(|folder| !is_shared(folder));
    let is_marked = |folder: &&Path| MARKS.iter().any(|mark| folder.join(mark).exists());
    let holds_scripts = |folder: &&Path| {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).any(|path| has_ending(&path, "drip"))
    };
    let unmarked = || above().skip(2).filter(holds_scripts).last().or(above().nth(1));
    Some(above().find(is_marked).or_else(unmarked).unwrap_or(own).to_owned())
}

/// Whether it holds much that has nothing to do with any one project.
fn is_shared(folder: &Path) -> bool {
    let places = [env::home_dir(), Some(env::temp_dir())].into_iter().flatten();
    folder.parent().is_none()
        || places.flat_map(|it| it.canonicalize()).any(|it| it.starts_with(folder))
}

/// Skips only hidden files and folders: a rename would break a script that git ignores too.
fn add_scripts(root: &Path, scripts: &mut Scripts) {
    let mut walker = WalkBuilder::new(root);
    walker.standard_filters(false).hidden(true).max_depth(is_shared(root).then_some(2));
    for (count, entry) in walker.build().enumerate() {
        let folder = root.display();
        match entry {
            _ if count == MOST_ENTRIES => {
                let gap =
                    say!("{folder} holds too many files to search; open a smaller folder", folder);
                scripts.gap = Some(gap);
                break;
            }
            Ok(entry) if has_ending(entry.path(), "drip") && entry.path().is_file() => {
                scripts.paths.insert(entry.into_path());
            }
            Err(error) if !is_shared(root) => {
                scripts.gap = Some(say!("cannot search all of {folder}: {error}", folder, error));
            }
            Ok(_) | Err(_) => {}
        }
    }
}
