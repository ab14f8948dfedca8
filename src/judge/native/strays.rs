//! Ending the children that a solution moved out of its process group. On Windows they cannot
//! leave its job; on macOS there is no way to find them.

/// Does `work`, then ends every process that descends from this one.
#[cfg(target_os = "linux")]
pub fn sweep_strays<T>(work: impl FnOnce() -> T) -> T {
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };

    fn children() -> Vec<Pid> {
        let parent_of = |pid: i32| {
            let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
            // The name, in parentheses, is followed by the state and then the parent.
            stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse::<u32>().ok()
        };
        let pids = std::fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        pids.filter(|&pid| parent_of(pid) == Some(std::process::id()))
            .filter_map(Pid::from_raw)
            .collect()
    }

    // A shell that replaced itself with this process may have left it children of its own.
    let inherited = children();
    // Orphans now become our children, and not init's.
    let _ = set_child_subreaper(Some(getpid()));
    let result = work();
    // Ending one makes orphans of its own children, so this goes a generation at a time.
    for _ in 0..100 {
        let ended: Vec<_> = children()
            .into_iter()
            .filter(|pid| !inherited.contains(pid) && kill_process(*pid, Signal::KILL).is_ok())
            .collect();
        if ended.is_empty() {
            break;
        }
        ended.into_iter().for_each(|pid| _ = waitpid(Some(pid), WaitOptions::empty()));
    }
    result
}

#[cfg(not(target_os = "linux"))]
pub fn sweep_strays<T>(work: impl FnOnce() -> T) -> T {
    work()
}
