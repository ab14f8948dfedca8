//! Recording a run as a replay.

use std::ops::RangeInclusive;

use super::{Session, Text};
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Step, World};
use crate::interpreter::{Event, Failure, Host};
use crate::source::{Sources, Span};
use crate::text::{counted, grouped};
use crate::view::{self, Format, Frame, Replay, Shot};

const CAPTION_BYTES: usize = 1 << 20;

impl Session {
    /// Keeps the `steps` asked for, counting through the whole run from 1. The host hears only
    /// the warnings.
    pub fn record(
        &mut self,
        text: Text,
        format: Format,
        steps: RangeInclusive<u64>,
        host: &mut dyn Host,
    ) -> Result<Replay, Failure> {
        let replay = Replay {
            title: view::file_name(&text.name).to_owned(),
            preface: String::new(),
            shots: Vec::new(),
        };
        let mut recorder = Recorder {
            host,
            replay,
            format,
            wanted: steps,
            taken: 0,
            world: None,
            cells: 0,
            caption_bytes: 0,
        };
        self.run(text, &mut recorder)?;
        let nothing = |why: String| {
            Err(Diagnostic::error(Code::NotDrawable, "there is nothing to draw").help(why).into())
        };
        match recorder.world {
            None => nothing("The script makes no world.".to_owned()),
            Some(_) if *recorder.wanted.start() > recorder.taken.max(1) => nothing(format!(
                "`--steps` starts past the end: the run has {}.",
                counted(recorder.taken, "step")
            )),
            Some(_) => Ok(recorder.replay),
        }
    }
}

struct Recorder<'a> {
    host: &'a mut dyn Host,
    replay: Replay,
    format: Format,
    wanted: RangeInclusive<u64>,
    /// Steps so far, on any world.
    taken: u64,
    world: Option<World>,
    cells: usize,
    caption_bytes: usize,
}

impl Recorder<'_> {
    fn is_next_step_wanted(&self) -> bool {
        self.wanted.contains(&(self.taken + 1))
    }

    /// Makes sure that another frame of `world` fits, before it is made.
    fn make_room(&mut self, world: &World, frames: usize, at: Span) -> Result<(), Failure> {
        let (rows, cols) = world.size();
        let most = self.format.capacity();
        self.cells += frames * rows * cols;
        if self.cells <= most.cells && self.replay.shots.len() + frames <= most.frames {
            return Ok(());
        }
        Err(self.too_long(
            at,
            format!(
                "This format holds {} frames, and {} cells in all.",
                grouped(most.frames),
                grouped(most.cells)
            ),
        ))
    }

    fn too_long(&self, at: Span, limit: String) -> Failure {
        let first = *self.wanted.start().max(&1);
        let advice = match self.taken >= first {
            true => format!(
                "Choose a part with `--steps A-B`, such as `--steps {first}-{}`.",
                self.taken
            ),
            false => {
                "Even one step is too much, so `--steps A-B` cannot help: draw a smaller world."
                    .to_owned()
            }
        };
        let player = if self.format == Format::Html { "" } else { " An .html replay holds more." };
        Diagnostic::error(Code::NotDrawable, "this run is too long to draw")
            .label(at, "no room for this")
            .help(format!("{limit} {advice}{player}"))
            .into()
    }

    fn start(&mut self, world: &World, at: Span) -> Result<(), Failure> {
        self.make_room(world, 1, at)?;
        self.replay.shots.push(Shot { frame: Frame::start(world), at, caption: String::new() });
        Ok(())
    }

    fn step(&mut self, before: &World, step: Step, at: Span) -> Result<(), Failure> {
        if self.replay.shots.is_empty() {
            self.start(before, at)?;
        }
        let phases = match step {
            Step::Throw(_) => 2,
            Step::Move(_) => 4,
        };
        self.make_room(before, phases, at)?;
        view::for_each_phase(before, step, |frame| {
            self.replay.shots.push(Shot { frame, at, caption: String::new() });
            Ok(())
        })
    }

    /// A caption belongs to the frame before it, so it is kept if that frame was.
    fn caption(&mut self, text: &str, at: Span) -> Result<(), Failure> {
        let is_wanted = if self.taken == 0 {
            self.is_next_step_wanted()
        } else {
            self.wanted.contains(&self.taken)
        };
        if is_wanted {
            self.caption_bytes += text.len();
            self.replay
                .shots
                .last_mut()
                .map_or(&mut self.replay.preface, |shot| &mut shot.caption)
                .push_str(text);
        }
        if self.caption_bytes > CAPTION_BYTES {
            Err(self.too_long(at, "A replay holds 1 MiB of printed text.".to_owned()))
        } else {
            Ok(())
        }
    }
}

impl Host for Recorder<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        match event {
            Event::Start { world, at, .. } => {
                self.world = Some(world.clone());
                if self.is_next_step_wanted() {
                    self.start(world, at)?;
                }
            }
            Event::Step { step, world, at } => {
                if let Some(before) =
                    self.world.replace(world.clone()).filter(|_| self.is_next_step_wanted())
                {
                    self.step(&before, step, at)?;
                }
                self.taken += 1;
            }
            Event::Print { text, is_last, at } => {
                self.caption(&format!("{text}{}", if is_last { "\n" } else { "" }), at)?
            }
            Event::Warning(_) => self.host.notify(event, sources)?,
            Event::Answer(_) | Event::Show(_) => {}
        }
        Ok(())
    }
}
