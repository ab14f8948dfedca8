//! All that judging needs from outside the core.

use std::time::Duration;

use super::batch::Batch;
use super::trial::Run;
use super::{Limits, Note, Progress, Runtime, Solution, StressError};
use crate::puzzle::input::Case;

/// A solution that is ready to run.
pub trait Runner: Sized {
    fn solution(&self) -> &Solution;

    fn runtime(&self) -> Runtime {
        self.solution().runtime()
    }

    /// What it took to build it.
    fn build_notes(&self) -> Vec<Note>;

    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    fn report(&self, progress: Progress);

    /// May give up once `is_unwanted` says so; the result is then not looked at.
    async fn run(
        &self,
        case: &Case,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Run, StressError>;

    /// Calls [`Batch::work`] once for each run that can go on at the same time.
    async fn work_through(&self, batch: &Batch<'_>) {
        batch.work(self).await;
    }
}
