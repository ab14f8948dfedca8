//! A plain rectangle of cells: how worlds enter and leave the engines.

use std::ops::{Index, IndexMut};

/// A row and a column, from 0 at the top left.
pub type Position = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    cols: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// `cells` holds whole rows, top first, and `cols` is at least 1.
    pub fn new(cols: usize, cells: Vec<T>) -> Self {
        debug_assert!(cols > 0 && cells.len().is_multiple_of(cols));
        Self { cols, cells }
    }

    pub fn from_fn(rows: usize, cols: usize, cell: impl FnMut(Position) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        cells.extend(positions(rows, cols).map(cell));
        Self::new(cols, cells)
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows(), self.cols)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every row, top first.
    pub fn lines(&self) -> std::slice::ChunksExact<'_, T> {
        self.cells.chunks_exact(self.cols)
    }

    /// Every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<T> {
        positions(self.rows(), self.cols)
    }

    /// The cell so many rows down and columns right, unless that is outside.
    #[cfg(feature = "tools")]
    pub fn offset(&self, (row, col): Position, (down, right): (isize, isize)) -> Option<Position> {
        Some((row.checked_add_signed(down)?, col.checked_add_signed(right)?))
            .filter(|&(row, col)| col < self.cols && row * self.cols < self.cells.len())
    }

    /// The first cell, in reading order, that `is_wanted`.
    pub fn find(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Position> {
        self.cells.iter().position(is_wanted).map(|index| (index / self.cols, index % self.cols))
    }

    /// Left to right.
    #[cfg(feature = "tools")]
    pub fn mirrored(&self) -> Self
    where
        T: Copy,
    {
        Self::from_fn(self.rows(), self.cols, |(row, col)| self[(row, self.cols - 1 - col)])
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.cols, self.cells.iter().map(convert).collect())
    }
}

fn positions(rows: usize, cols: usize) -> impl Iterator<Item = Position> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    fn index(&self, (row, col): Position) -> &T {
        debug_assert!(col < self.cols);
        &self.cells[row * self.cols + col]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    fn index_mut(&mut self, (row, col): Position) -> &mut T {
        debug_assert!(col < self.cols);
        &mut self.cells[row * self.cols + col]
    }
}
