//! Either kind of world.

use super::{Basket, Cave, Field, Grid, Position, Step};
use crate::base::budget::{Cancel, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle {
    Cave,
    Rain,
}

/// Cheap to clone: storage is shared until a step changes it. Equality compares cells and clouds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum World {
    Cave(Cave),
    Rain(Field),
}

/// A world's cells as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Snapshot {
    Cave(Grid<bool>),
    Rain(Grid<Basket>),
}

impl World {
    pub fn new(snapshot: &Snapshot) -> Self {
        match snapshot {
            Snapshot::Cave(minerals) => Self::Cave(Cave::new(minerals)),
            Snapshot::Rain(baskets) => Self::Rain(Field::new(baskets)),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        match self {
            Self::Cave(cave) => Snapshot::Cave(cave.grid()),
            Self::Rain(field) => Snapshot::Rain(field.grid()),
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Cave(_) => Puzzle::Cave,
            Self::Rain(_) => Puzzle::Rain,
        }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Cave(cave) => (cave.rows(), cave.cols()),
            Self::Rain(field) => (field.rows(), field.cols()),
        }
    }

    /// Throws or moves so far.
    pub fn steps(&self) -> u64 {
        match self {
            Self::Cave(cave) => cave.steps(),
            Self::Rain(field) => field.steps(),
        }
    }

    /// The first floating mineral of a cave that has not been settled.
    pub fn first_floating(&self) -> Option<Position> {
        match self {
            Self::Cave(cave) => cave.first_floating(),
            Self::Rain(_) => None,
        }
    }

    /// Lets a cave's floating clusters fall.
    pub fn settle(&mut self, cancel: &Cancel) -> Result<(), Stop> {
        match self {
            Self::Cave(cave) => cave.settle(cancel),
            Self::Rain(_) => Ok(()),
        }
    }

    /// Takes a step. One meant for the other puzzle changes nothing.
    pub fn apply(&mut self, step: Step) {
        match (self, step) {
            (Self::Cave(cave), Step::Throw(throw)) => _ = cave.throw(throw),
            (Self::Rain(field), Step::Move(movement)) => field.advance(movement),
            _ => {}
        }
    }
}

impl Snapshot {
    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Cave(_) => Puzzle::Cave,
            Self::Rain(_) => Puzzle::Rain,
        }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Cave(grid) => grid.size(),
            Self::Rain(grid) => grid.size(),
        }
    }

    /// The number that people give the row with this index: a cave's count from the floor.
    pub fn row_number(&self, row: usize) -> usize {
        match self {
            Self::Cave(grid) => grid.rows() - row,
            Self::Rain(_) => row + 1,
        }
    }
}
