//! The ways of making an input smaller. The result need not be legal; the shrinker checks.

use std::ops::Range;

use crate::engine::{Direction, Grid, Move, Position, Snapshot, grounded};
use crate::judge::Case;

/// Groups of edits, those that cut the most first.
pub const PASSES: [fn(&Case) -> Vec<Edit>; 5] =
    [step_edits, line_edits, cell_edits, number_edits, merge_edits];

#[derive(Clone, Debug)]
pub enum Edit {
    DropSteps(Range<usize>),
    /// Starts from the cave after this many throws, mirrored if the next came from the right.
    SkipThrows(usize),
    /// In a field, rows and columns go together.
    DropLines {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Like dropping a field's row and column, with the moves that wrap kept as far from the edge.
    DropLineAndShorten(usize),
    /// Folds a cave's row, or column, into the one before it.
    MergeRow(usize),
    MergeCol(usize),
    /// Lowers every amount in a block to at most `most`; for a cave, clears it.
    Cap {
        rows: Range<usize>,
        cols: Range<usize>,
        most: u64,
    },
    SetHeight(usize, usize),
    SetMove(usize, Move),
}

/// Halves, then quarters, down to single items.
fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    sizes(length.div_ceil(2)).flat_map(move |size| tiles(length, size))
}

fn sizes(largest: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(largest), |&size| (size > 1).then(|| size.div_ceil(2)))
}

fn tiles(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(size).map(move |start| start..length.min(start + size))
}

fn step_edits(case: &Case) -> Vec<Edit> {
    let count = case.step_count();
    let skips = sizes(count / 2).chain([2]).filter(|&skipped| 0 < skipped && skipped < count);
    let shortest_first = sizes(count).collect::<Vec<_>>().into_iter().rev();
    let mut edits: Vec<_> = shortest_first.map(|kept| Edit::DropSteps(kept..count)).collect();
    edits.extend(
        [count - 1, count.saturating_sub(2)].into_iter().chain(skips).map(Edit::SkipThrows),
    );
    edits.extend(chunks(count).map(Edit::DropSteps));
    // Dropping two throws leaves the later ones on their sides.
    edits.extend((1..count).map(|second| Edit::DropSteps(second - 1..second + 1)));
    edits
}

fn line_edits(case: &Case) -> Vec<Edit> {
    let (rows, cols) = case.size();
    match case {
        Case::Cave { .. } => {
            let of_size = |size| {
                let across = tiles(rows, size).map(|rows| Edit::DropLines { rows, cols: 0..0 });
                across.chain(tiles(cols, size).map(|cols| Edit::DropLines { rows: 0..0, cols }))
            };
            sizes(rows.max(cols).div_ceil(2)).flat_map(of_size).collect()
        }
        Case::Rain { .. } => {
            let facing = |lines: &Range<usize>| cols - lines.end..cols - lines.start;
            let pairs = chunks(rows).flat_map(|lines| {
                [facing(&lines), lines.clone()]
                    .map(|cols| Edit::DropLines { rows: lines.clone(), cols })
            });
            pairs.chain((0..rows).map(Edit::DropLineAndShorten)).collect()
        }
    }
}

fn cell_edits(case: &Case) -> Vec<Edit> {
    let (rows, cols) = case.size();
    let caps: &[u64] =
        if matches!(case, Case::Cave { .. }) { &[0] } else { &[0, 1, 2, 3, 5, 10, 25, 50] };
    let blocks = sizes(rows.max(cols)).flat_map(|size| {
        tiles(rows, size)
            .flat_map(move |rows| tiles(cols, size).map(move |cols| (rows.clone(), cols)))
    });
    blocks
        .flat_map(|(rows, cols)| {
            caps.iter().map(move |&most| Edit::Cap { rows: rows.clone(), cols: cols.clone(), most })
        })
        .collect()
}

fn number_edits(case: &Case) -> Vec<Edit> {
    match case {
        Case::Cave { heights, .. } => heights
            .iter()
            .enumerate()
            .flat_map(|(index, &height)| [1, height - 1].map(|lower| Edit::SetHeight(index, lower)))
            .collect(),
        Case::Rain { water, moves } => {
            let side = water.rows() as u64;
            let simpler = |(index, &movement): (usize, &Move)| {
                let distance = movement.distance;
                let distances = [
                    1,
                    2,
                    distance % side,
                    distance % side + side,
                    distance / 2,
                    distance.saturating_sub(side),
                    distance - 1,
                ];
                let nearer = distances.map(|distance| Move { distance, ..movement });
                nearer
                    .into_iter()
                    .chain([Move { direction: Direction::West, ..movement }])
                    .map(move |movement| Edit::SetMove(index, movement))
            };
            moves.iter().enumerate().flat_map(simpler).collect()
        }
    }
}

