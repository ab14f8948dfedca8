//! Running the open file on. Every move is the same loop, with another goal.

use std::rc::Rc;

use super::Interactive;
use super::breakpoints::Conditions;
use super::undo::Kind;
use crate::base::diagnostic::{Diagnostic, clipped};
use crate::script::interpreter::{self, Address, Failure, Host, Leg, Level, Pauses, Run, View};
use crate::session::journal::Part;
use crate::session::{Change, Document};

#[derive(Clone, Copy, Debug)]
pub enum Move {
    /// So many statements, at any depth.
    Step(u64),
    /// One statement of the call in view, with all that is inside it.
    Next,
    /// Until the call in view has returned.
    Finish,
    Continue,
}

/// Why a move has ended.
pub enum Halt {
    /// It got where it was going, or to the end of the file.
    Arrived,
    /// With a short form of the value, if there was one.
    Returned(Option<String>),
    /// At the breakpoint with this number, or with none where the condition of `:until` holds.
    Paused(Option<usize>),
    /// A breakpoint's condition failed there.
    BadCondition(Failure),
    /// The run has failed, and stands where it did so.
    Failed(Diagnostic),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Breakpoints end the move.
    Live,
    /// It has run before, so it may skip ahead to a snapshot.
    Replay,
    /// Breakpoints are only noted.
    Search,
    /// It has run before, and is about to fail again.
    Retrace,
}

/// A move that is under way.
pub(super) struct Journey {
    manner: Manner,
    count: u64,
    level: Option<Level>,
    after_return: Option<usize>,
    change: Change,
    conditions: Conditions,
    /// In a search, the count at the last pause.
    pub last_pause: Option<u64>,
}

impl Journey {
    /// To where `count` statements have begun.
    pub fn to(count: u64, manner: Manner) -> Self {
        Self {
            manner,
            count,
            level: None,
            after_return: None,
            change: Change::default(),
            conditions: Conditions::default(),
            last_pause: None,
        }
    }

    fn heeds_breakpoints(&self) -> bool {
        matches!(self.manner, Manner::Live | Manner::Search)
    }
}

impl Interactive {
    /// Each top-level statement that it runs, or runs a part of, is an entry.
    pub fn go(&mut self, wanted: Move, host: &mut dyn Host) -> Result<(Change, Halt), Failure> {
        let mut journey = Journey::to(u64::MAX, Manner::Live);
        let level = self.level_in_frame(self.state().view.frame);
        match wanted {
            Move::Step(count) => journey.count = self.timeline.cursor.count.saturating_add(count),
            Move::Next => journey.level = Some(level),
            Move::Finish => journey.after_return = Some(level.calls),
            Move::Continue => {}
        }
        let halt = self.travel(&mut journey, host)?;
        if matches!(&halt, Halt::Failed(report) if report.is_the_scripts_fault()) {
            self.retrace_failure()?;
        }
        self.look_at(0);
        Ok((journey.change, halt))
    }

    /// Tests `condition` after each `Next`, so that asking again finds the next time it holds. All
    /// that runs is one entry, and an error in the condition or an interrupt changes nothing.
    pub fn until(
        &mut self,
        condition: &Document,
        host: &mut dyn Host,
    ) -> Result<(Change, Halt), Failure> {
        self.check_condition(condition)?;
        let (start, first) = (self.timeline.cursor.count, self.timeline.journal.len());
        let outcome = self.step_until(condition, host);
        if self.timeline.cursor.count > start {
            self.join_entries_after(start);
            self.timeline.journal[first].glimpse =
                format!(":until {}", clipped(&condition.source.text, 40));
            if outcome.is_err() {
                self.undo();
            }
        }
        outcome
    }

    fn step_until(
        &mut self,
        condition: &Document,
        host: &mut dyn Host,
    ) -> Result<(Change, Halt), Failure> {
        let mut change = Change::default();
        let mut conditions = Conditions::default();
        while self.statements_left() > 0 {
            let (latest, halt) = self.go(Move::Next, host)?;
            change = change.then(latest);
            match halt {
                Halt::Failed(report) if !report.is_the_scripts_fault() => return Err(report.into()),
                Halt::Arrived if self.holds(condition, &mut conditions)? => {
                    return Ok((change, Halt::Paused(None)));
                }
                Halt::Arrived => {}
                other => return Ok((change, other)),
            }
        }
        Ok((change, Halt::Arrived))
    }

    /// One `:undo` will take back all the entries that ran on from `count`.
    pub(super) fn join_entries_after(&mut self, count: u64) {
        let later = self.timeline.undoable.iter_mut().rev();
        later.take_while(|it| it.cursor.count > count).for_each(|it| it.kind = Kind::Joined);
    }

