//! The mistakes that people make, as switches on two plain simulators. With no switch on, those
//! are also the oracle for the engines' tests.

pub mod cave;
pub mod rain;

pub use self::cave::CaveMistake;
pub use self::rain::{Edges, Gain, Order, RainMistake, Spared};
use crate::base::i18n::say;
use crate::puzzle::engine::{Grid, Puzzle, Step};
use crate::puzzle::input::Case;
use crate::puzzle::notation::cave_row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    Cave(CaveMistake),
    Rain(RainMistake),
}

/// What a solution with some mistake does on some input.
#[derive(Debug, PartialEq, Eq)]
pub enum Prediction {
    Answer(String),
    /// The mistake leads to a throw that the judge never asks, on which solutions differ.
    Unspecified,
    /// It leaves the grid, and anything may follow.
    LikelyWrong,
}

impl Mistake {
    /// Most frequent first. Readings of one mistake are neighbours, and share its name.
    const ALL: [Self; 20] = [
        Self::Cave(CaveMistake::ColumnBottomsOnly),
        Self::Cave(CaveMistake::LowestRowOnly),
        Self::Cave(CaveMistake::CellsFallApart),
        Self::Cave(CaveMistake::StopsAtSideContact),
        Self::Cave(CaveMistake::SidesSwapped),
        Self::Cave(CaveMistake::OneSideOnly),
        Self::Cave(CaveMistake::HeightsFromTop),
        Self::Rain(RainMistake::WrapsOnce),
        Self::Rain(RainMistake::StopsWithoutClouds),
        Self::Rain(RainMistake::DiagonalsWrap(Edges::All)),
        Self::Rain(RainMistake::DiagonalsWrap(Edges::TopAndLeft)),
        Self::Rain(RainMistake::CopiesToNeighbours(Gain::One)),
        Self::Rain(RainMistake::CopiesToNeighbours(Gain::Count)),
        Self::Rain(RainMistake::CopiesToNeighbours(Gain::RunningCount)),
        Self::Rain(RainMistake::CloudsReset),
        Self::Rain(RainMistake::RainedBasketsEvaporate(Spared::None)),
        Self::Rain(RainMistake::RainedBasketsEvaporate(Spared::WhereCloudsStarted)),
        Self::Rain(RainMistake::CopiesBeforeAllRain(Order::WhereTheyLand)),
        Self::Rain(RainMistake::CopiesBeforeAllRain(Order::WhereTheyFormed)),
        Self::Rain(RainMistake::CopiesBeforeAllRain(Order::AsTheProblemLists)),
    ];

