//! Telling tests from other files.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::fs::File;
use std::path::{Path, PathBuf};

use crate::app::files::read_up_to;
use crate::base::i18n::say;
use crate::base::source::{Undecodable, decode, has_ending};

/// `NAME.drip`, or `NAME.in` that has an answer.
pub struct GoldenTest {
    pub path: PathBuf,
    /// Its golden files, which need not exist.
    pub(super) output: PathBuf,
    pub(super) reports: PathBuf,
}

/// A file that looks like part of a test, but that no test uses.
pub enum Stray {
    Input(PathBuf),
    Golden(PathBuf),
}

/// The tests among `files`, and what is left over.
pub fn find(files: &[PathBuf]) -> (Vec<GoldenTest>, Vec<Stray>) {
    let tests: Vec<_> = files.iter().filter_map(|path| GoldenTest::at(path)).collect();
    let used: HashSet<_> = tests
        .iter()
        .flat_map(|test| [&test.path, &test.output, &test.reports])
        .map(|path| with_small_ending(path))
        .collect();
    let unused = files.iter().filter(|path| !used.contains(&with_small_ending(path)));
    let strays = unused.filter_map(|path| Stray::at(path)).collect();
    (tests, strays)
}

/// The real paths of the judge inputs that are among `tests` or beside them, and of their answers.
pub fn judge_files(tests: &[GoldenTest]) -> HashSet<PathBuf> {
    let folders: HashSet<_> = tests.iter().filter_map(|test| test.path.parent()).collect();
    let listings = folders.into_iter().flat_map(|folder| Path::new(".").join(folder).read_dir());
    let files = listings.flatten().flatten().map(|entry| entry.path());
    files.filter(|file| is_judge_file(file)).flat_map(|file| file.canonicalize()).collect()
}

/// Whether it is named as a judge input, or as the answer to one.
pub fn is_judge_file(path: &Path) -> bool {
    let is_answer = has_ending(path, "out") || has_ending(path, "ans");
    has_ending(path, "in") || is_answer && sibling(path, "in").exists()
}

impl GoldenTest {
    fn at(path: &Path) -> Option<Self> {
        let output = if has_ending(path, "drip") {
            sibling(path, "out")
        } else if has_ending(path, "in") {
            [sibling(path, "out"), sibling(path, "ans")].into_iter().find(|path| path.is_file())?
        } else {
            return None;
        };
        Some(Self { path: path.to_owned(), output, reports: sibling(path, "err") })
    }

    pub(super) fn is_judge_input(&self) -> bool {
        has_ending(&self.path, "in")
    }
}

/// `path` with another ending: in capitals, if there is such a file and no other.
fn sibling(path: &Path, ending: &str) -> PathBuf {
    let small = path.with_extension(ending);
    let capital = path.with_extension(ending.to_ascii_uppercase());
    if !small.exists() && capital.exists() { capital } else { small }
}

fn with_small_ending(path: &Path) -> PathBuf {
    path.with_extension(path.extension().unwrap_or_default().to_ascii_lowercase())
}

impl Stray {
    fn at(path: &Path) -> Option<Self> {
        if has_ending(path, "in") {
            return Some(Self::Input(path.to_owned()));
        }
        let is_golden = ["out", "ans", "err"].iter().any(|ending| has_ending(path, ending));
        (is_golden && !is_program(path)).then(|| Self::Golden(path.to_owned()))
    }
}

/// Compilers call their programs `a.out`.
fn is_program(path: &Path) -> bool {
    let start = File::open(path).and_then(|file| read_up_to(file, 0, 255)).unwrap_or_default();
    matches!(decode(start), Err(Undecodable { text, .. }) if text.contains('\0'))
}

impl Display for Stray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(path) => f.write_str(&say!(
                "{path} has no answer in a .out or .ans, so it is not tested",
                path = path.display()
            )),
            Self::Golden(path) => {
                f.write_str(&say!("{path} belongs to no test", path = path.display()))
            }
        }
    }
}
