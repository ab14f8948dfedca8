//! What happens in the right run of an input, step by step.

use crate::engine::{Cave, Field, Grid, Move, Outcome, Position, Step, Throw, World};
use crate::judge::Case;

pub struct Course {
    pub rows: usize,
    pub cols: usize,
    /// One of these two is empty.
    pub throws: Vec<ThrowFacts>,
    pub moves: Vec<MoveFacts>,
}

pub struct ThrowFacts {
    pub outcome: Outcome,
    pub landing: Option<Landing>,
}

pub struct Landing {
    pub is_on_floor: bool,
    /// Whether only cells above the cluster's lowest row hold it up.
    pub is_on_overhang: bool,
    /// Whether it passed another mineral side by side, and fell on.
    pub has_brushed: bool,
}

pub struct MoveFacts {
    pub movement: Move,
    /// Before the move.
    pub clouds: u64,
}

impl Course {
    /// `case` is legal.
    pub fn of(case: &Case) -> Self {
        let (rows, cols) = case.size();
        let mut course = Self { rows, cols, throws: Vec::new(), moves: Vec::new() };
        let mut world = case.start();
        for step in case.steps() {
            match (&mut world, step) {
                (World::Cave(cave), Step::Throw(throw)) => {
                    course.throws.push(ThrowFacts::take(cave, throw));
                }
                (World::Rain(field), Step::Move(movement)) => {
                    course.moves.push(MoveFacts::take(field, movement));
                }
                _ => {}
            }
        }
        course
    }
}

impl ThrowFacts {
    fn take(cave: &mut Cave, throw: Throw) -> Self {
        let mut broken = cave.clone();
        let outcome = cave.throw(throw);
        let landing = outcome.hit.filter(|_| outcome.fallen > 0).map(|col| {
            broken.set_mineral((cave.rows() - throw.height, col - 1), false);
            Landing::new(&broken.grid(), &broken.floating(), outcome.drop)
        });
        Self { outcome, landing }
    }
}

impl Landing {
    fn new(minerals: &Grid<bool>, loose: &Grid<bool>, drop: usize) -> Self {
        let cells: Vec<Position> = loose.positions().filter(|&cell| loose[cell]).collect();
        let lowest = cells.last().map_or(0, |&(row, _)| row);
        let is_fixed = |cell: Position, heading: (usize, isize)| {
            let beside = minerals.offset(cell, (heading.0 as isize, heading.1));
            beside.is_some_and(|beside| minerals[beside] && !loose[beside])
        };
        let is_on_floor = lowest + drop + 1 == minerals.rows();
        let is_lowest_row_held =
            cells.iter().any(|&cell| cell.0 == lowest && is_fixed(cell, (drop + 1, 0)));
        let brushes_at = |rows| {
            cells.iter().any(|&cell| is_fixed(cell, (rows, -1)) || is_fixed(cell, (rows, 1)))
        };
        Self {
            is_on_floor,
            is_on_overhang: !is_on_floor && !is_lowest_row_held,
            has_brushed: (1..drop).any(brushes_at),
        }
    }
}

impl MoveFacts {
    fn take(field: &mut Field, movement: Move) -> Self {
        let clouds = field.clouds();
        field.advance(movement);
        Self { movement, clouds }
    }
}
