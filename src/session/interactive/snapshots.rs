//! A few moments of the open file's run, kept so that going back need not replay all of it.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Cursor;
use crate::script::interpreter::{Saved, Shrunk, State};

/// When there are more, every other one is dropped. So the memory stays level however long the run
/// is, and going back replays an eighth of it at most.
const MOST: usize = 16;
/// The statements from one snapshot to the next, until some have been dropped.
const FIRST_INTERVAL: u64 = 256;

pub struct Snapshot {
    pub state: Saved,
    pub cursor: Cursor,
}

pub struct Snapshots {
    /// In the order of their counts, each of which is a multiple of the interval.
    kept: Vec<Snapshot>,
    interval: u64,
    /// The choices of a `forall`'s round that has failed. It makes them whenever it runs again.
    pub shrunk: Option<Rc<Shrunk>>,
}

impl Default for Snapshots {
    fn default() -> Self {
        Self { kept: Vec::new(), interval: FIRST_INTERVAL, shrunk: None }
    }
}

impl Snapshots {
    /// The count at which the next one is due.
    pub fn next_after(&self, count: u64) -> u64 {
        (count + 1).next_multiple_of(self.interval)
    }

    pub fn take_if_due(&mut self, state: &State, cursor: &Cursor) {
        let place = self.kept.binary_search_by_key(&cursor.count, |it| it.cursor.count);
        if let (Err(index), true) = (place, cursor.count.is_multiple_of(self.interval)) {
            self.kept.insert(index, Snapshot { state: state.save(), cursor: cursor.clone() });
        }
        while self.kept.len() > MOST {
            self.interval *= 2;
            self.kept.retain(|it| it.cursor.count.is_multiple_of(self.interval));
        }
    }

    pub fn last_in(&self, counts: RangeInclusive<u64>) -> Option<&Snapshot> {
        self.kept.iter().rfind(|it| counts.contains(&it.cursor.count))
    }

    /// Something has changed at `count`, so the run will go another way from there.
    pub fn forget_after(&mut self, count: u64) {
        self.kept.retain(|it| it.cursor.count <= count);
        self.shrunk.take_if(|shrunk| shrunk.statements > count);
    }

    /// Returns whether there was one.
    pub fn drop_oldest(&mut self) -> bool {
        (!self.kept.is_empty()).then(|| self.kept.remove(0)).is_some()
    }
}
