//! Pausing a script that is stepped through. All of it rests on counting the statements that begin.

use super::Machine;
use super::forall::Shrunk;
use crate::script::interpreter::program::{Address, Slot};

/// How deep a statement is. The calls count first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level {
    pub calls: usize,
    pub blocks: u16,
}

/// Before which statements to pause. The first one of a leg always runs.
pub struct Pauses<'a> {
    /// Once this many have begun.
    pub count: u64,
    /// At this level, or any further out.
    pub level: Option<Level>,
    /// At these, which are in order.
    pub addresses: &'a [Address],
    pub after_each_step: bool,
    /// After the call that is this many deep has returned.
    pub after_return: Option<usize>,
    /// The choices for the round of a `forall` that is known to fail.
    pub shrunk: Option<&'a Shrunk>,
    /// Whether the run is going to a known failure again, to leave all that was there to be seen.
    pub is_retracing: bool,
}

impl Pauses<'_> {
    pub const NONE: Self = Self {
        count: u64::MAX,
        level: None,
        addresses: &[],
        after_each_step: false,
        after_return: None,
        shrunk: None,
        is_retracing: false,
    };
}

/// One stretch of a run.
pub struct Leg {
    started_at: u64,
    /// If it is not, the routine has ended.
    pub is_paused: bool,
    /// Set once the awaited call has returned, with a short form of its value if it had one.
    pub returned: Option<Option<String>>,
}

impl Leg {
    pub(super) fn starting_at(statements: u64) -> Self {
        Self { started_at: statements, is_paused: false, returned: None }
    }
}

impl Machine<'_> {
    /// For the statement whose mark has just been read.
    pub fn pauses_before(&self, blocks: u16) -> bool {
        let (pauses, run) = (self.pauses, &self.run);
        let is_due = run.statements >= pauses.count
            || pauses.level.is_some_and(|level| Level { calls: run.calls.len(), blocks } <= level)
            || pauses.addresses.binary_search(&(self.next as Address - 1)).is_ok()
            || pauses.after_each_step && run.has_stepped
            || self.leg.returned.is_some();
        is_due && run.statements > self.leg.started_at && !self.context.is_rerun
    }

    pub fn begin_statement(&mut self) {
        self.run.statements += 1;
        self.run.has_stepped = false;
    }

    pub fn note_return(&mut self, value: Option<Slot>) {
        if self.pauses.after_return == Some(self.run.calls.len()) && self.leg.returned.is_none() {
            let value = value.map(|slot| self.state.slots[slot.index(self.base)].preview());
            self.leg.returned = Some(value);
        }
    }
}
