//! Running a solution on many inputs at once, with the result that running them in turn would give.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::trial::{Trial, Verdict};
use super::{Plan, Program, Progress, StressError};
use crate::budget::Cancel;
use crate::judge::Case;

/// Runs that it takes to believe in a pass, of a solution that fails only half of the time.
const FLAKY_ATTEMPTS: usize = 8;

pub struct Tester<'a> {
    solution: &'a Program,
    pub plan: &'a Plan,
    cancel: &'a Cancel,
    progress: &'a (dyn Fn(Progress) + Sync),
    /// For one run.
    pub limit: Duration,
    attempts: usize,
    /// No run starts after this.
    deadline: Option<Instant>,
    /// Every run that counts: none that only happened because others ran beside it.
    pub evidence: Vec<Trial>,
}

impl<'a> Tester<'a> {
    pub fn new(
        solution: &'a Program,
        plan: &'a Plan,
        cancel: &'a Cancel,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        Self {
            solution,
            plan,
            cancel,
            progress,
            limit: plan.time_limit,
            attempts: 1,
            deadline: None,
            evidence: Vec::new(),
        }
    }

    pub fn allow(&mut self, time: Duration) {
        self.deadline = Some(Instant::now() + time);
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    pub fn is_flaky(&self) -> bool {
        self.attempts > 1
    }

    /// The first input that fails, in the same way as `like` if that is given, and its label.
    pub fn first_failure(
        &mut self,
        inputs: impl Iterator<Item = (usize, Case)> + Send,
        like: Option<&Trial>,
    ) -> Result<Option<(usize, Trial)>, StressError> {
        self.run_until(inputs, &|trial| {
            trial.verdict != Verdict::Pass && like.is_none_or(|like| trial.fails_like(like))
        })
    }

    /// Inputs are started in order, so all those before the one that `is_wanted` run to their end.
    pub fn run_until(
        &mut self,
        inputs: impl Iterator<Item = (usize, Case)> + Send,
        is_wanted: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Option<(usize, Trial)>, StressError> {
        let queue = Mutex::new(inputs.enumerate());
        let finished = Mutex::new(Vec::new());
        // The turn of the earliest input known to end the search.
        let last_turn = AtomicUsize::new(usize::MAX);
        let work = || {
            while let Some((turn, (label, case))) =
                { queue.lock().unwrap_or_else(PoisonError::into_inner).next() }
            {
                let is_unwanted =
                    || turn > last_turn.load(Ordering::Relaxed) || self.cancel.check().is_err();
                if is_unwanted() || self.is_out_of_time() {
                    break;
                }
                let trial = self.attempt(case, &is_unwanted);
                if trial.as_ref().map_or(true, is_wanted) {
                    last_turn.fetch_min(turn, Ordering::Relaxed);
                }
                finished.lock().unwrap_or_else(PoisonError::into_inner).push((turn, label, trial));
                (self.progress)(Progress::Ran);
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.plan.jobs {
                // If the system has no more threads, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        self.cancel.check()?;
        let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
        let last_turn = last_turn.into_inner();
        finished.sort_by_key(|&(turn, ..)| turn);
        for (turn, label, trial) in finished {
            let trial = trial?;
            if turn == last_turn {
                self.evidence.push(trial.clone());
                return Ok(Some((label, trial)));
            }
            self.evidence.push(trial);
        }
        Ok(None)
    }

    fn attempt(&self, case: Case, is_unwanted: &dyn Fn() -> bool) -> io::Result<Trial> {
        let mut trial =
            Trial::new(case.clone(), self.solution.run(&case, self.limit, is_unwanted)?);
        for _ in 1..self.attempts {
            if trial.verdict == Verdict::Pass && !is_unwanted() {
                trial =
                    Trial::new(case.clone(), self.solution.run(&case, self.limit, is_unwanted)?);
            }
        }
        Ok(trial)
    }

    /// One run, with nothing beside it and the whole time limit.
    pub fn run_alone(&self, case: &Case) -> Result<Trial, StressError> {
        let run =
            self.solution.run(case, self.plan.time_limit, &|| self.cancel.check().is_err())?;
        self.cancel.check()?;
        Ok(Trial::new(case.clone(), run))
    }

    /// A timeout may have been the other runs' doing, so it must happen again alone. Any other
    /// failure stands, and is repeated to learn whether it shows every time.
    pub fn confirm(&mut self, mut trial: Trial) -> Result<Option<Trial>, StressError> {
        if trial.verdict == Verdict::Timeout {
            trial = self.run_alone(&trial.case)?;
            self.evidence.pop();
            self.evidence.push(trial.clone());
            return Ok(Some(trial).filter(|trial| trial.verdict != Verdict::Pass));
        }
        self.allow(self.plan.time_limit);
        self.turns_out_flaky(&trial)?;
        Ok(Some(trial))
    }

    /// Repeats a failure, and returns whether that is the first sign that it only shows at times.
    pub fn turns_out_flaky(&mut self, failure: &Trial) -> Result<bool, StressError> {
        if self.is_flaky() || failure.verdict == Verdict::Timeout {
            return Ok(false);
        }
        let repeats = std::iter::repeat_n((0, failure.case.clone()), FLAKY_ATTEMPTS + 2);
        if self.run_until(repeats, &|again| again.verdict == Verdict::Pass)?.is_some() {
            self.attempts = FLAKY_ATTEMPTS;
            self.evidence.pop();
        }
        Ok(self.is_flaky())
    }
}
