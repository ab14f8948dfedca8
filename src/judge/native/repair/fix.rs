//! Narrowing thousands of edits down to one that mends the solution, or that mends most of it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::Duration;

use super::bench::Bench;
use super::confirm::Confirmation;
use super::jobs::Outcome;
use super::{Probe, Search};
use crate::judge::mutation::{Edit, Rank, Tree};
use crate::judge::trial::is_small;
use crate::judge::{Language, Note, Runner, StressError};

/// No more edits are started after this long.
const TIME: Duration = Duration::from_secs(12);
/// The edits are tried in groups of this many, so that a likely one is confirmed early.
const GROUP: usize = 1_000;
/// On a large input a group is smaller, and has this many cells times steps in all.
const GROUP_WORK: usize = 200_000;
/// Few wrong edits get past this many probes.
const FIRST_PROBES: usize = 40;
/// How many edits that pass the counterexample, and no more, are scored.
const SCORED: usize = 120;

pub struct Fix<'a> {
    pub edit: &'a Edit<'a>,
    /// A line that ran before the edit, and never does after it.
    pub skipped: Option<usize>,
    /// The lines of other edits that passed the first probes.
    pub rivals: Vec<usize>,
    pub build_notes: Vec<Note>,
}

pub struct Narrowing<'a> {
    search: &'a Search<'a>,
    bench: &'a Bench<'a>,
    /// The small ones, after one that the source fails.
    probes: Vec<&'a Probe>,
    /// How the source itself does on the first of them.
    baseline: Vec<Outcome>,
    /// The edits that pass the one that it fails.
    hopeful: Vec<usize>,
}

impl<'a> Narrowing<'a> {
    /// `None` if the source fails nothing in this build, as may be after undefined behaviour.
    pub fn new(search: &'a Search<'a>, bench: &'a Bench<'a>) -> Result<Option<Self>, StressError> {
        let all: Vec<_> = search.probes.iter().collect();
        let mut failure = None;
        for probes in [&all[..1], &all[1..]] {
            if failure.is_none() {
                let outcomes = bench.try_all(&[0], probes)?.concat();
                let failed =
                    probes.iter().zip(outcomes).filter(|(it, run)| !search.passes(run, it));
                failure = failed.map(|it| *it.0).min_by_key(|probe| probe.work());
            }
        }
        let Some(failure) = failure else { return Ok(None) };
        let others = all.into_iter().filter(|it| is_small(&it.case) && it.case != failure.case);
        let probes: Vec<_> = [failure].into_iter().chain(others).collect();
        let baseline = bench.try_all(&[0], &probes[..FIRST_PROBES])?.concat();
        Ok(Some(Self { search, bench, probes, baseline, hopeful: Vec::new() }))
    }

    pub fn find_fix(&mut self) -> Result<Option<Fix<'a>>, StressError> {
        let (search, bench) = (self.search, self.bench);
        let end = search.machine.now() + TIME;
        let mut last_resorts = Vec::new();
        let size = (GROUP_WORK / self.probes[0].work()).clamp(4, GROUP);
        for group in bench.numbers.chunks(size).take_while(|_| search.machine.now() < end) {
            let hopeful = bench.passing(group, &self.probes[..1])?;
            let mut finalists = bench.passing(&hopeful, &self.probes[1..FIRST_PROBES])?;
            self.hopeful.extend(hopeful);
            while !finalists.is_empty() && !search.is_over() {
                let number = finalists.remove(0);
                let edit = bench.edit(number);
                let outcomes = bench.try_all(&[number], &self.probes)?.concat();
                let mut runs = self.probes.iter().zip(&outcomes);
                let mut failed = runs.find(|(probe, it)| !search.passes(it, probe)).map(|it| *it.0);
                if failed.is_none() {
                    let rivals = finalists.iter().map(|&it| bench.edit(it).line()).collect();
                    let skipped = self.first_skipped(&outcomes);
                    let fix = Fix { edit, skipped, rivals, build_notes: Vec::new() };
                    if skipped.is_some() || edit.rank == Rank::Removal {
                        last_resorts.push(fix);
                        continue;
                    }
                    match search.confirm(&bench.tree.edited(edit))? {
                        Confirmation::Passed(build_notes) => {
                            return Ok(Some(Fix { build_notes, ..fix }));
                        }
                        Confirmation::Refuted(probe) => failed = probe,
                    }
                }
                // What caught one edit often catches its like.
                if let Some(probe) = failed {
                    finalists = bench.passing(&finalists, &[probe])?;
                    self.probes.insert(1, probe);
                }
            }
        }
        for fix in last_resorts.into_iter().take_while(|_| !search.is_over()) {
            if let Confirmation::Passed(build_notes) =
                search.confirm(&bench.tree.edited(fix.edit))?
            {
                return Ok(Some(Fix { build_notes, ..fix }));
            }
        }
        Ok(None)
    }

    fn first_skipped(&self, outcomes: &[Outcome]) -> Option<usize> {
        let reached = |outcomes: &[Outcome]| -> BTreeSet<usize> {
            outcomes.iter().flat_map(|it| it.reached.iter().copied()).collect()
        };
        self.bench.tree.line_of(*reached(&self.baseline).difference(&reached(outcomes)).next()?)
    }

    /// The edit that mends the most of the first probes, and spoils none.
    pub fn best_partial(&self) -> Result<Option<&'a Edit<'a>>, StressError> {
        let (mut passed, mut failed) = (Vec::new(), Vec::new());
        for (&probe, outcome) in self
            .probes
            .iter()
            .take(FIRST_PROBES)
            .zip(self.bench.try_all(&[0], &self.probes[..FIRST_PROBES])?.concat())
        {
            if self.search.passes(&outcome, probe) { &mut passed } else { &mut failed }.push(probe);
        }
        let numbers =
            self.bench.passing(&self.hopeful[..SCORED.min(self.hopeful.len())], &passed)?;
        let outcomes = self.bench.try_all(&numbers, &failed)?;
        let mended = |index: usize| {
            failed
                .iter()
                .zip(&outcomes)
                .filter(|(probe, all)| self.search.passes(&all[index], probe))
                .count()
        };
        let best = (0..numbers.len()).min_by_key(|&index| Reverse(mended(index)));
        Ok(best.map(|index| self.bench.edit(numbers[index])))
    }
}

/// Tries the edits that need a build of their own, where that is cheap or there is a memory error.
pub fn among_constants<'a>(
    search: &Search,
    tree: &'a Tree,
    edits: &'a [Edit<'a>],
) -> Result<Option<Fix<'a>>, StressError> {
    let end = search.machine.now() + TIME;
    let is_worth_it = |edit: &&Edit| {
        edit.is_enlargement && search.has_memory_error
            || !edit.is_enlargement && !edit.can_be_switched() && tree.language == Language::C
    };
    for edit in edits.iter().filter(is_worth_it) {
        if search.machine.now() > end || search.is_over() {
            break;
        }
        if let Confirmation::Passed(build_notes) = search.confirm(&tree.edited(edit))? {
            return Ok(Some(Fix { edit, skipped: None, rivals: Vec::new(), build_notes }));
        }
    }
    Ok(None)
}