fn merge_edits(case: &Case) -> Vec<Edit> {
    let (rows, cols) = case.size();
    (1..rows).map(Edit::MergeRow).chain((1..cols).map(Edit::MergeCol)).collect()
}

impl Edit {
    /// `None` if it does not apply to this puzzle, or leaves no grid.
    pub fn apply(&self, case: &Case) -> Option<Case> {
        let mut edited = case.clone();
        match &mut edited {
            Case::Cave { minerals, heights } => {
                self.apply_to_cave(case, minerals, heights)?;
                *minerals = grounded(minerals);
            }
            Case::Rain { water, moves } => self.apply_to_field(water, moves)?,
        }
        Some(edited)
    }

    fn apply_to_cave(
        &self,
        case: &Case,
        minerals: &mut Grid<bool>,
        heights: &mut Vec<usize>,
    ) -> Option<()> {
        match *self {
            Self::DropSteps(ref steps) => _ = heights.drain(steps.clone()),
            Self::SkipThrows(count) => {
                let Snapshot::Cave(later) = case.world_after(count).snapshot() else { return None };
                *minerals = if count.is_multiple_of(2) { later } else { later.mirrored() };
                heights.drain(..count);
            }
            Self::DropLines { ref rows, ref cols } => {
                let (below, kept) = (minerals.rows() - rows.end, minerals.rows() - rows.len());
                *minerals = without(minerals, rows, cols)?;
                for height in heights.iter_mut().filter(|height| **height > below) {
                    *height = height.saturating_sub(rows.len()).max(below + 1).min(kept);
                }
            }
            Self::MergeRow(row) => {
                (0..minerals.cols())
                    .for_each(|col| minerals[(row - 1, col)] |= minerals[(row, col)]);
                Self::DropLines { rows: row..row + 1, cols: 0..0 }
                    .apply_to_cave(case, minerals, heights)?;
            }
            Self::MergeCol(col) => {
                (0..minerals.rows())
                    .for_each(|row| minerals[(row, col - 1)] |= minerals[(row, col)]);
                *minerals = without(minerals, &(0..0), &(col..col + 1))?;
            }
            Self::Cap { ref rows, ref cols, .. } => {
                block(rows, cols).for_each(|position| minerals[position] = false)
            }
            Self::SetHeight(index, height) => heights[index] = height,
            Self::DropLineAndShorten(_) | Self::SetMove(..) => return None,
        }
        Some(())
    }

    fn apply_to_field(&self, water: &mut Grid<u64>, moves: &mut Vec<Move>) -> Option<()> {
        match *self {
            Self::DropSteps(ref steps) => _ = moves.drain(steps.clone()),
            Self::DropLines { ref rows, ref cols } => *water = without(water, rows, cols)?,
            Self::DropLineAndShorten(line) => {
                let side = water.rows() as u64;
                *water = without(water, &(line..line + 1), &(line..line + 1))?;
                moves.iter_mut().for_each(|movement| {
                    movement.distance -= (movement.distance + side / 2) / side
                });
            }
            Self::Cap { ref rows, ref cols, most } => {
                block(rows, cols).for_each(|position| water[position] = water[position].min(most))
            }
            Self::SetMove(index, movement) => moves[index] = movement,
            Self::SkipThrows(_) | Self::MergeRow(_) | Self::MergeCol(_) | Self::SetHeight(..) => {
                return None;
            }
        }
        Some(())
    }
}

fn block(rows: &Range<usize>, cols: &Range<usize>) -> impl Iterator<Item = Position> {
    rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)))
}

fn without<T: Copy>(grid: &Grid<T>, rows: &Range<usize>, cols: &Range<usize>) -> Option<Grid<T>> {
    let skip = |index: usize, gone: &Range<usize>| {
        if index < gone.start { index } else { index + gone.len() }
    };
    let size = (grid.rows() - rows.len(), grid.cols() - cols.len());
    (size.0 > 0 && size.1 > 0).then(|| {
        Grid::from_fn(size.0, size.1, |(row, col)| grid[(skip(row, rows), skip(col, cols))])
    })
}
