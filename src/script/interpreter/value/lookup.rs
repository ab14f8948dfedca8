//! Makes `in` and `find` quick on a list that is searched again and again, as a search's list of
//! seen states is.

use std::collections::hash_map::Entry;
use std::ops::Range;

use foldhash::HashMap;

use super::Value;
use crate::base::budget::memory::Charge;
use crate::base::budget::{Cancel, Stop};

/// Shorter lists, and lists searched fewer times between changes, are quicker to walk.
pub const LEAST_LENGTH: usize = 32;
const LEAST_SEARCHES: usize = 32;
const BYTES_PER_ITEM: usize = 40;

/// It stays valid as items come at the list's end, and go from either end. Any other change to the
/// list must drop it. Its indexes are those of the list's slots.
#[derive(Debug, Default)]
pub struct Lookup {
    searches: usize,
    /// By fingerprint, for the items before `covered`.
    groups: HashMap<u64, Group>,
    covered: usize,
    charge: Charge,
}

/// The items that have one fingerprint.
#[derive(Debug)]
struct Group {
    /// None of them comes before this.
    from: usize,
    count: usize,
}

impl Lookup {
    /// No item before the index returned equals `wanted`. The items start at `first`.
    pub fn first_candidate(
        &mut self,
        slots: &[Value],
        first: usize,
        wanted: &Value,
        cancel: &Cancel,
    ) -> Result<usize, Stop> {
        self.searches += 1;
        if self.searches < LEAST_SEARCHES {
            return Ok(first);
        }
        for (from, item) in slots.iter().enumerate().skip(self.covered.max(first)) {
            self.groups
                .entry(item.fingerprint(cancel)?)
                .or_insert(Group { from, count: 0 })
                .count += 1;
            self.covered = from + 1;
        }
        self.charge.set(self.groups.len() * BYTES_PER_ITEM);
        let group = self.groups.get(&wanted.fingerprint(cancel)?);
        Ok(group.map_or(slots.len(), |group| group.from.max(first)))
    }

    /// Forgets the items that are outside `kept`.
    pub fn keep(
        &mut self,
        slots: &[Value],
        first: usize,
        kept: Range<usize>,
        cancel: &Cancel,
    ) -> Result<(), Stop> {
        for index in (first..kept.start.min(self.covered)).chain(kept.end..self.covered) {
            if let Entry::Occupied(mut group) = self.groups.entry(slots[index].fingerprint(cancel)?)
            {
                group.get_mut().count -= 1;
                if group.get().count == 0 {
                    group.remove();
                }
            }
        }
        self.covered = self.covered.min(kept.end);
        Ok(())
    }
}
