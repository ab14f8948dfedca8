//! Trying a solution on inputs, and keeping every run as evidence.

use std::sync::Arc;
use std::time::Duration;

use super::batch::{Batch, Labelled, Method};
use super::pace::Pace;
use super::reading::Reading;
use super::trial::{Trial, Verdict};
use super::{Limits, Plan, Runner, StressError};
use crate::base::budget::Cancel;
use crate::puzzle::input::Case;

/// A flaky solution passes an input only if this many runs in a row are right.
const FLAKY_ATTEMPTS: usize = 8;

pub struct Tester<'a, R> {
    pub runner: &'a R,
    pub plan: &'a Plan,
    /// The plan's, for this solution.
    pub limits: Limits,
    method: Method<'a>,
    /// Every run so far, except those that running the inputs one at a time would not have reached.
    pub evidence: Vec<Arc<Trial>>,
}

impl<'a, R: Runner> Tester<'a, R> {
    pub fn new(runner: &'a R, plan: &'a Plan, cancel: &'a Cancel) -> Self {
        let limits = plan.limits(runner.runtime());
        let pace = Pace::patient(limits);
        let method = Method { cancel, pace, reading: None, attempts: 1, deadline: None };
        Self { runner, plan, limits, method, evidence: Vec::new() }
    }

    /// From now on, each run gets no more than `time`.
    pub fn hurry(&mut self, time: Duration) {
        self.method.pace = Pace::Fixed(self.limits.hurried(time));
    }

    /// Starts again, judging only the part of each output that `reading` finds.
    pub fn restart(&mut self, reading: Option<Reading>) {
        *self = Self::new(self.runner, self.plan, self.method.cancel);
        self.method.reading = reading;
    }

    pub fn allow(&mut self, time: Duration) {
        self.method.deadline = Some(self.runner.now() + time);
    }

    pub fn is_out_of_time(&self) -> bool {
        self.method.is_out_of_time(self.runner)
    }

    pub fn is_flaky(&self) -> bool {
        self.method.attempts > 1
    }

    /// The first input whose trial `is_wanted`.
    pub async fn find(
        &mut self,
        inputs: impl Iterator<Item = (usize, Case)> + Send,
        is_wanted: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Option<Labelled>, StressError> {
        Ok(self.run_until(inputs, is_wanted).await?.pop().filter(|(_, trial)| is_wanted(trial)))
    }

    /// The trials up to the first that `is_last`.
    pub async fn run_until(
        &mut self,
        inputs: impl Iterator<Item = (usize, Case)> + Send,
        is_last: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Vec<Labelled>, StressError> {
        let batch = Batch::new(&self.method, inputs, is_last);
        self.runner.work_through(&batch).await;
        let trials = batch.into_trials()?;
        self.evidence.extend(trials.iter().map(|(_, trial)| Arc::clone(trial)));
        Ok(trials)
    }

    /// It is not kept as evidence.
    pub async fn run_once(&self, case: &Case, limits: Limits) -> Result<Trial, StressError> {
        let cancel = self.method.cancel;
        let is_unwanted = || cancel.check().is_err();
        let trial = self.method.attempt(self.runner, case, limits, &is_unwanted).await?;
        cancel.check()?;
        Ok(trial)
    }

    /// Runs a failing input again several times. Returns true if one of those runs passes, and the
    /// solution was not yet known to be flaky.
    pub async fn turns_out_flaky(&mut self, failure: &Trial) -> Result<bool, StressError> {
        if self.is_flaky() || !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crash) {
            return Ok(false);
        }
        let repeats = std::iter::repeat_n((0, failure.case.clone()), FLAKY_ATTEMPTS + 2);
        if self.find(repeats, &|again| again.verdict == Verdict::Accepted).await?.is_some() {
            self.method.attempts = FLAKY_ATTEMPTS;
            self.evidence.pop();
        }
        Ok(self.is_flaky())
    }
}
