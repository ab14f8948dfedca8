//! A simple property of an input, or of its right run, that every failure has and passes lack.
//!
//! An input gets a value for each measure. A condition asks for at least the least value that any
//! failure has, and the guess is the one that the fewest other inputs meet. It is then tried on
//! fresh inputs on both sides, chosen to be as like the failures as can be in every other way.

mod cave;
mod guess;
mod measure;
mod rain;

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;

use self::guess::{Condition, Guess};
use self::measure::{Measure, Profile};
use crate::base::i18n::say;
use crate::judge::right_run::RightRun;
use crate::judge::tester::Tester;
use crate::judge::trial::{Trial, Verdict};
use crate::judge::{Note, NoteKind, Runner, StressError, generate};
use crate::puzzle::engine::Puzzle;
use crate::puzzle::input::Case;

/// Cells times steps, for the failures that are looked at and again for the fresh inputs.
const WORK: usize = 6_000_000;
const POOL: usize = 4_000;
/// Fresh inputs that are run before the first guess, and then on each side of a guess.
const EXPLORED: usize = 30;
const WITH: usize = 24;
const WITHOUT: usize = 96;
const GUESSES: usize = 6;
/// However few runs there is time for, a claim needs this many on its other side.
const LEAST_WITHOUT: usize = 24;
/// How many of the smallest failures are varied.
const VARIED: usize = 8;

pub async fn note(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
) -> Result<Option<Note>, StressError> {
    let measures = measures_of(failure.case.puzzle());
    let mut failures: Vec<_> =
        within_work(failing_cases(&tester.evidence).into_iter()).map(profile_of).collect();
    failures.push(profile_of(&failure.case));
    let mut pool = pool(tester, &failure.case);
    let explored: Vec<_> = pool.drain(..EXPLORED.min(pool.len() / 3)).collect();
    try_inputs(tester, &explored, None, &mut failures).await?;
    // An unconvincing guess that stays the best is tried on more.
    let mut tallies: HashMap<Condition, Tally> = HashMap::new();
    for _ in 0..GUESSES {
        let guess = Guess::best(measures, &failures, pool.iter().map(|input| &input.profile));
        let Some(guess) = guess.filter(|_| !tester.is_out_of_time()) else { break };
        let probes = take_probes(&mut pool, &guess);
        let tally = tallies.entry(guess.condition).or_default();
        for (input, has_failed) in
            try_inputs(tester, &probes, Some(guess.condition), &mut failures).await?
        {
            tally.count(guess.condition.holds(&input.profile), has_failed);
        }
        if tally.is_convincing() {
            return Ok(Some(tally.note(&guess, &failure.case)));
        }
    }
    Ok(None)
}

struct Input {
    case: Case,
    profile: Profile,
}

fn work(case: &Case) -> usize {
    let (rows, cols) = case.size();
    match case {
        // Most throws bring nothing down, and cost little.
        Case::Cave { heights, .. } => rows * cols * heights.len().div_ceil(5),
        Case::Rain { moves, .. } => rows * cols * moves.len(),
    }
}

fn within_work<C: Borrow<Case>>(cases: impl Iterator<Item = C>) -> impl Iterator<Item = C> {
    let mut done = 0;
    cases.take_while(move |case| {
        done += work(case.borrow());
        done <= WORK
    })
}

/// Distinct, and the smallest first.
fn failing_cases(evidence: &[Arc<Trial>]) -> Vec<&Case> {
    let failures = evidence.iter().filter(|trial| trial.has_failed());
    let mut cases: Vec<&Case> =
        failures.map(|trial| &trial.case).collect::<IndexSet<_>>().into_iter().collect();
    cases.sort_by_key(|case| work(case));
    cases
}

/// Inputs that have not been run: in turns, one on the scale of `like`, and a failure with a few
/// changes.
fn pool(tester: &Tester<impl Runner>, like: &Case) -> Vec<Input> {
    let plan = tester.plan;
    let mut seen: HashSet<Case> = tester.evidence.iter().map(|trial| trial.case.clone()).collect();
    let mut failures = failing_cases(&tester.evidence);
    failures.truncate(VARIED);
    failures.push(like);
    let inputs = (0..POOL).filter_map(|index| match index % 2 {
        0 => Some(generate::alike(plan.problem, like, index, plan.seed)),
        _ => generate::varied(plan.problem, failures[index / 2 % failures.len()], index, plan.seed),
    });
    within_work(inputs)
        .take_while(|_| !tester.is_out_of_time())
        .filter(|case| seen.insert(case.clone()))
        .map(|case| Input { profile: profile_of(&case), case })
        .collect()
}

