//! A session taken one entry at a time: each entry happens whole or not at all, and can be undone.

use std::collections::VecDeque;
use std::rc::Rc;

use super::journal::{self, Entry};
use super::watch::{Change, Watcher};
use super::{Document, Session};
use crate::budget::memory::{self, Charge};
use crate::diagnostic::clipped;
use crate::engine::{Step, World};
use crate::interpreter::outline::{Item, Role, TopStatement};
use crate::interpreter::{Address, Failure, Host, Mode, Routine, Saved, State};

/// Kept free for compiling an entry, which cannot ask for more as running can.
const HEADROOM: usize = 64 << 20;

pub struct Interactive {
    pub session: Session,
    seed: i64,
    timeline: Timeline,
    /// The work that opening a file replaced. A paste can do that by accident.
    set_aside: Option<(State, Timeline)>,
}

/// All but the state that `:open` and `:reset` start afresh.
#[derive(Default)]
struct Timeline {
    /// The entries in force.
    journal: Vec<Entry>,
    /// How things stood before each of the latest entries, oldest first.
    undoable: VecDeque<Checkpoint>,
    /// The open file's statements, and how many of them have run.
    file: Rc<[TopStatement]>,
    position: usize,
    last_step: Option<(World, Step)>,
    /// Whether anything was ever typed, and not just run from the file.
    has_own_work: bool,
}

pub struct Checkpoint {
    state: Saved,
    code_end: Address,
    entries: usize,
    position: usize,
    last_step: Option<(World, Step)>,
    charge: Charge,
}

impl Interactive {
    /// `session` is new, and was given `seed`.
    pub fn new(session: Session, seed: i64) -> Self {
        Self { session, seed, timeline: Timeline::default(), set_aside: None }
    }

    pub fn state(&self) -> &State {
        &self.session.state
    }

    /// The last step on the current world, and the world before it.
    pub fn last_step(&self) -> Option<&(World, Step)> {
        self.timeline.last_step.as_ref()
    }

    /// How many of the open file's statements have not run.
    pub fn statements_left(&self) -> usize {
        self.timeline.file.len() - self.timeline.position
    }

    /// The start of the open file's next statement.
    pub fn upcoming(&self) -> Option<String> {
        self.timeline.file.get(self.timeline.position).map(|statement| self.glimpse(statement))
    }

    fn glimpse(&self, statement: &TopStatement) -> String {
        let text = match statement.items.as_slice() {
            [Item { role: Role::Judge(text), .. }] => text,
            _ => self.session.sources.slice(statement.span),
        };
        clipped(text, 40)
    }

    pub fn has_open_file(&self) -> bool {
        !self.timeline.file.is_empty()
    }

    pub fn enter(&mut self, document: &Document, host: &mut dyn Host) -> Result<Change, Failure> {
        self.attempt(|this| {
            let compiled = this.session.compile(document, Mode::Entry, host)?;
            this.timeline.has_own_work = true;
            let glimpse = compiled.outline.first().map(|first| {
                this.glimpse(first) + if compiled.outline.len() > 1 { "; …" } else { "" }
            });
            this.perform(
                &compiled.routine,
                glimpse,
                compiled.outline.into_iter().flat_map(|statement| statement.items).collect(),
                host,
            )
        })
    }

    /// Runs the open file's next statement, if it has one, as an entry.
    pub fn next(&mut self, host: &mut dyn Host) -> Result<Change, Failure> {
        let file = Rc::clone(&self.timeline.file);
        let Some(statement) = file.get(self.timeline.position) else {
            return Ok(Change::default());
        };
        self.attempt(|this| {
            this.timeline.position += 1;
            this.perform(
                &statement.routine,
                Some(this.glimpse(statement)),
                statement.items.clone(),
                host,
            )
        })
    }

