//! Answering a judge input, straight on the engines.

use super::fall_watcher::FallWatcher;
use super::{Document, Session, Status, Text};
use crate::base::budget::limits;
use crate::base::diagnostic::Diagnostic;
use crate::puzzle::engine::World;
use crate::puzzle::input::{self, Case, Input, Problem};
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

    fn read_inputs(&self, document: &Document, host: &mut dyn Host) -> Result<Vec<Input>, Failure> {
        let file = input::read(&document.source).and_then(|file| file.into_all(&document.source));
        let (inputs, ignored) = file.map_err(Failure::malformed)?;
        self.warn(&ignored, host)?;
        Ok(inputs)
    }

    /// Every input of a file, if all are legal, and whether the answers written there are right.
    pub fn legal_cases(
        &mut self,
        problem: Problem,
        text: Text,
        host: &mut dyn Host,
    ) -> Result<(Vec<Case>, Status), Failure> {
        let document = self.decode(text)?;
        let inputs = self.read_inputs(&document, host)?;
        let violations =
            inputs.iter().filter_map(|input| problem.validate(input, &document.source).err());
        let violations: Vec<Diagnostic> = violations.take(limits::REPORTS).collect();
        if !violations.is_empty() {
            return Err(Failure::Malformed(violations));
        }
        let mut status = Status::Success;
        for input in &inputs {
            if let Some(wrong) = input.check_written(&self.cancel)? {
                self.warn([&wrong], host)?;
                status = Status::Wrong;
            }
        }
        Ok((inputs.into_iter().map(|input| input.case).collect(), status))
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

    /// The status says whether the answers written in the file are right.
    pub fn solve_all(&mut self, text: Text, host: &mut dyn Host) -> Result<Status, Failure> {
        let document = self.decode(text)?;
        let mut status = Status::Success;
        for input in self.read_inputs(&document, host)? {
            let world = self.answer(&input, &document, host)?;
            if let Some(wrong) = input.written.and_then(|written| written.check(&world)) {
                self.warn([&wrong], host)?;
                status = Status::Wrong;
            }
        }
        Ok(status)
    }

    /// Returns the world that the steps end in.
    fn answer(
        &self,
        input: &Input,
        document: &Document,
        host: &mut dyn Host,
    ) -> Result<World, Failure> {
        let host = &mut FallWatcher::new(host, vec![document.source.id]);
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
