//! The time and memory that a run may take.

use std::time::Duration;

use super::Language;
use crate::judge::Problem;

/// Room for a whole grid of debug output after every throw.
pub const OUTPUT_BYTES: usize = 8 << 20;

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

    /// The problem's own, with the extra time that it gave to slower languages.
    pub fn of(problem: Problem, language: Option<Language>) -> Self {
        let second = Duration::from_secs(1);
        let extended = match language {
            Some(Language::Java | Language::Kotlin) => 2 * second + second,
            Some(Language::Python | Language::JavaScript) => 3 * second + 2 * second,
            Some(Language::C | Language::Cpp | Language::Go | Language::Rust) | None => second,
        };
        match problem {
            Problem::CaveWithoutHooks => Self::new(extended, 128),
            Problem::Cave => Self::new(extended, 512),
            Problem::Rain => Self::new(second, 1_024),
        }
    }

    /// The same, but ended after `time` if that is sooner.
    pub fn hurried(self, time: Duration) -> Self {
        if time < self.time { Self::strict(time, self.megabytes) } else { self }
    }

    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    /// A run that holds more is ended.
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
    fn only_the_caves_give_extra_time() {
        let limits = |problem, language| {
            let limits = Limits::of(problem, Some(language));
            (limits.time.as_secs(), limits.megabytes)
        };
        assert_eq!(limits(Problem::CaveWithoutHooks, Language::Cpp), (1, 128));
        assert_eq!(limits(Problem::CaveWithoutHooks, Language::Kotlin), (3, 128));
        assert_eq!(limits(Problem::Cave, Language::JavaScript), (5, 512));
        assert_eq!(limits(Problem::Rain, Language::Python), (1, 1_024));
    }
}
