//! Finding the faulty line of a source by running small edits of it.
//!
//! The edits come from `mutation`. They share one build, and run many to a process, first on the
//! counterexample. One is reported only once it has been built and judged by itself.

mod bench;
mod confirm;
mod fix;
mod jobs;
mod lines;
mod wording;

use std::time::Duration;

use indexmap::IndexSet;
use pollster::block_on;

use self::bench::Bench;
use self::fix::Narrowing;
use self::jobs::Outcome;
use super::build::Variant;
use super::{Machine, Program};
use crate::base::text::tidy_lines;
use crate::judge::explain::debug_output::Mixing;
use crate::judge::mutation::{Edit, Tree};
use crate::judge::reading::Reading;
use crate::judge::{
    Finding, Limits, Note, NoteKind, Progress, Runner, Solution, Source, StressError, Test,
    Verdict, generate,
};
use crate::puzzle::input::Case;

const FRESH_INPUTS: usize = 200;
/// They are the first of a schedule this long, and so are small.
const FRESH_SCHEDULE: usize = 300;
/// Inputs of up to this many cells times steps are tried first.
const LIGHT_WORK: usize = 200;

/// An input that an edit must pass.
pub struct Probe {
    case: Case,
    input: String,
    expected: String,
}

impl Probe {
    fn of(case: Case) -> Self {
        Self { input: case.to_string(), expected: case.answer(), case }
    }

    fn work(&self) -> usize {
        let (rows, cols) = self.case.size();
        rows * cols * self.case.step_count()
    }
}

pub struct Search<'a> {
    machine: &'a Machine<'a>,
    source: &'a Source,
    limits: Limits,
    /// By the machine's clock.
    deadline: Duration,
    /// Where the answer is, if it is mixed with other output that is to be overlooked.
    reading: Option<Reading>,
    /// The counterexample, and then the fresh inputs and all the tests, the light ones first.
    probes: Vec<Probe>,
    built_in: Vec<Test>,
    suspected_lines: Vec<usize>,
    has_memory_error: bool,
}

impl<'a> Search<'a> {
    /// `None` unless a source has failed.
    pub fn new(machine: &'a Machine<'a>, finding: &Finding, deadline: Duration) -> Option<Self> {
        let source = machine.solution().source()?;
        let failure = finding.counterexample.as_ref().filter(|it| it.trial.has_failed())?;
        // Its note already says what to add, which is no small edit.
        if !failure.trial.is_small() && failure.trial.run.errors.contains("RecursionError") {
            return None;
        }
        let plan = machine.grader.plan;
        let built_in = Test::built_in(plan.problem);
        let seed = plan.seed.wrapping_add(1);
        // A step that shares no factor with the count mixes the sizes.
        let fresh = (0..FRESH_INPUTS).map(|turn| {
            generate::scheduled(plan.problem, turn * 37 % FRESH_INPUTS, FRESH_SCHEDULE, seed)
        });
        let tests = built_in.iter().chain(&plan.tests).map(|test| test.case.clone());
        let failures = [&failure.trial.case, &failure.original.case].map(Case::clone);
        let cases: IndexSet<_> = failures.into_iter().chain(fresh).chain(tests).collect();
        let mut probes: Vec<_> = cases.into_iter().map(Probe::of).collect();
        probes[1..].sort_by_key(|probe| probe.work().max(LIGHT_WORK));
        let is_about_size =
            |note: &Note| matches!(note.kind, NoteKind::MemoryError | NoteKind::CrashLine);
        Some(Self {
            machine,
            source,
            limits: finding.limits,
            deadline,
            reading: None,
            probes,
            built_in,
            suspected_lines: finding.notes.iter().filter_map(|note| note.line).collect(),
            has_memory_error: finding.notes.iter().any(is_about_size),
        })
    }

    /// Adds the notes on edits to `finding`, and gives its note on extra output a line.
    pub fn run(
        mut self,
        finding: &mut Finding,
        mixing: Option<&Mixing>,
    ) -> Result<(), StressError> {
        let Some(tree) = Tree::parse(self.source) else { return Ok(()) };
        self.machine.report(Progress::Editing);
        self.reading = mixing.filter(|it| it.hides_fault).map(|it| it.reading);
        let edits = tree.edits(&self.suspected_lines);
        let notes = match self.bench(&tree, &edits)? {
            Some(bench) => {
                if let Some(mixing) = mixing
                    && let Some(line) = lines::of_extra_output(&self, &bench, mixing)?
                {
                    let notes = finding.notes.iter_mut();
                    notes
                        .filter(|it| it.kind == NoteKind::DebugOutput)
                        .for_each(|it| it.line = Some(line));
                    if !mixing.hides_fault {
                        return Ok(());
                    }
                }
                self.edit_notes(&bench, &edits)?
            }
            None => Vec::new(),
        };
        finding.add_notes(notes);
        Ok(())
    }

