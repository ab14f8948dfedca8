//! The limits and guarantees of the three problems.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::Case;
use crate::puzzle::engine::{Cave, Grid, Move, Outcome, Position, Puzzle, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// BOJ 18500.
    Cave,
    /// BOJ 2933.
    CaveWithoutHooks,
    /// BOJ 21610.
    Rain,
}

/// The first thing that makes a case illegal. Steps count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    OtherPuzzle,
    Rows,
    Cols,
    Floating(Position),
    Water(Position),
    StepCount,
    Step(usize, BadStep),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadStep {
    Height,
    Distance,
    SeveralFall,
    Hook,
}

impl Problem {
    pub const MAX_STEPS: usize = 100;
    pub const MAX_WATER: u64 = 100;
    pub const MAX_DISTANCE: u64 = 50;

    pub fn number(self) -> u32 {
        match self {
            Self::Cave => 18500,
            Self::CaveWithoutHooks => 2933,
            Self::Rain => 21610,
        }
    }

    pub fn puzzle(self) -> Puzzle {
        match self {
            Self::Cave | Self::CaveWithoutHooks => Puzzle::Cave,
            Self::Rain => Puzzle::Rain,
        }
    }

    /// How many rows, and how many columns, a grid may have.
    pub fn sides(self) -> RangeInclusive<usize> {
        match self.puzzle() {
            Puzzle::Cave => 1..=100,
            Puzzle::Rain => 2..=50,
        }
    }

    pub fn check(self, case: &Case) -> Result<(), Violation> {
        let (rows, cols) = case.size();
        require(case.puzzle() == self.puzzle(), Violation::OtherPuzzle)?;
        require(self.sides().contains(&rows), Violation::Rows)?;
        let has_shape = match self.puzzle() {
            Puzzle::Cave => true,
            Puzzle::Rain => rows == cols,
        };
        require(self.sides().contains(&cols) && has_shape, Violation::Cols)?;
        require((1..=Self::MAX_STEPS).contains(&case.step_count()), Violation::StepCount)?;
        match case {
            Case::Cave { minerals, .. } => self.check_cave(Cave::new(minerals), case),
            Case::Rain { water, moves } => check_field(water, moves),
        }
    }

    fn check_cave(self, mut cave: Cave, case: &Case) -> Result<(), Violation> {
        let heights = 1..=cave.rows();
        cave.first_floating().map_or(Ok(()), |position| Err(Violation::Floating(position)))?;
        for (index, step) in case.steps().enumerate() {
            let Step::Throw(throw) = step else { return Err(Violation::OtherPuzzle) };
            require(heights.contains(&throw.height), Violation::Step(index, BadStep::Height))?;
            self.check_throw(index, cave.throw(throw))?;
        }
        Ok(())
    }

    /// The guarantees that only show while simulating, for the throw with this index.
    pub fn check_throw(self, index: usize, outcome: Outcome) -> Result<(), Violation> {
        if outcome.fallen_clusters > 1 {
            Err(Violation::Step(index, BadStep::SeveralFall))
        } else if outcome.hooked && self == Self::CaveWithoutHooks {
            Err(Violation::Step(index, BadStep::Hook))
        } else {
            Ok(())
        }
    }

    pub fn allows(self, case: &Case) -> bool {
        self.check(case).is_ok()
    }
}

fn require(holds: bool, violation: Violation) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(violation) }
}

fn check_field(water: &Grid<u64>, moves: &[Move]) -> Result<(), Violation> {
    if let Some(position) = water.find(|&amount| amount > Problem::MAX_WATER) {
        return Err(Violation::Water(position));
    }
    for (index, movement) in moves.iter().enumerate() {
        let is_in_range = (1..=Problem::MAX_DISTANCE).contains(&movement.distance);
        require(is_in_range, Violation::Step(index, BadStep::Distance))?;
    }
    Ok(())
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BOJ {}", self.number())
    }
}
