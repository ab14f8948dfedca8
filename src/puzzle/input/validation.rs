//! The reports on an input that is not legal.

use super::legality::{BadStep, Problem, Violation};
use super::{Case, Input};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{grouped, say};
use crate::base::source::{Source, Span};
use crate::puzzle::engine::Puzzle;

impl Problem {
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
        Diagnostic::error(
            Code::IllegalInput,
            say!("this input is not legal for {problem}", problem = self),
        )
        .label(at, violation.finding(case))
        .help(self.rule(violation, case))
    }

    pub fn rule(self, violation: Violation, case: &Case) -> String {
        let problem = self;
        let (least, most) = self.sides().into_inner();
        match violation {
            Violation::OtherPuzzle => match self.puzzle() {
                Puzzle::Cave => say!("{problem} is about a cave.", problem),
                Puzzle::Rain => say!("{problem} is about a rain field.", problem),
            },
            Violation::Rows => {
                say!("{problem} allows {least} to {most} rows.", problem, least, most)
            }
            Violation::Cols => {
                say!("{problem} allows {least} to {most} columns.", problem, least, most)
            }
            Violation::StepCount => {
                let limit = Self::MAX_STEPS;
                match self.puzzle() {
                    Puzzle::Cave => say!("{problem} allows 1 to {limit} throws.", problem, limit),
                    Puzzle::Rain => say!("{problem} allows 1 to {limit} moves.", problem, limit),
                }
            }
            Violation::Floating(_) => {
                say!("{problem} guarantees that nothing floats at the start.", problem)
            }
            Violation::Water(_) => {
                say!("{problem} allows 0 to {limit} in a basket.", problem, limit = Self::MAX_WATER)
            }
            Violation::Step(_, BadStep::Height) => {
                say!("{problem} allows heights from 1 to {rows}.", problem, rows = case.size().0)
            }
            Violation::Step(_, BadStep::Distance) => {
                let limit = Self::MAX_DISTANCE;
                say!("{problem} allows distances from 1 to {limit}.", problem, limit)
            }
            Violation::Step(_, BadStep::SeveralFall) => {
                say!("{problem} guarantees that only one cluster falls at a time.", problem)
            }
            Violation::Step(_, BadStep::Hook) => say!(
                "{problem} guarantees that a cluster lands on the lowest cell of one of its \
                 columns; 18500 allows hooks.",
                problem
            ),
        }
    }
}

impl Violation {
    pub fn finding(self, case: &Case) -> String {
        let (rows, cols) = case.size();
        match self {
            Self::OtherPuzzle => match case.puzzle() {
                Puzzle::Cave => say!("this is a cave").to_owned(),
                Puzzle::Rain => say!("this is a rain field").to_owned(),
            },
            Self::Rows => say!("there are {rows} rows", rows),
            Self::Cols => say!("there are {cols} columns", cols),
            Self::StepCount => match case.puzzle() {
                Puzzle::Cave => {
                    say!("there are {count} throws", count = grouped(case.step_count()))
                }
                Puzzle::Rain => say!("there are {count} moves", count = grouped(case.step_count())),
            },
            Self::Floating((row, col)) => {
                say!(
                    "the mineral at height {height}, column {column} floats",
                    height = rows - row,
                    column = col + 1
                )
            }
            Self::Water((row, col)) => {
                say!(
                    "the basket at row {row}, column {column} holds too much",
                    row = row + 1,
                    column = col + 1
                )
            }
            Self::Step(index, fault) => {
                let number = index + 1;
                let step = case.step(index);
                match fault {
                    BadStep::Height => {
                        say!("step {number}, `{step}`, is outside the cave", number, step)
                    }
                    BadStep::Distance => {
                        say!("step {number}, `{step}`, has a distance out of range", number, step)
                    }
                    BadStep::SeveralFall => {
                        say!(
                            "step {number}, `{step}`, makes two or more clusters fall",
                            number,
                            step
                        )
                    }
                    BadStep::Hook => {
                        say!("step {number}, `{step}`, lands a cluster on a hook", number, step)
                    }
                }
            }
        }
    }
}
