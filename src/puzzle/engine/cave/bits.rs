//! A cave's cells, 64 to a word.

use crate::puzzle::engine::{Grid, Position, Side, Throw};

pub const WORD: usize = u64::BITS as usize;

/// Rows run upwards, so a row's index is its height. Three guards spare every edge check: row 0
/// is a solid floor, a row of air lies on top, and each row ends in at least one bit of air.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bits {
    pub rows: usize,
    pub cols: usize,
    /// Words in a row.
    pub stride: usize,
    pub words: Vec<u64>,
}

impl Bits {
    pub fn new(minerals: &Grid<bool>) -> Self {
        let (rows, cols) = minerals.size();
        let stride = cols / WORD + 1;
        let mut words = vec![0; (rows + 2) * stride];
        let floor = vec![true; cols];
        let upwards = std::iter::once(floor.as_slice()).chain(minerals.lines().rev());
        for (row, line) in words.chunks_exact_mut(stride).zip(upwards) {
            for (word, cells) in row.iter_mut().zip(line.chunks(WORD)) {
                *word = cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell));
            }
        }
        Self { rows, cols, stride, words }
    }

    /// Unpacks `plane`, which is laid out like this cave.
    pub fn grid_of(&self, plane: &[u64]) -> Grid<bool> {
        Grid::from_fn(self.rows, self.cols, |(row, col)| {
            bit(plane, self.cell(self.rows - row, col))
        })
    }

    /// The first cell of `plane` in reading order.
    pub fn first_of(&self, plane: &[u64]) -> Option<Position> {
        let downwards = plane.chunks_exact(self.stride).rev().skip(1).take(self.rows);
        downwards.enumerate().find_map(|(row, words)| Some((row, leftmost(words)?)))
    }

    pub fn count(&self) -> usize {
        self.words[self.stride..].iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of a cell's bit, counting through all the words.
    pub fn cell(&self, height: usize, col: usize) -> usize {
        height * self.stride * WORD + col
    }

    pub fn get(&self, cell: usize) -> bool {
        bit(&self.words, cell)
    }

    pub fn clear(&mut self, cell: usize) {
        self.words[cell / WORD] &= !(1 << (cell % WORD));
    }

    pub fn flip(&mut self, cell: usize) {
        self.words[cell / WORD] ^= 1 << (cell % WORD);
    }

    /// How many of the minerals beside `cell`, the floor included, are apart, going only by the
    /// eight cells around it.
    pub fn groups_around(&self, cell: usize) -> usize {
        let row = (self.stride * WORD).cast_signed();
        let has =
            |offset: isize| cell.checked_add_signed(offset).is_some_and(|cell| self.get(cell));
        let sides = [row, 1, -row, -1];
        let joins = |index: usize| {
            let (this, next) = (sides[index], sides[(index + 1) % 4]);
            has(this) && has(this + next) && has(next)
        };
        let beside = sides.into_iter().filter(|&side| has(side)).count();
        (beside - (0..4).filter(|&index| joins(index)).count()).max(beside.min(1))
    }

    /// The column, from 0, of the first mineral in a stick's way.
    pub fn first_met(&self, Throw { side, height }: Throw) -> Option<usize> {
        if !(1..=self.rows).contains(&height) {
            return None;
        }
        let row = &self.words[height * self.stride..][..self.stride];
        match side {
            Side::Left => leftmost(row),
            Side::Right => {
                let index = row.iter().rposition(|&word| word != 0)?;
                Some(index * WORD + row[index].ilog2() as usize)
            }
        }
    }
}

fn bit(plane: &[u64], cell: usize) -> bool {
    plane[cell / WORD] >> (cell % WORD) & 1 == 1
}

fn leftmost(row: &[u64]) -> Option<usize> {
    let index = row.iter().position(|&word| word != 0)?;
    Some(index * WORD + row[index].trailing_zeros() as usize)
}

/// The whole runs of set bits in `word` that hold one of `seeds`, which are bits of `word`.
#[inline]
pub fn runs_through(word: u64, seeds: u64) -> u64 {
    // In a thin shape, the seeds are usually whole runs already.
    if word & !seeds & (seeds << 1 | seeds >> 1) == 0 {
        return seeds;
    }
    // Adding a seed sends a carry up to the top of its run.
    let upwards = (word.wrapping_add(seeds) ^ word) & word;
    // Nothing carries downwards, so the reach doubles six times instead.
    let mut reached = seeds;
    let mut open = word;
    for distance in [1, 2, 4, 8, 16, 32] {
        reached |= open & (reached >> distance);
        open &= open >> distance;
    }
    upwards | reached
}

/// Each word beside word `index`, with those of its bits that touch `cells`. `index` is not in a
/// guard row.
#[inline(always)]
pub fn neighbours(index: usize, cells: u64, stride: usize) -> [(usize, u64); 4] {
    [
        (index + stride, cells),
        (index - 1, cells << (WORD - 1)),
        (index + 1, cells >> (WORD - 1)),
        (index - stride, cells),
    ]
}
