//! A script's random choices. `forall` records those of a failing round, and replays simpler ones.

mod simpler;

pub use self::simpler::{PASSES, Weight};
use crate::puzzle::engine::{Grid, Puzzle, Snapshot, grounded};
use crate::puzzle::random::Random;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Number {
        value: i64,
        low: i64,
        high: i64,
    },
    /// A mineral is an amount of 1.
    World {
        puzzle: Puzzle,
        amounts: Grid<u64>,
    },
}

/// The choices of one round.
#[derive(Clone, Default)]
pub struct Tape {
    /// What to choose, as far as it fits what is asked. Without it, the generator chooses.
    wanted: Option<std::vec::IntoIter<Choice>>,
    pub made: Vec<Choice>,
    /// Whether the round has called `seed`. Choices after that are not recorded or replayed.
    is_seeded: bool,
}

impl Tape {
    pub fn replaying(wanted: Vec<Choice>) -> Self {
        Self { wanted: Some(wanted.into_iter()), ..Self::default() }
    }
}

pub struct Chooser<'a> {
    pub random: &'a mut Random,
    pub tape: Option<&'a mut Tape>,
}

impl Chooser<'_> {
    pub fn seed(&mut self, seed: i64) {
        *self.random = Random::new(seed);
        self.tape.iter_mut().for_each(|tape| tape.is_seeded = true);
    }

    /// `low` is at most `high`.
    pub fn number(&mut self, low: i64, high: i64) -> i64 {
        let Some(tape) = self.tape.as_mut().filter(|tape| !tape.is_seeded) else {
            return self.random.between(low, high);
        };
        let value = match tape.wanted.as_mut().map(Iterator::next) {
            None => self.random.between(low, high),
            Some(Some(Choice::Number { value, .. })) => value.clamp(low, high),
            Some(_) => simplest(low, high),
        };
        tape.made.push(Choice::Number { value, low, high });
        value
    }

    pub fn world(&mut self, puzzle: Puzzle, rows: usize, cols: usize) -> Snapshot {
        let mut fresh = || match puzzle {
            Puzzle::Cave => Snapshot::Cave(self.random.cave(rows, cols)),
            Puzzle::Rain => Snapshot::Rain(self.random.rain(rows, cols)),
        };
        let Some(tape) = self.tape.as_mut().filter(|tape| !tape.is_seeded) else { return fresh() };
        let world = match tape.wanted.as_mut().map(Iterator::next) {
            None => fresh(),
            Some(Some(Choice::World { amounts, .. })) => {
                world_of(puzzle, &fitted(&amounts, rows, cols))
            }
            Some(_) => world_of(puzzle, &Grid::from_fn(rows, cols, |_| 0)),
        };
        let amounts = match &world {
            Snapshot::Cave(minerals) => minerals.map(|&mineral| u64::from(mineral)),
            Snapshot::Rain(baskets) => baskets.water(),
        };
        tape.made.push(Choice::World { puzzle, amounts });
        world
    }
}

fn simplest(low: i64, high: i64) -> i64 {
    0.clamp(low, high)
}

fn world_of(puzzle: Puzzle, amounts: &Grid<u64>) -> Snapshot {
    match puzzle {
        Puzzle::Cave => Snapshot::Cave(grounded(&amounts.map(|&amount| amount > 0))),
        Puzzle::Rain => Snapshot::Rain(Grid::with_usual_clouds(amounts)),
    }
}

/// Cropped or padded at the top and the right, so that the floor and the clouds keep their cells.
fn fitted(amounts: &Grid<u64>, rows: usize, cols: usize) -> Grid<u64> {
    Grid::from_fn(rows, cols, |(row, col)| match (row + amounts.rows()).checked_sub(rows) {
        Some(row) if col < amounts.cols() => amounts[(row, col)],
        _ => 0,
    })
}
