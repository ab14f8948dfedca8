//! The `dripstone` command: its arguments, the REPL, the language server and golden tests.
//!
//! It may use every other folder but `wasm`. The terminal, the user's files and signals are
//! touched only here.

pub mod cli;
mod console;
pub mod files;
mod golden;
mod lsp;
mod repl;
mod signals;
