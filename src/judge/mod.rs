//! Judging a solution, and finding, shrinking and explaining an input that it gets wrong.
//!
//! It reaches the solution and the clock only through a [`Runner`]. The command's runs processes,
//! and the playground's asks the page, which is why the judging is `async`.

mod batch;
mod course;
mod explain;
mod finding;
mod generate;
mod inquiry;
mod limits;
#[cfg(feature = "cli")]
mod native;
mod note;
mod pace;
mod plan;
mod reading;
pub mod report;
mod runner;
mod shrink;
pub mod solution;
mod tester;
pub mod trial;

pub use self::finding::{Counterexample, Finding, Mark, Setback};
#[cfg(test)]
pub use self::generate::scheduled;
pub use self::generate::{Feature, Fresh, Size, generate};
pub use self::inquiry::Inquiry;
pub use self::limits::{FOLDER_BYTES, Limits, MOST_TASKS, OUTPUT_BYTES};
#[cfg(feature = "cli")]
pub use self::native::{Grader, Sandbox, modules_among, serve_sandbox};
pub use self::note::{Note, NoteKind};
pub use self::plan::{Plan, Progress, StressError, Test, Until};
pub use self::runner::Runner;
pub use self::solution::{Language, Runtime, Solution, Source};
pub use self::trial::Verdict;
