//! The REPL.

mod colonless;
mod command_table;
mod commands;
mod complete;
mod debugging;
mod edit;
mod editor;
mod enter;
mod gather;
mod help;
mod highlight;
mod history;
mod piped;
mod screen;
mod stepping;
mod writing;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

use self::enter::EnterKey;
use self::gather::Gatherer;
use self::screen::Screen;
use crate::app::console::{self, Out};
use crate::app::files::Disk;
use crate::base::budget::Cancel;
use crate::base::i18n::say;
use crate::puzzle::notation::literal_keyword;
use crate::script::interpreter::{Failure, Host, Parameters};
use crate::session::{Document, Interactive, Session, Status, Text};

pub struct Settings {
    pub seed: i64,
    /// For each entry.
    pub timeout: Option<Duration>,
    /// For each file that is opened.
    pub parameters: Parameters,
}

/// What the REPL starts on.
pub enum Opening {
    Nothing,
    File(Text),
    /// A script that has failed with this status, perhaps in the `test` block with this index.
    Failure {
        script: Text,
        test: Option<usize>,
        status: Status,
    },
}

/// Where entries come from.
trait LineReader {
    /// `gathered` is the entry so far.
    fn read(
        &mut self,
        prompt: &str,
        gathered: &Gatherer,
        session: &Interactive,
    ) -> io::Result<Typed>;

    /// If the next statement to come is an `else`, takes the lines up to and with that one.
    fn take_else(&mut self) -> io::Result<Option<String>> {
        Ok(None)
    }

    fn remember(&mut self, _entry: &str) {}
}

enum Typed {
    /// A bracketed paste makes this several lines.
    Text(String),
    /// Ctrl-C.
    Abandoned,
    End,
}

pub fn start(
    opening: Opening,
    settings: Settings,
    out: &mut Out,
    cancel: &Cancel,
) -> io::Result<Status> {
    let mut session = Session::new(Disk::default(), cancel, settings.seed);
    session.parameters = settings.parameters;
    let session = Interactive::new(session, settings.seed);
    let is_piped = !io::stdin().is_terminal();
    let mut lines: Box<dyn LineReader> = if is_piped {
        Box::new(piped::Piped::new()?)
    } else {
        if !matches!(opening, Opening::Failure { .. }) {
            greet(out)?;
        }
        if editor::Editor::can_be_seen() {
            Box::new(editor::Editor::new(out.has_colour())?)
        } else {
            Box::new(piped::Prompted)
        }
    };
    let mut repl = Repl {
        session,
        screen: Screen::new(out),
        cancel,
        timeout: settings.timeout,
        entries: 0,
        is_piped,
        last_read: None,
        entered_test: None,
        last_saved: None,
        last_entry: String::new(),
        edited: None,
        status: Status::Success,
        ending: None,
    };
    match opening {
        Opening::File(file) => repl.open(file, None)?,
        Opening::Failure { script, test, status } => {
            repl.status = status;
            repl.open_at_failure(script, test)?;
        }
        Opening::Nothing if repl.session.session.parameters.is_empty() => {}
        Opening::Nothing => console::warning(say!(
            "`--set` applies to the files that `:open` reads, not to what is typed"
        )),
    }
    // Only the file on the command line must have every name.
    repl.session.session.parameters.are_optional = true;
    repl.converse(&mut *lines)
}

fn greet(out: &mut Out) -> io::Result<()> {
    if io::stdout().is_terminal() {
        return out.styled(&help::greeting());
    }
    console::tell(&help::greeting());
    console::warning(say!(
        "standard output is redirected, so results go there and not to this terminal"
    ));
    Ok(())
}

struct Repl<'a> {
    session: Interactive,
    screen: Screen<'a>,
    cancel: &'a Cancel,
    timeout: Option<Duration>,
    entries: usize,
    is_piped: bool,
    /// The file that was last read to be opened, even if that failed.
    last_read: Option<PathBuf>,
    /// The index of the `test` block that was to run in it.
    entered_test: Option<usize>,
    /// What was last saved over an open file.
    last_saved: Option<String>,
    /// For `:edit`, and what that has made of it, which is taken as if it were pasted.
    last_entry: String,
    edited: Option<String>,
    /// What leaving gives, and the same or worse once it is time to.
    status: Status,
    ending: Option<Status>,
}

