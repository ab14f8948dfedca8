//! Judge inputs: reading them as people paste them, writing them, and checking that they are legal.

mod case;
mod legality;
mod lines;
mod read;

pub use case::{Case, answer};
pub use legality::Problem;
pub use lines::is_judge_input;
pub use read::{Arrival, Input, arrival, read, several_fall_warning};
