//! The known mistakes that a solution behaves like.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use crate::base::i18n::say;
use crate::judge::tester::Tester;
use crate::judge::trial::{Trial, Verdict};
use crate::judge::{Note, NoteKind, Runner, StressError, generate};
use crate::puzzle::input::Case;
use crate::puzzle::reference::{Mistake, Prediction};

/// Extra inputs of every kind and size, on which a wrong guess would show.
const GENERAL_PROBES: usize = 32;
/// Extra inputs that a suspected mistake would get wrong, and how many are looked through for them.
const AIMED_PROBES: usize = 16;
const AIMED_POOL: usize = 600;
/// Failures that a mistake must account for before it is named.
const LEAST_SUPPORT: usize = 5;

/// The mistakes that fit every run, after more runs made to prove them wrong. Those get `time`.
pub async fn proven(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    time: Duration,
) -> Result<Vec<Mistake>, StressError> {
    let problem = tester.plan.problem;
    let candidates: Vec<_> = Mistake::of(problem.puzzle())
        .filter(|&mistake| allows(mistake, failure))
        .filter(|&mistake| Fit::of(mistake, &tester.evidence).is_worth_probing())
        .collect();
    if candidates.is_empty() {
        return Ok(candidates);
    }
    let seed = !tester.plan.seed;
    let mut probes = vec![failure.case.clone()];
    for (index, mistake) in candidates.iter().enumerate() {
        if !candidates[..index].iter().any(|earlier| earlier.name() == mistake.name()) {
            let pool = (0..AIMED_POOL)
                .map(|index| generate::scheduled(problem, index, 2 * AIMED_POOL, seed));
            for case in pool.filter(|case| mistake.shows_on(case)).take(AIMED_PROBES) {
                // Variants of a mistake agree best on the first step that it spoils.
                let mut prefixes = (1..case.step_count()).map(|count| case.prefix(count));
                probes.extend(prefixes.find(|prefix| mistake.shows_on(prefix)));
                probes.push(case);
            }
        }
    }
    probes.extend(
        (0..GENERAL_PROBES).map(|index| generate::scheduled(problem, index, GENERAL_PROBES, seed)),
    );
    let twins: Vec<_> = probes.iter().filter_map(with_short_moves).collect();
    let first_probe = tester.evidence.len();
    // Only now, as a build that is not optimised takes seconds to make the probes.
    tester.allow(time);
    tester.run_until(interleaved(probes, twins).enumerate(), &|_| false).await?;

    let mut suspects = candidates;
    suspects.retain(|&mistake| {
        tester.evidence.iter().all(|trial| allows(mistake, trial))
            && is_supported(mistake, &tester.evidence[first_probe..])
    });
    suspects.dedup_by_key(|mistake| mistake.name());
    Ok(suspects)
}

/// The mistake that gives the very answer of the shrunk case, and of nearly all other runs.
pub fn resembled(evidence: &[Arc<Trial>], failure: &Trial) -> Option<Note> {
    let same_answer = Prediction::Answer(failure.answer.clone());
    let (mistake, fit) = Mistake::of(failure.case.puzzle())
        .filter(|mistake| mistake.predict(&failure.case) == same_answer)
        .map(|mistake| (mistake, Fit::of(mistake, evidence)))
        .filter(|(_, fit)| fit.is_close() && fit.failures_predicted >= 2 * LEAST_SUPPORT)
        .min_by_key(|(_, fit)| fit.misses)?;
    let message = say!(
        "It resembles the known mistake `{mistake}`, which predicts its output in {predicted} of \
         {runs} runs, and in {failures_predicted} of the {failures} that failed. {explanation}",
        mistake = mistake.name(),
        predicted = fit.runs - fit.misses,
        runs = fit.runs,
        failures_predicted = fit.failures_predicted,
        failures = fit.failures,
        explanation = mistake.explanation()
    );
    (failure.verdict == Verdict::WrongAnswer).then(|| Note::new(NoteKind::Resembles, message))
}

/// How well a mistake predicts the runs for which it gives an answer. Each input counts once.
#[derive(Default)]
struct Fit {
    runs: usize,
    misses: usize,
    failures: usize,
    failures_predicted: usize,
}

impl Fit {
    fn of(mistake: Mistake, evidence: &[Arc<Trial>]) -> Self {
        let mut fit = Self::default();
        let mut seen = HashSet::new();
        for trial in evidence.iter().filter(|trial| seen.insert(&trial.case)) {
            let Some(is_predicted) = predicts(mistake, trial) else { continue };
            fit.runs += 1;
            fit.misses += usize::from(!is_predicted);
            fit.failures += usize::from(trial.has_failed());
            fit.failures_predicted += usize::from(trial.has_failed() && is_predicted);
        }
        fit
    }

    fn is_worth_probing(&self) -> bool {
        5 * self.misses <= self.runs
    }

    /// Any mistake predicts most passes, so the misses are weighed against the failures too.
    fn is_close(&self) -> bool {
        10 * self.misses <= self.runs && self.misses <= self.failures_predicted
    }
}

/// Alternates the two lists, so that some of each have run if time runs out.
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

/// `None` if the mistake or the run gives no answer to compare.
fn predicts(mistake: Mistake, trial: &Trial) -> Option<bool> {
    match mistake.predict(&trial.case) {
        _ if trial.verdict != Verdict::Accepted && !trial.has_failed() => None,
        Prediction::Answer(answer) => Some(
            matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer)
                && answer == trial.answer,
        ),
        Prediction::Unspecified | Prediction::LikelyWrong => None,
    }
}

fn allows(mistake: Mistake, trial: &Trial) -> bool {
    predicts(mistake, trial) != Some(false)
}

/// Only the probes count here: the other runs were chosen for failing.
fn is_supported(mistake: Mistake, probes: &[Arc<Trial>]) -> bool {
    let exposed: Vec<_> = probes.iter().filter(|trial| mistake.shows_on(&trial.case)).collect();
    let failures = exposed.iter().filter(|trial| trial.has_failed()).count();
    failures >= LEAST_SUPPORT && 2 * failures > exposed.len()
}
