//! Running a solution on many inputs at once, with the result that running them in turn would give.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::pace::Pace;
use super::reading::Reading;
use super::trial::{Trial, Verdict};
use super::{Limits, Plan, Program, Progress, StressError};
use crate::budget::Cancel;
use crate::judge::Case;

/// Runs that it takes to believe in a pass, of a solution that fails only half of the time.
const FLAKY_ATTEMPTS: usize = 8;

/// A trial, and the label that its input was given.
pub type Labelled = (usize, Arc<Trial>);

pub struct Tester<'a> {
    pub program: &'a Program<'a>,
    pub plan: &'a Plan,
    pub cancel: &'a Cancel,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    /// The plan's, for this solution.
    pub limits: Limits,
    pace: Pace,
    /// Where the answer is, once it is known to be mixed with other output.
    reading: Option<Reading>,
    jobs: usize,
    attempts: usize,
    /// No run starts after this.
    deadline: Option<Instant>,
    /// Every run that counts: none that only happened because others ran beside it.
    pub evidence: Vec<Arc<Trial>>,
}

impl<'a> Tester<'a> {
    pub fn new(
        program: &'a Program,
        plan: &'a Plan,
        cancel: &'a Cancel,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        let limits = plan.limits(program.solution.language());
        Self {
            program,
            plan,
            cancel,
            progress,
            limits,
            pace: Pace::patient(limits),
            reading: None,
            jobs: plan.jobs(limits),
            attempts: 1,
            deadline: None,
            evidence: Vec::new(),
        }
    }

    /// From now on, each run gets no more than `time`.
    pub fn hurry(&mut self, time: Duration) {
        self.pace = Pace::Fixed(self.limits.hurried(time));
    }

    /// Starts again, judging only the part of each output that `reading` finds.
    pub fn restart(&mut self, reading: Option<Reading>) {
        *self = Self { reading, ..Self::new(self.program, self.plan, self.cancel, self.progress) };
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

    /// The first input whose trial `is_wanted`.
    pub fn find(
        &mut self,
        inputs: impl Iterator<Item = (usize, Case)> + Send,
        is_wanted: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Option<Labelled>, StressError> {
        Ok(self.run_until(inputs, is_wanted)?.pop().filter(|(_, trial)| is_wanted(trial)))
    }

    /// The trials up to the first that `is_last`. Inputs are started in order, so all those before
    /// it run to their end.
    pub fn run_until(
        &mut self,
        inputs: impl Iterator<Item = (usize, Case)> + Send,
        is_last: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Vec<Labelled>, StressError> {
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
                let goes_on = !is_unwanted() && !self.is_out_of_time();
                let Some(limits) = self.pace.next_limits().filter(|_| goes_on) else { break };
                let trial = self.attempt(&case, limits, &is_unwanted);
                (self.progress)(Progress::Ran);
                if trial.as_ref().is_ok_and(|trial| !self.pace.counts(trial)) {
                    continue;
                }
                if trial.as_ref().map_or(true, is_last) {
                    last_turn.fetch_min(turn, Ordering::Relaxed);
                }
                finished.lock().unwrap_or_else(PoisonError::into_inner).push((turn, label, trial));
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.jobs {
                // If the system has no more threads, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        self.cancel.check()?;
        let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
        let last_turn = last_turn.into_inner();
        finished.retain(|&(turn, ..)| turn <= last_turn);
        finished.sort_by_key(|&(turn, ..)| turn);
        let trials = finished.into_iter().map(|(_, label, trial)| Ok((label, Arc::new(trial?))));
        let trials: Vec<Labelled> = trials.collect::<io::Result<_>>()?;
        self.evidence.extend(trials.iter().map(|(_, trial)| Arc::clone(trial)));
        Ok(trials)
    }

    fn attempt(
        &self,
        case: &Case,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> io::Result<Trial> {
        let once = || -> io::Result<Trial> {
            Ok(Trial::new(
                case.clone(),
                self.program.run(case, limits, is_unwanted)?,
                limits,
                self.reading,
            ))
        };
        let mut trial = once()?;
        for _ in 1..self.attempts {
            if trial.verdict == Verdict::Accepted && !is_unwanted() {
                trial = once()?;
            }
        }
        Ok(trial)
    }

    /// One run with the whole time limit.
    pub fn run_unhurried(&self, case: &Case) -> Result<Trial, StressError> {
        let trial = self.attempt(case, self.limits, &|| self.cancel.check().is_err())?;
        self.cancel.check()?;
        Ok(trial)
    }

    /// Repeats a failure, and returns whether that is the first sign that it only shows at times.
    pub fn turns_out_flaky(&mut self, failure: &Trial) -> Result<bool, StressError> {
        if self.is_flaky() || !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crash) {
            return Ok(false);
        }
        let repeats = std::iter::repeat_n((0, failure.case.clone()), FLAKY_ATTEMPTS + 2);
        if self.find(repeats, &|again| again.verdict == Verdict::Accepted)?.is_some() {
            self.attempts = FLAKY_ATTEMPTS;
            self.evidence.pop();
        }
        Ok(self.is_flaky())
    }
}
