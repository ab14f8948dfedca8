//! Makes `in` and `find` quick on a list that is searched again and again, as a search's list of
//! seen states is.

use foldhash::HashMap;

use super::Value;
use crate::base::budget::memory::Charge;
use crate::base::budget::{Cancel, Stop};

/// Shorter lists, and lists searched fewer times between changes, are quicker to walk.
pub const LEAST_LENGTH: usize = 32;
const LEAST_SEARCHES: usize = 32;
const BYTES_PER_ITEM: usize = 32;

/// Appending leaves it valid. Any other change to the list must drop it.
#[derive(Debug, Default)]
pub struct Lookup {
    searches: usize,
    /// For each fingerprint among the first `covered` items, the first that has it.
    firsts: HashMap<u64, usize>,
    covered: usize,
    charge: Charge,
}

impl Lookup {
    /// No item before the index returned equals `wanted`.
    pub fn first_candidate(
        &mut self,
        items: &[Value],
        wanted: &Value,
        cancel: &Cancel,
    ) -> Result<usize, Stop> {
        self.searches += 1;
        if self.searches < LEAST_SEARCHES {
            return Ok(0);
        }
        for (index, item) in items.iter().enumerate().skip(self.covered) {
            self.firsts.entry(item.fingerprint(cancel)?).or_insert(index);
        }
        self.covered = items.len();
        self.charge.set(self.firsts.len() * BYTES_PER_ITEM);
        Ok(self.firsts.get(&wanted.fingerprint(cancel)?).copied().unwrap_or(items.len()))
    }
}
