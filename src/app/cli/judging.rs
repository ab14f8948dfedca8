//! `judge` and `stress`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{Judge, Stress};
use super::many_files::{Wanted, files_at};
use super::test_sets::write_tests;
use super::{Exit, Outcome, Shell};
use crate::app::{console, signals};
use crate::base::diagnostic::characters::on_one_line;
use crate::base::i18n::say;
use crate::judge::{
    Depth, Finding, Grader, Milestone, Plan, Progress, Sandbox, Setback, Solution, Source, Test,
    Until, Verdict, modules_among, report,
};
use crate::session::Status;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// A row for each solution. Failures are not explained.
    Table,
    /// The verdict at once, and then why.
    Report,
    Json,
}

/// A solution, or the path of one that cannot be read and the reason.
type Entry = Result<Solution, (PathBuf, String)>;

impl Shell {
    pub fn judge(&mut self, arguments: &Judge) -> Outcome {
        let mut plan = arguments.plan();
        if arguments.tests.is_empty() {
            plan.tests = Test::built_in(plan.problem);
        }
        self.grade_all(arguments, plan)
    }

    pub fn stress(&mut self, arguments: &Stress) -> Outcome {
        let plan = Plan {
            until: Until::FirstFault,
            generated: arguments.cases as usize,
            seed: arguments.seed,
            ..arguments.judge.plan()
        };
        self.grade_all(&arguments.judge, plan)
    }

    /// `plan` does not have the user's own tests yet.
    fn grade_all(&mut self, arguments: &Judge, mut plan: Plan) -> Outcome {
        let (entries, mut status) = read_solutions(arguments)?;
        if entries.len() > 1 && arguments.save.is_some() {
            return Err(Exit::Unusable(say!("`--save` takes only one solution").to_owned()));
        }
        let given = self.given_tests(plan.problem, &arguments.tests)?;
        if given.status != Status::Success || given.has_wrong_answer {
            status = Status::Unusable;
        }
        plan.tests.extend(given.tests);
        if plan.test_count() == 0 {
            return Ok(Status::Unusable);
        } else if given.status != Status::Success {
            console::warning(say!("the files above are left out, and the other tests are run"));
        }
        let sandbox = sandbox_for(arguments, &entries, given.files)?;
        let layout = match entries.len() {
            _ if arguments.json => Layout::Json,
            1 => Layout::Report,
            _ => Layout::Table,
        };
        let depth = match layout {
            Layout::Table => Depth::Verdict,
            _ if arguments.quick || entries.len() > 1 => Depth::Cause,
            _ => Depth::Edit,
        };
        signals::protect_solutions();
        let mut findings = Vec::new();
        for entry in entries {
            self.cancel.check()?;
            let finding = match entry {
                Ok(solution) => self.grade(&solution, &plan, &sandbox, layout, depth)?,
                Err((path, reason)) => {
                    let mut finding = Finding::named(path.display().to_string(), &plan);
                    finding.set_back(Setback::NotJudged(reason));
                    if layout == Layout::Report {
                        self.out.styled(&report::verdict(&finding))?;
                    }
                    finding
                }
            };
            if layout != Layout::Table {
                self.conclude(&finding, arguments)?;
            }
            findings.push(finding);
        }
        if layout == Layout::Table {
            self.out.styled(&report::table(&findings))?;
        }
        Ok(status.max(sum_up(&findings)))
    }

    fn grade(
        &mut self,
        solution: &Solution,
        plan: &Plan,
        sandbox: &Sandbox,
        layout: Layout,
        depth: Depth,
    ) -> Result<Finding, Exit> {
        let bar = ProgressBar::new_spinner().with_prefix(on_one_line(&solution.name()));
        let progress = &|progress| show_progress(&bar, progress);
        start_stage(&bar, say!("building"));
        bar.enable_steady_tick(Duration::from_millis(100));
        let grader = Grader { plan, sandbox, cancel: &self.cancel, progress, depth };
        let finding = grader.grade(solution, |milestone, finding| {
            if layout == Layout::Report {
                let text = match milestone {
                    Milestone::Verdict => report::verdict(finding),
                    Milestone::Counterexample => report::counterexample(finding),
                };
                // If this fails, so does the rest of the report, which says so.
                let _ = bar.suspend(|| self.out.styled(&text).and_then(|()| self.out.flush()));
            }
        });
        bar.finish_and_clear();
        Ok(finding?)
    }

