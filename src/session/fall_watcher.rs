//! The warning that a judge input drops several clusters at once.

use crate::base::source::{SourceId, Sources};
use crate::puzzle::engine::World;
use crate::puzzle::input;
use crate::script::interpreter::{Event, Failure, Host};

/// Passes everything on to another host, and warns when a judge input drops several clusters.
pub struct FallWatcher<'a> {
    pub host: &'a mut dyn Host,
    /// The judge inputs that have had no warning yet.
    pub inputs: Vec<SourceId>,
}

impl Host for FallWatcher<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        if let Event::Step { world: World::Cave(cave), at, .. } = event
            && cave.last_outcome().fallen_clusters > 1
            && self.inputs.contains(&at.source)
        {
            self.inputs.retain(|&input| input != at.source);
            self.host.notify(Event::Warning(&input::several_fall_warning(at)), sources)?;
        }
        self.host.notify(event, sources)
    }

    fn follows_worlds(&self) -> bool {
        self.host.follows_worlds()
    }

    fn free_memory(&mut self) -> bool {
        self.host.free_memory()
    }
}
