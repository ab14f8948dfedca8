//! The ways of making a grid simpler, for `stress` and for `forall`. A mineral is an amount of 1.

use std::ops::Range;

use crate::puzzle::engine::Grid;

#[derive(Clone, Debug)]
pub enum GridEdit {
    DropLines {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Folds a row, or a column, into the one before it.
    MergeRow(usize),
    MergeCol(usize),
    /// Lowers every amount in a block to at most `most`.
    Cap {
        rows: Range<usize>,
        cols: Range<usize>,
        most: u64,
    },
}

/// The amounts worth lowering a cave's cells to, and a field's.
pub const CAVE_CAPS: &[u64] = &[0];
pub const FIELD_CAPS: &[u64] = &[0, 1, 2, 3, 5, 10, 25, 50];

/// Halves, then quarters, down to single items.
pub fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    sizes(length.div_ceil(2).max(1)).flat_map(move |size| tiles(length, size))
}

pub fn sizes(largest: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(largest), |&size| (size > 1).then(|| size.div_ceil(2)))
}

fn tiles(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(size).map(move |start| start..length.min(start + size))
}

/// Rows or columns, the most first.
pub fn line_drops((rows, cols): (usize, usize)) -> impl Iterator<Item = GridEdit> {
    sizes(rows.max(cols).div_ceil(2)).flat_map(move |size| {
        let across = tiles(rows, size).map(|rows| GridEdit::DropLines { rows, cols: 0..0 });
        across.chain(tiles(cols, size).map(|cols| GridEdit::DropLines { rows: 0..0, cols }))
    })
}

/// Rows and columns together, so that a square stays square.
pub fn square_drops(side: usize) -> impl Iterator<Item = GridEdit> {
    chunks(side).flat_map(move |lines| {
        let facing = side - lines.end..side - lines.start;
        [facing, lines.clone()].map(|cols| GridEdit::DropLines { rows: lines.clone(), cols })
    })
}

pub fn merges((rows, cols): (usize, usize)) -> impl Iterator<Item = GridEdit> {
    (1..rows).map(GridEdit::MergeRow).chain((1..cols).map(GridEdit::MergeCol))
}

/// Each of `amounts` on each block, the largest blocks first.
pub fn caps((rows, cols): (usize, usize), amounts: &[u64]) -> impl Iterator<Item = GridEdit> {
    let blocks = sizes(rows.max(cols)).flat_map(move |size| {
        tiles(rows, size)
            .flat_map(move |rows| tiles(cols, size).map(move |cols| (rows.clone(), cols)))
    });
    blocks.flat_map(|(rows, cols)| {
        amounts.iter().map(move |&most| GridEdit::Cap {
            rows: rows.clone(),
            cols: cols.clone(),
            most,
        })
    })
}

impl GridEdit {
    /// The rows and the columns that it takes away.
    pub fn lost_lines(&self) -> (Range<usize>, Range<usize>) {
        match *self {
            Self::DropLines { ref rows, ref cols } => (rows.clone(), cols.clone()),
            Self::MergeRow(row) => (row..row + 1, 0..0),
            Self::MergeCol(col) => (0..0, col..col + 1),
            Self::Cap { .. } => (0..0, 0..0),
        }
    }

    /// `None` if it leaves no grid.
    pub fn apply(&self, grid: &Grid<u64>) -> Option<Grid<u64>> {
        let amount = |(row, col)| {
            let own = grid[(row, col)];
            match *self {
                Self::MergeRow(lost) if lost == row + 1 => own.max(grid[(lost, col)]),
                Self::MergeCol(lost) if lost == col + 1 => own.max(grid[(row, lost)]),
                Self::Cap { ref rows, ref cols, most }
                    if rows.contains(&row) && cols.contains(&col) =>
                {
                    own.min(most)
                }
                _ => own,
            }
        };
        let skip = |index: usize, lost: &Range<usize>| {
            if index < lost.start { index } else { index + lost.len() }
        };
        let (lost_rows, lost_cols) = self.lost_lines();
        let rows = grid.rows() - lost_rows.len();
        let cols = grid.cols() - lost_cols.len();
        (rows > 0 && cols > 0).then(|| {
            Grid::from_fn(rows, cols, |(row, col)| {
                amount((skip(row, &lost_rows), skip(col, &lost_cols)))
            })
        })
    }
}
