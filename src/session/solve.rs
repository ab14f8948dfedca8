//! Answering a judge input, straight on the engines.

use super::{Document, Session, Text};
use crate::diagnostic::worlds::floating_warning;
use crate::engine::World;
use crate::interpreter::{Event, Failure, Host};
use crate::judge::{self, Input};

impl Session {
    /// Reads a judge input, and tells the host of any text after it.
    pub fn read_input(&self, document: &Document, host: &mut dyn Host) -> Result<Input, Failure> {
        let input = judge::read(&document.source).map_err(Failure::malformed)?;
        if let Some(warning) = &input.warning {
            host.notify(Event::Warning(warning), &self.sources)?;
        }
        Ok(input)
    }

    pub fn solve(&mut self, text: Text, host: &mut dyn Host) -> Result<(), Failure> {
        let document = self.decode(text)?;
        let input = self.read_input(&document, host)?;
        let (written, at) = (input.case.start(), input.spans.size_line);
        let mut world = written.clone();
        if let Some(warning) = written
            .first_floating()
            .and_then(|cell| floating_warning(&written, input.cell_span(cell, &document.source)))
        {
            host.notify(Event::Warning(&warning), &self.sources)?;
            world.settle(&self.cancel)?;
        }
        host.notify(Event::Start { world: &world, written: &written, at }, &self.sources)?;
        drop(written);
        let mut has_warned = false;
        for (step, &at) in input.case.steps().zip(&input.spans.steps) {
            self.cancel.check()?;
            world.apply(step);
            if !has_warned
                && matches!(&world, World::Cave(cave) if cave.last_outcome().fallen_clusters > 1)
            {
                host.notify(Event::Warning(&judge::several_fall_warning(at)), &self.sources)?;
                has_warned = true;
            }
            host.notify(Event::Step { step, world: &world, at }, &self.sources)?;
        }
        host.notify(Event::Answer(&world), &self.sources)
    }
}
