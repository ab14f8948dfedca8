//! A process and all that it starts.

use std::any::Any;
use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use process_wrap::std::{ChildWrapper, CommandWrap};
use sysinfo::{Pid, System};
use wait4::{ResUse, Wait4};

/// Dropping it ends them all.
pub struct ProcessTree {
    pub process: Box<dyn ChildWrapper>,
    /// Once the process is reaped, its id may be reused by another process.
    is_reaped: bool,
    /// process-wrap's own job can only be ended. This one can be asked what is in it.
    #[cfg(windows)]
    job: win32job::Job,
}

/// Held for reading from before a tree starts until it is listed, so that a pause misses none.
static STARTING: RwLock<()> = RwLock::new(());

/// The leaders of the trees that are running.
fn running() -> MutexGuard<'static, Vec<u32>> {
    static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ProcessTree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        crash_quietly();
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        let job = win32job::Job::create()?;
        let _starting = STARTING.read();
        #[cfg(not(windows))]
        let process = command.spawn()?;
        #[cfg(windows)]
        let process = command.wrap(process_wrap::std::JobObject).spawn_with(|command| {
            // It is still suspended, and so has no children yet.
            let mut child = command.spawn()?;
            let handle = std::os::windows::io::AsRawHandle::as_raw_handle(&child);
            job.assign_process(handle as isize).inspect_err(|_| _ = child.kill())?;
            Ok(child)
        })?;
        running().push(process.id());
        Ok(Self {
            process,
            is_reaped: false,
            #[cfg(windows)]
            job,
        })
    }

    /// The processes in its group, and their descendants.
    #[cfg(unix)]
    pub fn members(&self, system: &mut System) -> Vec<Pid> {
        // rustix's panics on a kernel thread, whose group is 0.
        use nix::unistd::{self, getpgid};

        let nothing = sysinfo::ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(sysinfo::ProcessesToUpdate::All, true, nothing);
        let number = |pid: u32| unistd::Pid::from_raw(pid.cast_signed());
        let group = number(self.process.id());
        // Children usually have the higher numbers, so this finds grandchildren too.
        let mut processes: Vec<_> = system.processes().iter().collect();
        processes.sort_by_key(|&(&pid, _)| pid);
        let mut members = std::collections::BTreeSet::from([Pid::from_u32(self.process.id())]);
        for (&pid, process) in processes {
            let is_child = process.parent().is_some_and(|parent| members.contains(&parent));
            if is_child || getpgid(Some(number(pid.as_u32()))) == Ok(group) {
                members.insert(pid);
            }
        }
        members.into_iter().collect()
    }

    /// The processes in its job. A parent's number says nothing here, as it may have been reused.
    #[cfg(windows)]
    pub fn members(&self, _: &mut System) -> Vec<Pid> {
        let members = self.job.query_process_id_list();
        members.unwrap_or(vec![self.process.id() as usize]).into_iter().map(Pid::from).collect()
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

/// For the programs that start from now on. Windows takes the size from the program's file.
pub fn set_stack_size(bytes: u64) {
    #[cfg(unix)]
    set_limit(rustix::process::Resource::Stack, bytes);
    #[cfg(not(unix))]
    let _ = bytes;
}

#[cfg(unix)]
fn set_limit(resource: rustix::process::Resource, wanted: u64) {
    use rustix::process::{Rlimit, getrlimit, setrlimit};

    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(wanted)));
    let _ = setrlimit(resource, Rlimit { current, maximum });
}

/// Pauses every tree that is running, for as long as `wait` takes.
#[cfg(unix)]
pub fn while_solutions_pause(wait: impl FnOnce()) {
    use rustix::process::{Pid, Signal, kill_process_group};

    let _no_more_start = STARTING.write();
    let leaders = running();
    let send = |signal| {
        let groups = leaders.iter().filter_map(|&id| Pid::from_raw(id.cast_signed()));
        groups.for_each(|group| _ = kill_process_group(group, signal));
    };
    send(Signal::STOP);
    wait();
    send(Signal::CONT);
}

/// Makes a program that crashes leave no core file.
#[cfg(unix)]
fn crash_quietly() {
    set_limit(rustix::process::Resource::Core, 0);
}

/// Makes a program that crashes end at once. Windows Error Reporting would hold it until it was
/// called too slow. Children inherit the mode.
#[cfg(windows)]
#[allow(unsafe_code, reason = "none of our libraries wraps this call")]
fn crash_quietly() {
    use windows_sys::Win32::System::Diagnostics::Debug::{
        SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
    };
    // SAFETY: it takes and returns plain numbers, and may be called from any thread.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}
