//! A world and the steps to take on it, as the judge poses them.

use std::fmt::{self, Display};

use crate::puzzle::engine::{Cave, Field, Grid, Move, Puzzle, Side, Step, Throw, World};
use crate::puzzle::notation::cave_row;
#[cfg(feature = "tools")]
use crate::puzzle::notation::literal;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// Throws come from the left first, then from each side in turn.
    Cave { minerals: Grid<bool>, heights: Vec<usize> },
    /// The field is square, and starts under the usual four clouds.
    Rain { water: Grid<u64>, moves: Vec<Move> },
}

impl Case {
    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Cave { .. } => Puzzle::Cave,
            Self::Rain { .. } => Puzzle::Rain,
        }
    }

    /// Rows and columns.
    #[cfg(feature = "tools")]
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Cave { minerals, .. } => minerals.size(),
            Self::Rain { water, .. } => water.size(),
        }
    }

    /// The world as written, before anything settles.
    pub fn start(&self) -> World {
        match self {
            Self::Cave { minerals, .. } => World::Cave(Cave::new(minerals)),
            Self::Rain { water, .. } => World::Rain(Field::new(&Grid::with_usual_clouds(water))),
        }
    }

    pub fn step_count(&self) -> usize {
        match self {
            Self::Cave { heights, .. } => heights.len(),
            Self::Rain { moves, .. } => moves.len(),
        }
    }

    pub fn step(&self, index: usize) -> Step {
        match self {
            Self::Cave { heights, .. } => {
                let side = if index.is_multiple_of(2) { Side::Left } else { Side::Right };
                Step::Throw(Throw { side, height: heights[index] })
            }
            Self::Rain { moves, .. } => Step::Move(moves[index]),
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        (0..self.step_count()).map(|index| self.step(index))
    }

    /// The world after the first `count` steps. Nothing may float at the start.
    #[cfg(feature = "tools")]
    pub fn world_after(&self, count: usize) -> World {
        let mut world = self.start();
        self.steps().take(count).for_each(|step| world.apply(step));
        world
    }

    /// The right answer. Nothing may float at the start.
    #[cfg(feature = "tools")]
    pub fn answer(&self) -> String {
        answer(&self.world_after(self.step_count()))
    }

    /// How many lines its answer has.
    pub fn answer_lines(&self) -> usize {
        match self {
            Self::Cave { minerals, .. } => minerals.rows(),
            Self::Rain { .. } => 1,
        }
    }

    /// The same world with only the first `count` steps.
    #[cfg(feature = "tools")]
    pub fn prefix(&self, count: usize) -> Self {
        let mut case = self.clone();
        match &mut case {
            Self::Cave { heights, .. } => heights.truncate(count),
            Self::Rain { moves, .. } => moves.truncate(count),
        }
        case
    }

    /// A script that prints the judge's answer.
    #[cfg(feature = "tools")]
    pub fn to_script(&self) -> String {
        let ending = match self.puzzle() {
            Puzzle::Cave => "print\n",
            Puzzle::Rain => "print water\n",
        };
        let start = literal(&self.start().snapshot()) + "\n";
        self.steps().fold(start, |script, step| script + &step.to_string() + "\n") + ending
    }
}

/// The input exactly as the judge would write it.
impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cave { minerals, heights } => {
                writeln!(f, "{} {}", minerals.rows(), minerals.cols())?;
                minerals.lines().try_for_each(|row| writeln!(f, "{}", cave_row(row)))?;
                writeln!(f, "{}", heights.len())?;
                write_line(f, heights)
            }
            Self::Rain { water, moves } => {
                writeln!(f, "{} {}", water.rows(), moves.len())?;
                water.lines().try_for_each(|row| write_line(f, row))?;
                moves.iter().try_for_each(|movement| {
                    writeln!(f, "{} {}", movement.direction.number(), movement.distance)
                })
            }
        }
    }
}

fn write_line(f: &mut fmt::Formatter<'_>, numbers: &[impl Display]) -> fmt::Result {
    for (index, number) in numbers.iter().enumerate() {
        write!(f, "{}{number}", if index == 0 { "" } else { " " })?;
    }
    writeln!(f)
}

/// What the judge expects when the steps end in `world`, with its last line end.
pub fn answer(world: &World) -> String {
    match world {
        World::Cave(cave) => {
            cave.grid().lines().fold(String::new(), |text, row| text + &cave_row(row) + "\n")
        }
        World::Rain(field) => format!("{}\n", field.water()),
    }
}
