//! What the REPL shows.

use std::io::{self, Write};

use crate::app::console::{self, Out};
use crate::base::diagnostic::characters::sanitised;
use crate::base::i18n::{counted, say};
use crate::base::source::Sources;
use crate::puzzle::engine::{Step, World};
use crate::replay::terminal::{self, FAINT, Room};
use crate::replay::{self, Frame};
use crate::script::interpreter::{Event, Failure, Host};
use crate::session::{Change, Interactive, Printer};

/// Lines kept for the entry, the heading, the key, the captions and the next prompt.
const SPARE_LINES: usize = 8;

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

    /// What `:next` would run.
    pub fn upcoming(&mut self, session: &Interactive, with_advice: bool) -> io::Result<()> {
        let Some(statement) = session.upcoming() else {
            return self.aside(&match session.state().world() {
                Some(World::Rain(field)) => {
                    say!("End of the file. The total water is {water}.", water = field.water())
                }
                _ => say!("End of the file.").to_owned(),
            });
        };
        let left = session.statements_left();
        self.aside(&match with_advice {
            true => say!(
                "Next: `{statement}` ({left} left). Go on with :next or :continue.",
                statement,
                left
            ),
            false => say!("Next: `{statement}` ({left} left).", statement, left),
        })
    }
}

impl Host for Screen<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        match event {
            Event::Show(world) => return Ok(self.world(world)?),
            Event::Explain { world, step, .. } => return Ok(self.explain(world, step)?),
            Event::Print { is_last, .. } => self.is_mid_line = !is_last,
            _ => {}
        }
        Printer::new(self.out, &mut console::report, None).notify(event, sources)
    }
}
