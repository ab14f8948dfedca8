//! Finding what a hit cut loose, without looking at more of the cave than needed.
//!
//! Everything stood before the hit, so only a neighbour of the broken cell can float now, and at
//! least one neighbour, counting the floor, still stands.

use super::bits::{Bits, WORD, neighbours, runs_through};
use super::fall::Cluster;
use super::word_set::WordSet;
use crate::puzzle::engine::Side;

/// Above, ahead and below. The stick came through the fourth.
const NEIGHBOURS: usize = 3;

pub type Neighbours = [Option<usize>; NEIGHBOURS];

/// One cell from each group of minerals around `hit`, unless they all still touch at its
/// corners: then they stand as they did, and no search is needed.
#[inline]
pub fn parted_neighbours(bits: &Bits, hit: usize, from: Side) -> Option<Neighbours> {
    let row = bits.stride * WORD;
    let ahead = if from == Side::Left { hit + 1 } else { hit - 1 };
    let has_ahead = bits.get(ahead);
    let apart = |cell: usize, corner: usize| {
        (bits.get(cell) && !(has_ahead && bits.get(corner))).then_some(cell)
    };
    let groups = [
        apart(hit + row, ahead + row),
        has_ahead.then_some(ahead),
        apart(hit - row, ahead.wrapping_sub(row)),
    ];
    (groups.iter().flatten().count() > 1).then_some(groups)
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
    /// The lowest is visited first, so the search heads for the floor.
    pending: WordSet,
    /// The words in which it has marked cells.
    touched: WordSet,
}

impl Search {
    /// Marks the runs of minerals in word `index` that hold any of `seeds`. Returns whether any is new.
    #[inline(always)]
    fn reach(&mut self, bits: &Bits, marked: &mut u64, index: usize, seeds: u64) -> bool {
        let fresh = seeds & bits.words[index] & !*marked;
        if fresh != 0 {
            *marked |= runs_through(bits.words[index], fresh);
            self.touched.insert(index);
        }
        fresh != 0
    }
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
    /// The clusters at `starts` that float.
    pub fn floating(&mut self, bits: &Bits, starts: Neighbours) -> &mut [Cluster] {
        if self.marks.len() < bits.words.len() {
            self.marks.resize(bits.words.len(), [0; NEIGHBOURS]);
            for search in &mut self.searches {
                search.pending.make_room(bits.words.len());
                search.touched.make_room(bits.words.len());
            }
        }
        for (which, cell) in starts.into_iter().enumerate() {
            if let Some(cell) = cell {
                self.searches[which].status = Status::Running;
                let index = cell / WORD;
                self.searches[which].pending.insert(index);
                self.searches[which].reach(
                    bits,
                    &mut self.marks[index][which],
                    index,
                    1 << (cell % WORD),
                );
            }
        }
        // Turns grow longer as the answer proves to be far off.
        let mut turn = 2;
        while self.is_undecided() {
            (0..NEIGHBOURS).for_each(|which| self.spread(bits, which, turn));
            turn += turn / 2;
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

    /// Lets a search, if it is running, visit this many words.
    fn spread(&mut self, bits: &Bits, which: usize, visits: usize) {
        let others: [u64; NEIGHBOURS] = std::array::from_fn(|other| {
            if other == which || self.searches[other].status == Status::Idle { 0 } else { u64::MAX }
        });
        let search = &mut self.searches[which];
        let marks = self.marks.as_mut_slice();
        if search.status != Status::Running {
            return;
        }
        // Along a thin path only one word waits at a time, and it need not go through the set.
        let mut next = None;
        for _ in 0..visits {
            let Some(index) = next.take().or_else(|| search.pending.pop_lowest()) else {
                search.status = Status::Floating;
                return;
            };
            let cells = marks[index][which];
            if (0..NEIGHBOURS).any(|other| marks[index][other] & others[other] & cells != 0) {
                search.status = Status::Idle;
                return;
            }
            if index < bits.stride {
                search.status = Status::Grounded;
                return;
            }
            for (index, seeds) in neighbours(index, cells, bits.stride) {
                if seeds != 0 && search.reach(bits, &mut marks[index][which], index, seeds) {
                    next.replace(index)
                        .into_iter()
                        .for_each(|higher| search.pending.insert(higher));
                }
            }
            if !search.pending.is_empty() {
                next.take().into_iter().for_each(|index| search.pending.insert(index));
            }
        }
        next.into_iter().for_each(|index| search.pending.insert(index));
    }

    /// Gathers the floating clusters and clears everything for the next throw.
    fn collect(&mut self) -> &mut [Cluster] {
        let mut found = 0;
        for (which, search) in self.searches.iter_mut().enumerate() {
            if search.status == Status::Floating {
                self.clusters[found]
                    .refill(search.touched.iter().map(|index| (index, self.marks[index][which])));
                found += 1;
            }
            search.touched.iter().for_each(|index| self.marks[index][which] = 0);
            search.touched.clear();
            search.pending.clear();
            search.status = Status::Idle;
        }
        &mut self.clusters[..found]
    }
}
