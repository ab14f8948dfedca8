//! One solution's way from its source to its finding.

use std::thread;
use std::time::Duration;

use pollster::block_on;

use super::build::Variant;
use super::repair::Search;
use super::strays::sweep_strays;
use super::{Machine, Program, Sandbox, memory};
use crate::base::budget::{Cancel, Stop};
use crate::base::i18n::{counted, say};
use crate::judge::{
    Counterexample, Finding, Grading, Note, NoteKind, Plan, Progress, Runner, Runtime, Setback,
    Solution, StressError, Verdict,
};

/// No search for an edit goes on for longer after the tests start, so that a report takes under a minute.
const LAST_EDIT: Duration = Duration::from_secs(48);
const LAST_NOTE: Duration = Duration::from_secs(54);
/// For a check of memory errors. It gets this long however long its build took.
const MEMORY_TIME: Duration = Duration::from_secs(3);

/// What holds for every solution of one command.
pub struct Grader<'a> {
    pub plan: &'a Plan,
    pub sandbox: &'a Sandbox,
    pub cancel: &'a Cancel,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub depth: Depth,
}

/// How far to go after the verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Verdict,
    /// Shrinks a failure, and looks for its cause.
    Cause,
    /// Also searches for the edit that mends it.
    Edit,
}

/// A point at which more of a finding is settled, and can be shown.
#[derive(Clone, Copy)]
pub enum Milestone {
    Verdict,
    Counterexample,
}

impl Grader<'_> {
    pub fn grade(
        &self,
        solution: &Solution,
        mut announce: impl FnMut(Milestone, &Finding),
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
        announce(Milestone::Verdict, &finding);
        Ok(finding)
    }

    /// Once the verdict is announced, only an interrupt is an error.
    fn examine(
        &self,
        solution: &Solution,
        announce: &mut impl FnMut(Milestone, &Finding),
    ) -> Result<Finding, StressError> {
        let machine = Machine::new(Program::build(solution, Variant::Usual, self)?, self);
        let mut grading = block_on(Grading::run_tests(&machine, self.plan, self.cancel))?;
        let is_stuck = |it: &Counterexample| it.trial.is_runaway();
        if self.depth != Depth::Verdict
            && grading.finding.counterexample.as_ref().is_some_and(is_stuck)
            && let Some(search) = Search::new(&machine, &grading.finding, LAST_EDIT)
        {
            let note = search.endless_loop().unwrap_or_default();
            self.cancel.check()?;
            grading.finding.add_notes(note);
        }
        announce(Milestone::Verdict, &grading.finding);
        if grading.finding.setback.is_some() {
            return Ok(grading.finding);
        }
        if self.depth != Depth::Verdict {
            match self.explain(&machine, &mut grading, announce) {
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

    fn explain(
        &self,
        machine: &Machine,
        grading: &mut Grading<Machine>,
        announce: &mut impl FnMut(Milestone, &Finding),
    ) -> Result<(), StressError> {
        let rebuilt = |variant| machine.program.rebuilt(machine.solution().clone(), variant, self);
        let is_native = machine.program.built.recipe.is_some();
        let has_failed = grading.finding.has_failed();
        let builds = thread::scope(|scope| {
            // These take seconds, which shrinking can use.
            let start = |variant, is_wanted: bool| {
                let build = move || is_wanted.then(|| rebuilt(variant));
                thread::Builder::new().spawn_scoped(scope, build)
            };
            let builds = [
                start(Variant::Sanitized, is_native),
                start(Variant::Warned, is_native && has_failed),
            ];
            let narrowed = block_on(grading.narrow());
            self.cancel.check()?;
            // If a run could not be started, the input is still shown, as it was found.
            if let Some(found) = &mut grading.finding.counterexample {
                found.is_cut_short |= narrowed.is_err();
            }
            announce(Milestone::Counterexample, &grading.finding);
            narrowed?;
            let [sanitized, warned] = builds;
            let builds = [sanitized?, warned?];
            Ok::<_, StressError>(builds.map(|build| build.join().unwrap_or_default()))
        })?;
        match self.find_cause(machine, grading, builds) {
            // The report so far is worth having.
            Err(StressError::Stopped(_)) if has_failed => Ok(()),
            result => result,
        }
    }

    fn find_cause(
        &self,
        machine: &Machine,
        grading: &mut Grading<Machine>,
        [sanitized, warned]: [Option<Result<Program, StressError>>; 2],
    ) -> Result<(), StressError> {
        self.cancel.check()?;
        grading.finding.add_notes(warned.into_iter().flatten().flat_map(|it| it.built.notes));
        if let Some(sanitized) = sanitized {
            let deadline = machine.now() + MEMORY_TIME;
            let found = sanitized.map_err(|_| memory::no_sanitizers()).and_then(|sanitized| {
                Ok(memory::first_error(machine, &sanitized, &memory::inputs(grading), deadline)?
                    .map(|it| it.1))
            });
            match found {
                Err(StressError::Unusable(reason)) => grading.finding.warnings.push(reason),
                found => grading.finding.add_notes(found?),
            }
        }
        if self.depth == Depth::Edit
            && !grading.finding.has(NoteKind::OtherPuzzle)
            && !grading.finding.has(NoteKind::Denied)
            && let Some(search) = Search::new(machine, &grading.finding, LAST_EDIT)
        {
            // If a tool cannot build the edits, the other notes may still be found.
            let _ = search.run(&mut grading.finding, grading.mixing.as_ref());
            self.cancel.check()?;
        }
        let left = LAST_NOTE.saturating_sub(machine.now());
        block_on(grading.explain(left))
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
