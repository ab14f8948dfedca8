//! Script text to a typed tree, by `grammar/scenario.pest`.

mod broken;
mod commands;
mod expression;
pub mod foreign;
mod fstring;
mod grammar;
mod keyword;
mod literal;
mod meter;
mod mistakes;
mod nearby;
mod parser;
mod recovery;
pub mod scanner;
mod statement;
#[cfg(feature = "cli")]
#[cfg(test)]
mod tests;
pub mod tree;
mod world;

pub use keyword::{Keyword, Role};
pub use nearby::{NameUse, names_around};
#[cfg(feature = "tools")]
pub use parser::parse;
#[cfg(feature = "cli")]
pub use parser::{OPEN_GRID, left_open};
pub use parser::{Parser, accepts};
pub use statement::not_assignable;
