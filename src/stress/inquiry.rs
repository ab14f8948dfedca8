//! Trying one solution, for `judge` and `stress` alike: run the tests, then shrink and explain.

use std::thread;
use std::time::Instant;

use super::explain::debug_output::Mixing;
use super::explain::{self, conduct, debug_output, memory};
use super::finding::{Counterexample, Finding, Mark};
use super::tester::{Labelled, Tester};
use super::trial::{Trial, Verdict};
use super::{Plan, Program, Progress, Purpose, StressError, shrink};
use crate::budget::Cancel;

pub struct Inquiry<'a> {
    tester: Tester<'a>,
    pub finding: Finding,
}

impl<'a> Inquiry<'a> {
    /// The finding then has its verdict, and a counterexample as it was found.
    pub fn run_tests(
        program: &'a Program,
        plan: &'a Plan,
        cancel: &'a Cancel,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Self, StressError> {
        let mut tester = Tester::new(program, plan, cancel, progress);
        let mut finding = Finding::new(program.solution, plan);
        let ends_search =
            |trial: &Trial| plan.purpose == Purpose::Stress && trial.verdict.is_fault();
        let trials = search(&mut tester, &ends_search)?;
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
        finding.add_notes(program.notes().to_vec());
        finding.add_notes(conduct::files(&tester.evidence, program.solution));
        finding.add_notes(conduct::slowness(&finding, &trials, program.solution));
        Ok(Self { tester, finding })
    }

    pub fn explain(mut self) -> Result<Finding, StressError> {
        let Tester { program, cancel, .. } = self.tester;
        thread::scope(|scope| {
            // This takes seconds, which shrinking can use.
            let building =
                thread::Builder::new().spawn_scoped(scope, || program.sanitized(cancel))?;
            let mixing = self.look_behind_debug_output()?;
            let is_only_printing = mixing.as_ref().is_some_and(|mixing| !mixing.hides_fault);
            self.shrink()?;
            if let (Some(mixing), Some(found)) = (mixing, &self.finding.counterexample) {
                let note = mixing.note(&found.trial, program.solution.source());
                self.finding.add_notes([note]);
            }

            (self.tester.progress)(Progress::Explaining);
            let allowed = explain::time_allowed(program.solution.language());
            let started = Instant::now();
            let inputs = self.inputs_for_sanitizers();
            let failure =
                self.finding.counterexample.as_mut().filter(|found| found.trial.has_failed());
            if let Some(found) = failure {
                let notes = explain::explain(
                    &mut self.tester,
                    found,
                    is_only_printing,
                    started + allowed * 7 / 8,
                )?;
                self.finding.add_notes(notes);
            }
            match building.join() {
                Ok(Ok(Some(sanitized))) => {
                    // However long the build took, the first input is run.
                    let deadline = (started + allowed).max(Instant::now() + allowed / 5);
                    let note = memory::note(&self.tester, &sanitized, inputs, deadline)?;
                    self.finding.add_notes(note);
                }
                Ok(Ok(None)) => {}
                Ok(Err(StressError::Stopped(stop))) => return Err(stop.into()),
                Ok(Err(_)) | Err(_) => self.finding.lacks_sanitizers = true,
            }
            Ok(self.finding)
        })
    }

    /// If the answer is mixed with other output, goes on to test just the answer.
    fn look_behind_debug_output(&mut self) -> Result<Option<Mixing>, StressError> {
        let tester = &mut self.tester;
        let mixed = tester.evidence.iter().find(|trial| trial.is_mixed).cloned();
        let (Some(mixed), Some(reading)) = (mixed, debug_output::reading(tester)?) else {
            return Ok(None);
        };
        tester.restart(Some(reading));
        // Too much output would be the printing's doing.
        let is_real = |trial: &Trial| trial.has_failed() && trial.verdict != Verdict::OutputLimit;
        let hidden = search(tester, &is_real)?.pop().filter(|(_, trial)| is_real(trial));
        match &hidden {
            Some((index, trial)) => {
                self.finding.counterexample = Some(Counterexample::new(tester.plan, *index, trial));
            }
            None => tester.restart(None),
        }
        Ok(Some(Mixing { reading, example: mixed, hides_fault: hidden.is_some() }))
    }

    /// Being slow on a large input is no one cell's fault, nor one step's.
    fn shrink(&mut self) -> Result<(), StressError> {
        if let Some(found) = &mut self.finding.counterexample
            && found.trial.has_failed()
        {
            (self.tester.progress)(Progress::Shrinking);
            let shrunk = shrink::shrink(&mut self.tester, &found.trial)?;
            found.trial = shrunk.trial;
            found.is_cut_short = !shrunk.is_minimal;
            found.is_flaky = self.tester.is_flaky();
        }
        Ok(())
    }

    fn inputs_for_sanitizers(&self) -> Vec<memory::Input> {
        match &self.finding.counterexample {
            Some(found) => vec![memory::Input { passed_as: None, case: found.trial.case.clone() }],
            None => memory::after_a_pass(&self.finding.marks, &self.tester.evidence),
        }
    }
}

fn search(
    tester: &mut Tester,
    is_last: &(dyn Fn(&Trial) -> bool + Sync),
) -> Result<Vec<Labelled>, StressError> {
    let plan = tester.plan;
    (tester.progress)(Progress::Searching { cases: plan.test_count() });
    tester.run_until((0..plan.test_count()).map(|index| (index, plan.test(index).case)), is_last)
}
