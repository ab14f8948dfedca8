//! Running a solution many times in one process, with one of the launchers `shims/many.*`.
//!
//! A launcher reads the number of files that must hold the input, and their names, a line each.
//! Each job is then a line `EDIT FUEL INPUT_BYTES SOURCE_BYTES`, the input, and the source. No input
//! means the last one again. Only Python gets a source, once for each edit.
//!
//! After a job's own output it prints `@dripstone FAILED TICKS STUCK REACHED…` on a new line.

use std::collections::HashSet;
use std::fmt::Write;
use std::thread;

use super::Search;
use crate::judge::native::Program;
use crate::judge::trial::Ending;
use crate::judge::{Limits, Progress, Runner, StressError};

const REPORT: &str = "\n@dripstone ";
/// For one process, which keeps its folder and its output well within their limits.
const MOST_JOBS: usize = 500;
/// No metered run gets this far, so it stands for no limit.
pub const ENDLESS_FUEL: u64 = 1 << 40;

#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// From 1, or 0 for the source as it is.
    pub edit: usize,
    pub input: &'a str,
    /// How many bodies of loops, branches and functions it may run.
    pub fuel: u64,
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub output: String,
    pub has_finished: bool,
    /// The fuel that it used.
    pub ticks: u64,
    /// The number of the loop that it did not leave, if it ran out of fuel in one.
    pub stuck: Option<usize>,
    /// The numbers of the bodies that ran.
    pub reached: Vec<usize>,
}

/// A build of [`Variant::Many`](crate::judge::native::build::Variant::Many).
pub struct Launcher<'a> {
    pub program: Program<'a>,
    /// The text of an edit, for Python.
    pub source_of: Option<Box<dyn Fn(usize) -> String + Sync + 'a>>,
}

impl Launcher<'_> {
    /// An outcome for each job. Those that there was no time for have not finished.
    pub fn run(&self, jobs: &[Job], search: &Search) -> Result<Vec<Outcome>, StressError> {
        let workers = search.machine.jobs.min(jobs.len());
        let share = |worker| jobs.iter().copied().skip(worker).step_by(workers).collect::<Vec<_>>();
        let shares = thread::scope(|scope| {
            let start = |worker| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || self.run_in_turn(&share(worker), search))
            };
            let threads = (0..workers).map(start).collect::<Result<Vec<_>, _>>()?;
            threads
                .into_iter()
                .map(|it| it.join().unwrap_or(Ok(Vec::new())))
                .collect::<Result<Vec<_>, _>>()
        })?;
        let mut shares: Vec<_> = shares.into_iter().map(Vec::into_iter).collect();
        Ok((0..jobs.len())
            .map(|index| shares[index % workers].next().unwrap_or_default())
            .collect())
    }

    /// A process is ended at the solution's own limits. Another then takes over the jobs.
    fn run_in_turn(&self, jobs: &[Job], search: &Search) -> Result<Vec<Outcome>, StressError> {
        let limits = Limits::strict(search.limits.cut_off, search.limits.megabytes);
        let mut outcomes = Vec::new();
        while outcomes.len() < jobs.len() && !search.is_over() {
            let next = &jobs[outcomes.len()..jobs.len().min(outcomes.len() + MOST_JOBS)];
            let run = self.program.start(self.listed(next), limits, &|| search.is_over())?.0;
            let (mut done, rest) = read_reports(&run.output);
            // Where a process can do only one job, its end is that job's end.
            if done.is_empty() {
                let has_finished = run.ending == Ending::Finished;
                done.push(Outcome { output: rest.to_owned(), has_finished, ..Outcome::default() });
            }
            done.truncate(next.len());
            done.iter().for_each(|_| search.machine.report(Progress::Ran));
            outcomes.extend(done);
        }
        search.machine.grader.cancel.check()?;
        Ok(outcomes)
    }

    fn listed(&self, jobs: &[Job]) -> String {
        let mut files = vec![".input".to_owned()];
        files.extend(self.program.input_files());
        let mut list = format!("{}\n{}\n", files.len(), files.join("\n"));
        let mut last_input = "";
        let mut sent = HashSet::new();
        for &Job { edit, input, fuel } in jobs {
            let new_input = if input == last_input { "" } else { input };
            let source_of = self.source_of.as_ref().filter(|_| sent.insert(edit));
            let source = source_of.map(|source_of| source_of(edit)).unwrap_or_default();
            let _ = write!(
                list,
                "{edit} {fuel} {} {}\n{new_input}{source}",
                new_input.len(),
                source.len()
            );
            last_input = input;
        }
        list
    }
}

/// Also gives what was printed after the last report.
fn read_reports(mut printed: &str) -> (Vec<Outcome>, &str) {
    let mut outcomes = Vec::new();
    while let Some((output, rest)) = printed.split_once(REPORT)
        && let Some((report, rest)) = rest.split_once('\n')
    {
        let mut numbers = report.split_whitespace().flat_map(str::parse::<usize>);
        outcomes.push(Outcome {
            output: output.to_owned(),
            has_finished: numbers.next() == Some(0),
            ticks: numbers.next().unwrap_or(0) as u64,
            stuck: numbers.next().filter(|&number| number > 0),
            reached: numbers.collect(),
        });
        printed = rest;
    }
    (outcomes, printed)
}
