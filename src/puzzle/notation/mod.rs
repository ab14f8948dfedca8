//! Worlds and steps as text, in both directions.

mod difference;
mod literal;
mod numbers;
mod window;
mod words;

pub use difference::Difference;
#[cfg(feature = "tools")]
pub use literal::exact_cave;
pub use literal::{
    NO_CLOUDS, cave_row, cell_text, is_cave_cell, literal, numbered_rows, read_cave_row, world_rows,
};
pub use numbers::numbers;
pub use window::Window;
#[cfg(feature = "tools")]
pub use words::DIRECTION_NAMES;
pub use words::{literal_keyword, parse_direction};

use std::ops::Range;

/// A stretch of a row that cannot be read, by its bytes in that row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub kind: FlawKind,
    pub at: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    NotACell,
    NotANumber,
    /// Digits that could be one number or two.
    Ambiguous,
}
