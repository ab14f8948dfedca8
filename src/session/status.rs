//! How a command ended: its exit status.

use crate::base::diagnostic::Code;
use crate::script::interpreter::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Status {
    Success = 0,
    /// What was being checked is wrong.
    Wrong = 1,
    /// Bad usage, or a file or program that cannot be used.
    Unusable = 2,
    /// Nothing ran.
    Malformed = 3,
    Runtime = 4,
    Interrupted = 130,
}

impl Status {
    pub fn of(failure: &Failure) -> Self {
        match failure {
            Failure::Malformed(_) => Self::Malformed,
            Failure::Runtime(report) => match report.code {
                Code::ExpectFailed => Self::Wrong,
                Code::Interrupted => Self::Interrupted,
                _ => Self::Runtime,
            },
            Failure::Output(_) | Failure::Usage(_) => Self::Unusable,
        }
    }
}
