//! Judging on the user's own machine, with a process for each run and several at once.

mod build;
mod c_family;
mod clock;
mod compiler;
mod files;
mod grader;
mod java;
mod languages;
mod memory;
mod meter;
mod modules;
mod named_files;
mod process;
mod procfs;
mod program;
mod python;
mod repair;
mod run_folder;
mod sandbox;
mod strays;
mod tool;
mod tree;
mod warnings;

use std::thread;
use std::time::Duration;

use pollster::block_on;

use self::clock::Clock;
pub use self::grader::{Depth, Grader, Milestone};
use self::meter::runs_that_fit;
pub use self::modules::modules_among;
use self::program::Program;
pub use self::sandbox::{Sandbox, serve_sandbox};
#[cfg(unix)]
pub use self::tree::while_solutions_pause;
use super::batch::Batch;
use super::trial::Run;
use super::{Limits, Note, Progress, Runner, Runtime, Solution, StressError};
use crate::puzzle::input::Case;

/// A built solution, as a [`Runner`].
struct Machine<'a> {
    program: Program<'a>,
    grader: &'a Grader<'a>,
    jobs: usize,
    clock: Clock,
}

impl<'a> Machine<'a> {
    fn new(program: Program<'a>, grader: &'a Grader<'a>) -> Self {
        let plan = grader.plan;
        let jobs = plan.jobs.unwrap_or_else(|| usual_jobs(plan.limits(program.built.runtime)));
        Self { program, grader, jobs, clock: Clock::start() }
    }
}

/// One for each processor, unless so many greedy runs could fill the machine's memory.
fn usual_jobs(limits: Limits) -> usize {
    let processors = clock::processors();
    processors.min(runs_that_fit(limits.most_bytes()).unwrap_or(processors))
}

impl Runner for Machine<'_> {
    fn solution(&self) -> &Solution {
        &self.program.solution
    }

    fn runtime(&self) -> Runtime {
        self.program.built.runtime
    }

    fn build_notes(&self) -> Vec<Note> {
        self.program.built.notes.clone()
    }

    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn report(&self, progress: Progress) {
        (self.grader.progress)(progress);
    }

    async fn run(
        &self,
        case: &Case,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Run, StressError> {
        self.program.run(case, limits, is_unwanted)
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
