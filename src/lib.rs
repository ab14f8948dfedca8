//! A scenario language for two grid puzzles: the cave (BOJ 18500, 2933) and the rain field
//! (BOJ 21610).
//!
//! This crate is mainly the `dripstone` command. As a library it can [`run`] a script and
//! [`solve`] a judge input.
//!
//! The command is the default feature `cli`. Without it the library is the same, but needs no
//! terminal, files or processes, and builds for `wasm32-unknown-unknown`. There, a script may hold
//! 1 GiB and not 2, [`Options::timeout`] has no effect, and a run uses the caller's stack.

// A folder uses only those listed above it. `tests/layers.rs` checks that.

mod base;

mod puzzle;

mod script;

mod replay;

mod session;

#[cfg(feature = "tools")]
mod judge;

#[cfg(feature = "cli")]
mod app;

#[cfg(feature = "playground")]
mod wasm;

mod api;

#[cfg(feature = "cli")]
#[cfg(test)]
mod tests;

pub use api::{Error, ErrorKind, Options, Output, run, solve};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::cli::main;
