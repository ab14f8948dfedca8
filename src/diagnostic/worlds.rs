//! Reports on a world as a whole, wherever it came from.

use super::{Code, Diagnostic};
use crate::budget::limits;
use crate::engine::{Puzzle, World};
use crate::notation::grouped;
use crate::source::Span;

/// Whether a world may have this size. The report has no label yet.
pub fn check_size(puzzle: Puzzle, rows: usize, cols: usize) -> Result<(), Diagnostic> {
    let (least, help) = match puzzle {
        Puzzle::Cave => (1, "The smallest is `cave { . }`."),
        Puzzle::Rain => (2, "The four clouds need room. The smallest is `rain { 0 0; 0 0 }`."),
    };
    if rows.min(cols) < least {
        Err(Diagnostic::error(
            Code::GridTooSmall,
            format!("a {puzzle} is at least {least}×{least}"),
        )
        .help(help))
    } else if rows.max(cols) > limits::GRID_SIDE {
        Err(too_large(if rows > limits::GRID_SIDE { "rows" } else { "columns" }))
    } else {
        Ok(())
    }
}

pub fn too_large(what: &str) -> Diagnostic {
    Diagnostic::error(
        Code::GridLimit,
        format!("the grid has more than the limit of {} {what}", grouped(limits::GRID_SIDE)),
    )
}

pub fn too_much_water() -> Diagnostic {
    Diagnostic::error(
        Code::GridLimit,
        format!("a basket starts with more than the limit of {}", grouped(limits::BASKET)),
    )
}

/// The warning for a world with floating minerals, the first of which was written `at` there.
pub fn floating_warning(world: &World, at: Span) -> Option<Diagnostic> {
    let (row, col) = world.first_floating()?;
    Some(
        Diagnostic::warning(Code::FloatingStart, "this cave starts with minerals in the air")
            .label(
                at,
                format!(
                    "nothing holds up the one at height {}, column {}",
                    world.size().0 - row,
                    col + 1
                ),
            )
            .help("Floating clusters fall before the first throw. The judge's caves have none."),
    )
}
