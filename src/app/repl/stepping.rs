//! Opening a file, and stepping through it.

use std::io;
use std::path::Path;

use super::Repl;
use crate::app::console;
use crate::app::files::Disk;
use crate::base::diagnostic::{io_reason, quoted};
use crate::base::i18n::{Phrase, say};
use crate::session::{Change, Document, Halt, Text};

const NO_FILE: Phrase = Phrase("no file is open; use `:open FILE`, or paste a judge input");

impl Repl<'_> {
    pub fn open_file(&mut self, path: &Path) -> io::Result<()> {
        match Disk::default().read(path) {
            Ok(text) => self.open(text),
            Err(error) => self.screen.refuse(&say!(
                "cannot read {path}: {reason}",
                path = path.display(),
                reason = io_reason(&error)
            )),
        }
    }

    pub fn open(&mut self, text: Text) -> io::Result<()> {
        self.last_read = text.file.as_ref().map(|(path, _)| path.clone());
        self.decode(text)?.map_or(Ok(()), |document| self.open_document(&document))
    }

    pub fn open_document(&mut self, document: &Document) -> io::Result<()> {
        let Some(change) = self.attempt(|session, host| session.open(document, host))? else {
            return Ok(());
        };
        if let Some(message) = self.session.session.parameters.unknown() {
            self.screen.end_line()?;
            console::warning(&message);
        }
        if self.session.has_set_aside() {
            self.screen
                .aside(say!("Starting afresh. `:undo` now would bring back what you had."))?;
        }
        self.screen.change(change, &self.session)?;
        self.screen.upcoming(&self.session, true)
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
        match path {
            Some(path) => self.open_file(&path),
            None => self.screen.refuse(say!("no file is open; use `:open FILE`")),
        }
    }

    /// Each statement is an entry, so those before a failure stand.
    pub fn advance(&mut self, count: usize) -> io::Result<()> {
        if !self.session.has_open_file() {
            return self.screen.refuse(NO_FILE.said());
        }
        let count = count.min(self.session.statements_left());
        let mut change = Change::default();
        self.attempt(|session, host| {
            (0..count)
                .try_for_each(|_| session.next(host).map(|latest| change = change.then(latest)))
        })?;
        self.screen.change(change, &self.session)?;
        self.screen.upcoming(&self.session, false)
    }

    pub fn until(&mut self, written: &str) -> io::Result<()> {
        if !self.session.has_open_file() {
            return self.screen.refuse(NO_FILE.said());
        }
        let Some(condition) = self.decode(Text::new(":until", written))? else { return Ok(()) };
        let Some((change, halt)) = self.attempt(|session, host| session.until(&condition, host))?
        else {
            return Ok(());
        };
        let verdict = match halt {
            Halt::Holds => Some(say!("Now {written} holds.", written = quoted(written))),
            Halt::EndOfFile => {
                Some(say!("The file ended before {written} held.", written = quoted(written)))
            }
            Halt::Failed(failure) => {
                self.report(failure)?;
                None
            }
        };
        self.screen.change(change, &self.session)?;
        if let Some(verdict) = verdict {
            self.screen.aside(&verdict)?;
        }
        self.screen.upcoming(&self.session, false)
    }
}
