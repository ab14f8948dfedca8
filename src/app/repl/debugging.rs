//! The commands for breakpoints, and for the calls that a paused file is in.

use std::io;

use super::Repl;
use super::stepping::NO_FILE;
use crate::base::diagnostic::quoted;
use crate::base::i18n::{counted, say};
use crate::base::source::Sources;
use crate::base::text::is_blank;
use crate::script::syntax::Keyword;
use crate::script::syntax::scanner::Tokens;
use crate::session::{Breakpoint, Call, Text, Where};

/// `:where` shows this many calls on each side of the one in view, and the outermost.
const NEAR_CALLS: usize = 8;

impl Repl<'_> {
    pub fn set_breakpoint(&mut self, written: &str) -> io::Result<()> {
        if written.is_empty() {
            return self.list_breakpoints();
        }
        if !self.session.has_open_file() {
            return self.screen.refuse(NO_FILE.said());
        }
        let (place, condition) = split_at_if(written);
        let marks = match self.session.marks_at(place_of(place)) {
            Ok(marks) => marks,
            Err(reason) => return self.screen.refuse(&reason),
        };
        let added = self.attempt(|session, _| {
            let decoded = condition.map(|text| session.session.decode(Text::new(":break", text)));
            session.add_breakpoint(written, marks, decoded.transpose()?)
        })?;
        match added.and(self.session.breakpoints().last()) {
            Some(breakpoint) => {
                self.screen.aside(&described(breakpoint, &self.session.session.sources))
            }
            None => Ok(()),
        }
    }

    fn list_breakpoints(&mut self) -> io::Result<()> {
        let sources = &self.session.session.sources;
        match self.session.breakpoints() {
            [] => self.screen.aside(say!("There are no breakpoints.")),
            all => all.iter().try_for_each(|it| self.screen.line(&described(it, sources))),
        }
    }

    pub fn clear_breakpoints(&mut self, number: &str) -> io::Result<()> {
        // Whatever is not a number names none.
        let wanted = (!number.is_empty()).then(|| number.parse().unwrap_or(0));
        match self.session.clear_breakpoints(wanted) {
            0 if wanted.is_some() => self.screen.refuse(&say!(
                "there is no breakpoint {number}; `:break` lists them",
                number = quoted(number)
            )),
            count => self
                .screen
                .aside(&say!("Removed {breakpoints}.", breakpoints = counted(count, "breakpoint"))),
        }
    }

    pub fn list_calls(&mut self) -> io::Result<()> {
        if self.session.call(0).is_none() {
            return self.screen.refuse(say!("no file is paused"));
        }
        let (in_view, outermost) = (self.session.state().view.frame, self.session.depth());
        let near = in_view.saturating_sub(NEAR_CALLS)..outermost.min(in_view + NEAR_CALLS + 1);
        let mut next = 0;
        for frame in near.chain([outermost]) {
            if frame > next {
                let rest = counted(frame - next, "more call");
                self.screen.line(&format!("  {}", say!("… and {rest} …", rest)))?;
            }
            let Some(Call { function, arguments, place }) = self.session.call(frame) else { break };
            let place = self.session.session.sources.place(place);
            let line = match function {
                Some(name) => say!("{name}({arguments}), at {place}", name, arguments, place),
                None => say!("the top level, at {place}", place),
            };
            self.screen.line(&format!("{} {line}", if frame == in_view { '>' } else { ' ' }))?;
            next = frame + 1;
        }
        Ok(())
    }

    pub fn up(&mut self, count: usize) -> io::Result<()> {
        let frame = self.session.state().view.frame.saturating_add(count);
        self.look_at(frame.min(self.session.depth()), say!("the top level is already in view"))
    }

    pub fn down(&mut self, count: usize) -> io::Result<()> {
        let frame = self.session.state().view.frame.saturating_sub(count);
        self.look_at(frame, say!("the innermost call is already in view"))
    }

    fn look_at(&mut self, frame: usize, if_same: &str) -> io::Result<()> {
        if frame == self.session.state().view.frame {
            return self.screen.refuse(if_same);
        }
        self.session.look_at(frame);
        self.screen.listing(&self.session)
    }
}

/// What comes before the word `if`, and what follows it.
fn split_at_if(written: &str) -> (&str, Option<&str>) {
    let starts_word = |start: usize| start == 0 || written[..start].ends_with(is_blank);
    let mut tokens = Tokens::new(written);
    match tokens.find(|it| it.keyword() == Some(Keyword::If) && starts_word(it.start)) {
        Some(word) => (written[..word.start].trim_end(), Some(written[word.end()..].trim_start())),
        None => (written, None),
    }
}

fn place_of(written: &str) -> Where<'_> {
    let (file, line) =
        written.rsplit_once(':').map_or((None, written), |(file, it)| (Some(file), it));
    match line.parse() {
        Ok(line) => Where::Line { file: file.map(|file| file.trim_matches(['"', '\''])), line },
        Err(_) if written.is_empty() => Where::AfterEachStep,
        Err(_) => Where::Function(written.trim_end_matches(['(', ')'])),
    }
}

fn described(breakpoint: &Breakpoint, sources: &Sources) -> String {
    let Breakpoint { number, marks, condition, .. } = breakpoint;
    let place = marks.first().map(|mark| sources.place(mark.span));
    match (place, condition.as_ref().map(|it| &it.source.text)) {
        (Some(place), None) => say!("Breakpoint {number} is at {place}.", number, place),
        (Some(place), Some(condition)) => {
            say!("Breakpoint {number} is at {place}, if `{condition}`.", number, place, condition)
        }
        (None, condition) => say!(
            "Breakpoint {number} is after each throw or move, if `{condition}`.",
            number,
            condition = condition.map_or("true", |it| it)
        ),
    }
}