/// Inputs on both sides of `guess`, in turns. The nearest to the failures are the likeliest to
/// prove it wrong.
fn take_probes(pool: &mut Vec<Input>, guess: &Guess) -> Vec<Input> {
    pool.sort_by_cached_key(|input| guess.nearness(&input.profile));
    let (mut with, mut without): (Vec<_>, Vec<_>) = pool
        .extract_if(.., |input| guess.is_tested_by(&input.profile))
        .partition(|input| guess.condition.holds(&input.profile));
    let mut probes = Vec::new();
    for _ in 0..WITH {
        probes.extend(with.pop());
        probes.extend(std::iter::from_fn(|| without.pop()).take(WITHOUT / WITH));
    }
    pool.extend(with.into_iter().chain(without));
    probes
}

/// Says of each input that was decided whether it failed, and adds those that did to `failures`.
/// It stops at one that fails without `condition`.
async fn try_inputs<'a>(
    tester: &mut Tester<'_, impl Runner>,
    inputs: &'a [Input],
    condition: Option<Condition>,
    failures: &mut Vec<Profile>,
) -> Result<Vec<(&'a Input, bool)>, StressError> {
    let is_outside = |input: &&Input| condition.is_some_and(|it| !it.holds(&input.profile));
    let outside: HashSet<&Case> =
        inputs.iter().filter(is_outside).map(|input| &input.case).collect();
    let cases = inputs.iter().map(|input| input.case.clone()).enumerate();
    let mut trials =
        tester.run_until(cases, &|it| it.has_failed() && outside.contains(&it.case)).await?;
    trials.retain(|(_, trial)| trial.has_failed() || trial.verdict == Verdict::Accepted);
    let results: Vec<_> =
        trials.iter().map(|(index, trial)| (&inputs[*index], trial.has_failed())).collect();
    let failed = results.iter().filter(|(_, has_failed)| *has_failed);
    failures.extend(failed.map(|(input, _)| input.profile.clone()));
    Ok(results)
}

#[derive(Default)]
struct Tally {
    with: usize,
    failed_with: usize,
    without: usize,
    failed_without: usize,
}

impl Tally {
    fn count(&mut self, meets_condition: bool, has_failed: bool) {
        if meets_condition {
            self.with += 1;
            self.failed_with += usize::from(has_failed);
        } else {
            self.without += 1;
            self.failed_without += usize::from(has_failed);
        }
    }

    /// Whether it often fails on one side, and chance would put every failure there less than once
    /// in 500 tries.
    fn is_convincing(&self) -> bool {
        let total = self.with + self.without;
        let chance: f64 = (0..self.failed_with)
            .map(|taken| (self.with - taken) as f64 / (total - taken) as f64)
            .product();
        self.failed_without == 0
            && self.without >= LEAST_WITHOUT
            && 4 * self.failed_with >= self.with
            && chance < 0.002
    }

    fn note(&self, guess: &Guess, counterexample: &Case) -> Note {
        let Self { with, failed_with, without, .. } = self;
        let message = say!(
            "It failed only when {condition}. Of fresh inputs, {failed_with} of {with} like that \
             failed, and 0 of {without} others.",
            condition = guess.sentence(),
            failed_with,
            with,
            without
        );
        Note {
            step: guess.cause(&RightRun::of(counterexample)),
            ..Note::new(NoteKind::OnlyWhen, message)
        }
    }
}

/// The simplest first.
fn measures_of(puzzle: Puzzle) -> &'static [Measure] {
    match puzzle {
        Puzzle::Cave => cave::MEASURES,
        Puzzle::Rain => rain::MEASURES,
    }
}

fn profile_of(case: &Case) -> Profile {
    Profile::of(case, measures_of(case.puzzle()))
}
