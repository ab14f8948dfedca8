//! Checking an edited source as any solution is checked: built by itself, and within its limits.

use std::thread;
use std::time::Duration;

use pollster::block_on;

use super::jobs::{ENDLESS_FUEL, Job, Launcher};
use super::{Probe, Search};
use crate::judge::native::build::Variant;
use crate::judge::native::{Machine, Program, memory};
use crate::judge::tester::Tester;
use crate::judge::trial::{Trial, is_small};
use crate::judge::{Language, Note, Progress, Runner, StressError, Verdict};

/// With the sanitizers, the largest tests take about a second each.
const MEMORY_TIME: Duration = Duration::from_millis(1_500);

pub enum Confirmation<'a> {
    /// With what it took to build it.
    Passed(Vec<Note>),
    /// It did not build, failed, or could not be checked in time. The probe is one that it failed.
    Refuted(Option<&'a Probe>),
}

impl Search<'_> {
    pub fn confirm(&self, text: &str) -> Result<Confirmation<'_>, StressError> {
        self.machine.report(Progress::Confirming);
        let source = self.source_with(text);
        let is_native = matches!(source.language, Language::C | Language::Cpp);
        let variant = if is_native { Variant::Sanitized } else { Variant::Many };
        let confirmation = thread::scope(|scope| {
            let second =
                thread::Builder::new().spawn_scoped(scope, || self.build(&source, variant))?;
            let machine = Machine::new(self.build(&source, Variant::Usual)?, self.machine.grader);
            let second = || second.join().unwrap_or(Err(memory::no_sanitizers()));
            // Starting Python or Java takes far longer than a small input, whose time is no matter.
            let (small, others): (Vec<_>, Vec<_>) =
                self.probes.iter().partition(|probe| !is_native && is_small(&probe.case));
            let failed = if is_native {
                self.first_failure(&machine, &others)?
                    .map_or_else(|| self.first_memory_error(second()), |it| Ok(Some(it)))?
            } else {
                let failed = self.first_small_failure(second()?, text, &small)?;
                failed.map_or_else(|| self.first_failure(&machine, &others), |it| Ok(Some(it)))?
            };
            Ok(match failed {
                None if !self.is_over() => Confirmation::Passed(machine.build_notes()),
                _ => Confirmation::Refuted(failed),
            })
        });
        self.machine.report(Progress::Editing);
        match confirmation {
            Err(StressError::Unbuilt(_)) => Ok(Confirmation::Refuted(None)),
            other => other,
        }
    }

    pub fn tester<'m>(&self, machine: &'m Machine) -> Tester<'m, Machine<'m>> {
        let mut tester = Tester::new(machine, machine.grader.plan, machine.grader.cancel);
        tester.restart(self.reading);
        tester.allow(self.deadline.saturating_sub(self.machine.now()));
        tester
    }

    fn first_failure<'p>(
        &self,
        machine: &Machine,
        probes: &[&'p Probe],
    ) -> Result<Option<&'p Probe>, StressError> {
        let cases = probes.iter().map(|probe| probe.case.clone()).enumerate();
        let has_failed = |trial: &Trial| trial.verdict != Verdict::Accepted;
        let trials = block_on(self.tester(machine).run_until(cases, &has_failed))?;
        let passed = trials.iter().take_while(|(_, trial)| !has_failed(trial)).count();
        Ok(probes.get(passed).copied())
    }

    fn first_small_failure<'p>(
        &self,
        program: Program,
        text: &str,
        probes: &[&'p Probe],
    ) -> Result<Option<&'p Probe>, StressError> {
        let is_python = self.source.language == Language::Python;
        let source_of = is_python.then(|| Box::new(|_| text.to_owned()) as _);
        let job = |probe: &&'p Probe| Job { edit: 0, input: &probe.input, fuel: ENDLESS_FUEL };
        let jobs: Vec<_> = probes.iter().map(job).collect();
        let outcomes = Launcher { program, source_of }.run(&jobs, self)?;
        Ok(probes.iter().zip(outcomes).find(|(probe, it)| !self.passes(it, probe)).map(|it| *it.0))
    }

    /// Where the sanitizers do not work, the report already has a warning.
    fn first_memory_error(
        &self,
        sanitized: Result<Program, StressError>,
    ) -> Result<Option<&Probe>, StressError> {
        let Ok(sanitized) = sanitized else { return Ok(None) };
        let tests: Vec<_> = self.probes.iter().map(|probe| (&probe.case, None)).collect();
        let inputs = [tests[..1].to_vec(), memory::sample(tests)].concat();
        match memory::first_error(
            self.machine,
            &sanitized,
            &inputs,
            self.machine.now() + MEMORY_TIME,
        ) {
            Ok(found) => {
                Ok(found.and_then(|(case, _)| self.probes.iter().find(|it| it.case == *case)))
            }
            Err(StressError::Unusable(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