    pub fn of(puzzle: Puzzle) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |mistake| mistake.puzzle() == puzzle)
    }

    fn puzzle(self) -> Puzzle {
        match self {
            Self::Cave(_) => Puzzle::Cave,
            Self::Rain(_) => Puzzle::Rain,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Cave(CaveMistake::ColumnBottomsOnly) => "column-bottoms-only",
            Self::Cave(CaveMistake::LowestRowOnly) => "lowest-row-only",
            Self::Cave(CaveMistake::CellsFallApart) => "cells-fall-apart",
            Self::Cave(CaveMistake::StopsAtSideContact) => "stops-at-side-contact",
            Self::Cave(CaveMistake::SidesSwapped) => "sides-swapped",
            Self::Cave(CaveMistake::OneSideOnly) => "one-side-only",
            Self::Cave(CaveMistake::HeightsFromTop) => "heights-from-top",
            Self::Rain(RainMistake::WrapsOnce) => "wraps-once",
            Self::Rain(RainMistake::StopsWithoutClouds) => "stops-without-clouds",
            Self::Rain(RainMistake::DiagonalsWrap(_)) => "diagonals-wrap",
            Self::Rain(RainMistake::CopiesToNeighbours(_)) => "copies-to-neighbours",
            Self::Rain(RainMistake::CloudsReset) => "clouds-reset",
            Self::Rain(RainMistake::RainedBasketsEvaporate(_)) => "rained-baskets-evaporate",
            Self::Rain(RainMistake::CopiesBeforeAllRain(_)) => "copies-before-all-rain",
        }
    }

    /// What the solution seems to do, and what is right.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Cave(CaveMistake::ColumnBottomsOnly) => {
                say!(
                    "It behaves as if only the lowest cell of each column of a cluster can land. \
                     In 18500 any cell can, such as the inside of a hook."
                )
            }
            Self::Cave(CaveMistake::LowestRowOnly) => {
                say!(
                    "It behaves as if only a cluster's lowest row can land. A higher cell can come \
                     to rest on something first."
                )
            }
            Self::Cave(CaveMistake::CellsFallApart) => {
                say!(
                    "It behaves as if each cell of a floating cluster falls by itself. A cluster \
                     keeps its shape."
                )
            }
            Self::Cave(CaveMistake::StopsAtSideContact) => {
                say!(
                    "It behaves as if a falling cluster stops when it touches something sideways. \
                     Only what is under it stops it."
                )
            }
            Self::Cave(CaveMistake::SidesSwapped) => {
                say!(
                    "It behaves as if the first throw comes from the right. It comes from the \
                     left."
                )
            }
            Self::Cave(CaveMistake::OneSideOnly) => {
                say!("It behaves as if every throw comes from the left. The sides take turns.")
            }
            Self::Cave(CaveMistake::HeightsFromTop) => {
                say!("It behaves as if heights count from the top. Height 1 is the floor.")
            }
            Self::Rain(RainMistake::WrapsOnce) => {
                say!(
                    "It behaves as if a position is corrected by N only once, so long moves leave \
                     the grid. Take the distance modulo N first."
                )
            }
            Self::Rain(RainMistake::StopsWithoutClouds) => {
                say!(
                    "It behaves as if the run ends, or a move is skipped, when there are no \
                     clouds. Such a move still evaporates."
                )
            }
            Self::Rain(RainMistake::DiagonalsWrap(_)) => {
                say!("It behaves as if the copy phase wraps around the edges. Only clouds wrap.")
            }
            Self::Rain(RainMistake::CopiesToNeighbours(Gain::One)) => {
                say!(
                    "It behaves as if each wet diagonal neighbour gains 1. It is the basket that \
                     was rained on that gains."
                )
            }
            Self::Rain(RainMistake::CopiesToNeighbours(_)) => {
                say!(
                    "It behaves as if each wet diagonal neighbour gains the count of them. It is \
                     the basket that was rained on that gains."
                )
            }
            Self::Rain(RainMistake::CloudsReset) => {
                say!(
                    "It behaves as if every move starts from the first four clouds. It starts from \
                     those that the last move formed."
                )
            }
            Self::Rain(RainMistake::RainedBasketsEvaporate(Spared::None)) => {
                say!(
                    "It behaves as if baskets that were just rained on evaporate too. They are \
                     spared in that move."
                )
            }
            Self::Rain(RainMistake::RainedBasketsEvaporate(Spared::WhereCloudsStarted)) => {
                say!(
                    "It behaves as if the baskets that do not evaporate are those where the clouds \
                     started. They are those where the clouds rained."
                )
            }
            Self::Rain(RainMistake::CopiesBeforeAllRain(_)) => {
                say!(
                    "It behaves as if each cloud rains and copies before the next one rains. All \
                     the rain comes first."
                )
            }
        }
    }

    pub fn predict(self, case: &Case) -> Prediction {
        match (self, case) {
            (Self::Cave(mistake), Case::Cave { minerals, .. }) => {
                let mut minerals = minerals.clone();
                for step in case.steps() {
                    if let Step::Throw(throw) = step
                        && cave::throw(&mut minerals, throw, Some(mistake)).fallen_clusters > 1
                    {
                        return Prediction::Unspecified;
                    }
                }
                Prediction::Answer(minerals.lines().map(|row| cave_row(row) + "\n").collect())
            }
            (Self::Rain(mistake), Case::Rain { water, moves }) => {
                let mut field = rain::Field::new(&Grid::with_usual_clouds(water), Some(mistake));
                match moves.iter().try_for_each(|&movement| field.advance(movement)) {
                    Some(()) => {
                        Prediction::Answer(format!("{}\n", field.water.cells().iter().sum::<u64>()))
                    }
                    None => Prediction::LikelyWrong,
                }
            }
            _ => Prediction::Unspecified,
        }
    }

    /// Whether a solution with this mistake is expected to get `case` wrong.
    pub fn shows_on(self, case: &Case) -> bool {
        match self.predict(case) {
            Prediction::Answer(predicted) => predicted != case.answer(),
            Prediction::Unspecified => false,
            Prediction::LikelyWrong => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::engine::{Direction, Move};

    /// Worked by hand. After the rain the field is 0 0 1 / 1 1 0 / 1 1 0, so the middle basket has
    /// two wet diagonals and the other three have one each.
    #[test]
    fn variants_give_their_own_answers() {
        let case = Case::Rain {
            water: Grid::new(3, vec![0, 0, 1, 0, 0, 0, 0, 0, 0]),
            moves: vec![Move { direction: Direction::West, distance: 3 }],
        };
        let total = |mistake| match Mistake::Rain(mistake).predict(&case) {
            Prediction::Answer(total) => total,
            other => format!("{other:?}"),
        };
        assert_eq!(case.answer(), "10\n");
        assert_eq!(total(RainMistake::CopiesToNeighbours(Gain::One)), "8\n");
        assert_eq!(total(RainMistake::CopiesToNeighbours(Gain::Count)), "10\n");
        assert_eq!(total(RainMistake::CopiesToNeighbours(Gain::RunningCount)), "9\n");
        assert_eq!(total(RainMistake::DiagonalsWrap(Edges::TopAndLeft)), "11\n");
    }
}
