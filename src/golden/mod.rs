//! Golden tests: scripts and judge inputs, each with the output that it must give.

mod compare;
mod find;
mod run;

pub use find::find;
pub use run::{Options, Verdict};
