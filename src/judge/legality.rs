//! The limits and guarantees of the three problems.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::{Case, Input};
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Outcome, Position, Puzzle, Step, World};
use crate::notation::grouped;
use crate::source::Source;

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
    Height(usize),
    Distance(usize),
    SeveralFall(usize),
    Hook(usize),
}

impl Problem {
    pub const MAX_STEPS: usize = 100;
    pub const MAX_WATER: u64 = 100;
    pub const MAX_DISTANCE: u64 = 50;

    pub fn puzzle(self) -> Puzzle {
        if self == Self::Rain { Puzzle::Rain } else { Puzzle::Cave }
    }

    /// How many rows, and how many columns, a grid may have.
    pub fn sides(self) -> RangeInclusive<usize> {
        if self == Self::Rain { 2..=50 } else { 1..=100 }
    }

    pub fn check(self, case: &Case) -> Result<(), Violation> {
        let require = |holds: bool, violation| if holds { Ok(()) } else { Err(violation) };
        let (rows, cols) = case.size();
        require(case.puzzle() == self.puzzle(), Violation::OtherPuzzle)?;
        require(self.sides().contains(&rows), Violation::Rows)?;
        require(
            self.sides().contains(&cols) && (self != Self::Rain || rows == cols),
            Violation::Cols,
        )?;
        require((1..=Self::MAX_STEPS).contains(&case.step_count()), Violation::StepCount)?;
        if let Case::Rain { water, moves } = case {
            water.positions().try_for_each(|position| {
                require(water[position] <= Self::MAX_WATER, Violation::Water(position))
            })?;
            let mut distances = moves.iter().map(|movement| movement.distance).enumerate();
            return distances.try_for_each(|(index, distance)| {
                require((1..=Self::MAX_DISTANCE).contains(&distance), Violation::Distance(index))
            });
        }
        let World::Cave(mut cave) = case.start() else { return Err(Violation::OtherPuzzle) };
        cave.first_floating().map_or(Ok(()), |position| Err(Violation::Floating(position)))?;
        for (index, step) in case.steps().enumerate() {
            let Step::Throw(throw) = step else { return Err(Violation::OtherPuzzle) };
            require((1..=rows).contains(&throw.height), Violation::Height(index))?;
            self.check_throw(index, cave.throw(throw))?;
        }
        Ok(())
    }

    /// The guarantees that only show while simulating, for the throw with this index.
    pub fn check_throw(self, index: usize, outcome: Outcome) -> Result<(), Violation> {
        if outcome.fallen_clusters > 1 {
            Err(Violation::SeveralFall(index))
        } else if outcome.hooked && self == Self::CaveWithoutHooks {
            Err(Violation::Hook(index))
        } else {
            Ok(())
        }
    }

    pub fn allows(self, case: &Case) -> bool {
        self.check(case).is_ok()
    }

    /// Like [`Problem::check`], with a report that points into the input.
    pub fn validate(self, input: &Input, source: &Source) -> Result<(), Diagnostic> {
        let Err(violation) = self.check(&input.case) else { return Ok(()) };
        let (spans, (rows, cols)) = (&input.spans, input.case.size());
        let sides = format!("{} to {}", self.sides().start(), self.sides().end());
        let step = |index: usize| format!("step {}, `{}`,", index + 1, input.case.step(index));
        let (span, found, rule) = match violation {
            Violation::OtherPuzzle => (spans.size_line, format!("this is a {}", input.case.puzzle()), format!("is about a {}", self.puzzle())),
            Violation::Rows => (spans.row_count, format!("there are {rows} rows"), format!("allows {sides} rows")),
            Violation::Cols => (spans.col_count, format!("there are {cols} columns"), format!("allows {sides} columns")),
            Violation::StepCount => {
                let noun = if self == Self::Rain { "moves" } else { "throws" };
                (spans.step_count, format!("there are {} {noun}", grouped(input.case.step_count())), format!("allows 1 to {} {noun}", Self::MAX_STEPS))
            }
            Violation::Floating(position) => (input.cell_span(position, source), "this mineral floats".into(), "guarantees that nothing floats at the start".into()),
            Violation::Water(position) => (input.cell_span(position, source), "this basket holds too much".into(), format!("allows 0 to {} in a basket", Self::MAX_WATER)),
            Violation::Height(index) => (spans.steps[index], format!("{} is outside the cave", step(index)), format!("allows heights from 1 to {rows}")),
            Violation::Distance(index) => (spans.steps[index], format!("{} has a distance out of range", step(index)), format!("allows distances from 1 to {}", Self::MAX_DISTANCE)),
            Violation::SeveralFall(index) => (spans.steps[index], format!("{} makes two or more clusters fall", step(index)), "guarantees that only one cluster falls at a time".into()),
            Violation::Hook(index) => (spans.steps[index], format!("{} lands a cluster on a hook", step(index)), "guarantees that a cluster lands on the lowest cell of one of its columns; 18500 allows hooks".into()),
        };
        Err(Diagnostic::error(Code::IllegalInput, format!("this input is not legal for {self}"))
            .label(span, found)
            .help(format!("{self} {rule}.")))
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cave => "BOJ 18500",
            Self::CaveWithoutHooks => "BOJ 2933",
            Self::Rain => "BOJ 21610",
        })
    }
}
