//! Starting afresh, with a file or without.

use super::undo::Kind;
use super::{Halt, Interactive, Move, Timeline};
use crate::script::interpreter::{Failure, Host, Mode, State};
use crate::session::{Change, Document};

/// Work that starting afresh replaced. A paste can do that by accident.
pub struct SetAside {
    state: State,
    timeline: Timeline,
    pub cause: FreshStart,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FreshStart {
    Open,
    Reset,
}

impl Interactive {
    /// Starts afresh, and runs `document` up to its first throw, move or loop. If it has mistakes,
    /// nothing changes. With the index of a `test`, it runs that block too, and ends there.
    pub fn open(
        &mut self,
        document: &Document,
        test: Option<usize>,
        host: &mut dyn Host,
    ) -> Result<(Change, Halt), Failure> {
        let before = self.start_afresh(FreshStart::Open);
        let code_end = self.session.program.next_address();
        let result = self.run_to_first_action(document, test, host);
        match result {
            Ok(_) if before.timeline.has_own_work => self.put_aside(before),
            Ok(_) => {}
            Err(_) => {
                (self.session.state, self.timeline) = (before.state, before.timeline);
                self.session.program.truncate(code_end);
            }
        }
        result
    }

    fn start_afresh(&mut self, cause: FreshStart) -> SetAside {
        let state = std::mem::replace(&mut self.session.state, State::new(self.seed));
        SetAside { state, timeline: std::mem::take(&mut self.timeline), cause }
    }

    fn put_aside(&mut self, mut work: SetAside) {
        work.timeline.undoable.clear();
        work.timeline.snapshots = Default::default();
        self.set_aside.push(work);
    }

    /// A file with no throw, move or loop runs until a world is current.
    fn run_to_first_action(
        &mut self,
        document: &Document,
        test: Option<usize>,
        host: &mut dyn Host,
    ) -> Result<(Change, Halt), Failure> {
        let compiled = self.session.compile(document, Mode::Stepped { test }, host)?;
        let file = compiled.outline;
        let test = test.and_then(|index| compiled.tests.get(index));
        let test = test.and_then(|test| file.iter().position(|it| it.span == test.span));
        let routines = file.iter().map(|statement| &statement.routine);
        let action = self.session.program.first_action(routines, self.state().functions.all());
        self.timeline = Timeline {
            end: test.map_or(file.len(), |index| index + 1),
            ends_with_test: test.is_some(),
            file: file.into(),
            document: Some(document.clone()),
            ..Timeline::default()
        };
        let (mut change, mut halt) = (Change::default(), Halt::Arrived);
        while matches!(halt, Halt::Arrived)
            && self.statements_left() > 0
            && action
                .map_or(self.state().world().is_none(), |it| self.timeline.cursor.position < it)
        {
            let latest;
            (latest, halt) = self.go(Move::Next, host)?;
            change = change.then(latest);
        }
        self.timeline.undoable.iter_mut().for_each(|checkpoint| checkpoint.kind = Kind::Opening);
        Ok((change, halt))
    }

    pub fn has_set_aside(&self) -> bool {
        !self.set_aside.is_empty()
    }

    /// Goes back to before the last fresh start, if there is anything to go back to.
    pub fn take_back_fresh_start(&mut self) -> Option<FreshStart> {
        let SetAside { state, timeline, cause } = self.set_aside.pop()?;
        (self.session.state, self.timeline) = (state, timeline);
        Some(cause)
    }

    /// Returns whether there was anything to forget.
    pub fn reset(&mut self) -> bool {
        let before = self.start_afresh(FreshStart::Reset);
        let had_work = !before.timeline.journal.is_empty();
        if had_work {
            self.put_aside(before);
        }
        had_work
    }
}
