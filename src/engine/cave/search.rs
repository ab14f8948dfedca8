//! Finding what a hit cut loose, without looking at more of the cave than needed.
//!
//! Everything stood before the hit, so only a neighbour of the broken cell can float now, and at
//! least one neighbour, counting the floor, still stands.

use std::collections::VecDeque;

use super::bits::{Bits, WORD, for_each_neighbour, runs_through};
use super::fall::Cluster;
use crate::engine::Side;

/// Above, ahead and below. The stick came through the fourth.
const NEIGHBOURS: usize = 3;

/// Words that each search visits nearest first, in the hope of meeting another, before it heads
/// for the floor.
const NEARBY: usize = 96;

pub type Neighbours = [Option<usize>; NEIGHBOURS];

/// One cell from each group of minerals around `hit`, unless they all still touch at its
/// corners: then they stand as they did, and no search is needed.
#[inline]
pub fn parted_neighbours(bits: &Bits, hit: usize, from: Side) -> Option<Neighbours> {
    let row = bits.stride * WORD;
    let ahead = if from == Side::Left { hit + 1 } else { hit - 1 };
    let has_ahead = bits.get(ahead);
    let apart = |cell: usize, corner: usize| (bits.get(cell) && !(has_ahead && bits.get(corner))).then_some(cell);
    let neighbours = [
        apart(hit + row, ahead + row),
        has_ahead.then_some(ahead),
        apart(hit - row, ahead.wrapping_sub(row)),
    ];
    (neighbours.iter().flatten().count() > 1).then_some(neighbours)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Status {
    /// Never started, or met another search, whose answer is its answer.
    #[default]
    Idle,
    Running,
    Grounded,
    Floating,
}

#[derive(Default)]
struct Search {
    status: Status,
    pending: VecDeque<u32>,
    /// The words in which it has marked cells.
    touched: Vec<u32>,
}

/// A search from each neighbour. They take turns, so cutting a chip off a mountain costs only as
/// much as the chip.
#[derive(Default)]
pub struct Searches {
    searches: [Search; NEIGHBOURS],
    /// For each word, the cells that each search has reached. All zero between throws.
    marks: Vec<[u64; NEIGHBOURS]>,
    clusters: [Cluster; NEIGHBOURS],
}

impl Searches {
    /// The clusters among `neighbours` that float.
    pub fn floating(&mut self, bits: &Bits, neighbours: Neighbours) -> &mut [Cluster] {
        if self.marks.len() < bits.words.len() {
            self.marks.resize(bits.words.len(), [0; NEIGHBOURS]);
        }
        for (which, cell) in neighbours.into_iter().enumerate() {
            if let Some(cell) = cell {
                self.searches[which].status = Status::Running;
                self.reach(bits, which, cell / WORD, 1 << (cell % WORD));
            }
        }
        let mut turn = 0;
        while self.is_undecided() {
            for which in 0..NEIGHBOURS {
                if turn < NEARBY {
                    self.visit(bits, which, VecDeque::pop_front);
                } else {
                    // Longer turns, as by now the answer is far off.
                    for _ in 0..NEARBY {
                        if !self.visit(bits, which, VecDeque::pop_back) {
                            break;
                        }
                    }
                }
            }
            turn += 1;
        }
        self.collect()
    }

    /// The last search left needs no answer if none has found the floor: it must be the one
    /// that stands.
    fn is_undecided(&self) -> bool {
        let count = |status| self.searches.iter().filter(|search| search.status == status).count();
        let running = count(Status::Running);
        running > 1 || running == 1 && count(Status::Grounded) > 0
    }

    /// Spreads a running search from one pending word. Returns whether there was one.
    #[inline(always)]
    fn visit(&mut self, bits: &Bits, which: usize, next: impl Fn(&mut VecDeque<u32>) -> Option<u32>) -> bool {
        let search = &mut self.searches[which];
        if search.status != Status::Running {
            return false;
        }
        let Some(index) = next(&mut search.pending) else {
            search.status = Status::Floating;
            return false;
        };
        let cells = self.marks[index as usize][which];
        for_each_neighbour(index as usize, cells, bits.stride, |index, seeds| self.reach(bits, which, index, seeds));
        true
    }

    #[inline(always)]
    fn reach(&mut self, bits: &Bits, which: usize, index: usize, seeds: u64) {
        let (word, marks) = (bits.words[index], &mut self.marks[index]);
        let fresh = seeds & word & !marks[which];
        if fresh == 0 {
            return;
        }
        let claimed = (marks[0] | marks[1] | marks[2]) & fresh != 0;
        if claimed && (0..NEIGHBOURS).any(|other| marks[other] & fresh != 0 && self.searches[other].status != Status::Idle) {
            self.searches[which].status = Status::Idle;
            return;
        }
        let search = &mut self.searches[which];
        if marks[which] == 0 {
            search.touched.push(index as u32);
        }
        marks[which] |= runs_through(word, fresh);
        search.pending.push_back(index as u32);
        if index < bits.stride && search.status == Status::Running {
            search.status = Status::Grounded;
        }
    }

    /// Gathers the floating clusters and clears everything for the next throw.
    fn collect(&mut self) -> &mut [Cluster] {
        let mut found = 0;
        for (which, search) in self.searches.iter_mut().enumerate() {
            if search.status == Status::Floating {
                search.touched.sort_unstable();
                let words = search.touched.iter().map(|&index| (index as usize, self.marks[index as usize][which]));
                self.clusters[found].refill(words);
                found += 1;
            }
            for index in search.touched.drain(..) {
                self.marks[index as usize][which] = 0;
            }
            search.pending.clear();
            search.status = Status::Idle;
        }
        &mut self.clusters[..found]
    }
}
