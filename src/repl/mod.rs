//! The REPL.

mod commands;
mod complete;
mod editor;
mod gather;
mod help;
mod highlight;
mod history;
mod piped;
mod screen;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use self::gather::Gatherer;
use self::screen::Screen;
use crate::budget::Cancel;
use crate::console::{self, Out};
use crate::engine::Puzzle;
use crate::files::Disk;
use crate::interpreter::{Failure, Host};
use crate::session::{Document, Interactive, Session, Status, Text};

pub struct Settings {
    pub seed: i64,
    /// For each entry.
    pub timeout: Option<Duration>,
}

/// Where entries come from.
trait Lines {
    /// `gathered` is the entry so far.
    fn read(
        &mut self,
        prompt: &str,
        gathered: &Gatherer,
        session: &Interactive,
    ) -> io::Result<Line>;

    fn remember(&mut self, _entry: &str) {}
}

enum Line {
    /// A bracketed paste makes this several lines.
    Text(String),
    /// Ctrl-C.
    Abandoned,
    End,
}

pub fn start(
    file: Option<Text>,
    settings: Settings,
    out: &mut Out,
    cancel: &Cancel,
) -> io::Result<Status> {
    let session =
        Interactive::new(Session::new(Disk::default(), cancel, settings.seed), settings.seed);
    let is_piped = !io::stdin().is_terminal();
    let mut lines: Box<dyn Lines> = if is_piped {
        Box::new(piped::Piped::new()?)
    } else {
        out.styled(&help::greeting())?;
        Box::new(editor::Editor::new(out.has_colour())?)
    };
    let mut repl = Repl {
        session,
        screen: Screen::new(out),
        cancel,
        timeout: settings.timeout,
        entries: 0,
        is_piped,
        ending: None,
    };
    if let Some(file) = file {
        repl.open(file)?;
    }
    repl.converse(&mut *lines)
}

struct Repl<'a> {
    session: Interactive,
    screen: Screen<'a>,
    cancel: &'a Cancel,
    timeout: Option<Duration>,
    entries: usize,
    is_piped: bool,
    ending: Option<Status>,
}

impl Repl<'_> {
    fn converse(&mut self, lines: &mut dyn Lines) -> io::Result<Status> {
        let mut gatherer = Gatherer::default();
        loop {
            self.screen.out.flush()?;
            // With nobody at the keyboard, Ctrl-C means the whole run.
            if self.is_piped && self.cancel.check().is_err() {
                return Ok(Status::Interrupted);
            }
            if let Some(status) = self.ending {
                return Ok(status);
            }
            let prompt = self.prompt(gatherer.is_empty());
            let (entries, is_end) = match lines.read(&prompt, &gatherer, &self.session)? {
                Line::Text(text) => (gatherer.add(&text), false),
                Line::Abandoned => {
                    if gatherer.finish().is_none() {
                        self.screen.aside("To leave, type :quit or press Ctrl-D.")?;
                    }
                    continue;
                }
                Line::End => {
                    // At a terminal, Ctrl-D inside an entry ends only that.
                    let is_end = self.is_piped || gatherer.is_empty();
                    (gatherer.finish().into_iter().collect(), is_end)
                }
            };
            for entry in entries {
                if self.ending.is_none() {
                    lines.remember(&entry);
                    self.take(&entry)?;
                }
            }
            self.ending = self.ending.or(is_end.then_some(Status::Success));
        }
    }

    fn prompt(&self, is_first_line: bool) -> String {
        let state = self.session.state().world().map_or("no world".to_owned(), |world| {
            let (kind, (rows, cols)) =
                (if world.puzzle() == Puzzle::Cave { "cave" } else { "rain" }, world.size());
            format!("{kind} {rows}×{cols} step {}", world.steps())
        });
        if is_first_line {
            format!("{state}> ")
        } else {
            format!("{:>1$} ", "...", state.chars().count() + 1)
        }
    }

    fn take(&mut self, entry: &str) -> io::Result<()> {
        if !self.is_piped {
            self.cancel.reset();
        }
        if let Some(command) = gather::as_command(entry) {
            return self.command(command);
        }
        self.entries += 1;
        let Some(document) = self.decode(Text::new(format!("entry {}", self.entries), entry))?
        else {
            return Ok(());
        };
        if document.is_judge_input() {
            return self.open_document(&document);
        }
        let change = self.attempt(|session, host| session.enter(&document, host))?;
        change.map_or(Ok(()), |change| self.screen.change(change, &self.session))
    }

    fn decode(&mut self, text: Text) -> io::Result<Option<Document>> {
        self.attempt(|session, _| session.session.decode(text))
    }

    fn open(&mut self, text: Text) -> io::Result<()> {
        self.decode(text)?.map_or(Ok(()), |document| self.open_document(&document))
    }

    fn open_document(&mut self, document: &Document) -> io::Result<()> {
        let Some(change) = self.attempt(|session, host| session.open(document, host))? else {
            return Ok(());
        };
        if self.session.has_set_aside() {
            self.screen.aside("Starting afresh. `:undo` now would bring back what you had.")?;
        }
        self.screen.change(change, &self.session)?;
        self.screen.upcoming(&self.session, true)
    }

    /// Does `work` within the time allowed. Its failure is reported, and gives `None`.
    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Interactive, &mut dyn Host) -> Result<T, Failure>,
    ) -> io::Result<Option<T>> {
        match self.cancel.within(self.timeout, || work(&mut self.session, &mut self.screen)) {
            Ok(value) => Ok(Some(value)),
            Err(Failure::Output(error)) => Err(error),
            Err(failure) => {
                self.screen.end_line()?;
                if Status::of(&failure) == Status::Interrupted && !self.is_piped {
                    // The terminal has just echoed `^C`.
                    console::tell("\n");
                }
                console::report_all(&failure, &self.session.session.sources);
                Ok(None)
            }
        }
    }
}
