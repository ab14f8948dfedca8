//! Script text to typed trees, one piece at a time.

pub mod admit;
mod brackets;
mod build;
mod commands;
mod expression;
mod foreign;
mod grammar;
pub mod grid;
mod literal;
mod meter;
mod mistakes;
mod reader;
mod split;
pub mod token;
pub mod tree;
pub mod words;

pub use brackets::{unclosed, unopened};
pub use literal::name_text;
pub use reader::Reader;
