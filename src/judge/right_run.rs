//! What happens in the right run of an input, step by step.

use std::ops::RangeInclusive;

use crate::puzzle::engine::{
    Basket, Cave, Field, Grid, Move, Outcome, Position, Step, Throw, World,
};
use crate::puzzle::input::Case;
use crate::puzzle::landing::{Landing, Support};

pub struct RightRun {
    pub rows: usize,
    pub cols: usize,
    /// One of these two is empty.
    pub throws: Vec<ThrowFacts>,
    pub moves: Vec<MoveFacts>,
}

pub struct ThrowFacts {
    pub throw: Throw,
    pub outcome: Outcome,
    pub before: Cave,
    pub after: Cave,
    pub fall: Option<Fall>,
}

pub struct Fall {
    /// Where the mineral that held it was.
    pub hit: Position,
    /// What the cluster spanned before it fell.
    pub rows: RangeInclusive<usize>,
    pub cols: RangeInclusive<usize>,
    /// Its cells before it fell, by rows.
    pub cells: Vec<Position>,
    pub is_on_floor: bool,
    /// Whether only cells above its lowest row hold it up.
    pub is_on_overhang: bool,
    /// Whether it passed another mineral side by side, and fell on.
    pub has_brushed: bool,
    /// The fewest rows of anything else between two of its cells in one column.
    pub least_gap: Option<usize>,
}

pub struct MoveFacts {
    pub movement: Move,
    pub before: Grid<Basket>,
    pub after: Grid<Basket>,
    /// Where the clouds were, and where they rained.
    pub clouds: Vec<Position>,
    pub rained: Vec<Position>,
    pub is_rained: Grid<bool>,
    /// Where the new clouds are.
    pub formed: Vec<Position>,
}

impl RightRun {
    /// `case` is legal.
    pub fn of(case: &Case) -> Self {
        let (rows, cols) = case.size();
        let mut run = Self { rows, cols, throws: Vec::new(), moves: Vec::new() };
        let mut world = case.start();
        for step in case.steps() {
            match (&mut world, step) {
                (World::Cave(cave), Step::Throw(throw)) => {
                    run.throws.push(ThrowFacts::take(cave, throw));
                }
                (World::Rain(field), Step::Move(movement)) => {
                    run.moves.push(MoveFacts::take(field, movement));
                }
                _ => {}
            }
        }
        run
    }
}

impl ThrowFacts {
    /// Whether a cluster falls further than a gap within it is tall.
    pub fn is_hollow_fall(&self) -> bool {
        let gap = self.fall.as_ref().and_then(|fall| fall.least_gap);
        gap.is_some_and(|gap| gap < self.outcome.drop)
    }

    fn take(cave: &mut Cave, throw: Throw) -> Self {
        let before = cave.clone();
        let outcome = cave.throw(throw);
        let fall = outcome.hit.filter(|_| outcome.fallen > 0).and_then(|col| {
            let hit = (cave.rows() - throw.height, col - 1);
            Fall::new(before.grid(), hit, outcome.drop, &cave.grid())
        });
        Self { throw, outcome, before, after: cave.clone(), fall }
    }
}

impl Fall {
    fn new(
        mut minerals: Grid<bool>,
        hit: Position,
        drop: usize,
        after: &Grid<bool>,
    ) -> Option<Self> {
        minerals[hit] = false;
        let loose = Cave::new(&minerals).floating();
        let cells: Vec<Position> = loose.positions().filter(|&cell| loose[cell]).collect();
        let lowest = cells.last()?.0;
        let cols = || cells.iter().map(|&(_, col)| col);
        let is_fixed = |cell: Position, down: usize, right: isize| {
            let beside = minerals.offset(cell, (down.cast_signed(), right));
            beside.is_some_and(|beside| minerals[beside] && !loose[beside])
        };
        let rests = Landing::new(&loose, &minerals, after).rests;
        let brushes_at =
            |down| cells.iter().any(|&cell| is_fixed(cell, down, -1) || is_fixed(cell, down, 1));
        let gap_below =
            |&(row, col): &Position| (row + 1..=lowest).position(|below| loose[(below, col)]);
        let cols = cols().min()?..=cols().max()?;
        Some(Self {
            hit,
            rows: cells.first()?.0..=lowest,
            is_on_floor: rests.iter().any(|rest| rest.on == Support::Floor),
            is_on_overhang: rests.iter().all(|rest| rest.position.0 != lowest + drop),
            has_brushed: (1..drop).any(brushes_at),
            least_gap: cells.iter().filter_map(gap_below).filter(|&gap| gap > 0).min(),
            cols,
            cells,
        })
    }
}

impl MoveFacts {
    fn take(field: &mut Field, movement: Move) -> Self {
        let clouds_of = |grid: &Grid<Basket>| -> Vec<Position> {
            grid.positions().filter(|&basket| grid[basket].cloud).collect()
        };
        let before = field.grid();
        field.advance(movement);
        let after = field.grid();
        let (rows, cols) = before.size();
        let (down, right) = movement.shift(rows, cols);
        let clouds = clouds_of(&before);
        let rained: Vec<_> =
            clouds.iter().map(|&(row, col)| ((row + down) % rows, (col + right) % cols)).collect();
        let mut is_rained = before.map(|_| false);
        rained.iter().for_each(|&basket| is_rained[basket] = true);
        Self { movement, formed: clouds_of(&after), before, after, clouds, rained, is_rained }
    }
}
