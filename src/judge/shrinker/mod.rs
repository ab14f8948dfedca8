//! Making a failing input as small as it will go, while it stays legal and fails in the same way.

mod edits;

use std::collections::HashSet;
use std::time::Duration;

use self::edits::{Edit, PASSES};
use super::tester::Tester;
use super::trial::{Trial, Verdict};
use super::{Counterexample, Runner, StressError, generate};
use crate::puzzle::engine::Step;
use crate::puzzle::input::Case;

/// Shrinking stops after this many runs or this much time. A quick solution reaches the count
/// first, so its report is the same every time.
const RUNS: usize = 2_500;
const TIME: Duration = Duration::from_secs(20);
/// Generated inputs to look through for a smaller start, and how many of them to try.
const FRESH_POOL: usize = 300;
const FRESH_TRIES: usize = 80;

/// Replaces the counterexample's trial with the smallest one found that fails in the same way.
pub async fn shrink(
    tester: &mut Tester<'_, impl Runner>,
    counterexample: &mut Counterexample,
) -> Result<(), StressError> {
    let found = &counterexample.trial;
    // For a hang, every success would cost a whole time limit. So a run that is merely slow to end
    // stands in for one that never does, and the result is checked at the end.
    let is_hang = found.verdict == Verdict::TooSlow;
    let brief = (tester.limits.time / 8).max(Duration::from_millis(250));
    tester.hurry(if is_hang { brief } else { brief.max(3 * found.run.usage.time) });
    tester.allow(if is_hang { TIME.min(2 * tester.limits.time) } else { TIME });
    tester.turns_out_flaky(found).await?;
    let evidence_before = tester.evidence.len();
    let mut shrinker =
        Shrinker { last_run: evidence_before + RUNS / 2, tester, best: found.clone() };
    shrinker.descend().await?;
    // The second half of the runs is kept for after a fresh start.
    let was_cut_short = shrinker.is_spent();
    shrinker.last_run += RUNS / 2;
    if shrinker.start_afresh().await? || was_cut_short {
        shrinker.descend().await?;
    }
    let mut is_cut_short = shrinker.is_spent();
    // A long input may give a flaky fault so many chances that it seemed to show every time.
    if shrinker.tester.turns_out_flaky(&shrinker.best).await? {
        shrinker.descend().await?;
        is_cut_short = shrinker.is_spent();
    }
    let mut trial = shrinker.best;
    if is_hang && trial.case != found.case {
        trial = tester.run_once(&trial.case, tester.limits).await?;
        if !trial.is_hang() {
            tester.evidence.truncate(evidence_before);
            trial = found.clone();
            is_cut_short = true;
        }
    }
    counterexample.trial = trial;
    counterexample.is_cut_short = is_cut_short;
    counterexample.is_flaky = tester.is_flaky();
    Ok(())
}

struct Shrinker<'a, 'b, R> {
    tester: &'a mut Tester<'b, R>,
    best: Trial,
    /// The length of the evidence at which the runs are used up.
    last_run: usize,
}

impl<R: Runner> Shrinker<'_, '_, R> {
    fn runs_left(&self) -> usize {
        self.last_run.saturating_sub(self.tester.evidence.len())
    }

    fn is_spent(&self) -> bool {
        self.runs_left() == 0 || self.tester.is_out_of_time()
    }

    /// Goes round the passes, each for as long as it helps, until none does.
    async fn descend(&mut self) -> Result<(), StressError> {
        let mut fruitless = 0;
        for pass in PASSES.into_iter().cycle() {
            while !self.is_spent() && self.sweep(pass).await? {
                fruitless = 0;
            }
            fruitless += 1;
            if fruitless == PASSES.len() {
                break;
            }
        }
        Ok(())
    }

    /// Goes once through a pass's edits. Returns whether any helped.
    async fn sweep(&mut self, edits_of: fn(&Case) -> Vec<Edit>) -> Result<bool, StressError> {
        let mut from = 0;
        let mut has_helped = false;
        loop {
            let case = self.best.case.clone();
            let edited = edits_of(&case)
                .into_iter()
                .enumerate()
                .skip(from)
                .filter_map(|(index, edit)| Some((index, edit.apply(&case)?)));
            let Some(index) = self.try_each(edited).await? else { return Ok(has_helped) };
            from = index;
            has_helped = true;
        }
    }

    /// Edits can get stuck on a shape that no single change improves. A generated input with a
    /// smaller grid may show the same fault.
    async fn start_afresh(&mut self) -> Result<bool, StressError> {
        let problem = self.tester.plan.problem;
        let seed = self.tester.plan.seed;
        let area = weight(&self.best.case).cells;
        let mut pool: Vec<_> = (0..FRESH_POOL)
            .map(|index| generate::tiny(problem, index, seed, self.best.case.step_count()))
            .filter(|case| weight(case).cells < area)
            .collect();
        pool.truncate(FRESH_TRIES);
        pool.sort_by_key(weight);
        Ok(self.try_each(pool.into_iter().enumerate()).await?.is_some())
    }

    /// Adopts the first candidate that is smaller, legal and fails alike, and returns its label.
    async fn try_each(
        &mut self,
        candidates: impl Iterator<Item = (usize, Case)> + Send,
    ) -> Result<Option<usize>, StressError> {
        let problem = self.tester.plan.problem;
        let to_beat = weight(&self.best.case);
        let mut seen = HashSet::new();
        let worthwhile = candidates.filter(|(_, case)| {
            weight(case) < to_beat && problem.allows(case) && seen.insert(case.clone())
        });
        let worthwhile = worthwhile.take(self.runs_left());
        let found = self.tester.find(worthwhile, &|trial| trial.fails_like(&self.best)).await?;
        Ok(found.map(|(label, trial)| {
            self.best = Trial::clone(&trial);
            label
        }))
    }
}

/// What shrinking lessens, most important first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    cells: usize,
    steps: usize,
    /// Minerals, or water.
    contents: u64,
    /// The sum of the numbers in the steps.
    numbers: u64,
}

fn weight(case: &Case) -> Weight {
    let (rows, cols) = case.size();
    let contents = match case {
        Case::Cave { minerals, .. } => minerals.cells().iter().map(|&cell| u64::from(cell)).sum(),
        Case::Rain { water, .. } => water.cells().iter().sum(),
    };
    let numbers = case.steps().map(|step| match step {
        Step::Throw(throw) => throw.height as u64,
        Step::Move(movement) => movement.distance + movement.direction.number() as u64,
    });
    Weight { cells: rows * cols, steps: case.step_count(), contents, numbers: numbers.sum() }
}
