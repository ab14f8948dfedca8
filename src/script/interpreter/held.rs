//! What a round of a `forall` does, held back from the host until the round has passed. If it
//! fails, the host hears its simplest form instead, so that the output fits the report.

use super::host::{Event, Failure, Host};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Sources, Span};
use crate::puzzle::engine::{Step, World};

/// A round that does more than this is passed on as it goes, and so cannot be shrunk.
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Held {
    events: Vec<Kept>,
    bytes: usize,
    /// Whether one of the events has a world, from which the later steps can be taken again.
    has_world: bool,
}

enum Kept {
    Print {
        text: String,
        is_world: bool,
        is_last: bool,
        at: Span,
    },
    Start {
        world: World,
        written: World,
        at: Span,
    },
    /// To keep every step's world would copy it at every step.
    Step {
        step: Step,
        world: Option<World>,
        at: Span,
    },
    SetAside,
    PutBack(Option<World>),
    Explain {
        world: World,
        step: Option<Step>,
        at: Span,
    },
    Warning(Box<Diagnostic>),
}

impl Held {
    pub fn is_full(&self) -> bool {
        self.bytes > MOST_BYTES
    }

    pub fn keep(&mut self, event: Event) {
        let cells = |world: &World| world.size().0 * world.size().1;
        let (kept, bytes) = match event {
            _ if self.is_full() => return,
            Event::Print { text, is_world, is_last, at } => {
                (Kept::Print { text: text.to_owned(), is_world, is_last, at }, text.len())
            }
            Event::Start { world, written, at } => {
                self.has_world = true;
                (Kept::Start { world: world.clone(), written: written.clone(), at }, cells(world))
            }
            Event::Step { step, world, at } => {
                let is_first = !std::mem::replace(&mut self.has_world, true);
                (Kept::Step { step, world: is_first.then(|| world.clone()), at }, 0)
            }
            Event::SetAside => (Kept::SetAside, 0),
            Event::PutBack(world) => (Kept::PutBack(world.cloned()), world.map_or(0, cells)),
            Event::Explain { world, step, at } => {
                (Kept::Explain { world: world.clone(), step, at }, cells(world))
            }
            Event::Warning(warning) => (Kept::Warning(Box::new(warning.clone())), 0),
            // These come only from the top level.
            Event::Answer(_) | Event::Show { .. } => return,
        };
        self.bytes += size_of::<Kept>() + bytes;
        self.events.push(kept);
    }

    /// The places of its warnings.
    pub fn warned(&self) -> impl Iterator<Item = Span> {
        self.events.iter().filter_map(|kept| match kept {
            Kept::Warning(warning) => warning.span(),
            _ => None,
        })
    }

    pub fn pass_on(self, host: &mut dyn Host, sources: &Sources) -> Result<(), Failure> {
        let mut current = None;
        for kept in self.events {
            match kept {
                Kept::Print { text, is_world, is_last, at } => {
                    host.notify(Event::Print { text: &text, is_world, is_last, at }, sources)?;
                }
                Kept::Start { world, written, at } => {
                    let world = current.insert(world);
                    host.notify(Event::Start { world, written: &written, at }, sources)?;
                }
                Kept::Step { step, world, at } => {
                    match world {
                        None => current.iter_mut().for_each(|world| world.apply(step)),
                        first => current = first,
                    }
                    if let Some(world) = &current {
                        host.notify(Event::Step { step, world, at }, sources)?;
                    }
                }
                Kept::SetAside => host.notify(Event::SetAside, sources)?,
                Kept::PutBack(world) => {
                    current = world;
                    host.notify(Event::PutBack(current.as_ref()), sources)?;
                }
                Kept::Explain { world, step, at } => {
                    host.notify(Event::Explain { world: &world, step, at }, sources)?;
                }
                Kept::Warning(warning) => host.notify(Event::Warning(&warning), sources)?,
            }
        }
        Ok(())
    }
}
