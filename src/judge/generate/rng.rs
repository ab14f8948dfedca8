//! Random choices for the generators.

use crate::puzzle::random::Random;

pub struct Rng(Random);

impl Rng {
    /// Each `stream` of a seed is independent, so any one input can be made without the others.
    pub fn new(seed: i64, stream: i64) -> Self {
        let base = Random::new(seed).between(i64::MIN, i64::MAX);
        Self(Random::new(base.wrapping_add(stream)))
    }

    /// Both ends included. If `high` is the lower, the result is `low`.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0.between(low as i64, high.max(low) as i64) as usize
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count.saturating_sub(1))
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
