//! `forall`: running its rounds, and shrinking the one that fails.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::Machine;
use crate::base::budget::Stop;
use crate::base::diagnostic::Diagnostic;
use crate::base::i18n::{Phrase, counted, grouped, say};
use crate::base::source::Span;
use crate::script::interpreter::choices::{Choice, PASSES, Tape, Weight};
use crate::script::interpreter::held::Held;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::program::{Address, Slot};
use crate::script::interpreter::state::Saved;
use crate::script::interpreter::value::Value;

const MOST_RERUNS: usize = 5_000;
/// Loop rounds, calls and cells that all the reruns may take together. Unlike a limit on time, it
/// gives the same report on every machine.
const MOST_WORK: u64 = 200_000_000;

/// A `forall` that is under way.
#[derive(Clone)]
pub struct Property {
    /// Its last two instructions end a round, and the loop.
    body: Range<Address>,
    count: i64,
    round: i64,
    /// From before the first round, as saving for each would make every change to a list copy it.
    /// With none, a failing round is not shrunk.
    start: Option<Rc<Start>>,
}

#[cfg(feature = "cli")]
impl Property {
    pub fn forbid_shrinking(&mut self) {
        self.start = None;
    }
}

/// The state before a round, with the variables of the blocks around the loop.
struct Start {
    state: Saved,
    registers: Vec<Value>,
    statements: u64,
}

/// The simplest choices that make a round fail, for a debugger to go through that round with.
pub struct Shrunk {
    /// How many statements had begun before the round.
    pub statements: u64,
    choices: Vec<Choice>,
}

/// A failing round, and the simplest form of it so far.
struct Search {
    body: Range<Address>,
    start: Rc<Start>,
    choices: Vec<Choice>,
    report: Diagnostic,
    /// What that form did, such as what it printed.
    held: Held,
    /// The places that earlier rounds had warned of.
    warned: HashSet<Span>,
    /// What one rerun may take. Simpler choices can send a loop round for ever.
    fuel: u64,
    reruns: usize,
    work: u64,
}

