//! The rain field: clouds drift, rain and re-form.

mod lanes;
mod sweep;

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use self::lanes::Lanes;
use super::{Grid, Move, Position};
use crate::base::budget::memory::Charge;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Basket {
    pub water: u64,
    pub cloud: bool,
}

impl Grid<Basket> {
    /// These amounts under the four clouds that the judge starts with, at the bottom left.
    pub fn with_usual_clouds(water: &Grid<u64>) -> Self {
        let rows = water.rows();
        Self::from_fn(rows, water.cols(), |(row, col)| Basket {
            water: water[(row, col)],
            cloud: row + 2 >= rows && col < 2,
        })
    }

    pub fn cloudless(water: &Grid<u64>) -> Self {
        water.map(|&water| Basket { water, cloud: false })
    }

    #[cfg(feature = "tools")]
    pub fn has_usual_clouds(&self) -> bool {
        *self == Self::with_usual_clouds(&self.water())
    }

    pub fn water(&self) -> Grid<u64> {
        self.map(|basket| basket.water)
    }
}

#[derive(Clone, Debug)]
pub struct Field(Rc<State>);

#[derive(Clone, Debug)]
struct State {
    lanes: Lanes,
    steps: u64,
    _charge: Charge,
}

thread_local! {
    /// Reused by every field, so that worlds stay small and moves do not allocate.
    static SCRATCH: RefCell<sweep::Scratch> = RefCell::default();
}

impl Field {
    pub fn new(baskets: &Grid<Basket>) -> Self {
        let lanes = Lanes::new(baskets);
        let charge = Charge::new(size_of::<State>() + lanes.bytes());
        Self(Rc::new(State { lanes, steps: 0, _charge: charge }))
    }

    pub fn grid(&self) -> Grid<Basket> {
        Grid::from_fn(self.rows(), self.cols(), |position| self.basket(position))
    }

    pub fn rows(&self) -> usize {
        self.0.lanes.rows
    }

    pub fn cols(&self) -> usize {
        self.0.lanes.cols
    }

    pub fn steps(&self) -> u64 {
        self.0.steps
    }

    pub fn basket(&self, position: Position) -> Basket {
        self.0.lanes.basket(position)
    }

    /// This is not a step.
    pub fn set_basket(&mut self, position: Position, basket: Basket) {
        Rc::make_mut(&mut self.0).lanes.set(position, basket);
    }

    pub fn water(&self) -> u64 {
        self.0.lanes.total_water()
    }

    pub fn clouds(&self) -> u64 {
        self.0.lanes.total_clouds()
    }

    /// One whole move: drift, rain, copy and evaporate.
    pub fn advance(&mut self, movement: Move) {
        let state = Rc::make_mut(&mut self.0);
        SCRATCH.with_borrow_mut(|scratch| scratch.advance(&mut state.lanes, movement));
        state.steps += 1;
        if state.steps.is_multiple_of(lanes::MOVES_PER_REBALANCE) {
            state.lanes.rebalance();
        }
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.0.lanes == other.0.lanes
    }
}

impl Eq for Field {}

impl Hash for Field {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.lanes.clouds.hash(hasher);
        self.0.lanes.amounts().for_each(|amount| amount.hash(hasher));
    }
}
