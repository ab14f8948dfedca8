//! One part of a replay: a step with a frame for each phase, or a world before its steps.

use std::convert::Infallible;

use super::caption::Passage;
use super::frame::{Frame, Mark};
use super::phases::for_each_phase;
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::puzzle::engine::{Puzzle, Snapshot, Step, World};
use crate::puzzle::landing::Landing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The run's first world.
    Start,
    /// Any later world.
    NewWorld(Puzzle),
    /// The world as it was left by steps that are not shown.
    Resumed,
    Step(Step),
}

pub struct Section {
    pub subject: Subject,
    /// The steps so far in the whole run, on any world, this one included.
    pub step: u64,
    /// The statement that led to it.
    pub at: Span,
    /// What the script printed just before it.
    pub caption: Vec<Passage>,
    pub frames: Vec<Frame>,
    pub landing: Landing,
}

impl Section {
    /// `world` is the one that the subject starts from. There is no caption yet.
    pub fn new(subject: Subject, world: &World, step: u64, at: Span) -> Self {
        let mut frames = Vec::new();
        match subject {
            Subject::Start | Subject::NewWorld(_) | Subject::Resumed => {
                frames.push(Frame::start(world));
            }
            Subject::Step(command) => {
                let Ok(()) = for_each_phase(world, command, |frame| {
                    frames.push(frame);
                    Ok::<(), Infallible>(())
                });
            }
        }
        let landing = landing_in(&frames).unwrap_or_default();
        Self { subject, step, at, caption: Vec::new(), frames, landing }
    }

    pub fn heading(&self) -> String {
        let step = self.step;
        match self.subject {
            Subject::Start => say!("Start").to_owned(),
            Subject::NewWorld(Puzzle::Cave) => say!("New cave").to_owned(),
            Subject::NewWorld(Puzzle::Rain) => say!("New field").to_owned(),
            Subject::Resumed => say!("After step {step}", step),
            Subject::Step(command) => say!("Step {step}: {command}", step, command),
        }
    }
}

/// A frame, and the one before it on the same world.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub frame: &'a Frame,
    pub previous: Option<&'a Frame>,
}

impl Shot<'_> {
    /// Whether it is a phase in which nothing happened.
    pub fn is_idle(self) -> bool {
        self.previous.is_some_and(|previous| previous.cells == self.frame.cells)
    }
}

fn landing_in(frames: &[Frame]) -> Option<Landing> {
    let [hit, fall] = frames else { return None };
    let (Snapshot::Cave(before), Snapshot::Cave(after)) = (&hit.cells, &fall.cells) else {
        return None;
    };
    Some(Landing::new(&hit.marks.map(|mark| *mark == Mark::Falling), before, after))
}
