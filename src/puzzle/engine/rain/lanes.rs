//! A field's storage: a byte for each basket, over a wide reserve.
//!
//! The rules only ask whether a basket holds 1 or 2, and a move changes it by -2 to +5. So moves
//! work on a capped amount in one byte, and the rest of the water waits in the reserve.

use multiversion::multiversion;

use super::Basket;
use crate::puzzle::engine::{Grid, Position};

/// Baskets handled at once. Planes are padded to a whole number of blocks.
pub const BLOCK: usize = 64;

pub const MOVES_PER_REBALANCE: u64 = 36;

/// Enough to evaporate at every move until the next rebalance, so a basket with a reserve never
/// looks nearly dry.
const CAP: u64 = 2 * MOVES_PER_REBALANCE;

const _: () =
    assert!(CAP + 5 * MOVES_PER_REBALANCE <= u8::MAX as u64, "rain must not overflow a lane");

/// Each plane holds the rows end to end, with one dry, cloudless basket after each row, so that
/// diagonals need no edge checks.
#[derive(Clone, Debug)]
pub struct Lanes {
    pub rows: usize,
    pub cols: usize,
    pub working: Vec<u8>,
    /// 1 for a cloud, 0 for none. It has a spare block at the end, for a move to use.
    pub clouds: Vec<u8>,
    reserve: Vec<u64>,
    reserve_total: u64,
}

impl Lanes {
    pub fn new(baskets: &Grid<Basket>) -> Self {
        let (rows, cols) = baskets.size();
        let length = (rows * (cols + 1)).next_multiple_of(BLOCK);
        let mut clouds = vec![0; length + BLOCK];
        let mut reserve = vec![0; length];
        for (row, line) in baskets.lines().enumerate() {
            for (index, basket) in (row * (cols + 1)..).zip(line) {
                clouds[index] = u8::from(basket.cloud);
                reserve[index] = basket.water;
            }
        }
        let mut lanes =
            Self { rows, cols, working: vec![0; length], clouds, reserve, reserve_total: 0 };
        lanes.rebalance();
        lanes
    }

    pub fn stride(&self) -> usize {
        self.cols + 1
    }

    pub fn bytes(&self) -> usize {
        self.working.len() * (2 + size_of::<u64>())
    }

    pub fn basket(&self, (row, col): Position) -> Basket {
        let index = row * self.stride() + col;
        Basket {
            water: self.reserve[index] + u64::from(self.working[index]),
            cloud: self.clouds[index] != 0,
        }
    }

    pub fn set(&mut self, (row, col): Position, Basket { water, cloud }: Basket) {
        let index = row * self.stride() + col;
        let kept = water.min(CAP);
        self.reserve_total = self.reserve_total - self.reserve[index] + (water - kept);
        self.reserve[index] = water - kept;
        self.working[index] = kept as u8;
        self.clouds[index] = u8::from(cloud);
    }

    pub fn total_water(&self) -> u64 {
        self.reserve_total + sum(&self.working)
    }

    pub fn total_clouds(&self) -> u64 {
        sum(&self.clouds)
    }

    pub fn rebalance(&mut self) {
        self.reserve_total = rebalance(&mut self.working, &mut self.reserve);
    }

    pub fn amounts(&self) -> impl Iterator<Item = u64> {
        self.working
            .iter()
            .zip(&self.reserve)
            .map(|(&working, reserve)| reserve + u64::from(working))
    }
}

/// Equal fields may split their water differently.
impl PartialEq for Lanes {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.cols) == (other.rows, other.cols)
            && self.clouds == other.clouds
            && self.amounts().eq(other.amounts())
    }
}

/// Returns the total left in the reserve.
#[cfg_attr(feature = "avx2-only", multiversion(targets("x86_64+avx2")))]
#[cfg_attr(
    not(feature = "avx2-only"),
    multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))
)]
fn rebalance(working: &mut [u8], reserve: &mut [u64]) -> u64 {
    let mut total = 0;
    for (working, reserve) in working.iter_mut().zip(reserve) {
        let water = *reserve + u64::from(*working);
        let kept = water.min(CAP);
        *working = kept as u8;
        *reserve = water - kept;
        total += *reserve;
    }
    total
}

fn sum(plane: &[u8]) -> u64 {
    let blocks = plane.as_chunks::<BLOCK>().0.iter();
    blocks.map(|block| u64::from(block.iter().map(|&byte| u32::from(byte)).sum::<u32>())).sum()
}
