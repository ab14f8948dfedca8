//! A session taken one entry at a time: each entry happens whole or not at all, and can be undone.

mod until;

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

pub use self::until::Halt;
use super::journal::{self, Destination, Entry, Journal, Part};
use super::watch::{Change, Watcher};
use super::{Document, Session};
use crate::base::budget::memory::{self, Charge};
use crate::base::diagnostic::clipped;
use crate::puzzle::engine::{Step, World};
use crate::script::interpreter::outline::{Item, Role, TopStatement};
use crate::script::interpreter::{Address, Failure, Host, Mode, Routine, Saved, State, TestBlock};

/// Memory kept free for compiling an entry. Unlike a run, compiling cannot ask the host to free any.
const HEADROOM: usize = 64 << 20;

pub struct Interactive {
    pub session: Session,
    seed: i64,
    timeline: Timeline,
    /// Oldest first.
    set_aside: Vec<SetAside>,
}

/// Work that starting afresh replaced. A paste can do that by accident.
struct SetAside {
    state: State,
    timeline: Timeline,
    cause: FreshStart,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FreshStart {
    Open,
    Reset,
}

/// Everything that `:open` and `:reset` replace, apart from the interpreter's state.
#[derive(Default)]
struct Timeline {
    /// The entries in force.
    journal: Vec<Entry>,
    /// How things stood before each of the latest entries, oldest first.
    undoable: VecDeque<Checkpoint>,
    /// The open file's statements, and how many of them have run.
    file: Rc<[TopStatement]>,
    position: usize,
    document: Option<Document>,
    last_step: Option<(World, Step)>,
    /// Whether anything was ever typed, and not just run from the file.
    has_own_work: bool,
}

struct Checkpoint {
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
        Self { session, seed, timeline: Timeline::default(), set_aside: Vec::new() }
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
            [Item { role: Role::Parameter, span, .. }] => self.session.sources.slice(*span),
            _ => self.session.sources.slice(statement.span),
        };
        clipped(text, 40)
    }

    pub fn has_own_work(&self) -> bool {
        self.timeline.has_own_work
    }

    pub fn has_open_file(&self) -> bool {
        !self.timeline.file.is_empty()
    }

    pub fn open_path(&self) -> Option<&Path> {
        self.timeline.document.as_ref()?.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// The text of the open file, as it was when it was opened.
    pub fn open_document(&self) -> Option<&Document> {
        self.timeline.document.as_ref()
    }

    /// Whether any entry in force was typed.
    pub fn has_typed_entries(&self) -> bool {
        let mut parts = self.timeline.journal.iter().flat_map(|entry| &entry.parts);
        parts.any(|part| !matches!(part, Part::Opened(_)))
    }

    pub fn enter(&mut self, document: &Document, host: &mut dyn Host) -> Result<Change, Failure> {
        self.attempt(|this| {
            let compiled = this.session.compile(document, Mode::Entry, host)?;
            this.timeline.has_own_work |= !compiled.outline.is_empty();
            let glimpse = match compiled.outline.as_slice() {
                [] => String::new(),
                [only] => this.glimpse(only),
                [first, ..] => format!("{}; …", this.glimpse(first)),
            };
            let parts = journal::parts(&document.source, compiled.outline);
            let mut change =
                this.perform(&compiled.tests, &compiled.after_tests, glimpse, parts, host)?;
            change.passed_tests = compiled.tests.len();
            Ok(change)
        })
    }

    /// Runs the open file's next statement, if it has one, as an entry.
    pub fn next(&mut self, host: &mut dyn Host) -> Result<Change, Failure> {
        self.attempt(|this| this.run_next(host))
    }

    fn run_next(&mut self, host: &mut dyn Host) -> Result<Change, Failure> {
        let file = Rc::clone(&self.timeline.file);
        let Some(statement) = file.get(self.timeline.position) else {
            return Ok(Change::default());
        };
        let parts = vec![Part::Opened(self.timeline.position)];
        self.timeline.position += 1;
        self.perform(&[], &statement.routine, self.glimpse(statement), parts, host)
    }

    /// Starts afresh, and runs `document` until a world is current. If that fails, nothing changes.
    pub fn open(&mut self, document: &Document, host: &mut dyn Host) -> Result<Change, Failure> {
        let before = self.start_afresh(FreshStart::Open);
        let code_end = self.session.program.next_address();
        let result = self.run_to_first_world(document, host);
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
        self.set_aside.push(work);
    }

    fn run_to_first_world(
        &mut self,
        document: &Document,
        host: &mut dyn Host,
    ) -> Result<Change, Failure> {
        self.timeline.file = self.session.compile(document, Mode::Stepped, host)?.outline.into();
        self.timeline.document = Some(document.clone());
        let mut change = Change::default();
        while self.state().world().is_none() && self.statements_left() > 0 {
            change = self.next(host)?;
            self.timeline.undoable.clear();
        }
        Ok(change)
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

    /// Takes back the last entry, and returns the start of it.
    pub fn undo(&mut self) -> Option<String> {
        let checkpoint = self.timeline.undoable.pop_back()?;
        let mut undone = self.timeline.journal.split_off(checkpoint.entries).into_iter();
        self.restore(checkpoint);
        let glimpse = undone.next().map(|entry| entry.glimpse);
        // The comments that follow it stay.
        self.timeline.journal.extend(undone.filter(Entry::is_comment));
        glimpse
    }

    /// The entries in force, as a script that reaches the same state.
    pub fn script(&self, destination: Destination) -> String {
        let script = self.open_document().filter(|document| !document.is_judge_input());
        let journal = Journal {
            entries: &self.timeline.journal,
            file: &self.timeline.file,
            position: self.timeline.position,
            script: script.map(|document| &*document.source),
            state: self.state(),
            seed: self.seed,
            sources: &self.session.sources,
        };
        journal.write(destination)
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            state: self.state().save(),
            code_end: self.session.program.next_address(),
            entries: self.timeline.journal.len(),
            position: self.timeline.position,
            last_step: self.timeline.last_step.clone(),
            charge: Charge::new(0),
        }
    }

    fn attempt<T>(
        &mut self,
        entry: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        while !memory::has_room(HEADROOM) && self.timeline.undoable.pop_front().is_some() {}
        while !memory::has_room(HEADROOM) && self.set_aside.len() > 1 {
            self.set_aside.remove(0);
        }
        let mut checkpoint = self.checkpoint();
        let result = entry(self);
        match result {
            // An entry of nothing but comments is not one to undo.
            Ok(_) if self.timeline.journal[checkpoint.entries..].iter().all(Entry::is_comment) => {}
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

    /// Runs the tests and what leads up to each, and then the `routine`.
    fn perform(
        &mut self,
        tests: &[TestBlock],
        routine: &Routine,
        glimpse: String,
        parts: Vec<Part>,
        host: &mut dyn Host,
    ) -> Result<Change, Failure> {
        // What `:reset` forgot is the first to go, as freeing memory is one of its uses.
        let free_memory = &mut || {
            let forgotten = self.set_aside.iter().position(|it| it.cause == FreshStart::Reset);
            forgotten.map(|index| self.set_aside.remove(index)).is_some()
                || self.timeline.undoable.pop_front().is_some()
        };
        let mut watcher = Watcher::new(host, free_memory, self.session.state.world());
        for test in tests {
            self.session.execute(&test.lead_up, &mut watcher)?;
            self.session.execute_test(test, watcher.host)?;
        }
        self.session.execute(routine, &mut watcher)?;
        let change = watcher.change;
        if change.is_new_world || change.steps > 0 {
            self.timeline.last_step = watcher.last_step();
        }
        let functions = Rc::clone(self.session.state.functions());
        self.timeline.journal.push(Entry { glimpse, parts, functions });
        Ok(change)
    }
}
