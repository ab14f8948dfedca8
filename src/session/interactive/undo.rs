//! Taking entries back.

use super::{Cursor, Interactive};
use crate::base::budget::memory::{self, Charge};
use crate::base::source::Span;
use crate::script::interpreter::{Address, Failure, Run, Saved};
use crate::session::journal::{Entry, Part};

/// Memory kept free for compiling an entry. Unlike a run, compiling cannot ask the host to free any.
const HEADROOM: usize = 64 << 20;

/// How things stood before an entry.
pub struct Checkpoint {
    pub state: Saved,
    pub cursor: Cursor,
    pub kind: Kind,
    code_end: Address,
    entries: usize,
    charge: Charge,
}

/// What kind of entry follows a checkpoint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It was typed, and changed something.
    Change,
    /// It was typed and changed nothing, or it ran a part of the open file.
    Plain,
    /// It is undone together with the entry before it.
    Joined,
    /// It ran as the file was opened, so it can be stepped back over, but is not undone.
    Opening,
}

impl Interactive {
    /// Takes back the last entry, and returns the start of it.
    pub fn undo(&mut self) -> Option<String> {
        let frame = self.state().view.frame;
        let glimpse = loop {
            let checkpoint = self.timeline.undoable.pop_back_if(|it| it.kind != Kind::Opening)?;
            let goes_on = checkpoint.kind == Kind::Joined && !self.timeline.undoable.is_empty();
            let glimpse = self.take_back(checkpoint);
            if !goes_on {
                break glimpse;
            }
        };
        let _ = self.look_at(frame) || self.look_at(0);
        glimpse
    }

    /// `checkpoint` was the last. Returns the start of its entry.
    pub(super) fn take_back(&mut self, checkpoint: Checkpoint) -> Option<String> {
        if checkpoint.kind == Kind::Change {
            self.timeline.snapshots.forget_after(checkpoint.cursor.count);
        }
        let mut undone = self.timeline.journal.split_off(checkpoint.entries).into_iter();
        self.restore(checkpoint);
        let glimpse = undone.next().map(|entry| entry.glimpse);
        // The comments that follow it stay.
        self.timeline.journal.extend(undone.filter(Entry::is_comment));
        glimpse
    }

    /// Does `entry`, which saves the variables that it may change, and may set the kind of its
    /// checkpoint. If it fails, nothing changes.
    pub(super) fn attempt<T>(
        &mut self,
        entry: impl FnOnce(&mut Self, &mut Checkpoint) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        while !memory::has_room(HEADROOM) && self.timeline.snapshots.drop_oldest() {}
        while !memory::has_room(HEADROOM) && self.timeline.undoable.pop_front().is_some() {}
        while !memory::has_room(HEADROOM) && self.set_aside.len() > 1 {
            self.set_aside.remove(0);
        }
        let mut checkpoint = Checkpoint {
            state: self.state().save_without_variables(),
            cursor: self.timeline.cursor.clone(),
            kind: Kind::Plain,
            code_end: self.session.program.next_address(),
            entries: self.timeline.journal.len(),
            charge: Charge::new(0),
        };
        let result = entry(self, &mut checkpoint);
        match result {
            // An entry of nothing but comments is not one to undo.
            Ok(_) if self.timeline.journal[checkpoint.entries..].iter().all(Entry::is_comment) => {}
            Ok(_) => {
                self.state().trim(&mut checkpoint.state);
                let run = checkpoint.cursor.run.as_ref().map_or(0, Run::bytes);
                checkpoint.charge.set(size_of::<Checkpoint>() + checkpoint.state.bytes() + run);
                self.timeline.undoable.push_back(checkpoint);
            }
            Err(_) => self.restore(checkpoint),
        }
        result
    }

    fn restore(&mut self, checkpoint: Checkpoint) {
        self.session.state.restore(checkpoint.state);
        self.session.program.truncate(checkpoint.code_end);
        self.timeline.journal.truncate(checkpoint.entries);
        self.timeline.cursor = checkpoint.cursor;
    }

    pub(super) fn record(&mut self, glimpse: String, parts: Vec<Part>, shown: Vec<Span>) {
        let functions = self.state().functions.version();
        self.timeline.journal.push(Entry { glimpse, parts, shown, functions });
    }
}
