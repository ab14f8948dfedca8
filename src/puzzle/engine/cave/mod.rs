//! The cave: sticks break minerals, and loose clusters fall.

mod bits;
mod fall;
mod flood;
mod search;
mod word_set;

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use self::bits::Bits;
use self::search::Searches;
use super::{Grid, Position, Side, Throw};
use crate::base::budget::memory::Charge;
use crate::base::budget::{Cancel, Stop};

/// What one throw did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The column of the broken mineral, from 1.
    pub hit: Option<usize>,
    pub fallen: usize,
    pub fallen_clusters: usize,
    /// Rows that the last cluster to land fell.
    pub drop: usize,
    /// Whether some cluster landed on none of the lowest cells of its columns.
    pub hooked: bool,
}

#[derive(Clone, Debug)]
pub struct Cave(Rc<State>);

#[derive(Clone, Debug)]
struct State {
    bits: Bits,
    minerals: usize,
    /// The first floating mineral of a cave that has not been settled.
    floating: Option<Position>,
    steps: u64,
    next_side: Side,
    last: Outcome,
    _charge: Charge,
}

/// Buffers reused by every cave, so that worlds stay small and steps do not allocate.
#[derive(Default)]
struct Scratch {
    searches: Searches,
    flood: flood::Flood,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Cave {
    /// Floating clusters stay where they are until [`Cave::settle`].
    pub fn new(minerals: &Grid<bool>) -> Self {
        let bits = Bits::new(minerals);
        let floating = SCRATCH.with_borrow_mut(|scratch| bits.first_of(scratch.flood.loose(&bits)));
        Self(Rc::new(State {
            minerals: bits.count(),
            floating,
            steps: 0,
            next_side: Side::Left,
            last: Outcome::default(),
            _charge: Charge::new(size_of::<State>() + size_of_val(bits.words.as_slice())),
            bits,
        }))
    }

    pub fn grid(&self) -> Grid<bool> {
        self.0.bits.grid_of(&self.0.bits.words)
    }

    pub fn rows(&self) -> usize {
        self.0.bits.rows
    }

    pub fn cols(&self) -> usize {
        self.0.bits.cols
    }

    pub fn steps(&self) -> u64 {
        self.0.steps
    }

    pub fn minerals(&self) -> usize {
        self.0.minerals
    }

    pub fn mineral(&self, (row, col): Position) -> bool {
        self.0.bits.get(self.0.bits.cell(self.rows() - row, col))
    }

    pub fn clusters(&self) -> usize {
        SCRATCH.with_borrow_mut(|scratch| scratch.flood.count_clusters(&self.0.bits))
    }

    /// The side opposite the last throw, or the left.
    pub fn next_side(&self) -> Side {
        self.0.next_side
    }

    pub fn last_outcome(&self) -> Outcome {
        self.0.last
    }

    /// The first mineral, in reading order, that nothing holds up.
    pub fn first_floating(&self) -> Option<Position> {
        self.0.floating
    }

    /// Every mineral that nothing holds up.
    pub fn floating(&self) -> Grid<bool> {
        let bits = &self.0.bits;
        SCRATCH.with_borrow_mut(|scratch| bits.grid_of(scratch.flood.loose(bits)))
    }

    /// Lets every floating cluster fall. This is not a step.
    pub fn settle(&mut self, cancel: &Cancel) -> Result<(), Stop> {
        if self.0.floating.is_some() {
            let bits =
                SCRATCH.with_borrow_mut(|scratch| scratch.flood.settle(&self.0.bits, cancel))?;
            let state = Rc::make_mut(&mut self.0);
            state.bits = bits;
            state.floating = None;
        }
        Ok(())
    }

    /// The cave must be settled, and may be left floating. This is not a step.
    pub fn set_mineral(&mut self, (row, col): Position, is_mineral: bool) {
        if self.mineral((row, col)) == is_mineral {
            return;
        }
        let State { bits, minerals, floating, .. } = Rc::make_mut(&mut self.0);
        let cell = bits.cell(bits.rows - row, col);
        bits.flip(cell);
        *minerals = if is_mineral { *minerals + 1 } else { *minerals - 1 };
        *floating = match (is_mineral, bits.groups_around(cell)) {
            (true, 0) => Some((row, col)),
            (true, _) | (false, 0 | 1) => None,
            (false, _) => {
                SCRATCH.with_borrow_mut(|scratch| bits.first_of(scratch.flood.loose(bits)))
            }
        };
    }

    /// The cave must be settled. A stick outside its heights misses.
    pub fn throw(&mut self, throw: Throw) -> Outcome {
        let state = Rc::make_mut(&mut self.0);
        let bits = &mut state.bits;
        let mut outcome = Outcome::default();
        if let Some(col) = bits.first_met(throw) {
            let hit = bits.cell(throw.height, col);
            bits.clear(hit);
            state.minerals -= 1;
            if let Some(neighbours) = search::parted_neighbours(bits, hit, throw.side) {
                SCRATCH.with_borrow_mut(|scratch| {
                    outcome =
                        fall::drop_clusters(bits, scratch.searches.floating(bits, neighbours));
                });
            }
            outcome.hit = Some(col + 1);
        }
        state.steps += 1;
        state.next_side = throw.side.opposite();
        state.last = outcome;
        outcome
    }
}

/// `minerals` without those that would float.
pub fn grounded(minerals: &Grid<bool>) -> Grid<bool> {
    let floating = Cave::new(minerals).floating();
    Grid::from_fn(minerals.rows(), minerals.cols(), |position| {
        minerals[position] && !floating[position]
    })
}

impl PartialEq for Cave {
    fn eq(&self, other: &Self) -> bool {
        self.0.minerals == other.0.minerals && self.0.bits == other.0.bits
    }
}

impl Eq for Cave {}

impl Hash for Cave {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.bits.hash(hasher);
    }
}