impl Machine<'_> {
    /// The body is from the next instruction to `end`.
    pub fn forall(&mut self, count: Slot, end: Address) -> Result<(), Failure> {
        let count = self.fetch(count)?;
        let count =
            self.context.integer(&count, Phrase("a loop's count or bound must be an integer"))?;
        let body = self.next as Address..end;
        self.run.property = Some(Property { body, count, round: 0, start: Some(self.save()) });
        self.next = end as usize - 1;
        self.next_round()
    }

    pub fn next_round(&mut self) -> Result<(), Failure> {
        self.context.release()?;
        let Some(property) = self.run.property.as_mut().filter(|it| it.round < it.count) else {
            return Ok(());
        };
        property.round += 1;
        self.next = property.body.start as usize;
        self.context.held = Some(Held::default());
        let shrunk = self.pauses.shrunk.filter(|it| it.statements == self.run.statements);
        self.run.tape = shrunk.map(|shrunk| Tape::replaying(shrunk.choices.clone()));
        Ok(())
    }

    pub fn end_forall(&mut self) -> Result<(), Failure> {
        (self.run.property, self.run.tape) = (None, None);
        self.context.release()
    }

    /// Adds to a failure all that is known of it. In a `forall`, that is its simplest form.
    pub fn explained(&mut self, failure: Failure) -> Failure {
        let outcome = match (failure, self.run.property.clone()) {
            (Failure::Runtime(report), Some(property)) if report.is_the_scripts_fault() => {
                self.explain_round(*report, property)
            }
            (Failure::Runtime(report), _) => Ok(self.with_circumstances(*report)),
            (other, _) => Err(other),
        };
        match self.context.release().and(outcome) {
            Ok(report) => report.into(),
            Err(failure) => failure,
        }
    }

    fn explain_round(
        &mut self,
        report: Diagnostic,
        property: Property,
    ) -> Result<Diagnostic, Failure> {
        let Property { body, count, round, start } = property;
        let origin = say!(
            "It failed in round {round} of {count}, with seed {seed}.",
            round = grouped(round),
            count = grouped(count),
            seed = self.state.seed
        );
        let is_settled = self.run.tape.is_some() || self.pauses.is_retracing;
        let Some(start) = start.filter(|_| !is_settled) else {
            return Ok(self.with_block_variables(report).note(origin));
        };
        let statements = self.run.statements;
        let (report, shrinking) = self.simplest(report, body, start, round)?;
        self.run.statements = statements;
        Ok(report.note(origin).note(shrinking))
    }

    fn round(&mut self, body: &Range<Address>) -> Result<(), Failure> {
        self.context.held = Some(Held::default());
        self.context.cancel.check()?;
        self.next = body.start as usize;
        self.run_to(body.end - 1)
    }

    /// `start` is the state before the first round. Returns the report, and how shrinking ended.
    fn simplest(
        &mut self,
        report: Diagnostic,
        body: Range<Address>,
        start: Rc<Start>,
        round: i64,
    ) -> Result<(Diagnostic, String), Failure> {
        let report = self.with_block_variables(report);
        let Some(held) = self.context.held.take() else {
            let reason = say!("It was not shrunk, as the round did too much to take back.");
            return Ok((report, reason.to_owned()));
        };
        let mut warned = self.run.warned.clone();
        held.warned().for_each(|place| _ = warned.remove(&place));
        let choices = Vec::new();
        let mut search = Search {
            body,
            start,
            choices,
            report,
            held,
            warned,
            fuel: u64::MAX,
            reruns: 0,
            work: 0,
        };
        self.context.is_rerun = true;
        let outcome = self.shrink(&mut search, round);
        self.context.is_rerun = false;
        self.context.held = Some(search.held);
        self.run.shrunk = outcome.is_ok().then(|| {
            Shrunk { statements: search.start.statements, choices: search.choices }.into()
        });
        let reruns = counted(search.reruns, "rerun");
        let shrinking = match outcome {
            Ok(true) => say!("This is the simplest form that {reruns} found.", reruns),
            Ok(false) | Err(_) => {
                say!("Shrinking stopped after {reruns}, so a simpler form may fail too.", reruns)
            }
        };
        Ok((search.report, shrinking))
    }

    /// Returns `true` if it tried every simpler choice, and `false` if it reached a limit first.
    fn shrink(&mut self, search: &mut Search, round: i64) -> Result<bool, Failure> {
        self.rewind(&search.start);
        for _ in 1..round {
            self.round(&search.body)?;
        }
        search.start = self.save();
        self.rerun(search, Tape::default(), None)?;
        search.fuel = search.work.saturating_mul(10).saturating_add(100_000);
        let mut fruitless = 0;
        for pass in (0..PASSES.len()).cycle() {
            if fruitless == PASSES.len() || search.is_spent() {
                break;
            }
            fruitless = if self.sweep(search, pass)? { 0 } else { fruitless + 1 };
        }
        Ok(!search.is_spent())
    }

    /// Goes once through a pass's candidates. Returns whether any helped.
    fn sweep(&mut self, search: &mut Search, pass: usize) -> Result<bool, Stop> {
        let mut from = 0;
        let mut has_helped = false;
        'best: loop {
            let best = search.choices.clone();
            let weight = Weight::of(&best);
            for (index, make) in PASSES[pass](&best).enumerate().skip(from) {
                self.context.cancel.check()?;
                if search.is_spent() {
                    break;
                }
                search.work += (weight.cells + best.len()) as u64;
                let candidate = make();
                if candidate != best
                    && self.rerun(search, Tape::replaying(candidate), Some(&weight))?
                {
                    from = index;
                    has_helped = true;
                    continue 'best;
                }
            }
            return Ok(has_helped);
        }
    }

    /// Adopts the round's choices if it fails in the same place, and they weigh less than `to_beat`.
    fn rerun(
        &mut self,
        search: &mut Search,
        tape: Tape,
        to_beat: Option<&Weight>,
    ) -> Result<bool, Stop> {
        self.rewind(&search.start);
        self.run.warned.clone_from(&search.warned);
        self.run.tape = Some(tape);
        self.fuel = Some(search.fuel);
        let outcome = self.round(&search.body);
        search.reruns += 1;
        search.work += search.fuel - self.fuel.take().unwrap_or(0);
        let made = self.run.tape.take().unwrap_or_default().made;
        self.context.cancel.check()?;
        let Err(Failure::Runtime(report)) = outcome else { return Ok(false) };
        let report = self.located(*report);
        let Some(held) = self.context.held.take().filter(|held| !held.is_full()) else {
            return Ok(false);
        };
        let is_simpler = (report.code, report.span()) == (search.report.code, search.report.span())
            && to_beat.is_none_or(|to_beat| Weight::of(&made) < *to_beat);
        if is_simpler {
            search.choices = made;
            search.report = self.with_block_variables(report);
            search.held = held;
        }
        Ok(is_simpler)
    }

    fn save(&self) -> Rc<Start> {
        let registers = self.state.slots[self.fixed..].to_vec();
        Rc::new(Start { state: self.state.save(), registers, statements: self.run.statements })
    }

    fn rewind(&mut self, start: &Start) {
        self.state.rewind(&start.state);
        self.state.slots.truncate(self.fixed);
        self.state.slots.extend_from_slice(&start.registers);
        self.run.statements = start.statements;
        self.base = self.fixed;
        self.run.calls.clear();
        self.arguments.clear();
        self.line.clear();
    }
}

impl Search {
    fn is_spent(&self) -> bool {
        self.reruns >= MOST_RERUNS || self.work >= MOST_WORK
    }
}
