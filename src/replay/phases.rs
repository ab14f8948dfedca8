//! The phases of a step, worked out from the world before it. The engines keep no pictures, so a
//! run that nobody watches pays nothing for them.

use super::frame::{Frame, Mark, Phase};
use crate::base::i18n::{counted, grouped, say};
use crate::puzzle::engine::{
    Basket, Cave, Field, Grid, Move, Outcome, Position, Side, Snapshot, Step, Throw, World,
};

/// Shows `see` each phase of `step` in turn. Only one frame exists at a time.
pub fn for_each_phase<E>(
    before: &World,
    step: Step,
    mut see: impl FnMut(Frame) -> Result<(), E>,
) -> Result<(), E> {
    let frame = |phase, summary, cells, marks, focus| Frame {
        step: before.steps() + 1,
        phase,
        command: Some(step),
        summary,
        cells,
        marks,
        focus,
    };
    match (before, step) {
        (World::Cave(cave), Step::Throw(throw)) => {
            let replay = ThrowReplay::new(cave, throw);
            let broken = Snapshot::Cave(replay.broken.clone());
            see(frame(
                Phase::Hit,
                replay.hit_summary(),
                broken,
                replay.hit_marks(),
                replay.focus(),
            ))?;
            let marks = replay.fall_marks();
            let focus = marks.find(|&mark| mark == Mark::Falling).unwrap_or(replay.focus());
            let after = Snapshot::Cave(replay.after.clone());
            see(frame(Phase::Fall, replay.fall_summary(), after, marks, focus))
        }
        (World::Rain(field), Step::Move(movement)) => {
            let replay = MoveReplay::new(field, movement);
            let focus = replay.drifted.find(|basket| basket.cloud).unwrap_or_default();
            [Phase::Drift, Phase::Rain, Phase::Copy, Phase::Evaporate].into_iter().try_for_each(
                |phase| {
                    let (cells, marks) = replay.picture(phase);
                    see(frame(phase, replay.summary(phase), Snapshot::Rain(cells), marks, focus))
                },
            )
        }
        _ => Ok(()),
    }
}

/// The whole step as one frame: the world after it, with the marks of all its phases.
#[cfg(feature = "cli")]
pub fn overview(before: &World, step: Step) -> Frame {
    let mut whole = Frame::start(before);
    let mut summaries = Vec::new();
    let Ok(()) = for_each_phase(before, step, |mut frame| {
        for position in frame.marks.positions() {
            frame.marks[position] = match (whole.marks[position], frame.marks[position]) {
                (Mark::Hit, Mark::Falling) => Mark::Refilled,
                (earlier, Mark::None | Mark::RainedOn) => earlier,
                (_, later) => later,
            };
        }
        if frame.phase != Phase::Drift {
            summaries.push(frame.summary.clone());
        }
        if frame.phase == Phase::Fall {
            frame.focus = whole.focus;
        }
        whole = frame;
        Ok::<(), std::convert::Infallible>(())
    });
    whole.summary = summaries.join("; ");
    whole
}

struct ThrowReplay {
    throw: Throw,
    outcome: Outcome,
    /// After the hit, before the fall.
    broken: Grid<bool>,
    loose: Grid<bool>,
    after: Grid<bool>,
}

impl ThrowReplay {
    fn new(before: &Cave, throw: Throw) -> Self {
        let mut broken = before.grid();
        let mut after = before.clone();
        let outcome = after.throw(throw);
        if let Some(col) = outcome.hit {
            broken[(before.rows() - throw.height, col - 1)] = false;
        }
        Self { throw, outcome, loose: Cave::new(&broken).floating(), broken, after: after.grid() }
    }

    /// The hit, or where a miss came in.
    fn focus(&self) -> Position {
        let shot = if self.throw.side == Side::Left { 1 } else { self.after.cols() };
        (self.after.rows() - self.throw.height, self.outcome.hit.unwrap_or(shot) - 1)
    }

    fn hit_summary(&self) -> String {
        self.outcome.hit.map_or(say!("missed").to_owned(), |col| say!("broke column {col}", col))
    }

