//! Landings that random caves almost never hold. Each starts from the smallest drawing of it,
//! which is stretched and then changed at random for as long as the landing survives.

use super::rng::Rng;
use super::{Layout, Request};
use crate::puzzle::engine::{Cave, Grid, Side, Throw};
use crate::puzzle::input::{Case, Problem};
use crate::puzzle::reference::{CaveMistake, Mistake};

/// Larger than this, a motif is only stretched: a change to one cell would hardly matter.
const MOST_WORKED_SIDE: usize = 14;

/// The inside of a cluster's arm lands on a shelf. Where hooks are illegal, a plain overhang.
pub fn hook(request: Request, rng: &mut Rng) -> Layout {
    if request.problem == Problem::CaveWithoutHooks {
        return overhang(request, rng);
    }
    build(
        &["..xxx", "..x.x", "xxx.x", "x...x", "x.xxx", "x....", "x...."],
        1,
        CaveMistake::ColumnBottomsOnly,
        request,
        rng,
    )
}

/// A cluster lands on a cell above its lowest row.
pub fn overhang(request: Request, rng: &mut Rng) -> Layout {
    build(&["xxx", "x.x", "x.x", "x..", "x.."], 1, CaveMistake::LowestRowOnly, request, rng)
}

/// A cluster brushes past a ledge on its way down.
pub fn shaft(request: Request, rng: &mut Rng) -> Layout {
    build(&["xx", "x.", "x."], 0, CaveMistake::StopsAtSideContact, request, rng)
}

/// A cluster lands on another, and sticks out over the air.
pub fn perch(request: Request, rng: &mut Rng) -> Layout {
    build(&["xxxx", "x...", "x.x."], 0, CaveMistake::CellsFallApart, request, rng)
}

/// A cave, and the row at which a throw from the left sets off the landing.
#[derive(Clone)]
struct Motif {
    minerals: Grid<bool>,
    trigger: usize,
}

/// The landing counts as surviving while `mistake` still gets it wrong.
fn build(
    drawing: &[&str],
    trigger: usize,
    mistake: CaveMistake,
    request: Request,
    rng: &mut Rng,
) -> Layout {
    let minerals =
        Grid::new(drawing[0].len(), drawing.concat().bytes().map(|cell| cell == b'x').collect());
    let mut motif = Motif { minerals, trigger };
    let survives = |motif: &Motif| {
        let case = Case::Cave { minerals: motif.minerals.clone(), heights: vec![motif.height()] };
        request.problem.allows(&case) && Mistake::Cave(mistake).shows_on(&case)
    };
    // A spare row on top gives a throw from the left something to miss. Small requests have none,
    // so the others are mirrored more than half of the time.
    let is_mirrored = request.rows > drawing.len() && request.steps > 1 && rng.chance(70);
    let rows = request.rows - usize::from(is_mirrored);
    let cols = request.cols;
    motif.stretch(rows.min(MOST_WORKED_SIDE), cols.min(MOST_WORKED_SIDE), &survives, rng);
    for _ in 0..rng.between(0, 2 * motif.minerals.cells().len()) {
        let mut changed = motif.clone();
        let cell = (rng.below(changed.minerals.rows()), rng.below(changed.minerals.cols()));
        changed.minerals[cell] ^= true;
        if survives(&changed) {
            motif = changed;
        }
    }
    let landing = motif.landing();
    motif.stretch(rows, cols, &|stretched| stretched.landing() == landing, rng);
    if !is_mirrored {
        return Layout { opening: vec![motif.height()], minerals: motif.minerals };
    }
    let mirrored = motif.minerals.mirrored();
    let rows = motif.minerals.rows() + 1;
    let minerals =
        Grid::from_fn(rows, mirrored.cols(), |(row, col)| row > 0 && mirrored[(row - 1, col)]);
    Layout { minerals, opening: vec![rows, motif.height()] }
}

impl Motif {
    fn height(&self) -> usize {
        self.minerals.rows() - self.trigger
    }

    /// How many clusters the throw drops, and whether onto a hook.
    fn landing(&self) -> (usize, bool) {
        let outcome =
            Cave::new(&self.minerals).throw(Throw { side: Side::Left, height: self.height() });
        (outcome.fallen_clusters, outcome.hooked)
    }

    /// Doubles rows and columns until it is this size. Where that spoils it, air is added instead.
    fn stretch(
        &mut self,
        rows: usize,
        cols: usize,
        survives: &dyn Fn(&Self) -> bool,
        rng: &mut Rng,
    ) {
        while self.minerals.rows() < rows || self.minerals.cols() < cols {
            let (have_rows, have_cols) = self.minerals.size();
            let is_row = have_cols >= cols || have_rows < rows && rng.chance(50);
            let doubled =
                self.with_line(is_row, Some(rng.below(if is_row { have_rows } else { have_cols })));
            *self = if survives(&doubled) { doubled } else { self.with_line(is_row, None) };
        }
    }

    /// With one more row or column: a copy of the one given, or else air at the top or the left.
    fn with_line(&self, is_row: bool, copied: Option<usize>) -> Self {
        let source = |index: usize| match copied {
            Some(copied) if index <= copied => Some(index),
            _ => index.checked_sub(1),
        };
        let cell = |(row, col)| {
            if is_row {
                source(row).map(|row| (row, col))
            } else {
                source(col).map(|col| (row, col))
            }
        };
        let rows = self.minerals.rows() + usize::from(is_row);
        let cols = self.minerals.cols() + usize::from(!is_row);
        Self {
            minerals: Grid::from_fn(rows, cols, |position| {
                cell(position).is_some_and(|from| self.minerals[from])
            }),
            trigger: self.trigger
                + usize::from(is_row && copied.is_none_or(|copied| copied < self.trigger)),
        }
    }
}
