//! One build that holds all of a source's edits, and trying those on inputs.

use super::jobs::{Job, Launcher, Outcome};
use super::{Probe, Search};
use crate::judge::mutation::{Edit, Switchboard, Tree};
use crate::judge::native::build::Variant;
use crate::judge::{Language, StressError};

/// The likeliest are kept. A Java method must fit in 64 KiB, and there are seldom more.
const MOST_SWITCHED: usize = 4_000;
/// Each drops the edits that the compiler refused.
const MOST_BUILDS: usize = 5;
/// A round has about this many jobs, so that starting a process is a small part of it.
const JOBS_IN_A_ROUND: usize = 150;
/// Fuel for each cell in each step. A search of the grid takes about ten.
const FUEL_FOR_A_CELL: u64 = 150;
/// How many inputs show what a step costs this solution, and the fuel that they get.
const CALIBRATIONS: usize = 8;
const CALIBRATION_FUEL: u64 = 300_000;

pub struct Bench<'a> {
    search: &'a Search<'a>,
    pub tree: &'a Tree,
    edits: &'a [Edit<'a>],
    /// Of the edits that are in the build, from 1.
    pub numbers: Vec<usize>,
    launcher: Launcher<'a>,
    /// The fuel that a step may need whatever its size, as when it clears a large array.
    overhead: u64,
}

impl<'a> Bench<'a> {
    /// `None` if it cannot be made to compile.
    pub fn build(
        search: &'a Search<'a>,
        tree: &'a Tree,
        edits: &'a [Edit<'a>],
    ) -> Result<Option<Self>, StressError> {
        let mut switched: Vec<_> =
            (1..).zip(edits).filter(|(_, it)| it.can_be_switched()).collect();
        let is_python = tree.language == Language::Python;
        if !is_python {
            switched.truncate(MOST_SWITCHED);
        }
        for attempt in (0..MOST_BUILDS).take_while(|_| !search.is_over()) {
            // Python compiles quickly enough to be given each edit by itself.
            let board = Switchboard::new(tree, if is_python { &[] } else { &switched });
            let source = search.source_with(if is_python { &tree.text } else { &board.text });
            let said = match search.build(&source, Variant::Many) {
                Ok(program) => {
                    let text_of = |number: usize| tree.metered(edits.get(number.wrapping_sub(1)));
                    let launcher =
                        Launcher { program, source_of: is_python.then(|| Box::new(text_of) as _) };
                    let numbers = switched.iter().map(|&(number, _)| number).collect();
                    return Ok(Some(Self { search, tree, edits, numbers, launcher, overhead: 0 }));
                }
                Err(StressError::Unbuilt(said)) if !switched.is_empty() => said,
                Err(StressError::Unbuilt(_)) => break,
                Err(error) => return Err(error),
            };
            let count = switched.len();
            let signs = ["error", "required from here", "requested here"];
            let errors = said.lines().filter(|line| signs.iter().any(|it| line.contains(it)));
            for line in errors.flat_map(|error| source.lines_named(error, ":")) {
                let Some((number, line)) = board.origin(line) else { continue };
                // An error that comes back may be its whole line's, and only show in the first edit.
                switched.retain(|it| match number.filter(|_| attempt == 0) {
                    Some(number) => it.0 != number,
                    None => !it.1.touches(line),
                });
            }
            if switched.len() == count {
                switched.truncate(count / 2);
            }
        }
        Ok(None)
    }

    pub fn edit(&self, number: usize) -> &'a Edit<'a> {
        &self.edits[number - 1]
    }

    pub fn run(&self, jobs: &[Job]) -> Result<Vec<Outcome>, StressError> {
        self.launcher.run(jobs, self.search)
    }

    /// Learns how much fuel this solution needs.
    pub fn calibrate(&mut self, probes: &[&Probe]) -> Result<(), StressError> {
        let probes = &probes[..CALIBRATIONS.min(probes.len())];
        let jobs =
            probes.iter().map(|it| Job { edit: 0, input: &it.input, fuel: CALIBRATION_FUEL });
        let outcomes = self.run(&jobs.collect::<Vec<_>>())?;
        let ended = outcomes.iter().zip(probes).filter(|(it, _)| it.ticks < CALIBRATION_FUEL);
        let for_a_step = ended.map(|(it, probe)| it.ticks / probe.case.step_count() as u64);
        self.overhead = for_a_step.max().unwrap_or(CALIBRATION_FUEL / 10);
        Ok(())
    }

    /// For each probe, the outcome of each edit.
    pub fn try_all(
        &self,
        numbers: &[usize],
        probes: &[&Probe],
    ) -> Result<Vec<Vec<Outcome>>, StressError> {
        let mut jobs = Vec::new();
        for Probe { case, input, .. } in probes {
            let (rows, cols) = case.size();
            let for_a_step = 3 * self.overhead + FUEL_FOR_A_CELL * (rows * cols) as u64;
            let fuel = 500 + for_a_step * case.step_count() as u64;
            jobs.extend(numbers.iter().map(|&edit| Job { edit, input, fuel }));
        }
        let mut outcomes = self.run(&jobs)?.into_iter();
        Ok(probes.iter().map(|_| outcomes.by_ref().take(numbers.len()).collect()).collect())
    }

    /// The edits that pass every probe. One that fails is not tried on many more.
    pub fn passing(
        &self,
        numbers: &[usize],
        mut probes: &[&Probe],
    ) -> Result<Vec<usize>, StressError> {
        let mut numbers = numbers.to_vec();
        while !numbers.is_empty() && !probes.is_empty() {
            let round;
            (round, probes) =
                probes.split_at((JOBS_IN_A_ROUND / numbers.len()).clamp(1, probes.len()));
            let outcomes = self.try_all(&numbers, round)?;
            let passes = |&(index, _): &(usize, usize)| {
                round
                    .iter()
                    .zip(&outcomes)
                    .all(|(probe, all)| self.search.passes(&all[index], probe))
            };
            numbers = numbers.into_iter().enumerate().filter(passes).map(|it| it.1).collect();
        }
        Ok(numbers)
    }
}