    /// The counterexample is saved even if the report cannot be written.
    fn conclude(&mut self, finding: &Finding, arguments: &Judge) -> Result<(), Exit> {
        let shown = if arguments.json {
            writeln!(self.out, "{}", report::json(finding))
        } else {
            self.out.styled(&report::details(finding))
        };
        let shown = shown.and_then(|()| self.out.flush());
        if let (Some(found), Some(folder)) = (&finding.counterexample, &arguments.save) {
            let test = ("counterexample".to_owned(), found.trial.case.clone());
            write_tests(folder, &[test], arguments.force)?;
            let path = folder.join("counterexample.in");
            console::tell("\n");
            console::mention(&say!("Saved {path} and its answer.", path = path.display()));
        }
        Ok(shown?)
    }
}

impl Judge {
    /// With no tests yet.
    fn plan(&self) -> Plan {
        Plan {
            problem: self.problem,
            until: Until::LastTest,
            tests: Vec::new(),
            generated: 0,
            seed: 0,
            jobs: self.jobs.map(usize::from),
            time_limit: self.time_limit,
            megabytes: self.memory_limit.map(u64::from),
        }
    }
}

fn sum_up(findings: &[Finding]) -> Status {
    let warnings: BTreeSet<_> = findings.iter().flat_map(|finding| &finding.warnings).collect();
    warnings.into_iter().for_each(|warning| console::warning(warning));
    let status = |finding: &Finding| match finding.verdict() {
        Verdict::Accepted => Status::Success,
        Verdict::NotJudged => Status::Unusable,
        _ => Status::Wrong,
    };
    findings.iter().map(status).max().unwrap_or(Status::Success)
}

/// Where no sandbox works, a single named source runs with a warning, as it is likely the user's
/// own. Several sources, or a folder, are refused.
fn sandbox_for(arguments: &Judge, entries: &[Entry], tests: Vec<PathBuf>) -> Result<Sandbox, Exit> {
    let sources = entries.iter().flatten().filter_map(Solution::source);
    let sources: Vec<_> = sources.map(|source| source.path.clone()).collect();
    let is_wanted = !arguments.no_sandbox && !sources.is_empty();
    let sandbox = Sandbox::new(is_wanted, sources.into_iter().chain(tests));
    match &arguments.solutions[..] {
        _ if sandbox.is_on() || !is_wanted => {}
        [path] if !path.is_dir() => console::warning(&say!(
            "this system has no working sandbox, so {name} runs with your own rights",
            name = on_one_line(&path.display().to_string())
        )),
        _ => {
            let refusal = say!(
                "this system has no working sandbox, so these solutions could read or change your \
                 files; add `--no-sandbox` if you trust them all"
            );
            return Err(Exit::Unusable(refusal.to_owned()));
        }
    }
    Ok(sandbox)
}

/// The status says whether a folder could not be read, which has been reported.
fn read_solutions(arguments: &Judge) -> Result<(Vec<Entry>, Status), Exit> {
    let mut entries = Vec::new();
    let mut status = Status::Success;
    for path in &arguments.solutions {
        let mut files = Vec::new();
        for file in files_at(path, Wanted::Solutions) {
            match file {
                Ok(file) => files.push(file),
                Err(exit) => status = exit.announce(),
            }
        }
        entries.extend(without_modules(&files));
    }
    if !arguments.command.is_empty() {
        entries.push(Ok(Solution::Command(arguments.command.clone())));
    }
    match (&entries[..], &arguments.solutions[..]) {
        ([], _) => Err(Exit::Reported(status)),
        // The only file named cannot be read: that is bad usage, and gets no verdict.
        ([Err((file, reason))], [named]) if file == named => Err(Exit::Unusable(reason.clone())),
        _ => Ok((entries, status)),
    }
}

fn without_modules(files: &[PathBuf]) -> Vec<Entry> {
    let read = |file: &PathBuf| Source::read(file).map_err(|reason| (file.clone(), reason));
    let mut entries: Vec<_> = files.iter().map(read).collect();
    let sources: Vec<_> = entries.iter().flatten().collect();
    let mut modules = Vec::new();
    for (module, user) in modules_among(&sources) {
        let (user, name) = (user.name(), module.name());
        console::mention(&say!("{module} is not judged, as {user} uses it.", module = name, user));
        modules.push(module.path.clone());
    }
    entries.retain(|entry| !entry.as_ref().is_ok_and(|source| modules.contains(&source.path)));
    entries.into_iter().map(|entry| entry.map(Solution::Source)).collect()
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
        Progress::Editing => start_stage(
            bar,
            &say!("trying small edits ({count} runs); Ctrl-C skips this", count = "{pos}"),
        ),
        Progress::Confirming => start_stage(
            bar,
            &say!("testing an edit that may mend it ({count} runs)", count = "{pos}"),
        ),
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
