//! Turning a run's events into the sections of a replay.

use std::ops::RangeInclusive;

use anstream::adapter::strip_str;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{Locale, counted, grouped, say};
use crate::base::source::Span;
use crate::puzzle::engine::{Step, World};
use crate::replay::terminal::{self, Room};
use crate::replay::{Draft, Format, Passage, PassageKind, Replay, Section, Subject};
use crate::script::interpreter::{Event, Failure};

const CAPTION_BYTES: usize = 1 << 20;

/// What the user chooses steps with, so that advice can name it.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum StepControl {
    CommandLine,
    #[cfg(feature = "playground")]
    DownloadMenu,
}

impl StepControl {
    fn past_the_end(self, taken: u64) -> String {
        let steps = counted(taken, "step");
        match self {
            Self::CommandLine => say!("`--steps` starts past the end: the run has {steps}.", steps),
            #[cfg(feature = "playground")]
            Self::DownloadMenu => say!("“From step” is past the end: the run has {steps}.", steps),
        }
    }

    /// The steps from `first` to `taken` did fit, and there may be none.
    fn advice(self, first: u64, taken: u64) -> String {
        match self {
            Self::CommandLine if taken < first => say!(
                "Even one step is too much, so `--steps A-B` cannot help: draw a smaller world."
            )
            .to_owned(),
            Self::CommandLine => say!(
                "Choose a part with `--steps A-B`, such as `--steps {first}-{taken}`.",
                first,
                taken
            ),
            #[cfg(feature = "playground")]
            Self::DownloadMenu if taken < first => {
                say!("Even one step is too much: draw a smaller world.").to_owned()
            }
            #[cfg(feature = "playground")]
            Self::DownloadMenu => say!(
                "Choose a part with “From step” and “To step”, such as {first} to {taken}.",
                first,
                taken
            ),
        }
    }
}

pub struct Recorder {
    format: Format,
    wanted: RangeInclusive<u64>,
    control: StepControl,
    sections: Vec<Section>,
    /// Steps so far, on any world.
    taken: u64,
    world: Option<World>,
    /// Whether a `with` has put that world back, and no section has shown it since.
    is_put_back: bool,
    /// What was printed since the last step or world, if it may yet be shown.
    draft: Draft,
    /// The `print` that took the draft past the limit.
    overflow: Option<Span>,
    frames: usize,
    cells: usize,
    caption_bytes: usize,
}

impl Recorder {
    /// Keeps the `wanted` steps, counting through the whole run from 1.
    pub fn new(format: Format, wanted: RangeInclusive<u64>, control: StepControl) -> Self {
        Self {
            format,
            wanted,
            control,
            sections: Vec::new(),
            taken: 0,
            world: None,
            is_put_back: false,
            draft: Draft::default(),
            overflow: None,
            frames: 0,
            cells: 0,
            caption_bytes: 0,
        }
    }

    /// Fails once the format has no more room. What was kept until then stays good.
    pub fn hear(&mut self, event: Event) -> Result<(), Failure> {
        match event {
            Event::Start { world, at, .. } => self.start(world, at),
            Event::Step { step, world, at } => self.step(step, world, at),
            Event::Print { text, is_world, is_last, at } => {
                let kind = if is_world { PassageKind::Block } else { PassageKind::Prose };
                self.print(kind, text, at)?;
                if is_last { self.print(PassageKind::Prose, "\n", at) } else { Ok(()) }
            }
            Event::PutBack(Some(world)) => {
                (self.world, self.is_put_back) = (Some(world.clone()), true);
                Ok(())
            }
            Event::Explain { world, step, at } if self.may_show_text() => {
                let draw = || terminal::explanation(world, step, Room::UNLIMITED);
                let text = strip_str(&Locale::of_files().speak(draw)).to_string();
                self.print(PassageKind::Block, &text, at)?;
                self.print(PassageKind::Prose, "\n", at)
            }
            _ => Ok(()),
        }
    }

    #[cfg(feature = "playground")]
    pub fn has_passed_wanted_steps(&self) -> bool {
        self.taken > *self.wanted.end()
    }

    /// Fails if there is nothing to draw, or too much text after the last step.
    pub fn finish(mut self) -> Result<Replay, Failure> {
        self.require_something_to_draw()?;
        let closing = self.take_caption()?;
        Ok(Replay { closing, ..Replay::new(self.sections) })
    }

    #[cfg(feature = "playground")]
    pub fn section_count(&self) -> usize {
        self.sections.len()
    }

    /// The player's JSON for what has been kept so far, if anything has.
    #[cfg(feature = "playground")]
    pub fn player_data(&mut self, sources: &crate::base::source::Sources) -> Option<String> {
        let replay = Replay::new(std::mem::take(&mut self.sections));
        let data = (!replay.sections.is_empty()).then(|| replay.player_data(sources));
        self.sections = replay.sections;
        data
    }

