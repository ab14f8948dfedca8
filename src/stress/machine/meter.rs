//! The time and memory of a running process and its descendants.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::ResourceUsage;

use crate::stress::trial::Usage;

/// Most runs end before their first sample.
const SAMPLE_EVERY: Duration = Duration::from_millis(25);
/// Looking for children means reading every process of the system.
const SAMPLES_FOR_EACH_SEARCH: u32 = 8;
/// A longer gap between samples means that we were suspended.
const LONGEST_GAP: Duration = Duration::from_millis(250);

pub struct Meter {
    root: Pid,
    system: Option<System>,
    /// The milliseconds of processor time that each process seen so far has used.
    family: HashMap<Pid, u64>,
    started: Instant,
    sampled: Instant,
    samples: u32,
    peak_bytes: u64,
    waited: Duration,
}

impl Meter {
    pub fn start(process: u32) -> Self {
        let root = Pid::from_u32(process);
        let now = Instant::now();
        Self {
            root,
            system: None,
            family: HashMap::from([(root, 0)]),
            started: now,
            sampled: now,
            samples: 0,
            peak_bytes: 0,
            waited: Duration::ZERO,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// For how long it has done next to nothing.
    pub fn waited(&self) -> Duration {
        self.waited
    }

    pub fn usage(&self) -> Usage {
        Usage { time: self.processor_time().min(self.elapsed()), bytes: self.peak_bytes }
    }

    /// With the system's own count, now that the process has ended.
    pub fn final_usage(&self, counted: ResourceUsage) -> Usage {
        let processor_time = self.processor_time().max(counted.utime + counted.stime);
        // Linux starts a child's peak at its parent's, so a lower one says nothing.
        let is_own = linux_peak("self").is_none_or(|ours| counted.maxrss > ours + (1 << 20));
        let bytes = self.peak_bytes.max(if is_own { counted.maxrss } else { 0 });
        Usage { time: processor_time.min(self.elapsed()), bytes }
    }

    fn processor_time(&self) -> Duration {
        Duration::from_millis(self.family.values().sum())
    }

    /// Cheap enough to call often.
    pub fn update(&mut self) {
        self.peak_bytes = self.peak_bytes.max(linux_peak(self.root).unwrap_or(0));
        let gap = self.sampled.elapsed();
        if gap >= SAMPLE_EVERY {
            self.sampled = Instant::now();
            let before = self.processor_time();
            self.sample();
            if self.processor_time().saturating_sub(before) < gap / 20 {
                self.waited += gap.min(LONGEST_GAP);
            }
        }
    }

    fn sample(&mut self) {
        self.samples += 1;
        self.system = self.system.take().or_else(|| System::new().ok());
        let Some(system) = &mut self.system else { return };
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        if self.samples % SAMPLES_FOR_EACH_SEARCH == 3 {
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
            // Children usually have the higher numbers, so this finds grandchildren too.
            let mut processes: Vec<_> = system.processes().iter().collect();
            processes.sort_by_key(|&(&pid, _)| pid);
            for (&pid, process) in processes {
                if process.parent().is_some_and(|parent| self.family.contains_key(&parent)) {
                    self.family.entry(pid).or_default();
                }
            }
        }
        let pids: Vec<_> = self.family.keys().copied().collect();
        let wanted = nothing.with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, wanted);
        let mut bytes = 0;
        for (pid, milliseconds) in &mut self.family {
            if let Some(process) = system.process(*pid) {
                *milliseconds = process.accumulated_cpu_time().max(*milliseconds);
                bytes += process.memory();
            }
        }
        self.peak_bytes = self.peak_bytes.max(bytes);
    }
}

/// The most memory that a process has held since it started its program, on Linux.
fn linux_peak(process: impl std::fmt::Display) -> Option<u64> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// How many runs of this many bytes fit in half of the machine's memory, if that is known.
pub fn runs_that_fit(bytes: u64) -> Option<usize> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let total = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    (total > 0).then(|| usize::try_from(total / 2 / bytes).unwrap_or(usize::MAX).max(1))
}
