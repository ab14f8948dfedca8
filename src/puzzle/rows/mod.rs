//! Worlds as they are written, in literals and judge inputs alike, and the reports on them.

mod flaws;
mod worlds;

pub use self::flaws::flaw_report;
pub use self::worlds::{check_size, floating_warning, too_much_water};
use self::worlds::{too_many_columns, too_many_rows};
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{counted, grouped, say};
use crate::base::source::{Source, Span};
use crate::puzzle::engine::{Basket, Grid, Puzzle, Snapshot};
use crate::puzzle::notation::{self, is_cave_cell};

/// Rows gathered one at a time. Nothing is allocated for rows that have only been promised.
pub struct Rows {
    puzzle: Puzzle,
    width: Option<Width>,
    minerals: Vec<bool>,
    baskets: Vec<Basket>,
    pub spans: Vec<Span>,
}

/// The number of cells that every row must have, and where that was set.
#[derive(Clone, Copy)]
struct Width {
    cells: usize,
    at: Span,
    /// Otherwise the first row set it.
    is_from_size_line: bool,
}

impl Rows {
    /// The first row sets the width, unless a size line has.
    pub fn new(puzzle: Puzzle, promised: Option<(usize, Span)>) -> Self {
        let width = promised.map(|(cells, at)| Width { cells, at, is_from_size_line: true });
        Self { puzzle, width, minerals: Vec::new(), baskets: Vec::new(), spans: Vec::new() }
    }

    pub fn push(&mut self, row: &str, span: Span) -> Result<(), Diagnostic> {
        if self.spans.len() == limits::GRID_SIDE {
            return Err(too_many_rows().label(span, say!("one row too many")));
        }
        let before = self.minerals.len() + self.baskets.len();
        match self.puzzle {
            Puzzle::Cave => notation::read_cave_row(row, &mut self.minerals)
                .map_err(|flaw| flaw_report(&flaw, row, span))?,
            Puzzle::Rain => self.push_baskets(row, span)?,
        }
        let found = self.minerals.len() + self.baskets.len() - before;
        if found > limits::GRID_SIDE {
            return Err(too_many_columns().label(span, say!("this row is too long")));
        }
        let width =
            *self.width.get_or_insert(Width { cells: found, at: span, is_from_size_line: false });
        if found != width.cells {
            return Err(self.ragged(found, span, width));
        }
        self.spans.push(span);
        Ok(())
    }

    fn ragged(&self, found: usize, row: Span, width: Width) -> Diagnostic {
        let found = match self.puzzle {
            Puzzle::Cave => counted(found, "cell"),
            Puzzle::Rain => counted(found, "number"),
        };
        let wanted = grouped(width.cells);
        let reason = if width.is_from_size_line {
            say!("the size line says {wanted}", wanted)
        } else {
            say!("the first row has {wanted}", wanted)
        };
        Diagnostic::error(
            Code::RaggedRow,
            say!("this row has {found}, not {wanted}", found, wanted),
        )
        .label(row, found)
        .label(width.at, reason)
        .help(say!("Make every row the same length."))
    }

    fn push_baskets(&mut self, row: &str, span: Span) -> Result<(), Diagnostic> {
        for number in notation::numbers(row).take(limits::GRID_SIDE + 1) {
            let number = number.map_err(|flaw| flaw_report(&flaw, row, span))?;
            if number.value > limits::BASKET {
                return Err(too_much_water().label(span.part(number.at), say!("too much")));
            }
            self.baskets.push(Basket { water: number.value, cloud: number.starred });
        }
        Ok(())
    }

    pub fn has_clouds(&self) -> bool {
        self.baskets.iter().any(|basket| basket.cloud)
    }

    /// The cells as written: a field has only the clouds that were starred.
    pub fn finish(self, whole: Span) -> Result<(Snapshot, Vec<Span>), Diagnostic> {
        let cols = self.width.map_or(0, |width| width.cells);
        check_size(self.puzzle, self.spans.len(), cols).map_err(|report| {
            report.label(whole, say!("this is {rows}×{cols}", rows = self.spans.len(), cols))
        })?;
        let cells = match self.puzzle {
            Puzzle::Cave => Snapshot::Cave(Grid::new(cols, self.minerals)),
            Puzzle::Rain => Snapshot::Rain(Grid::new(cols, self.baskets)),
        };
        Ok((cells, self.spans))
    }
}

/// The cell in column `col`, from 0, of a row that has been read.
pub fn cell_span(puzzle: Puzzle, row: Span, col: usize, source: &Source) -> Span {
    let text = source.slice(row);
    let at = match puzzle {
        Puzzle::Cave => text.match_indices(is_cave_cell).nth(col).map(|(at, _)| at..at + 1),
        Puzzle::Rain => notation::numbers(text).flatten().nth(col).map(|number| number.at),
    };
    at.map_or(row, |at| row.part(at))
}
