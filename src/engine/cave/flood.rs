//! Questions about a whole cave, answered by flooding a copy of it a word at a time.

use super::bits::{Bits, neighbours, runs_through};
use crate::budget::{Cancel, Stop};

#[derive(Default)]
pub struct Flood {
    /// The minerals not yet flooded, laid out like the cave but with no floor.
    plane: Vec<u64>,
    stride: usize,
    pending: Vec<(usize, u64)>,
}

impl Flood {
    /// The minerals that are not joined to the floor.
    pub fn loose(&mut self, bits: &Bits) -> &[u64] {
        self.load(bits);
        for index in bits.stride..2 * bits.stride {
            self.remove_clusters(index, u64::MAX, |_, _| {});
        }
        &self.plane
    }

    pub fn count_clusters(&mut self, bits: &Bits) -> usize {
        self.load(bits);
        let mut clusters = 0;
        for index in 0..self.plane.len() {
            while self.plane[index] != 0 {
                self.remove_clusters(index, 1 << self.plane[index].trailing_zeros(), |_, _| {});
                clusters += 1;
            }
        }
        clusters
    }

    /// The cave once all its floating clusters have fallen.
    ///
    /// Clusters in the air keep their places relative to each other, so they fall as one plane
    /// that is never moved: only its distance from the cave grows.
    pub fn settle(&mut self, bits: &Bits, cancel: &Cancel) -> Result<Bits, Stop> {
        let mut resting = bits.clone();
        for (word, loose) in resting.words.iter_mut().zip(self.loose(bits)) {
            *word &= !loose;
        }
        let mut falling: Vec<usize> =
            (0..self.plane.len()).filter(|&index| self.plane[index] != 0).collect();
        let mut offset = 0;
        while !falling.is_empty() {
            cancel.check()?;
            offset += bits.stride;
            falling.retain(|&index| {
                let supported = self.plane[index] & resting.words[index - offset - bits.stride];
                if supported != 0 {
                    self.remove_clusters(index, supported, |index, cells| {
                        resting.words[index - offset] |= cells
                    });
                }
                self.plane[index] != 0
            });
        }
        Ok(resting)
    }

    fn load(&mut self, bits: &Bits) {
        self.plane.clone_from(&bits.words);
        self.plane[..bits.stride].fill(0);
        self.stride = bits.stride;
    }

    /// Takes out the clusters that hold any of `seeds` in word `index`, handing over each piece.
    fn remove_clusters(&mut self, index: usize, seeds: u64, mut removed: impl FnMut(usize, u64)) {
        let Self { plane, stride, pending } = self;
        let mut take = |index: usize, seeds: u64, pending: &mut Vec<(usize, u64)>| {
            if plane[index] & seeds != 0 {
                let cells = runs_through(plane[index], plane[index] & seeds);
                plane[index] &= !cells;
                pending.push((index, cells));
            }
        };
        take(index, seeds, pending);
        while let Some((index, cells)) = pending.pop() {
            removed(index, cells);
            for (index, seeds) in neighbours(index, cells, *stride) {
                take(index, seeds, pending);
            }
        }
    }
}
