//! A scenario language for two grid puzzles: the cave (BOJ 18500, 2933) and the rain field
//! (BOJ 21610).
//!
//! This crate is mainly the `dripstone` command. As a library it can [`run`] a script and
//! [`solve`] a judge input.

// A module uses only those listed above it.

mod budget;

mod engine;

mod random;

mod notation;

mod source;

mod diagnostic;

mod syntax;

mod judge;

mod interpreter;

mod view;

mod session;

mod files;

mod stress;

mod golden;

mod console;

mod repl;

mod cli;

mod api;

#[cfg(test)]
mod properties;

pub use api::{Error, ErrorKind, Options, Output, run, solve};
#[doc(hidden)]
pub use cli::main;
