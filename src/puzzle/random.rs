//! The generator behind a script's random numbers and worlds.
//!
//! One seed must give the same numbers on every platform and in every release, so nothing here
//! may change: not the constants, nor the order in which numbers are drawn.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::puzzle::engine::{Basket, Grid, grounded};

/// PCG's default stream.
const STREAM: u128 = 0x0a02_bdbf_7bb3_c0a7_ac28_fa16_a64a_bf96;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: i64) -> Self {
        Self(Pcg64::new(u128::from(seed.cast_unsigned()), STREAM))
    }

    /// Uniform from `low` to `high`, both included. `low` is at most `high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let width = high.abs_diff(low);
        let mask = u64::MAX.checked_shr(width.leading_zeros()).unwrap_or(0);
        loop {
            let offset = self.0.next_u64() & mask;
            if offset <= width {
                return low.wrapping_add_unsigned(offset);
            }
        }
    }

    /// Five cells in eight are minerals, less those that would float: dense enough to reach the
    /// roof, sparse enough for overhangs.
    pub fn cave(&mut self, rows: usize, cols: usize) -> Grid<bool> {
        grounded(&Grid::from_fn(rows, cols, |_| self.between(1, 8) <= 5))
    }

    /// Amounts from 0 to 100, as the judge allows.
    pub fn rain(&mut self, rows: usize, cols: usize) -> Grid<Basket> {
        Grid::with_usual_clouds(&Grid::from_fn(rows, cols, |_| self.between(0, 100).unsigned_abs()))
    }
}
