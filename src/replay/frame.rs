//! A picture of a world at one moment, with what just changed.

use crate::base::i18n::{counted, grouped, say};
#[cfg(feature = "tools")]
use crate::puzzle::engine::Side;
use crate::puzzle::engine::{Grid, Position, Puzzle, Snapshot, Step, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Start,
    Hit,
    Fall,
    Drift,
    Rain,
    Copy,
    Evaporate,
}

impl Phase {
    /// `None` for the start, which both have.
    pub fn puzzle(self) -> Option<Puzzle> {
        match self {
            Self::Start => None,
            Self::Hit | Self::Fall => Some(Puzzle::Cave),
            Self::Drift | Self::Rain | Self::Copy | Self::Evaporate => Some(Puzzle::Rain),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Hit => "hit",
            Self::Fall => "fall",
            Self::Drift => "drift",
            Self::Rain => "rain",
            Self::Copy => "copy",
            Self::Evaporate => "evaporate",
        }
    }

    /// Its name for people.
    pub fn word(self) -> &'static str {
        match self {
            Self::Start => say!("start"),
            Self::Hit => say!("hit"),
            Self::Fall => say!("fall"),
            Self::Drift => say!("drift"),
            Self::Rain => say!("rain"),
            Self::Copy => say!("copy"),
            Self::Evaporate => say!("evaporate"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Mark {
    #[default]
    None,
    /// Air that the stick flew through.
    Path,
    Hit,
    /// A mineral about to fall, or one that just has.
    Falling,
    /// Air that a falling mineral left.
    Vacated,
    /// A mineral that fell into the place of the one that was hit.
    Refilled,
    Gained,
    /// A basket that was rained on, and then copied nothing.
    RainedOn,
    Evaporated,
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// The world's count of steps, this one included.
    pub step: u64,
    pub phase: Phase,
    pub command: Option<Step>,
    /// What happened, as a phrase.
    pub summary: String,
    pub cells: Snapshot,
    pub marks: Grid<Mark>,
    /// The cell that a cropped view should be sure to show.
    pub focus: Position,
}

impl Frame {
    /// A world as it stands, with nothing marked.
    pub fn start(world: &World) -> Self {
        let (rows, cols) = world.size();
        let summary = match world {
            World::Cave(cave) => {
                say!(
                    "cave {rows}×{cols}, {minerals}",
                    rows,
                    cols,
                    minerals = counted(cave.minerals(), "mineral")
                )
            }
            World::Rain(field) => {
                let clouds = counted(field.clouds(), "cloud");
                say!(
                    "rain field {rows}×{cols}, water {water}, {clouds}",
                    rows,
                    cols,
                    water = grouped(field.water()),
                    clouds
                )
            }
        };
        Self {
            step: world.steps(),
            phase: Phase::Start,
            command: None,
            summary,
            cells: world.snapshot(),
            marks: Grid::new(cols, vec![Mark::None; rows * cols]),
            focus: (rows - 1, 0),
        }
    }

    /// The step, its command and the phase: `step 2, throw left 3, fall`.
    pub fn title(&self) -> String {
        match (self.command, self.step) {
            (Some(command), step) => {
                say!("step {step}, {command}, {phase}", step, command, phase = self.phase.word())
            }
            (None, 0) => self.phase.word().to_owned(),
            (None, step) => say!("start, after step {step}", step),
        }
    }

    pub fn heading(&self) -> String {
        format!("{}: {}", self.title(), self.summary)
    }

    /// The minerals, or the water.
    #[cfg(feature = "tools")]
    pub fn total(&self) -> u64 {
        match &self.cells {
            Snapshot::Cave(grid) => grid.cells().iter().map(|&mineral| u64::from(mineral)).sum(),
            Snapshot::Rain(grid) => grid.cells().iter().map(|basket| basket.water).sum(),
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        self.cells.puzzle()
    }

    /// In the frame of a hit: the stick's row, and the column that it hit.
    #[cfg(feature = "tools")]
    pub fn stick(&self) -> Option<(usize, Option<usize>)> {
        let (Phase::Hit, Some(Step::Throw(throw))) = (self.phase, self.command) else {
            return None;
        };
        let row = self.marks.rows() - throw.height;
        Some((row, (0..self.marks.cols()).find(|&col| self.marks[(row, col)] == Mark::Hit)))
    }

    #[cfg(feature = "tools")]
    pub fn flies_right(&self) -> bool {
        matches!(self.command, Some(Step::Throw(throw)) if throw.side == Side::Left)
    }
}
