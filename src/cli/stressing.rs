//! `stress`.

use std::io::Write;
use std::num::NonZero;
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::Stress;
use super::supervise::interrupt_on_termination;
use super::{Exit, Outcome, Shell};
use crate::console;
use crate::diagnostic::characters::sanitised;
use crate::files::{is_taken, write_atomically};
use crate::session::Status;
use crate::stress::{self, Counterexample, Finding, Plan, Program, Progress, StressError};

impl Shell {
    pub fn stress(&mut self, arguments: Stress) -> Outcome {
        let first = match &arguments.input {
            None => Vec::new(),
            Some(file) => self.legal_cases(arguments.problem, file).map_err(|exit| match exit {
                // Status 1 would say that the solution is wrong.
                Exit::Reported(Status::Wrong) => Exit::Reported(Status::Unusable),
                exit => exit,
            })?,
        };
        let plan = Plan {
            problem: arguments.problem,
            cases: arguments.cases as usize,
            seed: arguments.seed,
            jobs: arguments.jobs.map_or_else(
                || thread::available_parallelism().map_or(1, NonZero::get),
                usize::from,
            ),
            time_limit: arguments.time_limit,
            first,
        };
        interrupt_on_termination(&self.cancel);
        let bar = ProgressBar::new_spinner();
        let finding = stress::sweep_strays(|| self.find(&arguments, &plan, &bar));
        bar.finish_and_clear();
        let finding = finding.map_err(|error| match error {
            StressError::Stopped(stop) => Exit::from(stop),
            StressError::Unusable(message) => Exit::Unusable(message),
        })?;

        let shown = if arguments.json {
            writeln!(self.out, "{}", finding.to_json())
        } else {
            self.out.styled(&finding.draw())
        }
        .and_then(|()| self.out.flush());
        if let (Some(found), Some(folder)) = (&finding.counterexample, &arguments.save) {
            save(found, folder, arguments.force)?;
        }
        shown?;
        if finding.counterexample.is_none() && finding.slowest > plan.time_limit / 2 {
            let slowest = finding.slowest.as_secs_f64();
            let limit = plan.time_limit.as_secs_f64();
            console::warning(&format!(
                "the slowest run took {slowest:.1} s of the {limit} s allowed, so it may be too \
                 slow for the judge"
            ));
        }
        Ok(if finding.counterexample.is_some() { Status::Wrong } else { Status::Success })
    }

    fn find(
        &self,
        arguments: &Stress,
        plan: &Plan,
        bar: &ProgressBar,
    ) -> Result<Finding, StressError> {
        let stage = |template: &str| {
            bar.set_style(
                ProgressStyle::with_template(template)
                    .unwrap_or_else(|_| ProgressStyle::default_bar()),
            );
            bar.set_position(0);
        };
        stage("{spinner} building");
        bar.enable_steady_tick(Duration::from_millis(100));
        let program = match &arguments.source {
            Some(source) => Program::build(source, &self.cancel)?,
            None => Program::command(arguments.command.clone()),
        };
        stress::stress(&program, plan, &self.cancel, &|progress| match progress {
            Progress::Searching { cases } => {
                bar.set_length(cases as u64);
                stage("{spinner} testing {bar:30} {pos}/{len}");
            }
            Progress::Shrinking => stage("{spinner} found a failure; shrinking it ({pos} runs)"),
            Progress::Explaining => stage("{spinner} looking for the cause ({pos} runs)"),
            Progress::Ran => bar.inc(1),
        })
    }
}

/// Writes both files or neither, so that an input is never left beside another input's answer.
fn save(found: &Counterexample, folder: &Path, replace: bool) -> Result<(), Exit> {
    let files = [
        ("counterexample.in", found.trial.case.to_string()),
        ("counterexample.out", found.trial.expected.clone()),
    ]
    .map(|(name, text)| (folder.join(name), text));
    if let Some((path, _)) = files.iter().find(|(path, _)| !replace && is_taken(path)) {
        return Err(Exit::already_exists(path));
    }
    fs::create_dir_all(folder).map_err(|error| {
        Exit::Unusable(format!("cannot make the folder {}: {error}", folder.display()))
    })?;
    for (path, text) in &files {
        write_atomically(path, text, replace).map_err(|error| Exit::cannot_write(path, &error))?;
    }
    console::tell(&sanitised(&format!("\nSaved {} and its answer.\n", files[0].0.display())));
    Ok(())
}