    pub(super) fn travel(
        &mut self,
        journey: &mut Journey,
        host: &mut dyn Host,
    ) -> Result<Halt, Failure> {
        while self.statements_left() > 0 && self.timeline.cursor.count < journey.count {
            let halt = self.attempt(|this, before| {
                let routine = &this.timeline.file[this.timeline.cursor.position].routine;
                this.state().save_variables(&mut before.state, routine, &this.session.program);
                this.run_entry(journey, host)
            });
            if let Some(halt) = halt? {
                return Ok(halt);
            }
        }
        Ok(Halt::Arrived)
    }

    /// Runs on within one top-level statement. `None` means that the journey goes on after it.
    fn run_entry(
        &mut self,
        journey: &mut Journey,
        host: &mut dyn Host,
    ) -> Result<Option<Halt>, Failure> {
        let glimpse = self.upcoming().unwrap_or_default();
        let position = self.timeline.cursor.position;
        let mut halt = None;
        if journey.manner == Manner::Replay {
            self.skip_ahead(journey.count);
        }
        while halt.is_none()
            && self.timeline.cursor.position == position
            && self.timeline.cursor.count < journey.count
        {
            halt = match self.run_leg(journey, host) {
                Ok(leg) => self.halt_after(leg, journey),
                Err(Failure::Runtime(report)) => Some(Halt::Failed(*report)),
                Err(failure) => return Err(failure),
            };
        }
        let part = match &mut self.timeline.cursor.run {
            Some(run) => run.flush(host, &self.session.sources).map(|()| Part::Unwritten)?,
            None => Part::Opened(position),
        };
        self.record(glimpse, vec![part], Vec::new());
        Ok(halt)
    }

    fn skip_ahead(&mut self, goal: u64) {
        let cursor = &mut self.timeline.cursor;
        let snapshot = self.timeline.snapshots.last_in(cursor.count + 1..=goal);
        if let Some(snapshot) = snapshot.filter(|it| it.cursor.position == cursor.position) {
            self.session.state.rewind(&snapshot.state);
            cursor.clone_from(&snapshot.cursor);
        }
    }

    /// Runs to the next place where the journey might end.
    fn run_leg(&mut self, journey: &mut Journey, host: &mut dyn Host) -> Result<Leg, Failure> {
        let timeline = &mut self.timeline;
        let (cursor, file) = (&mut timeline.cursor, &timeline.file);
        let start = || Run::new(&file[cursor.position].routine, cursor.count);
        let mut run = cursor.run.take().unwrap_or_else(start);
        let heeded = if journey.heeds_breakpoints() { &timeline.breakpoints[..] } else { &[] };
        let mut addresses: Vec<Address> =
            heeded.iter().flat_map(|it| &it.marks).map(|it| it.address).collect();
        addresses.sort_unstable();
        let shrunk = timeline.snapshots.shrunk.as_ref().map(Rc::clone);
        let pauses = Pauses {
            count: journey.count.min(timeline.snapshots.next_after(cursor.count)),
            level: journey.level,
            addresses: &addresses,
            after_each_step: heeded.iter().any(|it| it.marks.is_empty()),
            after_return: journey.after_return,
            shrunk: shrunk.as_deref(),
            is_retracing: journey.manner == Manner::Retrace,
        };
        self.session.state.view = View::default();
        let (leg, seen) = self.watching(host, |session, watcher| {
            session
                .on_machine(watcher, |state, on| interpreter::resume(&mut run, &pauses, state, on))
        });
        journey.change = journey.change.then(seen.change);
        let cursor = &mut self.timeline.cursor;
        (cursor.count, cursor.has_stepped) = (run.statements, run.has_stepped);
        (cursor.has_failed, cursor.paused_by) = (leg.is_err(), None);
        cursor.run = Some(run);
        match &leg {
            Ok(leg) if leg.is_paused => {
                self.timeline.snapshots.take_if_due(&self.session.state, cursor)
            }
            Ok(_) => (cursor.run, cursor.position) = (None, cursor.position + 1),
            Err(_) => {}
        }
        leg
    }

    fn halt_after(&mut self, leg: Leg, journey: &mut Journey) -> Option<Halt> {
        if let Some(value) = leg.returned {
            return Some(Halt::Returned(value));
        }
        let halt =
            journey.heeds_breakpoints().then(|| self.breakpoint_here(&mut journey.conditions));
        match halt.flatten() {
            Some(_) if journey.manner == Manner::Search => {
                journey.last_pause = Some(self.timeline.cursor.count);
                None
            }
            Some(halt) => Some(halt),
            None => journey.level.filter(|&it| self.level_in_frame(0) <= it).map(|_| Halt::Arrived),
        }
    }
}
