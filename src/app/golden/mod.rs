//! Golden tests: scripts and judge inputs, each with the output that it must give.

mod bless;
mod comparison;
mod diff;
mod execute;
mod find;
mod golden_file;
mod junit;
mod options;
mod outcome;
mod parameters;
mod refusal;
mod run;
mod stored_reports;

pub use execute::{ErrorId, Report};
pub use find::{GoldenTest, find, judge_files};
pub use junit::{Junit, is_junit};
pub use options::Options;
pub use outcome::{Detail, Outcome, Verdict};
pub use parameters::unknown_parameter;
