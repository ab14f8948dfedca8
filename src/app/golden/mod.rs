//! Golden tests: scripts and judge inputs, each with the output that it must give.

mod bless;
mod compare;
mod execute;
mod find;
mod junit;
mod parameters;
mod run;
mod stored;

pub use execute::{ErrorId, Report};
pub use find::{Test, find, judge_files};
pub use junit::{Junit, is_junit};
pub use parameters::unknown_parameter;
pub use run::{Detail, Options, Outcome, Verdict};
