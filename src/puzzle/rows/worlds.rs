//! Reports on a world as a whole, wherever it came from.

use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{grouped, say};
use crate::base::source::Span;
use crate::puzzle::engine::{Puzzle, World};

/// Whether a world may have this size. The report has no label yet.
pub fn check_size(puzzle: Puzzle, rows: usize, cols: usize) -> Result<(), Diagnostic> {
    let too_small = |title, help| Err(Diagnostic::error(Code::GridTooSmall, title).help(help));
    match puzzle {
        Puzzle::Cave if rows.min(cols) < 1 => {
            too_small(say!("a cave is at least 1×1"), say!("The smallest is `cave { . }`."))
        }
        Puzzle::Rain if rows.min(cols) < 2 => too_small(
            say!("a rain field is at least 2×2"),
            say!("The four clouds need room. The smallest is `rain { 0 0; 0 0 }`."),
        ),
        _ if rows > limits::GRID_SIDE => Err(too_many_rows()),
        _ if cols > limits::GRID_SIDE => Err(too_many_columns()),
        Puzzle::Cave | Puzzle::Rain => Ok(()),
    }
}

pub fn too_many_rows() -> Diagnostic {
    let limit = grouped(limits::GRID_SIDE);
    Diagnostic::error(
        Code::GridLimit,
        say!("the grid has more than the limit of {limit} rows", limit),
    )
}

pub fn too_many_columns() -> Diagnostic {
    let limit = grouped(limits::GRID_SIDE);
    let title = say!("the grid has more than the limit of {limit} columns", limit);
    Diagnostic::error(Code::GridLimit, title)
}

pub fn too_much_water() -> Diagnostic {
    Diagnostic::error(
        Code::GridLimit,
        say!(
            "a basket starts with more than the limit of {limit}",
            limit = grouped(limits::BASKET)
        ),
    )
}

/// The warning for a world with floating minerals, the first of which was written `at` there.
pub fn floating_warning(world: &World, at: Span) -> Option<Diagnostic> {
    let (row, col) = world.first_floating()?;
    let height = world.size().0 - row;
    Some(
        Diagnostic::warning(Code::FloatingStart, say!("this cave starts with minerals in the air"))
            .label(
                at,
                say!(
                    "nothing holds up the one at height {height}, column {column}",
                    height,
                    column = col + 1
                ),
            )
            .help(say!(
                "Floating clusters fall before the first throw. The judge's caves have none."
            )),
    )
}
