//! The ways of making an input smaller. The result need not be legal; the shrinker checks.

use std::ops::Range;

use crate::puzzle::engine::{Direction, Grid, Move, Snapshot, grounded};
use crate::puzzle::input::Case;
use crate::puzzle::shrink::{self, GridEdit, chunks, sizes};

/// Groups of edits, those that cut the most first.
pub const PASSES: [fn(&Case) -> Vec<Edit>; 5] =
    [step_edits, line_edits, cell_edits, number_edits, merge_edits];

#[derive(Clone, Debug)]
pub enum Edit {
    DropSteps(Range<usize>),
    /// Starts from the cave after this many throws, mirrored if the next came from the right.
    SkipThrows(usize),
    Grid(GridEdit),
    /// Like dropping a field's row and column, with the moves that wrap kept as far from the edge.
    DropLineAndShorten(usize),
    SetHeight(usize, usize),
    SetMove(usize, Move),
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
    match case {
        Case::Cave { minerals, .. } => {
            shrink::line_drops(minerals.size()).map(Edit::Grid).collect()
        }
        Case::Rain { water, .. } => {
            let shortening = (0..water.rows()).map(Edit::DropLineAndShorten);
            shrink::square_drops(water.rows()).map(Edit::Grid).chain(shortening).collect()
        }
    }
}

fn cell_edits(case: &Case) -> Vec<Edit> {
    let amounts = match case {
        Case::Cave { .. } => shrink::CAVE_CAPS,
        Case::Rain { .. } => shrink::FIELD_CAPS,
    };
    shrink::caps(case.size(), amounts).map(Edit::Grid).collect()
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
    match case {
        Case::Cave { minerals, .. } => shrink::merges(minerals.size()).map(Edit::Grid).collect(),
        Case::Rain { .. } => Vec::new(),
    }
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
            Self::Grid(ref edit) => {
                let (rows, _) = edit.lost_lines();
                let below = minerals.rows() - rows.end;
                *minerals = edit.apply(&minerals.map(|&cell| cell.into()))?.map(|&cell| cell > 0);
                for height in heights.iter_mut().filter(|height| **height > below) {
                    *height = height.saturating_sub(rows.len()).max(below + 1).min(minerals.rows());
                }
            }
            Self::SetHeight(index, height) => heights[index] = height,
            Self::DropLineAndShorten(_) | Self::SetMove(..) => return None,
        }
        Some(())
    }

    fn apply_to_field(&self, water: &mut Grid<u64>, moves: &mut Vec<Move>) -> Option<()> {
        match *self {
            Self::DropSteps(ref steps) => _ = moves.drain(steps.clone()),
            Self::Grid(ref edit) => *water = edit.apply(water)?,
            Self::DropLineAndShorten(line) => {
                let side = water.rows() as u64;
                *water = GridEdit::DropLines { rows: line..line + 1, cols: line..line + 1 }
                    .apply(water)?;
                moves.iter_mut().for_each(|movement| {
                    movement.distance -= (movement.distance + side / 2) / side
                });
            }
            Self::SetMove(index, movement) => moves[index] = movement,
            Self::SkipThrows(_) | Self::SetHeight(..) => return None,
        }
        Some(())
    }
}
