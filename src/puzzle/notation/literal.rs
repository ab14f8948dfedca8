//! A world as the rows of its literal.

use std::fmt::Write;

use super::{Flaw, FlawKind, Window, literal_keyword};
use crate::base::text::is_blank;
use crate::puzzle::engine::{Basket, Position, Snapshot};

/// The last row of a rain literal that has no clouds at all.
pub const NO_CLOUDS: &str = "no clouds";

pub fn is_cave_cell(c: char) -> bool {
    matches!(c, '.' | 'x' | 'X')
}

/// Adds the cells of `row` to `minerals`.
pub fn read_cave_row(row: &str, minerals: &mut Vec<bool>) -> Result<(), Flaw> {
    // Without an early exit, the check for a clean row runs on vectors.
    if row.bytes().fold(true, |clean, byte| clean & ((byte == b'.') | (byte == b'x'))) {
        minerals.extend(row.bytes().map(|byte| byte == b'x'));
        return Ok(());
    }
    for (at, c) in row.char_indices().filter(|&(_, c)| !is_blank(c)) {
        if !is_cave_cell(c) {
            return Err(Flaw { kind: FlawKind::NotACell, at: at..at + c.len_utf8() });
        }
        minerals.push(c != '.');
    }
    Ok(())
}

pub fn cave_row(minerals: &[bool]) -> String {
    let bytes = minerals.iter().map(|&mineral| if mineral { b'x' } else { b'.' }).collect();
    String::from_utf8(bytes).unwrap_or_default()
}

fn rain_row(baskets: &[Basket]) -> String {
    let mut row = String::new();
    for basket in baskets {
        let _ = write!(row, "{}{} ", basket.water, if basket.cloud { "*" } else { "" });
    }
    row.pop();
    row
}

pub fn cell_text(world: &Snapshot, position: Position) -> String {
    match world {
        Snapshot::Cave(grid) => cave_row(&[grid[position]]),
        Snapshot::Rain(grid) => rain_row(&[grid[position]]),
    }
}

/// The rows that, between braces, read back as this world.
pub fn world_rows(world: &Snapshot) -> Box<dyn Iterator<Item = String> + '_> {
    match world {
        Snapshot::Cave(grid) => Box::new(grid.lines().map(cave_row)),
        Snapshot::Rain(grid) => {
            let cloudless = grid.cells().iter().all(|basket| !basket.cloud);
            Box::new(grid.lines().map(rain_row).chain(cloudless.then(|| NO_CLOUDS.to_owned())))
        }
    }
}

/// The cave that `answer` shows, if it is written exactly as an answer must be.
#[cfg(feature = "tools")]
pub fn exact_cave(answer: &str) -> Option<crate::puzzle::engine::Grid<bool>> {
    let cols = answer.lines().next().map(str::len).filter(|&cols| cols > 0)?;
    let is_exact = |row: &str| row.len() == cols && row.bytes().all(|cell| b".x".contains(&cell));
    let cells = answer.lines().flat_map(str::bytes).map(|cell| cell == b'x');
    answer.lines().all(is_exact).then(|| crate::puzzle::engine::Grid::new(cols, cells.collect()))
}

/// The world as a literal over several lines.
pub fn literal(world: &Snapshot) -> String {
    let keyword = literal_keyword(world.puzzle());
    world_rows(world).fold(format!("{keyword} {{\n"), |text, row| text + "  " + &row + "\n") + "}"
}

/// The bottom left of a world, small enough for a report, with the number of each row.
pub fn numbered_rows(world: &Snapshot) -> String {
    const ROWS: usize = 16;
    const CHARACTERS: usize = 64;
    let size = world.size();
    let around = |cols| Window::around((size.0 - 1, 0), size, (ROWS, cols));
    let cell = |position| match world {
        Snapshot::Cave(_) => cell_text(world, position),
        Snapshot::Rain(grid) if grid[position].cloud => format!(" {}", cell_text(world, position)),
        Snapshot::Rain(_) => format!(" {} ", cell_text(world, position)),
    };
    let Window { rows, cols, .. } = around(CHARACTERS);
    let widths = rows.flat_map(|row| cols.clone().map(move |col| cell((row, col)).len()));
    let width = widths.max().unwrap_or(1);
    let window = around(CHARACTERS / width);
    let gutter = size.0.to_string().len() + 2;
    let mut text = String::new();
    for row in window.rows.clone() {
        let cells: String =
            window.cols.clone().map(|col| format!("{:>width$}", cell((row, col)))).collect();
        let _ = writeln!(text, "{:gutter$}  {cells}", world.row_number(row));
    }
    text.extend(window.caption(world.puzzle()).map(|caption| format!("  {caption}\n")));
    text
}
