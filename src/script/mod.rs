//! The language: parsing, formatting, colouring, compiling and running scripts.
//!
//! It uses `base` and `puzzle`, and does no input or output of its own.

pub mod format;
pub mod highlight;
pub mod interpreter;
pub mod syntax;
