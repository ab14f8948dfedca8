//! Where a solution first goes wrong, and which known mistake it behaves like.

use std::sync::Arc;
use std::time::Duration;

use super::mistakes::{Mistake, Prediction};
use super::tester::Tester;
use super::trial::{Trial, Verdict};
use super::{StressError, generate};
use crate::judge::Case;
use crate::text::tidy_lines;

const TIME_FOR_EACH: Duration = Duration::from_secs(15);
/// Extra inputs of every kind and size, on which a wrong guess would show.
const GENERAL_PROBES: usize = 32;
/// Extra inputs that a suspected mistake would get wrong, and how many are looked through for them.
const AIMED_PROBES: usize = 16;
const AIMED_POOL: usize = 600;
/// Failures that a mistake must account for before it is named.
const LEAST_SUPPORT: usize = 5;

/// The fewest steps of the failing input that the solution gets wrong.
pub fn first_wrong_step(
    tester: &mut Tester,
    failure: &Trial,
) -> Result<Option<usize>, StressError> {
    let steps = failure.case.step_count();
    tester.allow(TIME_FOR_EACH);
    let prefixes = (1..steps).map(|count| (count, failure.case.prefix(count)));
    let earlier =
        tester.find(prefixes, &|trial| trial.verdict.is_fault() || trial.fails_like(failure))?;
    Ok(earlier.map(|(count, _)| count).or((!tester.is_out_of_time()).then_some(steps)))
}

/// The mistakes that fit every run, after more runs made to prove them wrong.
pub fn suspects(tester: &mut Tester, failure: &Trial) -> Result<Vec<Mistake>, StressError> {
    let problem = tester.plan.problem;
    let mut suspects: Vec<_> = Mistake::of(problem.puzzle())
        .filter(|&mistake| tester.evidence.iter().all(|trial| allows(mistake, trial)))
        .collect();
    if suspects.is_empty() {
        return Ok(suspects);
    }
    let seed = !tester.plan.seed;
    let mut probes = vec![failure.case.clone()];
    for (index, mistake) in suspects.iter().enumerate() {
        if !suspects[..index].iter().any(|earlier| earlier.name() == mistake.name()) {
            let pool = (0..AIMED_POOL)
                .map(|index| generate::scheduled(problem, index, 2 * AIMED_POOL, seed));
            probes.extend(pool.filter(|case| mistake.shows_on(case)).take(AIMED_PROBES));
        }
    }
    probes.extend(
        (0..GENERAL_PROBES).map(|index| generate::scheduled(problem, index, GENERAL_PROBES, seed)),
    );
    let twins: Vec<_> = probes.iter().filter_map(with_short_moves).collect();
    let first_probe = tester.evidence.len();
    tester.allow(TIME_FOR_EACH);
    let rules_all_out = |trial: &Trial| !suspects.iter().any(|&mistake| allows(mistake, trial));
    tester.run_until(interleaved(probes, twins).enumerate(), &rules_all_out)?;

    let probes = &tester.evidence[first_probe..];
    suspects.retain(|&mistake| {
        probes.iter().all(|trial| allows(mistake, trial)) && is_supported(mistake, probes)
    });
    suspects.dedup_by_key(|mistake| mistake.name());
    Ok(suspects)
}

/// So that running out of time leaves some of each.
fn interleaved(first: Vec<Case>, second: Vec<Case>) -> impl Iterator<Item = Case> {
    let mut second = second.into_iter();
    first.into_iter().flat_map(move |case| std::iter::once(case).chain(second.next()))
}

/// The same rain input with no move longer than the field. It has the same answer, and a
/// solution whose only trouble is long moves gets it right.
fn with_short_moves(case: &Case) -> Option<Case> {
    let mut twin = case.clone();
    if let Case::Rain { water, moves } = &mut twin {
        for movement in moves {
            movement.distance = (movement.distance - 1) % water.rows() as u64 + 1;
        }
    }
    (twin != *case).then_some(twin)
}

fn allows(mistake: Mistake, trial: &Trial) -> bool {
    match mistake.predict(&trial.case) {
        _ if trial.verdict == Verdict::TooSlow && !trial.is_hang() => true,
        Prediction::Answer(answer) => {
            matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer)
                && answer == tidy_lines(&trial.run.output)
        }
        Prediction::Unspecified | Prediction::LikelyWrong => true,
    }
}

/// Only the probes count here: the other runs were chosen for failing.
fn is_supported(mistake: Mistake, probes: &[Arc<Trial>]) -> bool {
    let exposed: Vec<_> = probes.iter().filter(|trial| mistake.shows_on(&trial.case)).collect();
    let failures = exposed.iter().filter(|trial| trial.verdict != Verdict::Accepted).count();
    failures >= LEAST_SUPPORT && 2 * failures > exposed.len()
}
