//! The ways in which a command ends early.

use std::io;
use std::path::Path;

use crate::app::console;
use crate::base::budget::Stop;
use crate::base::diagnostic::io_reason;
use crate::base::i18n::say;
use crate::session::Status;

pub enum Exit {
    /// The user has been told why.
    Reported(Status),
    /// Bad usage, or a file or program that cannot be used.
    Unusable(String),
    Output(io::Error),
}

impl Exit {
    pub fn cannot_read(path: &Path, error: &io::Error) -> Self {
        Self::Unusable(say!(
            "cannot read {path}: {reason}",
            path = path.display(),
            reason = io_reason(error)
        ))
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::AlreadyExists => Self::Unusable(say!(
                "{path} already exists; add `--force` to replace it",
                path = path.display()
            )),
            _ => Self::Unusable(say!(
                "cannot write {path}: {reason}",
                path = path.display(),
                reason = io_reason(error)
            )),
        }
    }

    /// Tells the user, if that is still to do.
    pub fn announce(self) -> Status {
        match self {
            Self::Reported(status) => return status,
            // Whoever was reading has seen enough.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Success;
            }
            Self::Output(error) => console::error(&say!("cannot write the output: {error}", error)),
            Self::Unusable(message) => console::error(&message),
        }
        Status::Unusable
    }
}

impl From<io::Error> for Exit {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Stop> for Exit {
    fn from(stop: Stop) -> Self {
        if stop != Stop::Outdated {
            console::error(say!("interrupted"));
        }
        Self::Reported(Status::Interrupted)
    }
}
