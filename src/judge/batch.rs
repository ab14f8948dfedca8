//! Running a solution on many inputs at once, with the result that running them in turn would give.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::pace::Pace;
use super::reading::Reading;
use super::trial::{Trial, Verdict};
use super::{Limits, Progress, Runner, StressError};
use crate::base::budget::Cancel;
use crate::puzzle::input::Case;

/// A trial, and the label that its input was given.
pub type Labelled = (usize, Arc<Trial>);

/// How each input is tried.
pub struct Method<'a> {
    pub cancel: &'a Cancel,
    pub pace: Pace,
    /// Where the answer is, once it is known to be mixed with other output.
    pub reading: Option<Reading>,
    /// How many times each input is run. It passes only if every run does.
    pub attempts: usize,
    /// No run starts after this, by the runner's clock.
    pub deadline: Option<Duration>,
}

impl Method<'_> {
    pub fn is_out_of_time(&self, runner: &impl Runner) -> bool {
        self.deadline.is_some_and(|deadline| runner.now() > deadline)
    }

    pub async fn attempt(
        &self,
        runner: &impl Runner,
        case: &Case,
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Trial, StressError> {
        let mut attempts = 0;
        loop {
            let run = runner.run(case, limits, is_unwanted).await?;
            let trial = Trial::new(case.clone(), run, limits, self.reading);
            attempts += 1;
            if attempts == self.attempts || trial.verdict != Verdict::Accepted || is_unwanted() {
                return Ok(trial);
            }
        }
    }
}

/// An input's place in the queue, followed by its label and the input.
type Queued = (usize, (usize, Case));

struct Finished {
    turn: usize,
    label: usize,
    trial: Result<Trial, StressError>,
}

/// Inputs to try up to the first whose trial `is_last`. They are started in order, so all those
/// before it run to their end.
pub struct Batch<'a> {
    method: &'a Method<'a>,
    is_last: &'a (dyn Fn(&Trial) -> bool + Sync),
    queue: Mutex<Box<dyn Iterator<Item = Queued> + Send + 'a>>,
    finished: Mutex<Vec<Finished>>,
    /// The turn of the earliest input known to end the search.
    last_turn: AtomicUsize,
}

impl<'a> Batch<'a> {
    pub fn new(
        method: &'a Method<'a>,
        inputs: impl Iterator<Item = (usize, Case)> + Send + 'a,
        is_last: &'a (dyn Fn(&Trial) -> bool + Sync),
    ) -> Self {
        Self {
            method,
            is_last,
            queue: Mutex::new(Box::new(inputs.enumerate())),
            finished: Mutex::default(),
            last_turn: AtomicUsize::new(usize::MAX),
        }
    }

    /// Takes inputs until none is wanted. Several threads may do so at once.
    pub async fn work(&self, runner: &impl Runner) {
        let method = self.method;
        while let Some((turn, (label, case))) = self.next_input() {
            let is_unwanted =
                || turn > self.last_turn.load(Ordering::Relaxed) || method.cancel.check().is_err();
            let goes_on = !is_unwanted() && !method.is_out_of_time(runner);
            let Some(limits) = method.pace.next_limits().filter(|_| goes_on) else { break };
            let trial = method.attempt(runner, &case, limits, &is_unwanted).await;
            runner.report(Progress::Ran);
            if trial.as_ref().is_ok_and(|trial| !method.pace.counts(trial)) {
                continue;
            }
            if trial.as_ref().map_or(true, self.is_last) {
                self.last_turn.fetch_min(turn, Ordering::Relaxed);
            }
            let finished = Finished { turn, label, trial };
            self.finished.lock().unwrap_or_else(PoisonError::into_inner).push(finished);
        }
    }

    fn next_input(&self) -> Option<Queued> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner).next()
    }

    /// The trials in order, up to the one that ended the search. Any later ones that ran in
    /// parallel with it are dropped.
    pub fn into_trials(self) -> Result<Vec<Labelled>, StressError> {
        self.method.cancel.check()?;
        let mut finished = self.finished.into_inner().unwrap_or_else(PoisonError::into_inner);
        let last_turn = self.last_turn.into_inner();
        finished.retain(|it| it.turn <= last_turn);
        finished.sort_by_key(|it| it.turn);
        finished.into_iter().map(|it| Ok((it.label, Arc::new(it.trial?)))).collect()
    }
}
