//! Golden tests: scripts and judge inputs, each with the output that it must give.

mod bless;
mod blocks;
mod comparison;
mod diff;
mod execute;
mod find;
mod golden_file;
mod junit;
mod name;
mod options;
mod outcome;
mod parameters;
mod refusal;
mod report;
mod run;
mod stored_reports;

pub use find::{GoldenTest, find, judge_files};
pub use junit::{Junit, is_junit};
pub use name::TestName;
pub use options::Options;
pub use outcome::{Detail, Outcome, Section, Verdict};
pub use parameters::unknown_parameter;
pub use report::ErrorId;
