//! Lines from a person, through rustyline.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hinter, HistoryHinter};
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{
    Behavior, Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Context, Event,
    EventContext, EventHandler, KeyEvent, Movement, RepeatCount,
};

use super::gather::Gatherer;
use super::history::{self, History};
use super::{LineReader, Typed, complete, highlight};
use crate::app::console;
use crate::base::i18n::say;
use crate::replay::terminal::{FAINT, STRONG};
use crate::session::Interactive;

const INDENT: &str = "  ";

pub struct Editor {
    editor: rustyline::Editor<Helper, FileHistory>,
    history: History,
}

impl Editor {
    /// rustyline writes to standard output, unless it can open the terminal and draw on it.
    pub fn can_be_seen() -> bool {
        let is_dumb = std::env::var("TERM")
            .is_ok_and(|term| ["dumb", "cons25", "emacs"].contains(&&*term.to_lowercase()));
        let can_open = || cfg!(windows) || std::fs::File::open("/dev/tty").is_ok();
        io::stdout().is_terminal() || !is_dumb && can_open()
    }

    pub fn new(has_colour: bool) -> io::Result<Self> {
        let config = Config::builder()
            .max_history_size(history::ENTRIES)
            .map_err(io::Error::other)?
            .behavior(if io::stdout().is_terminal() {
                Behavior::Stdio
            } else {
                Behavior::PreferTerm
            })
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .color_mode(if has_colour { ColorMode::Forced } else { ColorMode::Disabled })
            .build();
        let mut editor = rustyline::Editor::with_config(config).map_err(io::Error::other)?;
        let in_table = Arc::new(AtomicBool::new(false));
        editor.bind_sequence(
            KeyEvent::from('\t'),
            EventHandler::Conditional(Box::new(Tab(Arc::clone(&in_table)))),
        );
        for closer in ['}', ']', ')'] {
            let handler = EventHandler::Conditional(Box::new(Closer(closer)));
            editor.bind_sequence(KeyEvent::from(closer), handler);
        }
        editor.set_helper(Some(Helper { names: Vec::new(), in_table, has_colour }));
        let history = History::load(editor.history_mut());
        Ok(Self { editor, history })
    }
}

impl LineReader for Editor {
    fn read(
        &mut self,
        prompt: &str,
        gathered: &Gatherer,
        session: &Interactive,
    ) -> io::Result<Typed> {
        if let Some(helper) = self.editor.helper_mut() {
            helper.names = complete::own_names(session);
            helper.in_table.store(gathered.is_in_table(), Ordering::Relaxed);
        }
        let indent = INDENT.repeat(gathered.depth());
        match self.editor.readline_with_initial(prompt, (&indent, "")) {
            // A line of a paste may bring its own.
            Ok(text) => Ok(Typed::Text(match text.strip_prefix(&indent) {
                Some(own) if own.starts_with([' ', '\t']) => own.to_owned(),
                _ => text,
            })),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => Ok(Typed::Abandoned),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                console::error(say!("the terminal sent something that is not UTF-8"));
                Ok(Typed::Abandoned)
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    fn remember(&mut self, entry: &str) {
        self.history.add(entry, self.editor.history_mut());
    }
}

/// In a paste that is not bracketed, a tab arrives as the Tab key. Where there is nothing to
/// complete, it must stay a separator: `1⇥2` is not `12`.
struct Tab(Arc<AtomicBool>);

impl ConditionalEventHandler for Tab {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let is_separator = self.0.load(Ordering::Relaxed)
            || !complete::is_possible(&context.line()[..context.pos()]);
        // Not `SelfInsert`: from a binding, rustyline takes that to mean "repeat the last word".
        is_separator.then(|| Cmd::Insert(1, " ".to_owned()))
    }
}

/// A closing brace or bracket that starts a line takes one level of its indent away.
struct Closer(char);

impl ConditionalEventHandler for Closer {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let outer = context.line().strip_suffix(INDENT).filter(|rest| rest.trim().is_empty())?;
        Some(Cmd::Replace(Movement::WholeLine, Some(format!("{outer}{}", self.0))))
    }
}

struct Helper {
    names: Vec<String>,
    in_table: Arc<AtomicBool>,
    has_colour: bool,
}

impl rustyline::Helper for Helper {}

impl Validator for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        position: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        complete::candidates(&line[..position], &self.names)
    }
}

impl Hinter for Helper {
    type Hint = String;

    /// Without colour, a hint would look like text already typed.
    fn hint(&self, line: &str, position: usize, context: &Context) -> Option<String> {
        let is_welcome = self.has_colour && !self.in_table.load(Ordering::Relaxed);
        is_welcome
            .then(|| HistoryHinter::new().hint(line, position, context))
            .flatten()
            .filter(|hint| !hint.contains(char::is_control))
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if self.in_table.load(Ordering::Relaxed) {
            line.into()
        } else {
            highlight::coloured(line).into()
        }
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        format!("{STRONG}{prompt}{STRONG:#}").into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("{FAINT}{hint}{FAINT:#}").into()
    }

    /// Redrawing at every character of a pasted grid would only slow it.
    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && !self.in_table.load(Ordering::Relaxed)
    }
}
