//! The part of a grid to show when all of it will not fit.

use std::ops::Range;

use crate::base::i18n::say;
use crate::puzzle::engine::{Position, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    size: (usize, usize),
}

impl Window {
    /// At most `room` rows and columns of a grid of `size`, as near as can be centred on `focus`.
    pub fn around(focus: Position, size: (usize, usize), room: (usize, usize)) -> Self {
        let span = |centre: usize, length: usize, room: usize| {
            let shown = room.clamp(1, length);
            let start = centre.saturating_sub(shown / 2).min(length - shown);
            start..start + shown
        };
        Self { rows: span(focus.0, size.0, room.0), cols: span(focus.1, size.1, room.1), size }
    }

    /// Like [`Window::around`], to hold the first of `cells` and each later one that still fits.
    pub fn holding(
        mut cells: impl Iterator<Item = Position>,
        size: (usize, usize),
        room: (usize, usize),
    ) -> Self {
        let first = cells.next().unwrap_or_default();
        let mut least = first;
        let mut most = first;
        for (row, col) in cells {
            let top_left = (least.0.min(row), least.1.min(col));
            let bottom_right = (most.0.max(row), most.1.max(col));
            if bottom_right.0 - top_left.0 < room.0 && bottom_right.1 - top_left.1 < room.1 {
                least = top_left;
                most = bottom_right;
            }
        }
        Self::around(((least.0 + most.0).div_ceil(2), (least.1 + most.1).div_ceil(2)), size, room)
    }

    pub fn contains(&self, (row, col): Position) -> bool {
        self.rows.contains(&row) && self.cols.contains(&col)
    }

    /// Says what is shown, unless everything is. A cave counts heights from the bottom.
    pub fn caption(&self, puzzle: Puzzle) -> Option<String> {
        let (all_rows, all_cols) = self.size;
        let heights = format!("{}-{}", all_rows - self.rows.end + 1, all_rows - self.rows.start);
        let rows = format!("{}-{}", self.rows.start + 1, self.rows.end);
        let cols = format!("{}-{}", self.cols.start + 1, self.cols.end);
        Some(match (puzzle, self.rows.len() < all_rows, self.cols.len() < all_cols) {
            (_, false, false) => return None,
            (_, false, true) => say!("showing columns {cols} of {all_cols}", cols, all_cols),
            (Puzzle::Cave, true, false) => {
                say!("showing heights {heights} of {all_rows}", heights, all_rows)
            }
            (Puzzle::Rain, true, false) => {
                say!("showing rows {rows} of {all_rows}", rows, all_rows)
            }
            (Puzzle::Cave, true, true) => {
                say!(
                    "showing heights {heights} of {all_rows}, columns {cols} of {all_cols}",
                    heights,
                    all_rows,
                    cols,
                    all_cols
                )
            }
            (Puzzle::Rain, true, true) => {
                say!(
                    "showing rows {rows} of {all_rows}, columns {cols} of {all_cols}",
                    rows,
                    all_rows,
                    cols,
                    all_cols
                )
            }
        })
    }
}
