//! Kinds of cave.

use super::Bound::{Least, Most};
use super::Kind::Cave;
use super::rng::Rng;
use super::{Corner, Layout, Request, motifs, throws};
use crate::puzzle::engine::{Grid, grounded};
use crate::puzzle::input::Case;

pub type Kind = fn(Request, &mut Rng) -> Layout;

/// The kinds that expose the most come more than once.
pub const KINDS: [Kind; 17] = [
    full,
    empty,
    long_fall,
    table,
    serpentine,
    motifs::hook,
    noise,
    branches,
    motifs::overhang,
    rings,
    stalks,
    branches,
    motifs::hook,
    motifs::shaft,
    noise,
    branches,
    motifs::perch,
];

/// Later throws can mend what a wrong one did, so the largest falls also come as the only throw.
pub const CORNERS: &[Corner] = &[
    Corner { kind: Cave(full), rows: Most, cols: Most, steps: Most },
    Corner { kind: Cave(full), rows: Least, cols: Least, steps: Least },
    Corner { kind: Cave(long_fall), rows: Most, cols: Most, steps: Least },
    Corner { kind: Cave(full), rows: Most, cols: Least, steps: Most },
    Corner { kind: Cave(full), rows: Least, cols: Most, steps: Most },
    Corner { kind: Cave(table), rows: Most, cols: Most, steps: Most },
    Corner { kind: Cave(motifs::hook), rows: Most, cols: Most, steps: Least },
    Corner { kind: Cave(empty), rows: Most, cols: Most, steps: Least },
    Corner { kind: Cave(serpentine), rows: Most, cols: Most, steps: Most },
    Corner { kind: Cave(stalks), rows: Most, cols: Most, steps: Most },
    Corner { kind: Cave(empty), rows: Least, cols: Least, steps: Most },
    Corner { kind: Cave(table), rows: Most, cols: Most, steps: Least },
    Corner { kind: Cave(full), rows: Most, cols: Least, steps: Least },
    Corner { kind: Cave(long_fall), rows: Most, cols: Most, steps: Most },
];

pub fn make(mut kind: Kind, request: Request, rng: &mut Rng) -> Case {
    loop {
        let Layout { minerals, opening } = kind(request, rng);
        let minerals = grounded(&minerals);
        if let Some(heights) = throws::choose(request, &minerals, &opening, rng) {
            return Case::Cave { minerals, heights };
        }
        // Rarely, every throw is illegal. Some other cave will do.
        kind = noise;
    }
}

pub fn full(Request { rows, cols, .. }: Request, _: &mut Rng) -> Layout {
    Layout { minerals: Grid::from_fn(rows, cols, |_| true), opening: vec![rows, 1] }
}

pub fn empty(Request { rows, cols, .. }: Request, _: &mut Rng) -> Layout {
    Layout { minerals: Grid::from_fn(rows, cols, |_| false), opening: Vec::new() }
}

pub fn noise(Request { rows, cols, .. }: Request, rng: &mut Rng) -> Layout {
    let density = rng.between(55, 80);
    Layout { minerals: Grid::from_fn(rows, cols, |_| rng.chance(density)), opening: Vec::new() }
}

/// A beam on top of a wall, which falls the whole height of the cave.
pub fn long_fall(Request { rows, cols, .. }: Request, rng: &mut Rng) -> Layout {
    let length = if rng.chance(50) { cols } else { rng.between(2, cols) };
    Layout {
        minerals: Grid::from_fn(rows, cols, |(row, col)| col == 0 || row == 0 && col < length),
        opening: vec![rows],
    }
}

/// Nearly the whole cave on one leg, so that it falls again and again.
pub fn table(Request { rows, cols, .. }: Request, rng: &mut Rng) -> Layout {
    let leg = rng.below(cols);
    let leg_height = rng.between(1, rows / 5 + 1);
    let density = rng.pick(&[85, 100]);
    let minerals = Grid::from_fn(rows, cols, |(row, col)| {
        col == leg || row + leg_height < rows && rng.chance(density)
    });
    Layout { minerals, opening: (1..=leg_height.min(rows)).rev().collect() }
}

/// One long winding cluster: the deepest recursion, and a chain of falls.
pub fn serpentine(Request { rows, cols, .. }: Request, _: &mut Rng) -> Layout {
    let cell = |(row, col): (usize, usize)| match (rows - row) % 4 {
        1 => col == 0,
        3 => col == cols - 1,
        _ => true,
    };
    Layout { minerals: Grid::from_fn(rows, cols, cell), opening: Vec::new() }
}

/// Many separate clusters, some with a cap that can land on a neighbour.
pub fn stalks(Request { rows, cols, .. }: Request, rng: &mut Rng) -> Layout {
    let mut minerals = Grid::from_fn(rows, cols, |_| false);
    for col in (0..cols).step_by(2) {
        let top = rng.below(rows);
        (top..rows).for_each(|row| minerals[(row, col)] = true);
        if rng.chance(30) {
            (col..cols.min(col + 3)).for_each(|col| minerals[(top, col)] = true);
        }
    }
    Layout { minerals, opening: Vec::new() }
}

/// Rings inside rings, on one leg, each held to the one around it by a single mineral.
pub fn rings(Request { rows, cols, .. }: Request, rng: &mut Rng) -> Layout {
    let spacing = rng.between(2, 3);
    let leg_height = rng.between(0, 2).min(rows - 1);
    let leg = rng.below(cols);
    let body = rows - leg_height;
    let depth = |row: usize, col: usize| row.min(body - 1 - row).min(col).min(cols - 1 - col);
    let tie_row = rng.between(body / 2, body * 2 / 3).min(body - 1);
    let cell = |(row, col): (usize, usize)| match row < body {
        // The ties are in one row, so that throws along it open the rings one after another.
        true => depth(row, col) % spacing == 0 || row == tie_row && col < cols / 2,
        false => col == leg,
    };
    let opening = if rng.chance(50) { vec![rows - tie_row; 2 * spacing] } else { Vec::new() };
    Layout { minerals: Grid::from_fn(rows, cols, cell), opening }
}

/// Thin, winding trees. Nearly every hit cuts off a branch, of any shape, above other branches.
pub fn branches(Request { rows, cols, .. }: Request, rng: &mut Rng) -> Layout {
    const HEADINGS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
    let mut minerals = Grid::from_fn(rows, cols, |_| false);
    let mut tips: Vec<_> =
        (0..rng.between(1, cols / 4 + 1)).map(|_| (rows - 1, rng.below(cols))).collect();
    tips.iter().for_each(|&root| minerals[root] = true);
    let mut tip = tips[0];
    let mut heading = HEADINGS[0];
    let loops = rng.pick(&[0, 0, 5]);
    for _ in 0..rows * cols * rng.between(1, 4) {
        if rng.chance(30) {
            heading = rng.pick(&HEADINGS);
        }
        let touching = |cell| {
            HEADINGS
                .iter()
                .filter_map(|&heading| minerals.offset(cell, heading))
                .filter(|&beside| minerals[beside])
                .count()
        };
        match minerals.offset(tip, heading).filter(|&next| {
            !minerals[next] && next.0 + 1 < rows && (touching(next) == 1 || rng.chance(loops))
        }) {
            Some(next) => {
                minerals[next] = true;
                tip = next;
                tips.push(next);
            }
            None if rng.chance(40) => tip = rng.pick(&tips),
            None => heading = rng.pick(&HEADINGS),
        }
    }
    Layout { minerals, opening: Vec::new() }
}
