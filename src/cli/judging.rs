//! `judge` and `stress`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{Judge, Stress, Trying};
use super::batch::{Wanted, files_at};
use super::supervise::interrupt_on_termination;
use super::test_sets::write_tests;
use super::{Exit, Outcome, Shell};
use crate::console;
use crate::diagnostic::characters::sanitised;
use crate::judge::Problem;
use crate::session::Status;
use crate::stress::{
    Finding, Machine, Plan, Progress, Purpose, Solution, Source, StressError, Test, Verdict,
    report, sweep_strays,
};
use crate::text::say;

/// How much is said of each solution.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Telling {
    /// A row of a table, for which the tests are enough.
    Row,
    /// The verdict at once, and then why.
    VerdictFirst,
    AllAtTheEnd,
}

impl Shell {
    pub fn judge(&mut self, arguments: &Judge) -> Outcome {
        let Judge { problem, trying, .. } = arguments;
        let mut solutions = read_solutions(&arguments.solutions)?;
        if !arguments.command.is_empty() {
            solutions.push(Solution::Command(arguments.command.clone()));
        }
        if solutions.len() > 1 && trying.save.is_some() {
            return Err(Exit::Unusable(say!("`--save` takes only one solution").to_owned()));
        }
        let (tests, are_tests_sound) = self.judging_tests(*problem, &arguments.tests)?;
        let plan = trying.plan(*problem, Purpose::Judge, tests);
        let telling = match solutions.len() {
            _ if trying.json => Telling::AllAtTheEnd,
            1 => Telling::VerdictFirst,
            _ => Telling::Row,
        };
        interrupt_on_termination(&self.cancel);
        let mut findings = Vec::new();
        for solution in &solutions {
            let finding = match self.examine(solution, &plan, telling) {
                Err(StressError::Unbuilt(error) | StressError::Unusable(error)) => {
                    let finding =
                        Finding { build_error: Some(error), ..Finding::new(solution, &plan) };
                    if telling == Telling::VerdictFirst {
                        self.out.styled(&report::verdict(&finding))?;
                    }
                    finding
                }
                finding => finding?,
            };
            if telling != Telling::Row {
                self.conclude(&finding, trying)?;
            }
            findings.push(finding);
        }
        if telling == Telling::Row {
            self.out.styled(&report::table(&findings))?;
        }
        let status = sum_up(&findings);
        Ok(if are_tests_sound { status } else { Status::Unusable })
    }

    /// The tests to run, and whether all that were asked for are legal and rightly answered.
    fn judging_tests(
        &mut self,
        problem: Problem,
        paths: &[PathBuf],
    ) -> Result<(Vec<Test>, bool), Exit> {
        if paths.is_empty() {
            return Ok((Test::built_in(problem), true));
        }
        let given = self.given_tests(problem, paths)?;
        if given.tests.is_empty() {
            return Err(Exit::Reported(Status::Unusable));
        }
        if given.status != Status::Success {
            console::warning(say!("the files above are left out, and the other tests are run"));
        }
        Ok((given.tests, given.status == Status::Success && !given.has_wrong_answer))
    }

    pub fn stress(&mut self, arguments: &Stress) -> Outcome {
        let given = self.given_tests(arguments.problem, &arguments.input)?;
        match given.status {
            Status::Success => {}
            // Status 1 would say that the solution is wrong.
            Status::Wrong => return Ok(Status::Unusable),
            status => return Ok(status),
        }
        let plan = Plan {
            generated: arguments.cases as usize,
            seed: arguments.seed,
            ..arguments.trying.plan(arguments.problem, Purpose::Stress, given.tests)
        };
        let solution = match &arguments.source {
            Some(path) => Solution::Source(Source::read(path)?),
            None => Solution::Command(arguments.command.clone()),
        };
        interrupt_on_termination(&self.cancel);
        let finding = self.examine(&solution, &plan, Telling::AllAtTheEnd)?;
        self.conclude(&finding, &arguments.trying)?;
        Ok(sum_up(&[finding]))
    }

