//! Dropping the clusters that a throw cut loose.

use super::Outcome;
use super::bits::Bits;

#[derive(Default)]
pub struct Cluster {
    /// Word indexes, lowest first, each with the cluster's cells in that word.
    words: Vec<(usize, u64)>,
    landed: bool,
    /// For each column of words, the columns of cells met so far.
    columns: Vec<u64>,
}

impl Cluster {
    pub fn refill(&mut self, words: impl Iterator<Item = (usize, u64)>) {
        self.words.clear();
        self.words.extend(words);
        self.landed = false;
    }

    /// Whether minerals or the floor are in the way, `offset` words down. The lowest word comes
    /// first and meets the floor before any index could fall below it.
    fn is_blocked(&self, bits: &Bits, offset: usize) -> bool {
        self.words.iter().any(|&(index, cells)| bits.words[index - offset] & cells != 0)
    }

    /// Whether it has air under the lowest cell of every one of its columns.
    fn hangs(&mut self, bits: &Bits, offset: usize) -> bool {
        self.columns.clear();
        self.columns.resize(bits.stride, 0);
        self.words.iter().all(|&(index, cells)| {
            let met = &mut self.columns[index % bits.stride];
            let lowest = cells & !*met;
            *met |= cells;
            bits.words[index - offset - bits.stride] & lowest == 0
        })
    }
}

/// Clusters in the air never touch each other, so the order in which they are tried at one
/// height cannot matter.
pub fn drop_clusters(bits: &mut Bits, clusters: &mut [Cluster]) -> Outcome {
    let mut outcome = Outcome { fallen_clusters: clusters.len(), ..Outcome::default() };
    for &(index, cells) in clusters.iter().flat_map(|cluster| &cluster.words) {
        bits.words[index] &= !cells;
        outcome.fallen += cells.count_ones() as usize;
    }
    let mut in_the_air = clusters.len();
    while in_the_air > 0 {
        outcome.drop += 1;
        let offset = outcome.drop * bits.stride;
        for cluster in clusters.iter_mut() {
            if !cluster.landed && cluster.is_blocked(bits, offset + bits.stride) {
                for &(index, cells) in &cluster.words {
                    bits.words[index - offset] |= cells;
                }
                outcome.hooked |= cluster.hangs(bits, offset);
                cluster.landed = true;
                in_the_air -= 1;
            }
        }
    }
    outcome
}
