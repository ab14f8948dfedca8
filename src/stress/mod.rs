//! Judging a solution, and finding, shrinking and explaining an input that it gets wrong. The
//! generators and the known mistakes run no program, and so belong to the core.

mod generate;
pub mod mistakes;

#[cfg(feature = "cli")]
mod course;
#[cfg(feature = "cli")]
mod explain;
#[cfg(feature = "cli")]
mod finding;
#[cfg(feature = "cli")]
mod inquiry;
#[cfg(feature = "cli")]
mod limits;
#[cfg(feature = "cli")]
mod note;
#[cfg(feature = "cli")]
mod pace;
#[cfg(feature = "cli")]
mod plan;
#[cfg(feature = "cli")]
mod reading;
#[cfg(feature = "cli")]
pub mod report;
#[cfg(feature = "cli")]
mod shrink;
#[cfg(feature = "cli")]
mod solution;
#[cfg(feature = "cli")]
mod tester;
#[cfg(feature = "cli")]
mod trial;

#[cfg(test)]
pub use self::generate::scheduled;
pub use self::generate::{Size, generate};
#[cfg(feature = "cli")]
pub use self::{
    finding::{Counterexample, Finding},
    generate::{Feature, Fresh},
    inquiry::Inquiry,
    limits::Limits,
    note::{Note, NoteKind},
    plan::{Plan, Progress, Purpose, StressError, Test},
    solution::{Language, Program, Solution, Source, sweep_strays},
    trial::Verdict,
};
