//! One solution's way from its source to its finding.

use std::thread;

use pollster::block_on;

use super::build::Variant;
use super::strays::sweep_strays;
use super::{Machine, Program, Sandbox, memory};
use crate::base::budget::{Cancel, Stop};
use crate::base::i18n::{counted, say};
use crate::judge::{
    Finding, Grading, Note, NoteKind, Plan, Progress, Runner, Runtime, Setback, Solution,
    StressError, Verdict, explain,
};

/// What holds for every solution of one command.
pub struct Grader<'a> {
    pub plan: &'a Plan,
    pub sandbox: &'a Sandbox,
    pub cancel: &'a Cancel,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    /// Whether to go on from the verdict, to shrink a failure and look for its cause.
    pub explains: bool,
}

impl Grader<'_> {
    /// `announce` gets the finding as soon as it has its verdict.
    pub fn grade(
        &self,
        solution: &Solution,
        mut announce: impl FnMut(&Finding),
    ) -> Result<Finding, Stop> {
        let setback = match sweep_strays(|| self.examine(solution, &mut announce)) {
            Ok(finding) => return Ok(finding),
            Err(StressError::Stopped(stop)) => return Err(stop),
            Err(StressError::Unbuilt(said)) => Setback::BuildError(said),
            Err(StressError::Unusable(reason)) => Setback::NotJudged(reason),
        };
        let mut finding = Finding::new(solution, self.plan);
        if let (Setback::BuildError(said), Some(source)) = (&setback, solution.source()) {
            finding.add_notes(self.sandbox.denial(source, said));
        }
        finding.set_back(setback);
        announce(&finding);
        Ok(finding)
    }

    /// Once the verdict is announced, only an interrupt is an error.
    fn examine(
        &self,
        solution: &Solution,
        announce: &mut impl FnMut(&Finding),
    ) -> Result<Finding, StressError> {
        let machine = Machine::new(Program::build(solution, Variant::Usual, self)?, self);
        let mut grading = block_on(Grading::run_tests(&machine, self.plan, self.cancel))?;
        announce(&grading.finding);
        if grading.finding.setback.is_some() {
            return Ok(grading.finding);
        }
        if self.explains {
            match self.explain(&machine, &mut grading) {
                Err(StressError::Unbuilt(reason) | StressError::Unusable(reason)) => {
                    grading.finding.warnings.push(reason);
                }
                result => result?,
            }
        }
        let mut finding = grading.finding;
        let is_only_slow = finding.verdict() == Verdict::TooSlow
            && finding.counterexample.as_ref().is_some_and(|found| !found.trial.is_hang());
        if is_only_slow && machine.runtime() == Runtime::CPython {
            finding.add_notes([Note::new(NoteKind::PyPy, self.on_pypy(solution)?)]);
        }
        Ok(finding)
    }

    /// Looks for memory errors too.
    fn explain(
        &self,
        machine: &Machine,
        grading: &mut Grading<Machine>,
    ) -> Result<(), StressError> {
        thread::scope(|scope| {
            // This takes seconds, which shrinking can use.
            let building =
                thread::Builder::new().spawn_scoped(scope, || machine.program.sanitized(self))?;
            let deadline = block_on(grading.explain())?;
            let Some(sanitized) = building.join().unwrap_or(Some(Err(memory::no_sanitizers())))
            else {
                return Ok(());
            };
            self.cancel.check()?;
            let sanitized = sanitized.map_err(|_| memory::no_sanitizers())?;
            // However long the build took, the first input is run.
            let least = explain::time_allowed(machine.runtime()) / 5;
            let note = memory::note(grading, &sanitized, deadline.max(machine.now() + least))?;
            grading.finding.add_notes(note);
            Ok(())
        })
    }

    /// How a Python solution that is only slow does on PyPy.
    fn on_pypy(&self, solution: &Solution) -> Result<String, Stop> {
        let suggestion = say!("The judge also offers PyPy3, which is often several times faster.");
        if solution.source().is_none() {
            return Ok(suggestion.to_owned());
        }
        let tried = Program::build(solution, Variant::PyPy, self).and_then(|program| {
            let machine = Machine::new(program, self);
            Ok(block_on(Grading::run_tests(&machine, self.plan, self.cancel))?.finding)
        });
        self.cancel.check()?;
        Ok(match tried {
            Ok(finding) if finding.verdict() == Verdict::Accepted => say!(
                "On PyPy it passes every test, in at most {seconds} s. Submit it as PyPy3.",
                seconds = format!("{:.2}", finding.usage().time.as_secs_f64())
            ),
            Ok(finding) => say!(
                "PyPy does not help: there its verdict is `{verdict}`, and it passes {passed} of \
                 {tests}.",
                verdict = finding.verdict().name(),
                passed = finding.passed(),
                tests = counted(finding.test_count, "test")
            ),
            Err(StressError::Unbuilt(_)) => {
                say!("PyPy does not help: the one that is installed refuses its syntax.").to_owned()
            }
            Err(_) => format!("{suggestion} {}", say!("Install `pypy3` to have it tried here.")),
        })
    }
}
