//! The language: parsing, formatting, colouring, compiling and running scripts.
//!
//! It uses `base` and `puzzle`, and does no input or output of its own.

mod detect;
pub mod format;
pub mod highlight;
pub mod interpreter;
pub mod syntax;

pub use detect::is_judge_input;
