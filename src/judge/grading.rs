//! Trying one solution, for `judge` and `stress` alike: run the tests, then shrink and explain.

use std::time::Duration;

use super::batch::Labelled;
use super::explain::debug_output::Mixing;
use super::explain::{self, crash, debug_output, other_puzzle, run_notes, sanitizer};
use super::finding::{Counterexample, Finding, Mark, Setback};
use super::tester::Tester;
use super::trial::{Hindrance, Trial, Verdict};
use super::{Plan, Progress, Runner, StressError, Until, shrinker};
use crate::base::budget::Cancel;
use crate::base::diagnostic::characters::on_one_line;
use crate::base::i18n::say;

pub struct Grading<'a, R> {
    pub(super) tester: Tester<'a, R>,
    pub finding: Finding,
    /// Known once the failure has been narrowed.
    pub(super) mixing: Option<Mixing>,
}

impl<'a, R: Runner> Grading<'a, R> {
    /// The finding then has its verdict, and a counterexample as it was found.
    pub async fn run_tests(
        runner: &'a R,
        plan: &'a Plan,
        cancel: &'a Cancel,
    ) -> Result<Self, StressError> {
        let mut tester = Tester::new(runner, plan, cancel);
        let mut finding = Finding::new(runner.solution(), plan);
        finding.limits = tester.limits;
        let ends_search = |trial: &Trial| match plan.until {
            Until::LastTest => false,
            Until::FirstFault => trial.verdict.is_fault(),
            Until::FirstHang => trial.is_hang(),
        };
        let trials = search(&mut tester, &ends_search).await?;
        let mark = |&(index, ref trial): &Labelled| Mark {
            index,
            name: plan.test_name(index),
            verdict: trial.verdict,
            usage: trial.run.usage,
        };
        finding.marks = trials.iter().map(mark).collect();
        let decisive = finding.decisive().map(|mark| mark.index);
        let failure = trials.iter().find(|(index, _)| Some(*index) == decisive);
        finding.counterexample =
            failure.map(|(index, trial)| Counterexample::new(plan, *index, trial));
        finding.add_notes(runner.build_notes());
        finding.add_notes(run_notes::files(&tester.evidence, runner.solution()));
        finding.add_notes(run_notes::slowness(&finding, &trials));
        if let Some(source) = runner.solution().source()
            && !finding.verdict().is_fault()
        {
            let passed = trials.iter().filter(|(_, trial)| trial.verdict == Verdict::Accepted);
            let mut notes = passed.filter_map(|(index, trial)| {
                sanitizer::note(&trial.run.findings, source, Some(&plan.test_name(*index)))
            });
            finding.add_notes(notes.next());
        }
        match failure.and_then(|(_, trial)| trial.run.hindrance.clone()) {
            Some(Hindrance::Denied(note)) => finding.add_notes([note]),
            Some(Hindrance::UnknownFile(note)) => {
                let reason = say!(
                    "{name} needs a file that could not be given to it.",
                    name = on_one_line(&finding.solution)
                );
                finding.set_back(Setback::NotJudged(reason));
                finding.add_notes([note]);
            }
            None => {}
        }
        Ok(Self { tester, finding, mixing: None })
    }

    /// Shrinks the counterexample, and adds the notes that its run alone gives.
    pub async fn narrow(&mut self) -> Result<(), StressError> {
        if self.finding.passed() == 0
            && let Some(note) = other_puzzle::note(&self.tester).await?
        {
            self.finding.add_notes([note]);
            return Ok(());
        }
        self.mixing = self.look_behind_debug_output().await?;
        self.shrink().await?;
        let source = self.tester.runner.solution().source();
        let Some(Counterexample { trial, .. }) = &self.finding.counterexample else {
            return Ok(());
        };
        let notes = [
            self.mixing.as_ref().map(|mixing| mixing.note(trial, &self.tester.evidence, source)),
            source.and_then(|source| crash::note(trial, source)),
            source
                .filter(|_| trial.has_failed())
                .and_then(|it| sanitizer::note(&trial.run.findings, it, None)),
        ];
        self.finding.add_notes(notes.into_iter().flatten());
        Ok(())
    }

    /// Looks for the cause of a narrowed failure, for no longer than `most`.
    pub async fn explain(&mut self, most: Duration) -> Result<(), StressError> {
        let is_only_printing = self.mixing.as_ref().is_some_and(|mixing| !mixing.hides_fault);
        explain::explain(&mut self.tester, &mut self.finding, is_only_printing, most).await
    }

    /// If the answer is mixed with other output, goes on to test just the answer.
    async fn look_behind_debug_output(&mut self) -> Result<Option<Mixing>, StressError> {
        let tester = &mut self.tester;
        let mixed = tester.evidence.iter().find(|trial| trial.is_mixed).cloned();
        let (Some(mixed), Some(reading)) = (mixed, debug_output::reading(tester).await?) else {
            return Ok(None);
        };
        tester.restart(Some(reading));
        // Too much output would be the printing's doing.
        let is_real = |trial: &Trial| trial.has_failed() && trial.verdict != Verdict::OutputLimit;
        let hidden = search(tester, &is_real).await?.pop().filter(|(_, trial)| is_real(trial));
        match &hidden {
            Some((index, trial)) => {
                self.finding.counterexample = Some(Counterexample::new(tester.plan, *index, trial));
            }
            None => tester.restart(None),
        }
        Ok(Some(Mixing { reading, example: mixed, hides_fault: hidden.is_some() }))
    }

    /// A run that is only slow is not shrunk: a smaller input would just be faster. Nor is one
    /// that prints without end, as each try would take long.
    async fn shrink(&mut self) -> Result<(), StressError> {
        if let Some(found) = &mut self.finding.counterexample
            && found.trial.has_failed()
            && !found.trial.is_endless_flood()
        {
            self.tester.runner.report(Progress::Shrinking);
            shrinker::shrink(&mut self.tester, found).await?;
        }
        Ok(())
    }
}

async fn search(
    tester: &mut Tester<'_, impl Runner>,
    is_last: &(dyn Fn(&Trial) -> bool + Sync),
) -> Result<Vec<Labelled>, StressError> {
    let plan = tester.plan;
    tester.runner.report(Progress::Searching { cases: plan.test_count() });
    let tests = (0..plan.test_count()).map(|index| (index, plan.test(index).case));
    tester.run_until(tests, is_last).await
}
