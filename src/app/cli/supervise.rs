//! Running a command on a stack large enough for any script, and making sure that it stops.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::app::{console, signals};
use crate::base::budget::{Cancel, Stop, limits};
use crate::base::diagnostic::Diagnostic;
use crate::base::i18n::say;
use crate::base::source::Sources;
use crate::script::interpreter::Failure;
use crate::session::Status;

const TICK: Duration = Duration::from_millis(100);
/// How long a command has to stop by itself.
const GRACE_TICKS: u32 = 10;

/// Work polls the cancel flag, but not while it waits on a pipe. If it `may_be_abandoned`, the
/// process ends without it.
pub fn supervise(
    may_be_abandoned: fn(Stop) -> bool,
    work: impl FnOnce(Cancel) -> Status + Send + 'static,
) -> Status {
    let cancel = Cancel::default();
    let for_work = cancel.clone();
    signals::listen(cancel.clone());
    let (finished, outcome) = mpsc::channel();
    if let Err(error) = thread::Builder::new()
        .stack_size(limits::STACK_BYTES)
        .spawn(move || finished.send(work(for_work)))
    {
        console::error(&say!("cannot start a thread: {error}", error));
        return Status::Unusable;
    }
    let mut ticks = 0;
    loop {
        match (outcome.recv_timeout(TICK), cancel.check()) {
            (Ok(status), _) => return status,
            (Err(RecvTimeoutError::Disconnected), _) => return Status::Runtime,
            (_, Err(stop)) if may_be_abandoned(stop) && ticks == GRACE_TICKS => {
                return abandon(stop);
            }
            (_, Err(stop)) if may_be_abandoned(stop) => ticks += 1,
            _ => ticks = 0,
        }
    }
}

fn abandon(stop: Stop) -> Status {
    // Standard error may be the very pipe that is stuck, so this is not waited for.
    thread::spawn(move || console::report(&Diagnostic::stopped(stop), &Sources::default()));
    thread::sleep(TICK);
    // Never released, so that no other write starts before the process ends.
    std::mem::forget(signals::delay_termination());
    Status::of(&Failure::from(stop))
}
