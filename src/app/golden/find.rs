//! Telling tests from other files.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::name::TestName;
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

/// The tests among `files`, and a warning for each test file that no test uses.
pub fn find(files: &[PathBuf]) -> (Vec<GoldenTest>, Vec<String>) {
    let tests: Vec<_> = files.iter().filter_map(|path| GoldenTest::at(path)).collect();
    let used: HashSet<_> = tests
        .iter()
        .flat_map(|test| [&test.path, &test.output, &test.reports])
        .map(|path| with_lowercase_ending(path))
        .collect();
    let unused = files.iter().filter(|path| !used.contains(&with_lowercase_ending(path)));
    let strays = unused.filter_map(|path| stray_warning(path)).collect();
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

    pub(super) fn name(&self, block: Option<String>) -> TestName {
        TestName { file: self.path.clone(), block }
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

fn with_lowercase_ending(path: &Path) -> PathBuf {
    path.with_extension(path.extension().unwrap_or_default().to_ascii_lowercase())
}

/// The warning on an unused file, if its name makes it look like part of a test.
fn stray_warning(file: &Path) -> Option<String> {
    let path = file.display();
    if has_ending(file, "in") {
        return Some(say!("{path} has no answer in a .out or .ans, so it is not tested", path));
    }
    let is_golden = ["out", "ans", "err"].iter().any(|ending| has_ending(file, ending));
    (is_golden && !is_program(file)).then(|| say!("{path} belongs to no test", path))
}

/// Compilers call their programs `a.out`.
fn is_program(path: &Path) -> bool {
    let start = File::open(path).and_then(|file| read_up_to(file, 0, 255)).unwrap_or_default();
    matches!(decode(start), Err(Undecodable { text, .. }) if text.contains('\0'))
}