impl Repl<'_> {
    fn converse(&mut self, lines: &mut dyn LineReader) -> io::Result<Status> {
        let mut gatherer = Gatherer::default();
        let mut enter_key = EnterKey::default();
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
            let asked = Instant::now();
            let (entries, is_end) = match lines.read(&prompt, &gatherer, &self.session)? {
                Typed::Text(text) => {
                    let is_enter = enter_key.was_pressed_alone(&text, asked.elapsed());
                    let can_step = !self.is_piped && self.session.has_open_file();
                    if is_enter && can_step && gatherer.is_empty() {
                        self.take(":next")?;
                        continue;
                    }
                    let is_in_script = self.is_piped && self.session.has_own_work();
                    let mut entries = gatherer.add(&text, is_in_script);
                    while entries.last().is_some_and(|entry| gather::may_take_else(entry))
                        && let Some(more) = lines.take_else()?
                    {
                        gatherer.take_up(entries.pop().unwrap_or_default());
                        entries.extend(gatherer.add(&more, is_in_script));
                    }
                    (entries, false)
                }
                Typed::Abandoned => {
                    if gatherer.finish().is_none() {
                        self.screen.aside(say!("To leave, type :quit or press Ctrl-D."))?;
                    }
                    continue;
                }
                Typed::End => {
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
                if let Some(edited) = self.edited.take().filter(|it| !it.trim().is_empty()) {
                    lines.remember(edited.trim_end());
                    self.take(edited.trim_end())?;
                }
            }
            self.ending = self.ending.or(is_end.then_some(self.status));
        }
    }

    fn prompt(&self, is_first_line: bool) -> String {
        let state = self.session.state().world().map_or(say!("no world").to_owned(), |world| {
            let (rows, cols) = world.size();
            say!(
                "{world} {rows}×{cols} step {step}",
                world = literal_keyword(world.puzzle()),
                rows,
                cols,
                step = world.steps()
            )
        });
        if is_first_line {
            format!("{state}> ")
        } else {
            format!("{:>1$} ", "...", state.width() + 1)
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
        entry.clone_into(&mut self.last_entry);
        let Some(document) =
            self.decode(Text::new(say!("entry {entries}", entries = self.entries), entry))?
        else {
            return Ok(());
        };
        if document.is_judge_input() {
            return self.open_document(&document, None);
        }
        let had_failed = self.session.has_failed();
        let change = self.attempt(|session, host| {
            let result = session.enter(&document, host);
            result.map_err(|failure| colonless::advised(failure, entry, session.state()))
        })?;
        change.map_or(Ok(()), |change| self.screen.change(change, &self.session))?;
        if had_failed && !self.session.has_failed() {
            let statement = self.session.upcoming().unwrap_or_default();
            self.screen.aside(&say!("Going on will try `{statement}` again.", statement))?;
        }
        Ok(())
    }

    fn decode(&mut self, text: Text) -> io::Result<Option<Document>> {
        self.attempt(|session, _| session.session.decode(text))
    }

    /// Does `work` within the time allowed. Its failure is reported, and gives `None`.
    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Interactive, &mut dyn Host) -> Result<T, Failure>,
    ) -> io::Result<Option<T>> {
        match self.cancel.within(self.timeout, || work(&mut self.session, &mut self.screen)) {
            Ok(value) => Ok(Some(value)),
            Err(failure) => self.report(failure).map(|()| None),
        }
    }

    fn report(&mut self, failure: Failure) -> io::Result<()> {
        match failure {
            Failure::Output(error) => Err(error),
            Failure::Usage(message) => {
                self.ending = Some(Status::Unusable);
                self.screen.refuse(&message)
            }
            Failure::Malformed(_) | Failure::Runtime(_) => {
                self.screen.end_line()?;
                if Status::of(&failure) == Status::Interrupted && !self.is_piped {
                    // The terminal has just echoed `^C`.
                    console::tell("\n");
                }
                console::report_all(&failure, &self.session.session.sources);
                Ok(())
            }
        }
    }
}
