//! Finding the tests under some paths.

use std::path::{Path, PathBuf};
use std::{fs, io};

use ignore::WalkBuilder;

/// `NAME.drip`, or `NAME.in` that has a `NAME.out`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    pub path: PathBuf,
}

impl Test {
    fn at(path: PathBuf) -> Option<Self> {
        let ending = path.extension()?;
        let is_test = path.is_file()
            && (ending == "drip" || ending == "in" && path.with_extension("out").is_file());
        is_test.then_some(Self { path })
    }
}

/// The tests at or under `path`, in order. Only folders are skipped for being hidden or
/// git-ignored: many projects ignore `*.in` and `*.out`, and still mean them as tests.
pub fn find(path: &Path) -> io::Result<Vec<Test>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(Test::at(path.to_owned()).into_iter().collect());
    }
    let mut tests = Vec::new();
    for folder in WalkBuilder::new(path)
        .require_git(false)
        .filter_entry(|entry| entry.file_type().is_some_and(|kind| kind.is_dir()))
        .build()
    {
        for entry in fs::read_dir(folder.map_err(io::Error::other)?.path())? {
            let path = entry?.path();
            tests.extend(Test::at(
                path.strip_prefix(".").map_or_else(|_| path.clone(), Path::to_owned),
            ));
        }
    }
    tests.sort();
    Ok(tests)
}
