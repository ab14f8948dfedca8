//! Inputs near a given one, for finding out what it is about that one that matters.

use std::ops::RangeInclusive;

use super::Request;
use super::rng::Rng;
use crate::puzzle::engine::{Direction, Grid, Move, grounded};
use crate::puzzle::input::{Case, Problem};

/// An input of any kind, on the scale of `like`: a little smaller or larger, and of another shape.
pub fn alike(problem: Problem, like: &Case, index: usize, seed: i64) -> Case {
    let mut rng = Rng::new(!seed, -1 - index as i64);
    let (rows, cols) = like.size();
    let (rows, cols) = if rng.chance(20) { (cols, rows) } else { (rows, cols) };
    let mut near = |size: usize, spread: usize, limits: RangeInclusive<usize>| {
        let (least, most) = match rng.below(4) {
            0 => (size - 1, size + 1),
            1 => (size * 3 / 4, size + spread),
            _ => (size / 2, 2 * size + spread),
        };
        rng.between(least.max(*limits.start()), most).min(*limits.end())
    };
    let rows = near(rows, 4, problem.sides());
    let cols = near(cols, 4, problem.sides());
    let steps = near(like.step_count(), 2, 1..=Problem::MAX_STEPS);
    let kind = Request::sized(problem, index, (1, 1), steps, &mut rng);
    Request { rows, cols, ..kind }.make(&mut rng)
}

/// `case` with a few random changes, unless they make it illegal.
pub fn varied(problem: Problem, case: &Case, index: usize, seed: i64) -> Option<Case> {
    let mut rng = Rng::new(!seed, -1 - index as i64);
    let mut case = case.clone();
    for _ in 0..rng.between(1, 4) {
        match &mut case {
            Case::Cave { minerals, heights } => vary_cave(minerals, heights, &mut rng),
            Case::Rain { water, moves } => vary_field(water, moves, &mut rng),
        }
    }
    if let Case::Cave { minerals, .. } = &mut case {
        *minerals = grounded(minerals);
    }
    problem.allows(&case).then_some(case)
}

fn vary_cave(minerals: &mut Grid<bool>, heights: &mut Vec<usize>, rng: &mut Rng) {
    let (rows, cols) = minerals.size();
    let row = rng.below(rows);
    let col = rng.below(cols);
    let step = rng.below(heights.len());
    match rng.below(11) {
        0 | 1 => minerals[(row, col)] ^= true,
        2 => *minerals = minerals.mirrored(),
        3 => *minerals = resized(minerals, Axis::kept(rows), Axis::changed(cols, col, rng)),
        4 => {
            let line = Axis::changed(rows, row, rng);
            for height in heights.iter_mut().filter(|height| **height > rows - row) {
                *height = *height + line.length - rows;
            }
            *minerals = resized(minerals, line, Axis::kept(cols));
        }
        5 => {
            let shift = rng.below(2);
            let cell = |(row, col): (usize, usize)| {
                (shift..cols + shift).contains(&col) && minerals[(row, col - shift)]
            };
            *minerals = Grid::from_fn(rows, cols + 1, cell);
        }
        // With a row of air on top, a miss can give every throw the other side.
        6 | 7 => {
            let start = if rng.chance(50) { minerals.mirrored() } else { minerals.clone() };
            *minerals =
                Grid::from_fn(rows + 1, cols, |(row, col)| row > 0 && start[(row - 1, col)]);
            heights.splice(..0, vec![rows + 1; rng.below(3)]);
        }
        8 => heights[step] = rows - row,
        9 if heights.len() > 1 => _ = heights.remove(step),
        _ => heights.insert(step + rng.below(2), rows - row),
    }
}

fn vary_field(water: &mut Grid<u64>, moves: &mut Vec<Move>, rng: &mut Rng) {
    let side = water.rows();
    let basket = (rng.below(side), rng.below(side));
    let step = rng.below(moves.len());
    let distance = moves[step].distance;
    let any = Move {
        direction: rng.pick(&Direction::ALL),
        distance: rng.between(1, 2 * side).min(50) as u64,
    };
    match rng.below(10) {
        0 | 1 => {
            water[basket] =
                rng.pick(&[0, 1, 2, 3, water[basket].saturating_sub(1), water[basket] + 1])
        }
        2 | 3 => {
            let line = Axis::changed(side, basket.0, rng);
            *water = resized(water, line, line);
        }
        4 | 5 => moves[step].direction = any.direction,
        6 => moves[step].distance = any.distance,
        7 => {
            let change = rng.pick(&[1, side as u64]);
            moves[step].distance =
                rng.pick(&[distance.saturating_sub(change).max(1), distance + change]);
        }
        8 if moves.len() > 1 => _ = moves.remove(step),
        _ => moves.insert(step + rng.below(2), any),
    }
}

/// A grid's rows or columns, with the one `at` doubled or dropped if the `length` differs.
#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    at: usize,
}

impl Axis {
    fn kept(length: usize) -> Self {
        Self { length, at: length }
    }

    fn changed(length: usize, at: usize, rng: &mut Rng) -> Self {
        Self { length: if length > 1 && rng.chance(40) { length - 1 } else { length + 1 }, at }
    }

    fn source(self, index: usize, old_length: usize) -> usize {
        let is_before = index < self.at || index == self.at && self.length > old_length;
        if is_before { index } else { index + old_length - self.length }
    }
}

fn resized<T: Copy>(grid: &Grid<T>, rows: Axis, cols: Axis) -> Grid<T> {
    Grid::from_fn(rows.length, cols.length, |(row, col)| {
        grid[(rows.source(row, grid.rows()), cols.source(col, grid.cols()))]
    })
}
