//! Questions about a whole cave, answered by flooding a copy of it a word at a time.

use super::bits::{Bits, neighbours, runs_through};
use crate::base::budget::{Cancel, Stop};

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
    /// Minerals never pass each other in a column. So one that is `gap` rows above another falls
    /// at most `gap` rows further than that one does, and a cluster falls the least that any of
    /// its cells allows. Taking clusters in order of their fall settles each just once.
    pub fn settle(&mut self, bits: &Bits, cancel: &Cancel) -> Result<Bits, Stop> {
        let mut settled = bits.clone();
        // For each length of fall, the cells that can fall no further.
        let mut landings = vec![Vec::new(); bits.rows + 1];
        let note_cells_above =
            |landings: &mut [Vec<(u32, u64)>], index: usize, mut columns: u64, fall: usize| {
                for (gap, above) in
                    (index + bits.stride..bits.words.len()).step_by(bits.stride).enumerate()
                {
                    let met = columns & bits.words[above];
                    if met != 0 && gap > 0 {
                        landings[fall + gap].push((above as u32, met));
                    }
                    columns &= !met;
                    if columns == 0 {
                        break;
                    }
                }
            };
        for (index, (word, loose)) in settled.words.iter_mut().zip(self.loose(bits)).enumerate() {
            *word &= !loose;
            note_cells_above(&mut landings, index, *word, 0);
        }
        for fall in 1..landings.len() {
            cancel.check()?;
            for (index, seeds) in std::mem::take(&mut landings[fall]) {
                self.remove_clusters(index as usize, seeds, |index, cells| {
                    settled.words[index - fall * bits.stride] |= cells;
                    note_cells_above(&mut landings, index, cells, fall);
                });
            }
        }
        Ok(settled)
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