    fn is_next_step_wanted(&self) -> bool {
        self.wanted.contains(&(self.taken + 1))
    }

    fn may_show_text(&self) -> bool {
        self.overflow.is_none() && (self.is_next_step_wanted() || self.wanted.contains(&self.taken))
    }

    fn start(&mut self, world: &World, at: Span) -> Result<(), Failure> {
        self.is_put_back = false;
        let subject = match self.world.replace(world.clone()) {
            None => Subject::Start,
            Some(_) => Subject::NewWorld(world.puzzle()),
        };
        if !self.is_next_step_wanted() {
            self.discard_caption();
            return Ok(());
        }
        let caption = self.take_caption()?;
        self.add(subject, world, caption, at)
    }

    fn step(&mut self, step: Step, after: &World, at: Span) -> Result<(), Failure> {
        let is_put_back = std::mem::take(&mut self.is_put_back);
        match self.world.replace(after.clone()) {
            Some(before) if self.is_next_step_wanted() => {
                if self.sections.is_empty() {
                    self.add(Subject::Resumed, &before, Vec::new(), at)?;
                } else if is_put_back {
                    self.add(Subject::NewWorld(before.puzzle()), &before, Vec::new(), at)?;
                }
                let caption = self.take_caption()?;
                self.add(Subject::Step(step), &before, caption, at)?;
            }
            _ => self.discard_caption(),
        }
        self.taken += 1;
        Ok(())
    }

    fn add(
        &mut self,
        subject: Subject,
        world: &World,
        caption: Vec<Passage>,
        at: Span,
    ) -> Result<(), Failure> {
        let frames = match subject {
            Subject::Start | Subject::NewWorld(_) | Subject::Resumed => 1,
            Subject::Step(Step::Throw(_)) => 2,
            Subject::Step(Step::Move(_)) => 4,
        };
        self.make_room(world, frames, at)?;
        let step = self.taken + u64::from(matches!(subject, Subject::Step(_)));
        let section = Locale::of_files().speak(|| Section::new(subject, world, step, at));
        self.sections.push(Section { caption, ..section });
        Ok(())
    }

    /// Makes sure that more frames of `world` fit, before they are made.
    fn make_room(&mut self, world: &World, frames: usize, at: Span) -> Result<(), Failure> {
        let (rows, cols) = world.size();
        let most = self.format.capacity();
        self.frames += frames;
        self.cells += frames * rows * cols;
        if self.cells <= most.cells && self.frames <= most.frames {
            return Ok(());
        }
        Err(self.too_long(
            at,
            say!(
                "This format holds {frames} frames, and {cells} cells in all.",
                frames = grouped(most.frames),
                cells = grouped(most.cells)
            ),
        ))
    }

    /// Text after the last wanted step is shown only if no step follows. Until that is known, too
    /// much of it is not an error.
    fn print(&mut self, kind: PassageKind, text: &str, at: Span) -> Result<(), Failure> {
        if self.may_show_text() {
            self.draft.push(kind, text);
            if self.caption_bytes + self.draft.bytes() > CAPTION_BYTES {
                self.overflow = Some(at);
            }
        }
        if self.is_next_step_wanted() { self.require_caption_to_fit() } else { Ok(()) }
    }

    fn take_caption(&mut self) -> Result<Vec<Passage>, Failure> {
        self.require_caption_to_fit()?;
        self.caption_bytes += self.draft.bytes();
        Ok(std::mem::take(&mut self.draft).finish())
    }

    fn discard_caption(&mut self) {
        self.draft = Draft::default();
        self.overflow = None;
    }

    fn require_caption_to_fit(&self) -> Result<(), Failure> {
        match self.overflow {
            Some(at) => {
                Err(self.too_long(at, say!("A replay holds 1 MiB of printed text.").to_owned()))
            }
            None => Ok(()),
        }
    }

    fn require_something_to_draw(&self) -> Result<(), Failure> {
        let why = if self.world.is_none() {
            say!("The script makes no world.").to_owned()
        } else if *self.wanted.start() > self.taken.max(1) {
            self.control.past_the_end(self.taken)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::NotDrawable, say!("there is nothing to draw")).help(why).into())
    }

    fn too_long(&self, at: Span, limit: String) -> Failure {
        let advice = self.control.advice(*self.wanted.start().max(&1), self.taken);
        let player =
            if self.format == Format::Html { "" } else { say!("An .html replay holds more.") };
        Diagnostic::error(Code::NotDrawable, say!("this run is too long to draw"))
            .label(at, say!("no room for this"))
            .help(format!("{limit} {advice} {player}").trim_end())
            .into()
    }
}
