//! The part of a grid to show when all of it will not fit.

use std::ops::Range;

use crate::engine::Position;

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

    /// Says what is shown, unless everything is. A cave counts heights from the bottom.
    pub fn caption(&self, heights: bool) -> Option<String> {
        let (rows, cols) = self.size;
        let mut parts = Vec::new();
        if self.rows.len() < rows {
            parts.push(if heights {
                format!("heights {}-{} of {rows}", rows - self.rows.end + 1, rows - self.rows.start)
            } else {
                format!("rows {}-{} of {rows}", self.rows.start + 1, self.rows.end)
            });
        }
        if self.cols.len() < cols {
            parts.push(format!("columns {}-{} of {cols}", self.cols.start + 1, self.cols.end));
        }
        (!parts.is_empty()).then(|| format!("showing {}", parts.join(", ")))
    }
}
