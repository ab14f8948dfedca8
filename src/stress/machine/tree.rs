//! A process and all that it starts.

use std::any::Any;
use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::{ResUse, Wait4};

/// Dropping it ends them all.
pub struct ProcessTree {
    pub process: Box<dyn ChildWrapper>,
    /// Once it is, its number may be another process's.
    is_reaped: bool,
}

/// The leaders of the trees that are running.
fn running() -> MutexGuard<'static, Vec<u32>> {
    static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ProcessTree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let process = command.spawn()?;
        running().push(process.id());
        Ok(Self { process, is_reaped: false })
    }

    /// Asks after the program alone, not the children that it may have left.
    pub fn try_wait(&mut self) -> io::Result<Option<ResUse>> {
        let inner: &mut dyn Any = self.process.inner_mut();
        let ended = inner.downcast_mut::<Child>().ok_or(io::ErrorKind::Unsupported)?.try_wait4()?;
        self.is_reaped = ended.is_some();
        Ok(ended)
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        running().retain(|&leader| leader != self.process.id());
        let _ = self.process.start_kill();
        if !self.is_reaped {
            // In case it has left its own group.
            let _ = self.process.inner_mut().start_kill();
            let _ = self.process.wait();
        }
    }
}

/// Makes the programs started from now on have a stack this large, leave no core file, and pause
/// with us at Ctrl-Z, which the terminal sends to our group alone.
#[cfg(unix)]
pub fn prepare(stack_bytes: u64) {
    use rustix::process::{
        Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit,
    };
    use signal_hook::consts::SIGTSTP;

    for (resource, wanted) in [(Resource::Stack, stack_bytes), (Resource::Core, 0)] {
        let maximum = getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(wanted)));
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
    static SET_UP: std::sync::Once = std::sync::Once::new();
    SET_UP.call_once(|| {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTSTP]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                let leaders = running();
                let send = |signal| {
                    let groups = leaders.iter().filter_map(|&id| Pid::from_raw(id.cast_signed()));
                    groups.for_each(|group| _ = kill_process_group(group, signal));
                };
                send(Signal::STOP);
                let _ = signal_hook::low_level::emulate_default_handler(signal);
                send(Signal::CONT);
            }
        });
    });
}

#[cfg(not(unix))]
pub fn prepare(_stack_bytes: u64) {}
