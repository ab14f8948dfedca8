//! How tests are to be run.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use crate::script::interpreter::Parameters;

pub struct Options {
    pub bless: bool,
    /// Bless even an error that the test did not expect.
    pub force: bool,
    /// The real paths of files that blessing must not reach through a link.
    pub judge_files: HashSet<PathBuf>,
    /// Compare the wording of reports too.
    pub exact: bool,
    /// Run none of a file's other tests after one has failed.
    pub fail_fast: bool,
    pub seed: i64,
    pub parameters: Parameters,
    pub timeout: Duration,
    /// The columns that a report may take.
    pub width: usize,
}
