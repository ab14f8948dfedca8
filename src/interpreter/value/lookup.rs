//! Makes `in` quick on a list that is searched again and again, as a search's list of seen
//! states is. The language has no sets, so this is what keeps such a search linear.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Value;
use crate::budget::memory::Charge;
use crate::budget::{Cancel, Stop};

/// Shorter lists, and lists searched fewer times between changes, are quicker to walk.
pub const LEAST_LENGTH: usize = 32;
const LEAST_SEARCHES: usize = 32;
/// Shared lists can stand for endless items, so a fingerprint takes in only this many.
const FINGERPRINTED_ITEMS: usize = 256;
const BYTES_PER_ITEM: usize = 32;

/// Appending leaves it valid. Any other change to the list must drop it.
#[derive(Debug)]
pub struct Lookup {
    searches: usize,
    /// For each fingerprint among the first `covered` items, the first that has it.
    firsts: HashMap<u64, usize>,
    covered: usize,
    charge: Charge,
}

impl Lookup {
    pub fn new() -> Self {
        Self { searches: 0, firsts: HashMap::new(), covered: 0, charge: Charge::new(0) }
    }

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
            cancel.check()?;
            self.firsts.entry(fingerprint(item)).or_insert(index);
        }
        self.covered = items.len();
        self.charge.set(self.firsts.len() * BYTES_PER_ITEM);
        Ok(self.firsts.get(&fingerprint(wanted)).copied().unwrap_or(items.len()))
    }
}

/// The same for equal values.
fn fingerprint(value: &Value) -> u64 {
    let (mut hasher, mut room) = (DefaultHasher::new(), FINGERPRINTED_ITEMS);
    feed(value, &mut hasher, &mut room);
    hasher.finish()
}

fn feed(value: &Value, hasher: &mut DefaultHasher, room: &mut usize) {
    match value {
        Value::Nothing => {}
        Value::Integer(number) => number.hash(hasher),
        Value::Boolean(truth) => truth.hash(hasher),
        Value::Side(side) => side.hash(hasher),
        Value::Direction(direction) => direction.hash(hasher),
        Value::Text(text) => text.as_str().hash(hasher),
        Value::World(placed) => placed.0.world.hash(hasher),
        Value::List(list) => {
            for item in list.items() {
                let Some(left) = room.checked_sub(1) else { return };
                *room = left;
                feed(item, hasher, room);
            }
        }
    }
}
