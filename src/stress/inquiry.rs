//! Trying one solution, for `judge` and `stress` alike: run the tests, then shrink and explain.

use std::sync::Arc;

use super::finding::{Counterexample, Finding, Mark};
use super::tester::Tester;
use super::trial::{Trial, Verdict};
use super::{Plan, Program, Progress, Purpose, StressError, conduct, explain, shrink};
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
        progress(Progress::Searching { cases: plan.test_count() });
        let inputs = (0..plan.test_count()).map(|index| (index, plan.test(index).case));
        let ends_search =
            |trial: &Trial| plan.purpose == Purpose::Stress && trial.verdict.is_fault();
        let trials = tester.run_until(inputs, &ends_search)?;
        let mark = |&(index, ref trial): &(usize, Arc<Trial>)| Mark {
            index,
            name: plan.test_name(index),
            verdict: trial.verdict,
            usage: trial.run.usage,
        };
        finding.marks = trials.iter().map(mark).collect();
        let decisive = finding.decisive().map(|mark| mark.index);
        let failure = trials.iter().find(|(index, _)| Some(*index) == decisive);
        finding.counterexample = failure.map(|(index, trial)| Counterexample {
            original: plan.test(*index),
            index: *index,
            trial: Trial::clone(trial),
            is_cut_short: false,
            is_flaky: false,
            is_silent: false,
            first_wrong_step: None,
            suspects: Vec::new(),
        });
        finding.add_notes(program.notes().to_vec());
        finding.add_notes(conduct::files(&tester.evidence, program.solution));
        finding.add_notes(conduct::slowness(&finding, &trials, program.solution));
        Ok(Self { tester, finding })
    }

    pub fn explain(mut self) -> Result<Finding, StressError> {
        let tester = &mut self.tester;
        // Being slow on a large input is no one cell's fault, nor one step's.
        let is_explainable = |trial: &Trial| trial.verdict != Verdict::TooSlow || trial.is_hang();
        if let Some(found) = &mut self.finding.counterexample
            && is_explainable(&found.trial)
        {
            (tester.progress)(Progress::Shrinking);
            let shrunk = shrink::shrink(tester, &found.trial)?;
            found.trial = shrunk.trial;
            found.is_cut_short = !shrunk.is_minimal;
            (tester.progress)(Progress::Explaining);
            found.first_wrong_step = explain::first_wrong_step(tester, &found.trial)?;
            found.suspects = explain::suspects(tester, &found.trial)?;
            found.is_flaky = tester.is_flaky();
            found.is_silent =
                tester.evidence.iter().all(|trial| trial.run.output.trim().is_empty());
        }
        Ok(self.finding)
    }
}
