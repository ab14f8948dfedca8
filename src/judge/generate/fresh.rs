//! New inputs that hold the features that were asked for.

use std::collections::HashSet;

use super::rng::Rng;
use super::{Feature, Request, Size};
use crate::judge::right_run::RightRun;
use crate::puzzle::input::{Case, Problem};

/// After this many unsuitable inputs in a row, the features are taken to be impossible to meet.
const TRIES: usize = 3_000;

/// Distinct legal inputs that hold every one of some features.
pub struct Fresh<'a> {
    problem: Problem,
    features: &'a [Feature],
    rng: Rng,
    made: HashSet<Case>,
}

impl<'a> Fresh<'a> {
    pub fn new(problem: Problem, features: &'a [Feature], seed: i64) -> Self {
        Self { problem, features, rng: Rng::new(seed, 0), made: HashSet::new() }
    }

    /// `None` if there seem to be no more of this size.
    pub fn make(&mut self, size: Size) -> Option<Case> {
        let tries = if size == Size::Max { TRIES / 10 } else { TRIES };
        let case = (0..tries).find_map(|_| {
            let case = Request::any(self.problem, size, &mut self.rng);
            let run = RightRun::of(&case);
            let has_features = self.features.iter().all(|feature| feature.is_in(&run));
            (has_features && !self.made.contains(&case)).then_some(case)
        })?;
        self.made.insert(case.clone());
        Some(case)
    }

    /// Input number `index` of a set of `count` that grows from small to the largest. Another size
    /// stands in for one that cannot hold the features.
    pub fn make_growing(&mut self, index: usize, count: usize) -> Option<Case> {
        let sizes = match 10 * index / count {
            0..6 => [Size::Small, Size::Medium],
            6..9 => [Size::Medium, Size::Small],
            _ => [Size::Max, Size::Medium],
        };
        sizes.into_iter().find_map(|size| self.make(size))
    }
}
