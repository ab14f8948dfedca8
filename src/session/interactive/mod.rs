//! A session taken one entry at a time. A typed entry happens whole or not at all. The open file
//! can be paused at any statement, and taken back to any earlier one.

mod backward;
mod breakpoints;
mod forward;
mod frames;
mod opening;
mod snapshots;
mod typed;
mod undo;

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

pub use self::breakpoints::{Breakpoint, Where};
pub use self::forward::{Halt, Move};
pub use self::frames::Call;
pub use self::opening::FreshStart;
use self::opening::SetAside;
use self::snapshots::Snapshots;
use self::undo::Checkpoint;
use super::journal::{Destination, Entry, Journal, Part};
use super::watch::{Seen, Watcher};
use super::{Document, Session};
use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::puzzle::engine::{Step, World};
use crate::script::interpreter::outline::{Item, Role, TopStatement};
use crate::script::interpreter::{Host, Run, State};

pub struct Interactive {
    pub session: Session,
    seed: i64,
    timeline: Timeline,
    /// Oldest first.
    set_aside: Vec<SetAside>,
}

/// Everything that `:open` and `:reset` replace, apart from the interpreter's state.
#[derive(Default)]
struct Timeline {
    /// The entries in force.
    journal: Vec<Entry>,
    /// How things stood before each of the latest entries, oldest first.
    undoable: VecDeque<Checkpoint>,
    /// The open file's top-level statements, and how many of them are to run.
    file: Rc<[TopStatement]>,
    end: usize,
    /// Whether the last of those is a `test` whose block runs.
    ends_with_test: bool,
    document: Option<Document>,
    cursor: Cursor,
    snapshots: Snapshots,
    breakpoints: Vec<Breakpoint>,
    /// Of the last breakpoint that was set.
    last_number: usize,
    /// Whether anything was ever typed, and not just run from the file.
    has_own_work: bool,
}

/// How far the open file has run.
#[derive(Clone, Default)]
struct Cursor {
    /// How many top-level statements have ended.
    position: usize,
    /// The next one, if it has begun.
    run: Option<Run>,
    /// How many statements have begun, at any depth. It names each moment of the run.
    count: u64,
    /// Whether the last of those has thrown or moved.
    has_stepped: bool,
    has_failed: bool,
    /// The breakpoint that paused it here, even if something typed has since made that one false.
    paused_by: Option<usize>,
    last_step: Option<(World, Step)>,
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
        self.timeline.cursor.last_step.as_ref()
    }

    /// How many of the open file's top-level statements have not ended.
    pub fn statements_left(&self) -> usize {
        self.timeline.end - self.timeline.cursor.position
    }

    /// How many statements of the open file have begun, at any depth.
    pub fn statements_begun(&self) -> u64 {
        self.timeline.cursor.count
    }

    /// Whether the open file is paused inside one of its top-level statements.
    pub fn is_inside_a_statement(&self) -> bool {
        self.timeline.cursor.run.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.timeline.cursor.has_failed
    }

    fn top_statement(&self) -> Option<&TopStatement> {
        self.timeline.file[..self.timeline.end].get(self.timeline.cursor.position)
    }

    /// The start of the open file's next statement.
    pub fn upcoming(&self) -> Option<String> {
        match self.mark_in_frame(0).filter(|_| self.is_inside_a_statement()) {
            Some(mark) => Some(clipped(self.session.sources.slice(mark.span), 40)),
            None => self.top_statement().map(|statement| self.glimpse(statement)),
        }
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

    /// Whether any entry in force was typed, and is more than a look.
    pub fn has_typed_entries(&self) -> bool {
        let mut parts = self.timeline.journal.iter().flat_map(|entry| &entry.parts);
        parts.any(|part| !matches!(part, Part::Opened(_) | Part::Unwritten))
    }

    /// Why no script can do what the session did.
    pub fn obstacle_to_saving(&self) -> Option<&'static str> {
        let Timeline { cursor, ends_with_test, .. } = &self.timeline;
        self.journal().obstacle().or_else(|| match cursor.run {
            Some(_) => Some(say!(
                "a script cannot stop inside a statement; first go on or back to the top level"
            )),
            None => (*ends_with_test && self.statements_left() == 0).then(|| {
                say!("a script cannot keep what a `test` did; first go back to before it")
            }),
        })
    }

    /// The entries in force, as a script that reaches the same state if nothing is an obstacle.
    pub fn script(&self, destination: Destination) -> String {
        self.journal().write(destination)
    }

    fn journal(&self) -> Journal<'_> {
        let script = self.open_document().filter(|document| !document.is_judge_input());
        Journal {
            entries: &self.timeline.journal,
            file: &self.timeline.file,
            position: self.timeline.cursor.position,
            script: script.map(|document| &*document.source),
            state: self.state(),
            seed: self.seed,
            sources: &self.session.sources,
        }
    }

    /// Does `work` with a host that notes what becomes of the world, and passes all on to `host`.
    fn watching<T>(
        &mut self,
        host: &mut dyn Host,
        work: impl FnOnce(&mut Session, &mut Watcher) -> T,
    ) -> (T, Seen) {
        let Timeline { undoable, snapshots, cursor, .. } = &mut self.timeline;
        // What `:reset` forgot is the first to go, as freeing memory is one of its uses.
        let free_memory = &mut || {
            let forgotten = self.set_aside.iter().position(|it| it.cause == FreshStart::Reset);
            forgotten.map(|index| self.set_aside.remove(index)).is_some()
                || snapshots.drop_oldest()
                || undoable.pop_front().is_some()
        };
        let mut watcher = Watcher::new(host, free_memory, self.session.state.world());
        let result = work(&mut self.session, &mut watcher);
        let mut seen = watcher.finish();
        if seen.change.has_happened() {
            cursor.last_step = seen.last_step.take();
        }
        (result, seen)
    }
}
