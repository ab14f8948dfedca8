//! Script text to typed trees, one piece at a time.

pub mod admit;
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

pub use literal::name_text;
pub use mistakes::{unclosed, unopened};
pub use reader::Reader;
