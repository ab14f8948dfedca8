//! Noticing what an entry does to the current world, without slowing its loops.

use crate::base::source::Sources;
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
}

/// Passes everything on to another host.
pub struct Watcher<'a> {
    pub host: &'a mut dyn Host,
    free_memory: &'a mut dyn FnMut() -> bool,
    held: Option<World>,
    since_held: Vec<Step>,
    /// Becomes `held` at the next step.
    next_held: Option<World>,
    pub change: Change,
    is_explaining: bool,
    /// How many `with` blocks the run is in. What happens there is put back, and so is no change.
    withs: usize,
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
            held: None,
            since_held: Vec::new(),
            next_held: world.cloned(),
            change: Change::default(),
            is_explaining: false,
            withs: 0,
        }
    }

    /// The last step on the current world, and the world before it.
    pub fn last_step(mut self) -> Option<(World, Step)> {
        let (mut world, last) = (self.held?, self.since_held.pop()?);
        self.since_held.into_iter().for_each(|step| world.apply(step));
        Some((world, last))
    }
}

impl Host for Watcher<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        match event {
            Event::SetAside => self.withs += 1,
            Event::PutBack(_) => self.withs -= 1,
            _ if self.withs > 0 => {}
            Event::Explain { step, .. } => self.is_explaining = step.is_some(),
            Event::Start { world, .. } => {
                (self.held, self.next_held) = (None, Some(world.clone()));
                self.change = Change { is_new_world: true, ..Change::default() };
            }
            Event::Step { step, world, .. } => {
                if let Some(before) = self.next_held.take() {
                    self.held = Some(before);
                    self.since_held.clear();
                }
                self.since_held.push(step);
                if self.since_held.len() == STEPS_PER_COPY {
                    self.next_held = Some(world.clone());
                }
                self.change.steps += 1;
                self.change.is_explained = std::mem::take(&mut self.is_explaining);
            }
            _ => {}
        }
        self.host.notify(event, sources)
    }

    fn free_memory(&mut self) -> bool {
        (self.free_memory)()
    }
}
