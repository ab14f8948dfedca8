//! Opening a file, and moving through it in either direction.

use std::io;
use std::path::Path;

use super::Repl;
use crate::app::console;
use crate::app::files::Disk;
use crate::base::diagnostic::{io_reason, quoted};
use crate::base::i18n::{Phrase, say};
use crate::puzzle::engine::World;
use crate::script::interpreter::{Failure, Host};
use crate::session::{Change, Document, Halt, Interactive, Move, Text, WarningsOnly};

pub const NO_FILE: Phrase = Phrase("no file is open; use `:open FILE`, or paste a judge input");

impl Repl<'_> {
    /// `test` is the index of a block to run, and not to skip.
    pub fn open_file(&mut self, path: &Path, test: Option<usize>) -> io::Result<()> {
        match Disk::default().read(path) {
            Ok(text) => self.open(text, test),
            Err(error) => self.screen.refuse(&say!(
                "cannot read {path}: {reason}",
                path = path.display(),
                reason = io_reason(&error)
            )),
        }
    }

    pub fn open(&mut self, text: Text, test: Option<usize>) -> io::Result<()> {
        self.read(text, test)?.map_or(Ok(()), |document| self.open_document(&document, test))
    }

    fn read(&mut self, text: Text, test: Option<usize>) -> io::Result<Option<Document>> {
        self.last_read = text.file.as_ref().map(|(path, _)| path.clone());
        self.entered_test = test;
        self.decode(text)
    }

    pub fn open_document(&mut self, document: &Document, test: Option<usize>) -> io::Result<()> {
        let opened = self.attempt(|session, host| session.open(document, test, host))?;
        let Some((change, halt)) = opened else { return Ok(()) };
        if let Some(message) = self.session.session.parameters.unknown() {
            self.screen.end_line()?;
            console::warning(&message);
        }
        if self.session.has_set_aside() {
            self.screen
                .aside(say!("Starting afresh. `:undo` now would bring back what you had."))?;
        }
        self.arrive(change, halt, true)
    }

    /// For `--debug`: the script has just failed, and all that it had to say has been said.
    pub fn open_at_failure(&mut self, text: Text, test: Option<usize>) -> io::Result<()> {
        let Some(document) = self.read(text, test)? else { return Ok(()) };
        let outcome = self.attempt(|session, _| {
            let silence = &mut WarningsOnly(|_, _| ());
            match session.open(&document, test, silence)? {
                (_, Halt::Arrived) => session.go(Move::Continue, silence).map(|(_, halt)| halt),
                (_, halt) => Ok(halt),
            }
        })?;
        if let Some(Halt::Failed(report)) = outcome
            && !report.is_the_scripts_fault()
        {
            self.settle()?;
        }
        self.screen.pause(&self.session, true)
    }

    /// With no file open, it tries again the one that failed to open.
    pub fn reload(&mut self) -> io::Result<()> {
        let path = match self.session.open_path() {
            Some(path) => Some(path.to_owned()),
            None if self.session.has_open_file() => {
                return self
                    .screen
                    .refuse(say!("the open input was pasted, so it has no file to read"));
            }
            None => self.last_read.clone(),
        };
        let Some(path) = path else {
            return self.screen.refuse(say!("no file is open; use `:open FILE`"));
        };
        let written: Vec<_> =
            self.session.breakpoints().iter().map(|it| it.written.clone()).collect();
        self.open_file(&path, self.entered_test)?;
        if !self.session.breakpoints().is_empty() {
            return Ok(());
        }
        written.iter().try_for_each(|written| self.set_breakpoint(written))
    }

    /// Makes the move so many times, unless something ends it sooner.
    pub fn go(&mut self, wanted: Move, times: usize) -> io::Result<()> {
        if matches!(wanted, Move::Finish) && self.session.state().view.frame == self.session.depth()
        {
            return self.screen.refuse(say!("there is no call to finish here"));
        }
        let called = self.session.call(self.session.state().view.frame).and_then(|it| it.function);
        let name = quoted(called.unwrap_or_default());
        let moved = self.forward(|session, host| {
            let mut whole = Change::default();
            for _ in 0..times {
                let (change, halt) = session.go(wanted, host)?;
                whole = whole.then(change);
                if !matches!(halt, Halt::Arrived) || session.statements_left() == 0 {
                    return Ok((whole, halt));
                }
            }
            Ok((whole, Halt::Arrived))
        })?;
        let Some((change, halt)) = moved else { return Ok(()) };
        match &halt {
            Halt::Returned(Some(value)) => {
                self.screen.line(&say!("{name} returned {value}", name, value))?
            }
            Halt::Returned(None) => self.screen.line(&say!("{name} returned no value", name))?,
            _ => {}
        }
        self.arrive(change, halt, false)
    }

    pub fn until(&mut self, written: &str) -> io::Result<()> {
        let Some(condition) = self.decode(Text::new(":until", written))? else { return Ok(()) };
        let moved = self.forward(|session, host| session.until(&condition, host))?;
        let Some((change, halt)) = moved else { return Ok(()) };
        let verdict = match halt {
            Halt::Paused(None) => say!("Now {written} holds.", written = quoted(written)),
            Halt::Arrived => {
                say!("The file ended before {written} held.", written = quoted(written))
            }
            _ => return self.arrive(change, halt, false),
        };
        self.screen.change(change, &self.session)?;
        self.screen.aside(&verdict)?;
        self.screen.pause(&self.session, false)
    }

    /// Does `work`, if the file can go on.
    fn forward(
        &mut self,
        work: impl FnOnce(&mut Interactive, &mut dyn Host) -> Result<(Change, Halt), Failure>,
    ) -> io::Result<Option<(Change, Halt)>> {
        if !self.session.has_open_file() {
            return self.screen.refuse(NO_FILE.said()).map(|()| None);
        }
        if self.session.has_failed() {
            let message = say!(
                "the run has failed here; go `:back`, or change something to try the statement again"
            );
            return self.screen.refuse(message).map(|()| None);
        }
        let before = self.world();
        let moved = self.attempt(work)?;
        let is_as_it_was = |change: Change| change.steps == 0 && self.world() == before;
        Ok(moved.map(|(change, halt)| {
            (if is_as_it_was(change) { Change::default() } else { change }, halt)
        }))
    }

    /// Says why a move has ended, and where.
    fn arrive(&mut self, change: Change, halt: Halt, with_advice: bool) -> io::Result<()> {
        let has_failed = matches!(halt, Halt::Failed(_));
        if !has_failed {
            self.screen.change(change, &self.session)?;
        }
        match halt {
            Halt::Paused(Some(number)) => {
                self.screen.aside(&say!("Paused at breakpoint {number}.", number))?
            }
            Halt::BadCondition(failure) => self.report(failure)?,
            Halt::Failed(report) => {
                let is_exact = report.is_the_scripts_fault();
                self.report(report.into())?;
                if !is_exact {
                    self.settle()?;
                }
                let world = self.session.state().world().filter(|_| change.has_happened());
                world.map_or(Ok(()), |world| self.screen.world(world))?;
            }
            Halt::Arrived | Halt::Returned(_) | Halt::Paused(None) => {}
        }
        self.screen.pause(&self.session, with_advice || has_failed)
    }

    /// A run that was stopped from outside goes back to the start of its last statement, from where
    /// it can go on.
    fn settle(&mut self) -> io::Result<()> {
        if !self.is_piped {
            self.cancel.reset();
        }
        match self.cancel.check() {
            Ok(()) => self.attempt(|session, _| session.back(1)).map(drop),
            Err(_) => Ok(()),
        }
    }

    pub fn back(&mut self, count: usize) -> io::Result<()> {
        self.backward(|session| session.back(count as u64).map(|()| Halt::Arrived))
    }

    pub fn rewind(&mut self) -> io::Result<()> {
        self.backward(Interactive::rewind)
    }

    fn backward(
        &mut self,
        work: impl FnOnce(&mut Interactive) -> Result<Halt, Failure>,
    ) -> io::Result<()> {
        if !self.session.has_open_file() {
            return self.screen.refuse(NO_FILE.said());
        }
        if !self.session.can_go_back() {
            return self.screen.refuse(say!("there is no earlier statement to go back to"));
        }
        let before = self.world();
        let halt = self.attempt(|session, _| work(session))?;
        self.show_world_unless(before)?;
        self.arrive(Change::default(), halt.unwrap_or(Halt::Arrived), false)
    }

    /// The current world, with its count of steps, which `==` leaves out.
    pub fn world(&self) -> Option<(World, u64)> {
        self.session.state().world().map(|world| (world.clone(), world.steps()))
    }

    pub fn show_world_unless(&mut self, same: Option<(World, u64)>) -> io::Result<()> {
        let changed = self.world().filter(|now| Some(now) != same.as_ref());
        changed.map_or(Ok(()), |(world, _)| self.screen.world(&world))
    }
}
