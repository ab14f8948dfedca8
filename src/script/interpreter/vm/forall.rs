//! `forall`: running its rounds, and shrinking the one that fails.

use std::collections::HashSet;
use std::ops::Range;

use super::Machine;
use crate::base::budget::Stop;
use crate::base::diagnostic::{Code, Diagnostic};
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

/// The state before a round, with the variables of the blocks around the loop.
struct Start {
    state: Saved,
    registers: Vec<Value>,
}

/// A failing round, and the simplest form of it so far.
struct Search {
    body: Range<Address>,
    start: Start,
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
    /// The body is from the next instruction to `end`. Its last two are pauses: the first ends a
    /// round, and the second the loop.
    pub fn forall(&mut self, count: Slot, end: Address) -> Result<(), Failure> {
        let count = self.fetch(count)?;
        let count =
            self.context.integer(&count, Phrase("a loop's count or bound must be an integer"))?;
        let body = self.next as Address..end;
        // Saving for each round would make every change to a list copy it.
        let start = self.save();
        for round in 1..=count {
            match self.round(&body) {
                Err(Failure::Runtime(report)) if is_the_scripts_fault(&report) => {
                    let (report, shrinking) = self.explain(*report, body, start, round)?;
                    let origin = say!(
                        "It failed in round {round} of {count}, with seed {seed}.",
                        round = grouped(round),
                        count = grouped(count),
                        seed = self.state.seed
                    );
                    self.is_explained = true;
                    return Err(report.note(origin).note(shrinking).into());
                }
                outcome => {
                    self.context.release()?;
                    if !outcome? {
                        break;
                    }
                }
            }
        }
        self.next = end as usize;
        Ok(())
    }

    /// Returns whether to go on to the next round.
    fn round(&mut self, body: &Range<Address>) -> Result<bool, Failure> {
        self.context.held = Some(Held::default());
        self.context.cancel.check()?;
        self.next = body.start as usize;
        self.run_to(body.end - 1)?;
        Ok(self.next != body.end as usize)
    }

    /// `start` is the state before the first round. Returns the report, and how shrinking ended.
    fn explain(
        &mut self,
        report: Diagnostic,
        body: Range<Address>,
        start: Start,
        round: i64,
    ) -> Result<(Diagnostic, String), Failure> {
        let report = self.with_block_variables(report);
        let Some(held) = self.context.held.take() else {
            let reason = say!("It was not shrunk, as the round did too much to take back.");
            return Ok((report, reason.to_owned()));
        };
        let mut warned = self.warned.clone();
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
        self.context.release()?;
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
        self.warned.clone_from(&search.warned);
        self.tape = Some(tape);
        self.fuel = Some(search.fuel);
        let outcome = self.round(&search.body);
        search.reruns += 1;
        search.work += search.fuel - self.fuel.take().unwrap_or(0);
        let made = self.tape.take().unwrap_or_default().made;
        self.context.cancel.check()?;
        let Err(Failure::Runtime(report)) = outcome else { return Ok(false) };
        let report = self.with_block_variables(*report);
        let Some(held) = self.context.held.take().filter(|held| !held.is_full()) else {
            return Ok(false);
        };
        let is_simpler = (report.code, report.span()) == (search.report.code, search.report.span())
            && to_beat.is_none_or(|to_beat| Weight::of(&made) < *to_beat);
        if is_simpler {
            search.choices = made;
            search.report = report;
            search.held = held;
        }
        Ok(is_simpler)
    }

    fn save(&self) -> Start {
        Start { state: self.state.save(), registers: self.state.slots[self.fixed..].to_vec() }
    }

    fn rewind(&mut self, start: &Start) {
        self.state.rewind(&start.state);
        self.state.slots.truncate(self.fixed);
        self.state.slots.extend_from_slice(&start.registers);
        self.base = self.fixed;
        self.calls.clear();
        self.arguments.clear();
        self.line.clear();
    }
}

impl Search {
    fn is_spent(&self) -> bool {
        self.reruns >= MOST_RERUNS || self.work >= MOST_WORK
    }
}

fn is_the_scripts_fault(report: &Diagnostic) -> bool {
    !matches!(report.code, Code::Interrupted | Code::Timeout | Code::MemoryLimit)
}
