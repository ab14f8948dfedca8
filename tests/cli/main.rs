//! The real binary, on real files.
//!
//! Tests marked `#[ignore]` need more than Rust, or take long. `.ci/run` runs them too.

#![allow(clippy::unwrap_used, reason = "in a test, a failed step should fail the test")]

mod advice;
mod builds;
mod collections;
mod commands;
mod debugging;
mod edits;
mod faults;
mod formatting;
mod golden;
mod harness;
mod includes;
mod inputs;
mod judge;
mod korean;
mod language;
mod lessons;
mod limits;
mod lints;
mod lsp;
mod manual;
mod mutations;
mod named_tests;
mod notes;
mod parameters;
mod properties;
mod render;
mod repl;
mod reports;
#[cfg(unix)]
mod sandbox;
mod saving;
mod several;
mod stepping;
mod stress;
#[cfg(unix)]
mod terminal;
mod test_sets;
mod trace;
mod watching;
#[cfg(unix)]
mod writing;
