//! Rain fields, and moves for them.

use super::dice::Dice;
use super::{Corner, Request};
use crate::engine::{Direction, Grid, Move};
use crate::judge::{Case, Problem};

const FULL: usize = 0;
const DRY: usize = 1;
const HALF_DRY: usize = 2;
const ANY: usize = 3;
const KINDS: usize = 9;

pub const CORNERS: &[Corner] = &[
    (FULL, true, true, true),
    (DRY, false, false, false),
    (HALF_DRY, true, true, true),
    (DRY, true, true, true),
    (FULL, false, false, true),
    (ANY, true, true, false),
    (DRY, false, false, true),
];

pub fn make(Request { kind, rows: side, steps, .. }: Request, dice: &mut Dice) -> Case {
    let most = Problem::MAX_WATER as usize;
    let water = Grid::from_fn(side, side, |(row, col)| {
        let amount = match kind % KINDS {
            FULL => most,
            DRY => 0,
            // Half of the baskets get a cloud at every move, which is the most work for a solution
            // that looks clouds up in a list.
            HALF_DRY => {
                if row < side / 2 {
                    1
                } else {
                    most
                }
            }
            ANY => dice.between(0, most),
            4 => dice.between(0, 1),
            5 => {
                if dice.chance(15) {
                    dice.between(1, 3)
                } else {
                    0
                }
            }
            6 => (row + col) % 2 * dice.between(1, 4),
            7 => dice.pick(&[0, 0, 1, 2, most - 1, most]),
            _ => dice.between(0, 3),
        };
        amount as u64
    });
    // Short moves alone tell other faults apart from trouble with wrapping.
    let longest = if steps < Problem::MAX_STEPS && dice.chance(40) {
        side - 1
    } else {
        Problem::MAX_DISTANCE as usize
    };
    let first_direction = dice.below(Direction::ALL.len());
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
        let distance =
            if dice.chance(50) { dice.pick(&edge_cases) } else { dice.between(1, longest) };
        // A long run starts with every direction, and with the longest and shortest distances.
        let is_tour = steps >= 16 && index < 16;
        Move {
            direction: if is_tour {
                Direction::ALL[(first_direction + 3 * index) % 8]
            } else {
                dice.pick(&Direction::ALL)
            },
            distance: if is_tour && index.is_multiple_of(5) {
                [longest, 1][index % 2]
            } else {
                distance.clamp(1, longest)
            } as u64,
        }
    };
    let mut moves: Vec<_> = (0..steps).map(movement).collect();
    if let (HALF_DRY, Some(second)) = (kind % KINDS, moves.get_mut(1)) {
        // The clouds of the wet half must water the dry half, for the two to stay even.
        *second = Move { direction: Direction::North, distance: side as u64 / 2 };
    }
    Case::Rain { water, moves }
}
