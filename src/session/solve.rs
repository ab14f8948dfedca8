//! Answering a judge input, straight on the engines.

use super::fall_watcher::FallWatcher;
use super::{Document, Session, Text};
use crate::puzzle::engine::World;
use crate::puzzle::input::{self, Input};
use crate::puzzle::rows::floating_warning;
use crate::script::interpreter::{Event, Failure, Host};

impl Session {
    /// Reads the first input of a file, and tells the host of a wrong answer and of the rest.
    pub fn read_input(&self, document: &Document, host: &mut dyn Host) -> Result<Input, Failure> {
        let file = input::read(&document.source).map_err(Failure::malformed)?;
        let (input, warnings) = file.into_first(&self.cancel)?;
        self.warn(&warnings, host)?;
        Ok(input)
    }

    pub fn solve(&mut self, text: Text, host: &mut dyn Host) -> Result<(), Failure> {
        let document = self.decode(text)?;
        self.answer_first(&document, host)
    }

    pub(super) fn answer_first(
        &self,
        document: &Document,
        host: &mut dyn Host,
    ) -> Result<(), Failure> {
        let input = self.read_input(document, host)?;
        self.answer(&input, document, host).map(drop)
    }

    /// Returns the world that the steps end in.
    pub(super) fn answer(
        &self,
        input: &Input,
        document: &Document,
        host: &mut dyn Host,
    ) -> Result<World, Failure> {
        let host = &mut FallWatcher { host, inputs: vec![document.source.id] };
        let written = input.case.start();
        let mut world = written.clone();
        if let Some(cell) = written.first_floating() {
            self.warn(&floating_warning(&written, input.cell_span(cell, &document.source)), host)?;
            world.settle(&self.cancel)?;
        }
        let at = input.spans.size_line;
        host.notify(Event::Start { world: &world, written: &written, at }, &self.sources)?;
        drop(written);
        for (step, &at) in input.case.steps().zip(&input.spans.steps) {
            self.cancel.check()?;
            world.apply(step);
            host.notify(Event::Step { step, world: &world, at }, &self.sources)?;
        }
        host.notify(Event::Answer(&world), &self.sources)?;
        Ok(world)
    }
}
