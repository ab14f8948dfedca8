//! Kinds of cave.

use super::dice::Dice;
use super::{Corner, Request, motifs, throws};
use crate::engine::{Grid, grounded};
use crate::judge::Case;

/// A cave, and the first throws that it was built for.
pub type Setting = (Grid<bool>, Vec<usize>);

type Kind = fn(Request, &mut Dice) -> Setting;

/// The kinds that expose the most come more than once.
const KINDS: [Kind; 17] = [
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

// Indexes into `KINDS`.
const FULL: usize = 0;
const EMPTY: usize = 1;
const LONG_FALL: usize = 2;
const TABLE: usize = 3;
const SERPENTINE: usize = 4;
const HOOK: usize = 5;
const STALKS: usize = 10;

/// Later throws can mend what a wrong one did, so the largest falls also come as the only throw.
pub const CORNERS: &[Corner] = &[
    (FULL, true, true, true),
    (FULL, false, false, false),
    (LONG_FALL, true, true, false),
    (FULL, true, false, true),
    (FULL, false, true, true),
    (TABLE, true, true, true),
    (HOOK, true, true, false),
    (EMPTY, true, true, false),
    (SERPENTINE, true, true, true),
    (STALKS, true, true, true),
    (EMPTY, false, false, true),
    (TABLE, true, true, false),
    (FULL, true, false, false),
    (LONG_FALL, true, true, true),
];

pub fn make(request: Request, dice: &mut Dice) -> Case {
    let mut kind = KINDS[request.kind % KINDS.len()];
    loop {
        let (minerals, opening) = kind(request, dice);
        let minerals = grounded(&minerals);
        if let Some(heights) = throws::choose(request, &minerals, &opening, dice) {
            return Case::Cave { minerals, heights };
        }
        // Rarely, every throw is illegal. Some other cave will do.
        kind = noise;
    }
}

fn full(Request { rows, cols, .. }: Request, _: &mut Dice) -> Setting {
    (Grid::from_fn(rows, cols, |_| true), vec![rows, 1])
}

fn empty(Request { rows, cols, .. }: Request, _: &mut Dice) -> Setting {
    (Grid::from_fn(rows, cols, |_| false), Vec::new())
}

fn noise(Request { rows, cols, .. }: Request, dice: &mut Dice) -> Setting {
    let density = dice.between(55, 80);
    (Grid::from_fn(rows, cols, |_| dice.chance(density)), Vec::new())
}

/// A beam on top of a wall, which falls the whole height of the cave.
fn long_fall(Request { rows, cols, .. }: Request, dice: &mut Dice) -> Setting {
    let length = if dice.chance(50) { cols } else { dice.between(2, cols) };
    (Grid::from_fn(rows, cols, |(row, col)| col == 0 || row == 0 && col < length), vec![rows])
}

/// Nearly the whole cave on one leg, so that it falls again and again.
fn table(Request { rows, cols, .. }: Request, dice: &mut Dice) -> Setting {
    let (leg, leg_height) = (dice.below(cols), dice.between(1, rows / 5 + 1));
    let density = dice.pick(&[85, 100]);
    let minerals = Grid::from_fn(rows, cols, |(row, col)| {
        col == leg || row + leg_height < rows && dice.chance(density)
    });
    (minerals, (1..=leg_height.min(rows)).rev().collect())
}

/// One long winding cluster: the deepest recursion, and a chain of falls.
fn serpentine(Request { rows, cols, .. }: Request, _: &mut Dice) -> Setting {
    let cell = |(row, col): (usize, usize)| match (rows - row) % 4 {
        1 => col == 0,
        3 => col == cols - 1,
        _ => true,
    };
    (Grid::from_fn(rows, cols, cell), Vec::new())
}

/// Many separate clusters, some with a cap that can land on a neighbour.
fn stalks(Request { rows, cols, .. }: Request, dice: &mut Dice) -> Setting {
    let mut minerals = Grid::from_fn(rows, cols, |_| false);
    for col in (0..cols).step_by(2) {
        let top = dice.below(rows);
        (top..rows).for_each(|row| minerals[(row, col)] = true);
        if dice.chance(30) {
            (col..cols.min(col + 3)).for_each(|col| minerals[(top, col)] = true);
        }
    }
    (minerals, Vec::new())
}

/// Rings inside rings, on one leg, each held to the one around it by a single mineral.
fn rings(Request { rows, cols, .. }: Request, dice: &mut Dice) -> Setting {
    let (spacing, leg_height, leg) =
        (dice.between(2, 3), dice.between(0, 2).min(rows - 1), dice.below(cols));
    let body = rows - leg_height;
    let depth = |row: usize, col: usize| row.min(body - 1 - row).min(col).min(cols - 1 - col);
    let tie_row = dice.between(body / 2, body * 2 / 3).min(body - 1);
    let cell = |(row, col): (usize, usize)| match row < body {
        // The ties are in one row, so that throws along it open the rings one after another.
        true => depth(row, col) % spacing == 0 || row == tie_row && col < cols / 2,
        false => col == leg,
    };
    let opening = if dice.chance(50) { vec![rows - tie_row; 2 * spacing] } else { Vec::new() };
    (Grid::from_fn(rows, cols, cell), opening)
}

/// Thin, winding trees. Nearly every hit cuts off a branch, of any shape, above other branches.
fn branches(Request { rows, cols, .. }: Request, dice: &mut Dice) -> Setting {
    const HEADINGS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
    let mut minerals = Grid::from_fn(rows, cols, |_| false);
    let mut tips: Vec<_> =
        (0..dice.between(1, cols / 4 + 1)).map(|_| (rows - 1, dice.below(cols))).collect();
    tips.iter().for_each(|&root| minerals[root] = true);
    let (mut tip, mut heading, loops) = (tips[0], HEADINGS[0], dice.pick(&[0, 0, 5]));
    for _ in 0..rows * cols * dice.between(1, 4) {
        if dice.chance(30) {
            heading = dice.pick(&HEADINGS);
        }
        let touching = |cell| {
            HEADINGS
                .iter()
                .filter_map(|&heading| minerals.offset(cell, heading))
                .filter(|&beside| minerals[beside])
                .count()
        };
        match minerals.offset(tip, heading).filter(|&next| {
            !minerals[next] && next.0 + 1 < rows && (touching(next) == 1 || dice.chance(loops))
        }) {
            Some(next) => {
                (minerals[next], tip) = (true, next);
                tips.push(next);
            }
            None if dice.chance(40) => tip = dice.pick(&tips),
            None => heading = dice.pick(&HEADINGS),
        }
    }
    (minerals, Vec::new())
}
