//! The language: parsing, formatting, colouring, compiling and running scripts.
//!
//! It uses `base` and `puzzle`, and does no input or output of its own.

mod detect;
#[cfg(feature = "tools")]
pub mod format;
#[cfg(feature = "tools")]
pub mod highlight;
pub mod interpreter;
pub mod syntax;

pub use detect::is_judge_input;
