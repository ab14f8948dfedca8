//! Judging on the user's own machine, with a process for each run and several at once.

mod build;
mod c_family;
mod compiler;
mod files;
mod java;
mod languages;
mod memory;
mod meter;
mod process;
mod program;
mod redirect;
mod strays;
mod tool;
mod tree;

use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use pollster::block_on;

use self::meter::runs_that_fit;
pub use self::program::Program;
pub use self::strays::sweep_strays;
use super::batch::Batch;
use super::trial::Run;
use super::{Finding, Inquiry, Limits, Note, Plan, Progress};
use super::{Runner, Solution, StressError, explain};
use crate::budget::Cancel;
use crate::judge::Case;

pub struct Machine<'a> {
    program: Program<'a>,
    plan: &'a Plan,
    pub cancel: &'a Cancel,
    progress: &'a (dyn Fn(Progress) + Sync),
    jobs: usize,
    started: Instant,
}

impl<'a> Machine<'a> {
    pub fn build(
        solution: &'a Solution,
        plan: &'a Plan,
        cancel: &'a Cancel,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Self, StressError> {
        let limits = plan.limits(solution.language());
        let program = Program::build(solution, limits, cancel)?;
        let jobs = plan.jobs.unwrap_or_else(|| usual_jobs(limits));
        Ok(Self { program, plan, cancel, progress, jobs, started: Instant::now() })
    }

    pub fn run_tests(&self) -> Result<Inquiry<'_, Self>, StressError> {
        block_on(Inquiry::run_tests(self, self.plan, self.cancel))
    }

    /// Ends the inquiry, and looks for memory errors too.
    pub fn explain(&self, mut inquiry: Inquiry<Self>) -> Result<Finding, StressError> {
        thread::scope(|scope| {
            // This takes seconds, which shrinking can use.
            let building = thread::Builder::new()
                .spawn_scoped(scope, || self.program.sanitized(self.cancel))?;
            let deadline = block_on(inquiry.explain())?;
            match building.join() {
                Ok(Ok(Some(sanitized))) => {
                    // However long the build took, the first input is run.
                    let least = explain::time_allowed(self.solution().language()) / 5;
                    let deadline = deadline.max(self.now() + least);
                    let note = memory::note(&inquiry, &sanitized, deadline)?;
                    inquiry.finding.add_notes(note);
                }
                Ok(Ok(None)) => {}
                Ok(Err(StressError::Stopped(stop))) => return Err(stop.into()),
                Ok(Err(_)) | Err(_) => inquiry.finding.lacks_sanitizers = true,
            }
            Ok(inquiry.finding)
        })
    }
}

/// One for each processor, unless so many greedy runs could fill the machine's memory.
fn usual_jobs(limits: Limits) -> usize {
    let processors = thread::available_parallelism().map_or(1, NonZero::get);
    processors.min(runs_that_fit(limits.most_bytes()).unwrap_or(processors))
}

impl Runner for Machine<'_> {
    fn solution(&self) -> &Solution {
        self.program.solution
    }

    fn build_notes(&self) -> Vec<Note> {
        self.program.notes().to_vec()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn report(&self, progress: Progress) {
        (self.progress)(progress);
    }

    async fn run(
        &self,
        case: &Case,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Run, StressError> {
        Ok(self.program.run(case, limits, is_unwanted)?)
    }

    async fn work_through(&self, batch: &Batch<'_>) {
        let work = || block_on(batch.work(self));
        thread::scope(|scope| {
            for _ in 1..self.jobs {
                // If the system has no more threads, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}
