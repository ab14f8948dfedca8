//! What the REPL shows.

use std::io::{self, Write};

use crate::app::console::{self, Out};
use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::{clipped, quoted};
use crate::base::i18n::{counted, say};
use crate::base::source::Sources;
use crate::base::text::lines;
use crate::puzzle::engine::{Step, World};
use crate::replay::terminal::{self, FAINT, Room, STRONG};
use crate::replay::{self, Frame};
use crate::script::interpreter::{Event, Failure, Host, Shown};
use crate::session::{Call, Change, Interactive, Printer};

/// Lines kept for the entry, the heading, the key, the captions and the next prompt.
const SPARE_LINES: usize = 8;
/// The lines of source that are shown on each side of a pause.
const NEIGHBOURS: usize = 2;

pub struct Screen<'a> {
    pub out: &'a mut Out,
    is_mid_line: bool,
}

impl<'a> Screen<'a> {
    pub fn new(out: &'a mut Out) -> Self {
        Self { out, is_mid_line: false }
    }

    /// Output that goes to no terminal is laid out for the classic one.
    fn room() -> Room {
        let (width, height) = terminal_size::terminal_size_of(io::stdout())
            .map_or((80, 24), |(width, height)| (width.0, height.0));
        Room { lines: usize::from(height).saturating_sub(SPARE_LINES).max(4), width: width.into() }
    }

    /// Ends a `print` that was cut short, and lets all output go before a report follows it.
    pub fn end_line(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_mid_line) {
            writeln!(self.out)?;
        }
        self.out.flush()
    }

    /// A line from the REPL itself, not from the script.
    pub fn aside(&mut self, text: &str) -> io::Result<()> {
        self.out.styled(&format!("{FAINT}{}{FAINT:#}\n", sanitised(text)))
    }

    /// A line that was asked for.
    pub fn line(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{}", sanitised(text))
    }

    pub fn refuse(&mut self, message: &str) -> io::Result<()> {
        self.out.flush().map(|()| console::error(message))
    }

    fn frame(&mut self, heading: &str, frame: &Frame) -> io::Result<()> {
        self.out.styled(&terminal::headed(heading, &terminal::draw(frame, Self::room())))
    }

    pub fn explain(&mut self, world: &World, step: Option<Step>) -> io::Result<()> {
        self.out.styled(&terminal::explanation(world, step, Self::room()))
    }

    pub fn world(&mut self, world: &World) -> io::Result<()> {
        let frame = Frame::start(world);
        self.frame(&frame.summary, &frame)
    }

    /// Where the current world ended up, if an entry changed it.
    pub fn change(&mut self, change: Change, session: &Interactive) -> io::Result<()> {
        if change.passed_tests > 0 {
            self.aside(&say!("{tests} passed.", tests = counted(change.passed_tests, "test")))?;
        }
        match (session.last_step(), session.state().world()) {
            _ if change.is_explained => Ok(()),
            (Some((before, step)), _) if change.steps > 0 => {
                if change.steps > 1 {
                    self.aside(&say!(
                        "{steps}, ending with:",
                        steps = counted(change.steps, "step")
                    ))?;
                }
                let frame = replay::overview(before, *step);
                self.frame(&format!("{step}: {}", frame.summary), &frame)
            }
            (_, Some(world)) if change.is_new_world => self.world(world),
            _ => Ok(()),
        }
    }

    /// Where the open file stands, and what `:next` would run.
    pub fn pause(&mut self, session: &Interactive, with_advice: bool) -> io::Result<()> {
        self.listing(session)?;
        let left = session.statements_left();
        self.aside(&match (session.upcoming(), session.state().world()) {
            (Some(_), _) if session.has_failed() => {
                say!("It failed here. Look at its variables, or go :back.").to_owned()
            }
            (Some(statement), _) if session.is_inside_a_statement() => {
                say!("Next: `{statement}`.", statement)
            }
            (Some(statement), _) if with_advice => say!(
                "Next: `{statement}` ({left} left). Go on with :next or :continue.",
                statement,
                left
            ),
            (Some(statement), _) => say!("Next: `{statement}` ({left} left).", statement, left),
            (None, Some(World::Rain(field))) => {
                say!("End of the file. The total water is {water}.", water = field.water())
            }
            (None, _) => say!("End of the file.").to_owned(),
        })
    }

    /// The line that the call in view has got to, with its neighbours. A judge input has no
    /// line for each statement.
    pub fn listing(&mut self, session: &Interactive) -> io::Result<()> {
        let is_script = session.open_document().is_some_and(|it| !it.is_judge_input());
        let call = session.call(session.state().view.frame).filter(|_| is_script);
        let Some(Call { function, place, .. }) = call else { return Ok(()) };
        let source = session.session.sources.get(place.source);
        let here = source.locate(place.start()).line;
        let place = format!("{}:{here}", source.name);
        self.aside(&match function {
            Some(name) => say!("{place}, in {name}", place, name = quoted(name)),
            None => place,
        })?;
        let gutter = (here + NEIGHBOURS).to_string().len();
        let room = Self::room().width.saturating_sub(gutter + 6);
        let numbered = (1..).zip(lines(&source.text)).take(here + NEIGHBOURS);
        for (number, line) in numbered.skip(here.saturating_sub(NEIGHBOURS + 1)) {
            let (arrow, style) = if number == here { ('>', STRONG) } else { (' ', FAINT) };
            let line = sanitised(&clipped(&line.replace('\t', "  "), room));
            let line = format!("{arrow} {number:gutter$} │ {line}");
            self.out.styled(&format!("{style}{}{style:#}\n", line.trim_end()))?;
        }
        Ok(())
    }

    /// A list or a map takes no more than the screen.
    fn value(&mut self, value: Shown) -> io::Result<()> {
        if let Some(world) = value.world() {
            return self.world(world);
        }
        let Room { lines, width } = Self::room();
        let (text, is_whole) = value.literal(lines * width.max(20) - 1);
        self.line(&text)?;
        if is_whole {
            Ok(())
        } else {
            self.aside(say!("That is only the start. `print _` shows it all."))
        }
    }
}

impl Host for Screen<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        match event {
            Event::Show { value, .. } => return Ok(self.value(value)?),
            Event::Explain { world, step, .. } => return Ok(self.explain(world, step)?),
            Event::Print { is_last, .. } => self.is_mid_line = !is_last,
            _ => {}
        }
        Printer::new(self.out, &mut console::report, None).notify(event, sources)
    }
}