    fn fall_summary(&self) -> String {
        let Outcome { fallen, fallen_clusters, drop, hooked, .. } = self.outcome;
        let minerals = counted(fallen, "mineral");
        let rows = counted(drop, "row");
        let clusters = grouped(fallen_clusters);
        match (fallen_clusters, hooked) {
            (0, _) => say!("nothing fell").to_owned(),
            (1, false) => say!("{minerals} fell {rows}", minerals, rows),
            (1, true) => say!("{minerals} fell {rows}, onto a hook", minerals, rows),
            (_, false) => say!(
                "{minerals} in {clusters} clusters fell up to {rows}",
                minerals,
                clusters,
                rows
            ),
            (_, true) => {
                say!(
                    "{minerals} in {clusters} clusters fell up to {rows}, onto a hook",
                    minerals,
                    clusters,
                    rows
                )
            }
        }
    }

    fn hit_marks(&self) -> Grid<Mark> {
        let (rows, cols) = self.broken.size();
        let mut marks = self.loose.map(|&loose| if loose { Mark::Falling } else { Mark::None });
        let path = match (self.outcome.hit, self.throw.side) {
            (None, _) => 0..cols,
            (Some(col), Side::Left) => 0..col - 1,
            (Some(col), Side::Right) => col..cols,
        };
        let row = rows - self.throw.height;
        path.for_each(|col| marks[(row, col)] = Mark::Path);
        if let Some(col) = self.outcome.hit {
            marks[(row, col - 1)] = Mark::Hit;
        }
        marks
    }

    fn fall_marks(&self) -> Grid<Mark> {
        Grid::from_fn(self.after.rows(), self.after.cols(), |position| {
            let stood = self.broken[position] && !self.loose[position];
            match (self.after[position], self.loose[position]) {
                (true, _) if !stood => Mark::Falling,
                (false, true) => Mark::Vacated,
                _ => Mark::None,
            }
        })
    }
}

struct MoveReplay {
    movement: Move,
    /// The water before the move, under the clouds where they drifted to.
    drifted: Grid<Basket>,
    after: Field,
    water_before: u64,
    rained_on: u64,
}

impl MoveReplay {
    fn new(before: &Field, movement: Move) -> Self {
        let rows = before.rows();
        let cols = before.cols();
        let (down, right) = movement.shift(rows, cols);
        let drifted = Grid::from_fn(rows, cols, |(row, col)| Basket {
            water: before.basket((row, col)).water,
            cloud: before.basket(((row + rows - down) % rows, (col + cols - right) % cols)).cloud,
        });
        let mut after = before.clone();
        after.advance(movement);
        Self { movement, drifted, after, water_before: before.water(), rained_on: before.clouds() }
    }

    /// Evaporation spares the baskets that were rained on, so theirs is the amount after copying.
    fn picture(&self, phase: Phase) -> (Grid<Basket>, Grid<Mark>) {
        let cell = |position| {
            let drifted = self.drifted[position];
            let after = self.after.basket(position);
            let clear = |water, mark| (Basket { water, cloud: false }, mark);
            match phase {
                Phase::Rain | Phase::Copy if !drifted.cloud => (drifted, Mark::None),
                Phase::Rain => clear(drifted.water + 1, Mark::Gained),
                Phase::Copy if after.water > drifted.water + 1 => clear(after.water, Mark::Gained),
                Phase::Copy => clear(after.water, Mark::RainedOn),
                Phase::Evaporate => {
                    (after, if after.cloud { Mark::Evaporated } else { Mark::None })
                }
                _ => (drifted, Mark::None),
            }
        };
        let (rows, cols) = self.drifted.size();
        (
            Grid::from_fn(rows, cols, |position| cell(position).0),
            Grid::from_fn(rows, cols, |position| cell(position).1),
        )
    }

    fn summary(&self, phase: Phase) -> String {
        let water = self.after.water();
        let formed = self.after.clouds();
        match phase {
            Phase::Rain => say!("rained on {baskets}", baskets = counted(self.rained_on, "basket")),
            Phase::Copy => {
                say!(
                    "copied {water}",
                    water = grouped(water + 2 * formed - self.water_before - self.rained_on)
                )
            }
            Phase::Evaporate => {
                say!(
                    "{clouds} formed; water {water}",
                    clouds = counted(formed, "cloud"),
                    water = grouped(water)
                )
            }
            _ if self.rained_on == 0 => say!("no clouds to move").to_owned(),
            _ => say!(
                "{clouds} went {direction} {distance}",
                clouds = counted(self.rained_on, "cloud"),
                direction = self.movement.direction,
                distance = self.movement.distance
            ),
        }
    }
}
