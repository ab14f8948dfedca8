//! The limits and guarantees of the three problems.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::{Case, Input};
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Cave, Grid, Move, Outcome, Position, Puzzle, Step};
use crate::source::{Source, Span};
use crate::text::grouped;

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

    /// The problem that allows the most inputs of `puzzle`.
    pub fn widest(puzzle: Puzzle) -> Self {
        match puzzle {
            Puzzle::Cave => Self::Cave,
            Puzzle::Rain => Self::Rain,
        }
    }

    /// Like [`Problem::check`], with a report that points into the input.
    pub fn validate(self, input: &Input, source: &Source) -> Result<(), Diagnostic> {
        self.check(&input.case).map_err(|violation| {
            let spans = &input.spans;
            let at = match violation {
                Violation::OtherPuzzle => spans.size_line,
                Violation::Rows => spans.row_count,
                Violation::Cols => spans.col_count,
                Violation::StepCount => spans.step_count,
                Violation::Floating(cell) | Violation::Water(cell) => input.cell_span(cell, source),
                Violation::Step(index, _) => spans.steps[index],
            };
            self.report(violation, &input.case, at)
        })
    }

    /// `at` is where the part of `case` that breaks the rule was written.
    pub fn report(self, violation: Violation, case: &Case, at: Span) -> Diagnostic {
        Diagnostic::error(Code::IllegalInput, format!("this input is not legal for {self}"))
            .label(at, violation.finding(case))
            .help(self.rule(violation, case))
    }

    pub fn rule(self, violation: Violation, case: &Case) -> String {
        let (least, most) = self.sides().into_inner();
        match violation {
            Violation::OtherPuzzle => match self.puzzle() {
                Puzzle::Cave => format!("{self} is about a cave."),
                Puzzle::Rain => format!("{self} is about a rain field."),
            },
            Violation::Rows => format!("{self} allows {least} to {most} rows."),
            Violation::Cols => format!("{self} allows {least} to {most} columns."),
            Violation::StepCount => match self.puzzle() {
                Puzzle::Cave => format!("{self} allows 1 to {} throws.", Self::MAX_STEPS),
                Puzzle::Rain => format!("{self} allows 1 to {} moves.", Self::MAX_STEPS),
            },
            Violation::Floating(_) => {
                format!("{self} guarantees that nothing floats at the start.")
            }
            Violation::Water(_) => format!("{self} allows 0 to {} in a basket.", Self::MAX_WATER),
            Violation::Step(_, BadStep::Height) => {
                format!("{self} allows heights from 1 to {}.", case.size().0)
            }
            Violation::Step(_, BadStep::Distance) => {
                format!("{self} allows distances from 1 to {}.", Self::MAX_DISTANCE)
            }
            Violation::Step(_, BadStep::SeveralFall) => {
                format!("{self} guarantees that only one cluster falls at a time.")
            }
            Violation::Step(_, BadStep::Hook) => format!(
                "{self} guarantees that a cluster lands on the lowest cell of one of its columns; \
                 18500 allows hooks."
            ),
        }
    }
}

fn require(holds: bool, violation: Violation) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(violation) }
}

fn check_field(water: &Grid<u64>, moves: &[Move]) -> Result<(), Violation> {
    for position in water.positions() {
        require(water[position] <= Problem::MAX_WATER, Violation::Water(position))?;
    }
    for (index, movement) in moves.iter().enumerate() {
        let is_in_range = (1..=Problem::MAX_DISTANCE).contains(&movement.distance);
        require(is_in_range, Violation::Step(index, BadStep::Distance))?;
    }
    Ok(())
}

impl Violation {
    pub fn finding(self, case: &Case) -> String {
        let (rows, cols) = case.size();
        match self {
            Self::OtherPuzzle => match case.puzzle() {
                Puzzle::Cave => "this is a cave".to_owned(),
                Puzzle::Rain => "this is a rain field".to_owned(),
            },
            Self::Rows => format!("there are {rows} rows"),
            Self::Cols => format!("there are {cols} columns"),
            Self::StepCount => match case.puzzle() {
                Puzzle::Cave => format!("there are {} throws", grouped(case.step_count())),
                Puzzle::Rain => format!("there are {} moves", grouped(case.step_count())),
            },
            Self::Floating((row, col)) => {
                format!("the mineral at height {}, column {} floats", rows - row, col + 1)
            }
            Self::Water((row, col)) => {
                format!("the basket at row {}, column {} holds too much", row + 1, col + 1)
            }
            Self::Step(index, fault) => {
                let number = index + 1;
                let step = case.step(index);
                match fault {
                    BadStep::Height => format!("step {number}, `{step}`, is outside the cave"),
                    BadStep::Distance => {
                        format!("step {number}, `{step}`, has a distance out of range")
                    }
                    BadStep::SeveralFall => {
                        format!("step {number}, `{step}`, makes two or more clusters fall")
                    }
                    BadStep::Hook => format!("step {number}, `{step}`, lands a cluster on a hook"),
                }
            }
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BOJ {}", self.number())
    }
}
