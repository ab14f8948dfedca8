//! Judge inputs: reading them as people paste them, writing them, and checking that they are legal.

mod case;
mod file;
#[cfg(feature = "tools")]
mod legality;
mod lines;
mod located;
mod read;
#[cfg(feature = "cli")]
mod validation;
mod written;

pub use case::{Case, answer};
pub use file::read;
#[cfg(feature = "tools")]
pub use legality::Problem;
#[cfg(feature = "cli")]
pub use legality::Violation;
#[cfg(feature = "cli")]
pub use lines::uncommented;
pub use lines::{Line, Lines, starts_like_an_input};
pub use located::{Input, several_fall_warning};
#[cfg(feature = "cli")]
pub use read::{Arrival, arrival};
