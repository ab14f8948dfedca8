//! The time and memory of a running process and its descendants.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::ResourceUsage;

use super::clock::processors;
use super::procfs;
use super::tree::ProcessTree;
use crate::judge::MOST_TASKS;
use crate::judge::trial::Usage;

/// Most runs end before their first sample.
const SAMPLE_EVERY: Duration = Duration::from_millis(25);
/// Looking for children means reading every process of the system.
const SAMPLES_FOR_EACH_SEARCH: u32 = 8;
/// A longer gap between samples means that we were suspended.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// Processor time makes up for this many times as much waiting. Where the system does not tell
/// us which runs are starved, that keeps one from being ended while it still gets a share.
const WORK_FOR_WAITING: u32 = 50;

pub struct Meter {
    root: Pid,
    system: Option<System>,
    /// The processes that were alive at the last search.
    family: Vec<Pid>,
    /// The milliseconds of processor time that each process seen so far has used.
    spent: HashMap<Pid, u64>,
    /// The fewest threads that the whole system has had since the last search.
    all_tasks: Option<usize>,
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
            family: vec![root],
            spent: HashMap::new(),
            all_tasks: procfs::all_tasks(),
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
        Usage { time: self.possible(self.processor_time()), bytes: self.peak_bytes }
    }

    /// With the system's own count, now that the process has ended.
    pub fn final_usage(&self, counted: ResourceUsage) -> Usage {
        let time = self.possible(self.processor_time().max(counted.utime + counted.stime));
        // Linux starts a child's peak at its parent's, so a lower one says nothing.
        let is_own =
            procfs::peak_bytes("self").is_none_or(|ours| counted.maxrss > ours + (1 << 20));
        Usage { time, bytes: self.peak_bytes.max(if is_own { counted.maxrss } else { 0 }) }
    }

    /// Its processes, and on Linux their threads too.
    pub fn tasks(&self) -> usize {
        self.family.iter().map(|pid| procfs::threads(pid).count().max(1)).sum()
    }

    pub fn unlisted_bytes(&self) -> u64 {
        self.family.iter().map(procfs::unlisted_bytes).sum()
    }

    fn processor_time(&self) -> Duration {
        Duration::from_millis(self.spent.values().sum())
    }

    /// Wine, under which the Windows build is tested, gives our own time as any process's.
    fn possible(&self, time: Duration) -> Duration {
        if cfg!(windows) { time.min(self.elapsed() * processors() as u32) } else { time }
    }

    /// Cheap enough to call often. Returns whether it took a sample.
    pub fn update(&mut self, tree: &ProcessTree) -> bool {
        self.peak_bytes = self.peak_bytes.max(procfs::peak_bytes(self.root).unwrap_or(0));
        let gap = self.sampled.elapsed();
        if gap < SAMPLE_EVERY {
            return false;
        }
        self.sampled = Instant::now();
        let before = self.processor_time();
        self.sample(tree);
        if !self.family.iter().any(procfs::wants_processor) {
            self.waited += gap.min(LONGEST_GAP);
        }
        let worked = self.processor_time().saturating_sub(before);
        self.waited = self.waited.saturating_sub(worked * WORK_FOR_WAITING);
        true
    }

    fn sample(&mut self, tree: &ProcessTree) {
        self.samples += 1;
        self.system = self.system.take().or_else(|| System::new().ok());
        let Some(system) = &mut self.system else { return };
        let all_tasks = procfs::all_tasks();
        self.all_tasks = self.all_tasks.min(all_tasks);
        let may_be_crowded = all_tasks > self.all_tasks.map(|fewest| fewest + MOST_TASKS / 2);
        if may_be_crowded || self.samples % SAMPLES_FOR_EACH_SEARCH == 3 {
            self.family = tree.members(system);
            self.all_tasks = all_tasks;
        }
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&self.family), true, wanted);
        let mut bytes = 0;
        for process in self.family.iter().filter_map(|&pid| system.process(pid)) {
            let spent = self.spent.entry(process.pid()).or_default();
            *spent = process.accumulated_cpu_time().max(*spent);
            bytes += process.memory();
        }
        self.peak_bytes = self.peak_bytes.max(bytes);
    }
}

/// How many runs of this many bytes fit in half of the machine's memory, if that is known.
pub fn runs_that_fit(bytes: u64) -> Option<usize> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let total = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    (total > 0).then(|| usize::try_from(total / 2 / bytes).unwrap_or(usize::MAX).max(1))
}