    /// Starts afresh, and runs `document` until a world is current. If that fails, nothing changes.
    pub fn open(&mut self, document: &Document, host: &mut dyn Host) -> Result<Change, Failure> {
        let mut before = (
            std::mem::replace(&mut self.session.state, State::new(self.seed)),
            std::mem::take(&mut self.timeline),
        );
        let code_end = self.session.program.next_address();
        let result = self.run_to_first_world(document, host);
        match result {
            Ok(_) => {
                before.1.undoable.clear();
                self.set_aside = Some(before).filter(|(_, timeline)| timeline.has_own_work);
            }
            Err(_) => {
                (self.session.state, self.timeline) = before;
                self.session.program.truncate(code_end);
            }
        }
        result
    }

    fn run_to_first_world(
        &mut self,
        document: &Document,
        host: &mut dyn Host,
    ) -> Result<Change, Failure> {
        self.timeline.file = self.session.compile(document, Mode::Stepped, host)?.outline.into();
        let mut change = Change::default();
        while self.state().world().is_none() && self.statements_left() > 0 {
            change = self.next(host)?;
            self.timeline.undoable.clear();
        }
        Ok(change)
    }

    pub fn has_set_aside(&self) -> bool {
        self.set_aside.is_some()
    }

    /// Goes back to before the file was opened. Returns whether there was anything to go back to.
    pub fn take_back_open(&mut self) -> bool {
        self.set_aside.take().map(|earlier| (self.session.state, self.timeline) = earlier).is_some()
    }

    pub fn reset(&mut self) {
        self.set_aside = None;
        self.session.program.truncate(0);
        (self.session.state, self.timeline) = (State::new(self.seed), Timeline::default());
    }

    /// Takes back the last entry, and returns the start of it.
    pub fn undo(&mut self) -> Option<String> {
        let checkpoint = self.timeline.undoable.pop_back()?;
        let entry = self.timeline.journal.pop();
        self.restore(checkpoint);
        entry.map(|entry| entry.glimpse)
    }

    /// The entries in force, as a script that reaches the same state.
    pub fn script(&self) -> String {
        let unreached = self.timeline.file[self.timeline.position..]
            .iter()
            .flat_map(|statement| &statement.items);
        journal::script(
            &self.timeline.journal,
            unreached,
            self.state(),
            self.seed,
            &self.session.sources,
        )
    }

    fn attempt(
        &mut self,
        entry: impl FnOnce(&mut Self) -> Result<Change, Failure>,
    ) -> Result<Change, Failure> {
        while !memory::has_room(HEADROOM) && self.timeline.undoable.pop_front().is_some() {}
        let (state, Timeline { journal, position, last_step, .. }) =
            (self.state().save(), &self.timeline);
        let mut checkpoint = Checkpoint {
            state,
            code_end: self.session.program.next_address(),
            entries: journal.len(),
            position: *position,
            last_step: last_step.clone(),
            charge: Charge::new(0),
        };
        let result = entry(self);
        match result {
            // An entry of nothing but comments is not one to undo.
            Ok(_) if self.timeline.journal.len() == checkpoint.entries => {}
            Ok(_) => {
                self.state().trim(&mut checkpoint.state);
                checkpoint.charge.set(size_of::<Checkpoint>() + checkpoint.state.bytes());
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
        (self.timeline.position, self.timeline.last_step) =
            (checkpoint.position, checkpoint.last_step);
    }

    fn perform(
        &mut self,
        routine: &Routine,
        glimpse: Option<String>,
        items: Vec<Item>,
        host: &mut dyn Host,
    ) -> Result<Change, Failure> {
        let mut watcher =
            Watcher::new(host, &mut self.timeline.undoable, self.session.state.world());
        self.session.execute(routine, &mut watcher)?;
        let change = watcher.change;
        if change.is_new_world || change.steps > 0 {
            self.timeline.last_step = watcher.last_step();
        }
        self.timeline.journal.extend(glimpse.map(|glimpse| Entry {
            glimpse,
            items,
            functions: Rc::clone(self.session.state.functions()),
        }));
        Ok(change)
    }
}
