//! Rain fields, and moves for them.

use super::Bound::{Least, Most};
use super::Kind::Rain;
use super::rng::Rng;
use super::{Corner, Request};
use crate::puzzle::engine::{Direction, Grid, Move};
use crate::puzzle::input::{Case, Problem};

#[derive(Clone, Copy)]
pub enum Kind {
    Full,
    Dry,
    /// Half of the baskets get a cloud at every move, which is the most work for a solution that
    /// looks clouds up in a list.
    HalfDry,
    Any,
    DryOrOne,
    Sparse,
    Chequered,
    Extremes,
    Shallow,
}

pub const KINDS: [Kind; 9] = [
    Kind::Full,
    Kind::Dry,
    Kind::HalfDry,
    Kind::Any,
    Kind::DryOrOne,
    Kind::Sparse,
    Kind::Chequered,
    Kind::Extremes,
    Kind::Shallow,
];

pub const CORNERS: &[Corner] = &[
    Corner { kind: Rain(Kind::Full), rows: Most, cols: Most, steps: Most },
    Corner { kind: Rain(Kind::Dry), rows: Least, cols: Least, steps: Least },
    Corner { kind: Rain(Kind::HalfDry), rows: Most, cols: Most, steps: Most },
    Corner { kind: Rain(Kind::Dry), rows: Most, cols: Most, steps: Most },
    Corner { kind: Rain(Kind::Full), rows: Least, cols: Least, steps: Most },
    Corner { kind: Rain(Kind::Any), rows: Most, cols: Most, steps: Least },
    Corner { kind: Rain(Kind::Dry), rows: Least, cols: Least, steps: Most },
];

pub fn make(kind: Kind, Request { rows: side, steps, .. }: Request, rng: &mut Rng) -> Case {
    let most = Problem::MAX_WATER as usize;
    let water = Grid::from_fn(side, side, |(row, col)| {
        let amount = match kind {
            Kind::Full => most,
            Kind::Dry => 0,
            Kind::HalfDry if row < side / 2 => 1,
            Kind::HalfDry => most,
            Kind::Any => rng.between(0, most),
            Kind::DryOrOne => rng.between(0, 1),
            Kind::Sparse if rng.chance(15) => rng.between(1, 3),
            Kind::Sparse => 0,
            Kind::Chequered => (row + col) % 2 * rng.between(1, 4),
            Kind::Extremes => rng.pick(&[0, 0, 1, 2, most - 1, most]),
            Kind::Shallow => rng.between(0, 3),
        };
        amount as u64
    });
    // Short moves alone tell other faults apart from trouble with wrapping.
    let longest = if steps < Problem::MAX_STEPS && rng.chance(40) {
        side - 1
    } else {
        Problem::MAX_DISTANCE as usize
    };
    let first_direction = rng.below(Direction::ALL.len());
    let movement = |index: usize| {
        let edge_cases = [
            1,
            side - 1,
            side,
            side + 1,
            2 * side - 1,
            2 * side,
            2 * side + 1,
            longest - 1,
            longest,
        ];
        let distance = if rng.chance(50) { rng.pick(&edge_cases) } else { rng.between(1, longest) };
        // A long run starts with every direction, and with the longest and shortest distances.
        let is_tour = steps >= 16 && index < 16;
        Move {
            direction: if is_tour {
                Direction::ALL[(first_direction + 3 * index) % 8]
            } else {
                rng.pick(&Direction::ALL)
            },
            distance: if is_tour && index.is_multiple_of(5) {
                [longest, 1][index % 2]
            } else {
                distance.clamp(1, longest)
            } as u64,
        }
    };
    let mut moves: Vec<_> = (0..steps).map(movement).collect();
    if let (Kind::HalfDry, Some(second)) = (kind, moves.get_mut(1)) {
        // The clouds of the wet half must water the dry half, for the two to stay even.
        *second = Move { direction: Direction::North, distance: side as u64 / 2 };
    }
    Case::Rain { water, moves }
}
