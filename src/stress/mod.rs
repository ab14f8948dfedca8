//! Finding, shrinking and explaining an input that a solution gets wrong. The generators and the
//! known mistakes run no program, and so belong to the core.

mod generate;
pub mod mistakes;

#[cfg(feature = "cli")]
mod explain;
#[cfg(feature = "cli")]
mod plan;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod search;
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
    plan::{Plan, Progress, StressError},
    report::{Counterexample, Finding},
    search::stress,
    solution::{Program, sweep_strays},
};
