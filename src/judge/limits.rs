//! The time and memory that a run may take.

use std::time::Duration;

use super::Runtime;
use crate::puzzle::input::Problem;

/// Room for a whole grid of debug output after every throw.
pub const OUTPUT_BYTES: usize = 8 << 20;
/// For all the files that a build or a run writes.
pub const FOLDER_BYTES: u64 = 64 << 20;
/// For a confined run's processes and threads together.
pub const MOST_TASKS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// A run that takes longer is too slow.
    pub time: Duration,
    /// A run is ended after this long.
    pub cut_off: Duration,
    /// Of 1,024 KiB each.
    pub megabytes: u64,
}

impl Limits {
    /// A slow run goes on for a little, to show by how much it is slow and whether it is right.
    pub fn new(time: Duration, megabytes: u64) -> Self {
        Self { time, cut_off: time.max((3 * time).min(Duration::from_secs(5))), megabytes }
    }

    pub const fn strict(time: Duration, megabytes: u64) -> Self {
        Self { time, cut_off: time, megabytes }
    }

    /// The problem's own, with the extra time and memory that the judge gives to this runtime.
    pub fn of(problem: Problem, runtime: Runtime) -> Self {
        let seconds = match (problem, runtime) {
            (Problem::Rain, _) | (_, Runtime::Native) => 1,
            (_, Runtime::Go | Runtime::Jvm) => 3,
            (_, Runtime::CPython | Runtime::PyPy | Runtime::Node) => 5,
        };
        let stated = match problem {
            Problem::CaveWithoutHooks => 128,
            Problem::Cave => 512,
            Problem::Rain => 1_024,
        };
        let megabytes = match runtime {
            Runtime::Native => stated,
            Runtime::Go => stated + 512,
            Runtime::Jvm => 2 * stated + 16,
            Runtime::CPython => 2 * stated + 32,
            Runtime::PyPy => 2 * stated + 128,
            Runtime::Node => 2 * stated,
        };
        Self::new(Duration::from_secs(seconds), megabytes)
    }

    /// The same, but ended after `time` if that is sooner.
    pub fn hurried(self, time: Duration) -> Self {
        if time < self.time { Self::strict(time, self.megabytes) } else { self }
    }

    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    /// The stack may take all of the memory, up to the most that the JVM allows.
    #[cfg(feature = "cli")]
    pub fn stack_bytes(self) -> u64 {
        self.megabytes.clamp(8, 1_024) << 20
    }

    /// A run that holds more is ended.
    #[cfg(feature = "cli")]
    pub fn most_bytes(self) -> u64 {
        self.bytes() + (self.bytes() / 4).max(128 << 20)
    }

    /// A run that does nothing for longer is ended.
    pub fn longest_wait(self) -> Duration {
        3 * self.time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_problem_gives_extra_memory_and_only_the_caves_extra_time() {
        for (runtime, cave_seconds, megabytes) in [
            (Runtime::Native, 1, [128, 512, 1_024]),
            (Runtime::Go, 3, [640, 1_024, 1_536]),
            (Runtime::Jvm, 3, [272, 1_040, 2_064]),
            (Runtime::CPython, 5, [288, 1_056, 2_080]),
            (Runtime::PyPy, 5, [384, 1_152, 2_176]),
            (Runtime::Node, 5, [256, 1_024, 2_048]),
        ] {
            let limits = [Problem::CaveWithoutHooks, Problem::Cave, Problem::Rain]
                .map(|problem| Limits::of(problem, runtime));
            assert_eq!(limits.map(|it| it.time.as_secs()), [cave_seconds, cave_seconds, 1]);
            assert_eq!(limits.map(|it| it.megabytes), megabytes);
        }
    }
}
