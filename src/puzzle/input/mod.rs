//! Judge inputs: reading them as people paste them, writing them, and checking that they are legal.

mod case;
mod file;
mod input;
mod legality;
mod lines;
mod read;
mod written;

pub use case::{Case, answer};
pub use file::read;
pub use input::{Input, several_fall_warning};
pub use legality::{Problem, Violation};
pub use lines::{Line, Lines, starts_like_an_input, uncommented};
pub use read::{Arrival, arrival};
