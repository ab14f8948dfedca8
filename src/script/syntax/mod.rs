//! Script text to a typed tree, by `grammar/scenario.pest`.

mod broken;
mod commands;
mod expression;
pub mod foreign;
mod grammar;
mod keyword;
mod literal;
mod meter;
mod mistakes;
mod parser;
mod recovery;
pub mod scanner;
mod statement;
#[cfg(test)]
mod tests;
pub mod tree;
mod world;

pub use keyword::{Keyword, Role};
pub use parser::{OPEN_GRID, Parser, accepts, left_open, parse};
pub use statement::not_assignable;
