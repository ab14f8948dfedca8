//! The rules of both puzzles. No text, files or spans.

mod cave;
mod grid;
mod rain;
mod step;
mod world;

pub use cave::{Cave, Outcome, grounded};
pub use grid::{Grid, Position};
pub use rain::{Basket, Field};
pub use step::{Direction, Move, Side, Step, Throw};
pub use world::{Puzzle, Snapshot, World};
