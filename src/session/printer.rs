//! The usual host: what a run prints, and its trace, go to a stream.

use std::io::{self, Write};

use anstream::adapter::strip_str;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::characters::sanitised;
use crate::base::i18n::{Locale, say};
use crate::base::source::Sources;
use crate::puzzle::engine::{Puzzle, Step, World};
use crate::puzzle::input;
use crate::replay::terminal::{self, Room};
use crate::replay::{self, Frame, Phase, trace};
use crate::script::interpreter::{Event, Failure, Host};

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Trace {
    Text,
    /// Takes the place of all other output.
    Json,
    /// The bare grids of one phase, and no other output.
    Only(Phase),
}

pub struct Printer<'a> {
    out: &'a mut dyn Write,
    warn: &'a mut dyn FnMut(&Diagnostic, &Sources),
    trace: Option<Trace>,
    /// The current world, kept only for a trace.
    world: Option<World>,
    /// Whether a `with` has put that world back, and the trace has not shown it since.
    is_put_back: bool,
    is_mid_line: bool,
    /// How `explain` is written: with or without colour, and in which language.
    pub has_colour: bool,
    pub locale: Locale,
}

impl<'a> Printer<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        warn: &'a mut dyn FnMut(&Diagnostic, &Sources),
        trace: Option<Trace>,
    ) -> Self {
        Self {
            out,
            warn,
            trace,
            world: None,
            is_put_back: false,
            is_mid_line: false,
            has_colour: false,
            locale: Locale::current(),
        }
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        match self.trace {
            Some(Trace::Json) => trace::write_json(frame, self.out),
            Some(Trace::Only(phase)) if phase == frame.phase => trace::write_bare(frame, self.out),
            Some(Trace::Only(_)) => Ok(()),
            Some(Trace::Text) | None => trace::write_text(frame, self.out),
        }
    }

    fn explain(&mut self, world: &World, step: Option<Step>) -> io::Result<()> {
        let text = self.locale.speak(|| terminal::explanation(world, step, Room::UNLIMITED));
        if self.has_colour && self.trace != Some(Trace::Json) {
            return self.out.write_all(text.as_bytes());
        }
        self.print(strip_str(&text).to_string().trim_end(), true)
    }

    fn print(&mut self, text: &str, is_last: bool) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.is_mid_line, !is_last);
        let text = sanitised(text);
        if self.trace == Some(Trace::Json) {
            let step = self.world.as_ref().map_or(0, World::steps);
            return trace::write_json_print(step, &text, is_first, is_last, self.out);
        }
        self.out.write_all(text.as_bytes())?;
        self.out.write_all(if is_last { b"\n" } else { b"" })
    }
}

impl Host for Printer<'_> {
    fn follows_worlds(&self) -> bool {
        self.trace.is_some()
    }

    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        match (event, self.trace) {
            (Event::Answer(world), Some(Trace::Only(phase)))
                if phase.puzzle().is_some_and(|puzzle| puzzle != world.puzzle()) =>
            {
                let name = phase.name();
                return Err(Failure::Usage(match world.puzzle() {
                    Puzzle::Cave => say!("a cave has no `{name}` phase; try `hit` or `fall`", name),
                    Puzzle::Rain => say!(
                        "a rain field has no `{name}` phase; try `drift`, `rain`, `copy` or \
                         `evaporate`",
                        name
                    ),
                }));
            }
            (Event::Print { .. } | Event::Explain { .. }, Some(Trace::Only(_))) => {}
            (Event::Explain { world, step, .. }, _) => self.explain(world, step)?,
            (Event::Print { text, is_last, .. }, _) => self.print(text, is_last)?,
            (Event::Answer(world), None) => self.out.write_all(input::answer(world).as_bytes())?,
            (Event::Answer(world), Some(Trace::Text)) => {
                write!(self.out, "== {}\n{}", say!("answer"), input::answer(world))?
            }
            (Event::Warning(warning), _) => {
                self.out.flush()?;
                (self.warn)(warning, sources);
            }
            (Event::Start { world, .. }, Some(_)) => {
                (self.world, self.is_put_back) = (Some(world.clone()), false);
                self.frame(&Frame::start(world))?;
            }
            (Event::PutBack(world), Some(_)) => {
                (self.world, self.is_put_back) = (world.cloned(), true);
            }
            (Event::Step { step, world, .. }, Some(_)) => {
                if let Some(before) = self.world.replace(world.clone()) {
                    if std::mem::take(&mut self.is_put_back) {
                        self.frame(&Frame::start(&before))?;
                    }
                    replay::for_each_phase(&before, step, |frame| self.frame(&frame))?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// A host that gives each warning to a function, and drops all output.
#[cfg(feature = "tools")]
pub struct WarningsOnly<F: FnMut(&Diagnostic, &Sources)>(pub F);

#[cfg(feature = "tools")]
impl<F: FnMut(&Diagnostic, &Sources)> Host for WarningsOnly<F> {
    fn follows_worlds(&self) -> bool {
        false
    }

    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        if let Event::Warning(warning) = event {
            (self.0)(warning, sources);
        }
        Ok(())
    }
}