    fn edit_notes(&self, bench: &Bench, edits: &[Edit]) -> Result<Vec<Note>, StressError> {
        let tree = bench.tree;
        let among_constants = || fix::among_constants(self, tree, edits);
        let mut narrowing = Narrowing::new(self, bench)?;
        // On a large input each edit is slow to try, and an array's size is the likeliest cause.
        let is_large = self.probes[0].work() > LIGHT_WORK;
        let mut fix = if is_large { among_constants()? } else { None };
        if let (None, Some(narrowing)) = (&fix, &mut narrowing) {
            fix = narrowing.find_fix()?;
        }
        if fix.is_none() && !is_large {
            fix = among_constants()?;
        }
        if let Some(fix) = fix {
            return Ok(vec![self.note_on_fix(tree, &fix)]);
        }
        let partial = narrowing.map(|it| it.best_partial()).transpose()?.flatten();
        partial.map_or(Ok(Vec::new()), |first| self.build_on(tree, first))
    }

    /// Looks once for a second edit. Failing that, the first is shown if it mends most failures.
    fn build_on(&self, tree: &Tree, first: &Edit) -> Result<Vec<Note>, StressError> {
        let source = self.source_with(&tree.edited(first));
        if let Some(edited) = Tree::parse(&source)
            && let edits = edited.edits(&[first.line()])
            && let Some(bench) = self.bench(&edited, &edits)?
            && let Some(mut narrowing) = Narrowing::new(self, &bench)?
            && let Some(second) = narrowing.find_fix()?
        {
            return Ok(self.notes_on_pair((tree, first), (&edited, &second)).into());
        }
        if self.is_over() {
            return Ok(Vec::new());
        }
        let machine = match self.build(&source, Variant::Usual) {
            Err(StressError::Unbuilt(_)) => return Ok(Vec::new()),
            built => Machine::new(built?, self.machine.grader),
        };
        let (Some(before), Some(after)) =
            (self.failed_tests(self.machine)?, self.failed_tests(&machine)?)
        else {
            return Ok(Vec::new());
        };
        let mends_most =
            2 * after.len() < before.len() && after.iter().all(|it| before.contains(it));
        let note = || self.note_on_partial(tree, first, before.len(), after.len());
        Ok(Vec::from_iter(mends_most.then(note)))
    }

    /// Which of the built-in tests it fails. `None` if not all could be run.
    fn failed_tests(&self, machine: &Machine) -> Result<Option<Vec<usize>>, StressError> {
        let cases = self.built_in.iter().map(|test| test.case.clone()).enumerate();
        let trials = block_on(self.tester(machine).run_until(cases, &|_| false))?;
        let failed = trials.iter().filter(|(_, trial)| trial.verdict != Verdict::Accepted);
        Ok((trials.len() == self.built_in.len()).then(|| failed.map(|it| it.0).collect()))
    }

    fn bench<'b>(
        &'b self,
        tree: &'b Tree,
        edits: &'b [Edit],
    ) -> Result<Option<Bench<'b>>, StressError> {
        let Some(mut bench) = Bench::build(self, tree, edits)? else { return Ok(None) };
        bench.calibrate(&self.probes.iter().collect::<Vec<_>>())?;
        Ok(Some(bench))
    }

    fn source_with(&self, text: &str) -> Source {
        Source { text: text.to_owned(), ..self.source.clone() }
    }

    fn build(&self, source: &Source, variant: Variant) -> Result<Program<'a>, StressError> {
        self.machine.program.rebuilt(Solution::Source(source.clone()), variant, self.machine.grader)
    }

    fn passes(&self, outcome: &Outcome, probe: &Probe) -> bool {
        let output = tidy_lines(&outcome.output);
        let answer = self.reading.and_then(|reading| reading.answer(&output, &probe.case));
        outcome.has_finished && answer.unwrap_or(output) == probe.expected
    }

    fn is_over(&self) -> bool {
        self.machine.now() > self.deadline || self.machine.grader.cancel.check().is_err()
    }
}
