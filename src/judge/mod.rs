//! Judging a solution, and finding, shrinking and explaining an input that it gets wrong.
//!
//! It knows no script, and uses `base`, `puzzle` and `replay`. It reaches the solution and the clock
//! only through a [`Runner`]. The one in `native` runs processes, and the playground's asks the page,
//! which is why judging is `async`.

mod batch;
mod explain;
mod finding;
mod generate;
mod grading;
mod limits;
#[cfg(feature = "cli")]
mod mutation;
#[cfg(feature = "cli")]
mod native;
mod note;
mod pace;
mod plan;
mod reading;
pub mod report;
mod right_run;
mod runner;
mod shrinker;
pub mod solution;
mod tester;
pub mod trial;

#[cfg(feature = "playground")]
pub use self::finding::Mark;
pub use self::finding::{Counterexample, Finding, Setback};
#[cfg(all(test, feature = "cli"))]
pub use self::generate::scheduled;
#[cfg(feature = "cli")]
pub use self::generate::{Feature, Fresh, Size, generate};
pub use self::grading::Grading;
pub use self::limits::{FOLDER_BYTES, Limits, MOST_TASKS, OUTPUT_BYTES};
#[cfg(all(feature = "cli", unix))]
pub use self::native::while_solutions_pause;
#[cfg(feature = "cli")]
pub use self::native::{Depth, Grader, Milestone, Sandbox, modules_among, serve_sandbox};
pub use self::note::{Note, NoteKind};
pub use self::plan::{Plan, Progress, StressError, Test, Until};
pub use self::runner::Runner;
pub use self::solution::{Language, Runtime, Solution, Source};
pub use self::trial::Verdict;
