//! The line of an endless loop, and the line that prints extra output.

use std::cmp::Reverse;

use super::bench::Bench;
use super::jobs::{Job, Outcome};
use super::{Probe, Search};
use crate::base::i18n::say;
use crate::base::text::tidy_lines;
use crate::judge::explain::debug_output::Mixing;
use crate::judge::mutation::Tree;
use crate::judge::{Language, Note, NoteKind, StressError};

/// Far more than any small input needs, and under a second's work.
const FUEL: u64 = 5_000_000;
const FUEL_IN_PYTHON: u64 = 1_000_000;
/// Removing a print must leave the answer as it was on this many inputs.
const PROBES: usize = 12;

impl Search<'_> {
    /// On the loop that the solution does not leave, given the counterexample.
    pub fn endless_loop(&self) -> Result<Option<Note>, StressError> {
        let Some(tree) = Tree::parse(self.source) else { return Ok(None) };
        let Some(bench) = Bench::build(self, &tree, &[])? else { return Ok(None) };
        let fuel = if tree.language == Language::Python { FUEL_IN_PYTHON } else { FUEL };
        let outcomes = bench.run(&[Job { edit: 0, input: &self.probes[0].input, fuel }])?;
        Ok(outcomes[0].stuck.and_then(|number| tree.line_of(number)).map(|line| {
            let message = say!(
                "It enters the loop at line {line}, and is still there when it is stopped.",
                line
            );
            Note::new(NoteKind::EndlessLoop, message).at(Some(line))
        }))
    }
}

/// Of the statement whose removal takes away the most output, and changes no answer.
pub fn of_extra_output(
    search: &Search,
    bench: &Bench,
    mixing: &Mixing,
) -> Result<Option<usize>, StressError> {
    let example = Probe::of(mixing.example.case.clone());
    let probes: Vec<_> = [&example].into_iter().chain(&search.probes[..PROBES]).collect();
    let removals = bench.numbers.iter().filter(|&&number| bench.edit(number).removes_call());
    let numbers: Vec<_> = [0].iter().chain(removals).copied().collect();
    let outcomes = bench.try_all(&numbers, &probes)?;
    let bytes_removed = |index: usize| -> Option<usize> {
        let on_probe = |(probe, all): (&&Probe, &Vec<Outcome>)| {
            let answer = |it: &Outcome| mixing.reading.answer(&tidy_lines(&it.output), &probe.case);
            let removed = all[0].output.len().checked_sub(all[index].output.len())?;
            (answer(&all[0]) == answer(&all[index])).then_some(removed)
        };
        probes.iter().zip(&outcomes).map(on_probe).sum()
    };
    let scored =
        (1..numbers.len()).filter_map(|index| Some((bytes_removed(index)?, numbers[index])));
    let best = scored.filter(|it| it.0 > 0).min_by_key(|it| Reverse(it.0));
    Ok(best.map(|(_, number)| bench.edit(number).line()))
}
