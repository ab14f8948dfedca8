//! A set of word indexes that gives them back in order, with no sorting and no repeats.

use super::bits::WORD;

pub struct WordSet {
    bits: Vec<u64>,
    /// Every set bit is in `bits[low..high]`, so a small set stays cheap in a large cave.
    low: usize,
    high: usize,
}

impl Default for WordSet {
    fn default() -> Self {
        Self { bits: Vec::new(), low: usize::MAX, high: 0 }
    }
}

impl WordSet {
    pub fn make_room(&mut self, indexes: usize) {
        self.bits.resize(indexes.div_ceil(WORD), 0);
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize) {
        self.bits[index / WORD] |= 1 << (index % WORD);
        self.low = self.low.min(index / WORD);
        self.high = self.high.max(index / WORD + 1);
    }

    #[inline(always)]
    pub fn pop_lowest(&mut self) -> Option<usize> {
        while self.low < self.high {
            let bits = &mut self.bits[self.low];
            if *bits != 0 {
                let lowest = bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                let index = self.low * WORD + lowest;
                if *bits == 0 && self.low + 1 == self.high {
                    (self.low, self.high) = (usize::MAX, 0);
                }
                return Some(index);
            }
            self.low += 1;
        }
        None
    }

    /// It may say no of a set that is empty.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.low >= self.high
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (self.low..self.high).flat_map(|group| {
            let remaining = std::iter::successors(Some(self.bits[group]), |bits| {
                Some(bits & bits.wrapping_sub(1))
            });
            remaining
                .take_while(|&bits| bits != 0)
                .map(move |bits| group * WORD + bits.trailing_zeros() as usize)
        })
    }

    pub fn clear(&mut self) {
        if self.low < self.high {
            self.bits[self.low..self.high].fill(0);
        }
        self.low = usize::MAX;
        self.high = 0;
    }
}
