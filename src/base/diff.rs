//! Which lines differ between two texts.

use std::time::{Duration, Instant};

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// After this long, the answer is still right, but may mark more lines than it must.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn diff_lines(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    // The library's shorter calls compile in all of its algorithms: a sixth of this crate's code.
    let mut found = Compact::new(Replace::new(Capture::new()), old, new);
    let deadline = Some(Instant::now() + PATIENCE);
    let Ok(()) = myers::diff_deadline(&mut found, old, 0..old.len(), new, 0..new.len(), deadline);
    found.into_inner().into_inner().into_ops()
}