    fn examine(
        &mut self,
        solution: &Solution,
        plan: &Plan,
        telling: Telling,
    ) -> Result<Finding, StressError> {
        let bar = ProgressBar::new_spinner().with_prefix(sanitised(&solution.name()));
        let progress = |progress| show_progress(&bar, progress);
        start_stage(&bar, say!("building"));
        bar.enable_steady_tick(Duration::from_millis(100));
        let finding = sweep_strays(|| {
            let machine = Machine::build(solution, plan, &self.cancel, &progress)?;
            let inquiry = machine.run_tests()?;
            match telling {
                Telling::Row => return Ok(inquiry.finding),
                Telling::VerdictFirst => bar.suspend(|| {
                    // If this fails, so does the rest of the report, which says so.
                    let _ = self.out.styled(&report::verdict(&inquiry.finding));
                    let _ = self.out.flush();
                }),
                Telling::AllAtTheEnd => {}
            }
            machine.explain(inquiry)
        });
        bar.finish_and_clear();
        finding
    }

    /// The counterexample is saved even if the report cannot be written.
    fn conclude(&mut self, finding: &Finding, trying: &Trying) -> Result<(), Exit> {
        let shown = if trying.json {
            writeln!(self.out, "{}", report::json(finding))
        } else {
            self.out.styled(&report::details(finding))
        };
        let shown = shown.and_then(|()| self.out.flush());
        if let (Some(found), Some(folder)) = (&finding.counterexample, &trying.save) {
            let test = ("counterexample".to_owned(), found.trial.case.clone());
            write_tests(folder, &[test], trying.force)?;
            let path = folder.join("counterexample.in");
            console::tell("\n");
            console::mention(&say!("Saved {path} and its answer.", path = path.display()));
        }
        Ok(shown?)
    }
}

impl Trying {
    fn plan(&self, problem: Problem, purpose: Purpose, tests: Vec<Test>) -> Plan {
        Plan {
            problem,
            purpose,
            tests,
            generated: 0,
            seed: 0,
            jobs: self.jobs.map(usize::from),
            time_limit: self.time_limit,
            megabytes: self.memory_limit.map(u64::from),
            ends_at_hang: false,
        }
    }
}

fn sum_up(findings: &[Finding]) -> Status {
    if findings.iter().any(|finding| finding.lacks_sanitizers) {
        console::warning(say!(
            "memory errors were not looked for, as the compiler cannot build with \
             `-fsanitize=address,undefined`"
        ));
    }
    let is_accepted = |finding: &Finding| finding.verdict() == Verdict::Accepted;
    if findings.iter().all(is_accepted) { Status::Success } else { Status::Wrong }
}

/// In a folder, a source that is a module of another is no solution itself.
fn read_solutions(paths: &[PathBuf]) -> Result<Vec<Solution>, Exit> {
    let mut solutions = Vec::new();
    for path in paths {
        let files = files_at(path, Wanted::Solutions).into_iter();
        let sources = files.map(|file| Ok(Source::read(&file?)?));
        let sources: Vec<Source> = sources.collect::<Result<_, Exit>>()?;
        let is_module = |module: &Source| {
            let user = sources.iter().find(|user| user.uses(module) && !module.uses(user));
            user.inspect(|user| {
                let message = say!(
                    "{module} is not judged, as {user} uses it.",
                    module = module.name(),
                    user = user.name()
                );
                console::mention(&message);
            })
            .is_some()
        };
        let are_modules: Vec<bool> = sources.iter().map(is_module).collect();
        let kept = sources.into_iter().zip(are_modules).filter(|(_, is_module)| !is_module);
        solutions.extend(kept.map(|(source, _)| Solution::Source(source)));
    }
    Ok(solutions)
}

fn show_progress(bar: &ProgressBar, progress: Progress) {
    match progress {
        Progress::Searching { cases } => {
            bar.set_length(cases as u64);
            start_stage(bar, &format!("{} {{bar:30}} {{pos}}/{{len}}", say!("testing")));
        }
        Progress::Shrinking => {
            start_stage(bar, &say!("found a failure; shrinking it ({count} runs)", count = "{pos}"))
        }
        Progress::Explaining => {
            start_stage(bar, &say!("looking for the cause ({count} runs)", count = "{pos}"))
        }
        Progress::Ran => bar.inc(1),
    }
}

fn start_stage(bar: &ProgressBar, template: &str) {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{prefix}}: {template}"));
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_position(0);
}
