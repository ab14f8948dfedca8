//! Noticing what an entry does to the current world, without slowing its loops.

use crate::base::source::{Sources, Span};
use crate::puzzle::engine::{Step, World};
use crate::script::interpreter::{Event, Failure, Host};

/// Holding on to a world makes its next step copy it, so that is done only this often. The world
/// before the last step is found again by replaying.
const STEPS_PER_COPY: usize = 64;

/// What became of the current world, and of any tests that were typed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub is_new_world: bool,
    /// Taken on the world that is now current.
    pub steps: u64,
    /// Whether `explain` has shown the last of those.
    pub is_explained: bool,
    pub passed_tests: usize,
}

impl Change {
    /// This change, followed by `later`.
    pub fn then(self, later: Self) -> Self {
        if later.is_new_world {
            return later;
        }
        let is_explained = if later.steps > 0 { later.is_explained } else { self.is_explained };
        Self { steps: self.steps + later.steps, is_explained, ..self }
    }

    pub fn has_happened(self) -> bool {
        self.is_new_world || self.steps > 0
    }
}

/// Passes everything on to another host.
pub struct Watcher<'a> {
    pub host: &'a mut dyn Host,
    free_memory: &'a mut dyn FnMut() -> bool,
    trail: Trail,
    /// Those of the worlds that a `with` has set aside.
    aside: Vec<Trail>,
    is_explaining: bool,
    has_written: bool,
    shown: Vec<Span>,
}

/// The latest steps on one world.
#[derive(Default)]
struct Trail {
    held: Option<World>,
    since_held: Vec<Step>,
    /// Becomes `held` at the next step.
    next_held: Option<World>,
    change: Change,
}

/// All that a watcher saw.
pub struct Seen {
    pub change: Change,
    /// The last step on the current world, and the world before it.
    pub last_step: Option<(World, Step)>,
    /// Whether anything was printed or shown.
    pub has_written: bool,
    /// The expressions whose values were shown.
    pub shown: Vec<Span>,
}

impl Trail {
    fn of_new(world: Option<&World>) -> Self {
        let change = Change { is_new_world: true, ..Change::default() };
        Self { next_held: world.cloned(), change, ..Self::default() }
    }

    fn add(&mut self, step: Step, after: &World) {
        if let Some(before) = self.next_held.take() {
            self.held = Some(before);
            self.since_held.clear();
        }
        self.since_held.push(step);
        if self.since_held.len() == STEPS_PER_COPY {
            self.next_held = Some(after.clone());
        }
        self.change.steps += 1;
    }

    fn last_step(mut self) -> Option<(World, Step)> {
        let (mut world, last) = (self.held?, self.since_held.pop()?);
        self.since_held.into_iter().for_each(|step| world.apply(step));
        Some((world, last))
    }
}

impl<'a> Watcher<'a> {
    pub fn new(
        host: &'a mut dyn Host,
        free_memory: &'a mut dyn FnMut() -> bool,
        world: Option<&World>,
    ) -> Self {
        Self {
            host,
            free_memory,
            trail: Trail { next_held: world.cloned(), ..Trail::default() },
            aside: Vec::new(),
            is_explaining: false,
            has_written: false,
            shown: Vec::new(),
        }
    }

    pub fn finish(self) -> Seen {
        let Self { trail, has_written, shown, .. } = self;
        Seen { change: trail.change, last_step: trail.last_step(), has_written, shown }
    }
}

impl Host for Watcher<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        self.has_written |= !event.changes_the_world();
        match event {
            Event::Start { world, .. } => self.trail = Trail::of_new(Some(world)),
            Event::Step { step, world, .. } => {
                self.trail.add(step, world);
                self.trail.change.is_explained = std::mem::take(&mut self.is_explaining);
            }
            Event::SetAside => self.aside.push(std::mem::take(&mut self.trail)),
            // The run may have been paused inside the `with`.
            Event::PutBack(world) => {
                self.trail = self.aside.pop().unwrap_or_else(|| Trail::of_new(world));
            }
            Event::Explain { step, .. } => self.is_explaining = step.is_some(),
            Event::Show { at, .. } => self.shown.push(at),
            _ => {}
        }
        self.host.notify(event, sources)
    }

    fn free_memory(&mut self) -> bool {
        (self.free_memory)()
    }
}
