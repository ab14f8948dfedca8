//! When values are equal, and a hash that agrees. Shared values can stand for endless work, so
//! both poll, and a list or a map remembers its hash until it changes.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::Value;
use crate::base::budget::{Cancel, Stop};

impl Value {
    /// Values of different types are simply unequal, and the order of a map's keys does not count.
    #[inline]
    pub fn equals(&self, other: &Self, cancel: &Cancel) -> Result<bool, Stop> {
        cancel.check()?;
        Ok(match (self, other) {
            _ if self.is_same(other) => true,
            (Self::Text(this), Self::Text(other)) => this.as_str() == other.as_str(),
            (Self::World(this), Self::World(other)) => this.0.world == other.0.world,
            (Self::List(this), Self::List(other)) => {
                this.items().len() == other.items().len()
                    && first_difference(this.items(), other.items(), cancel)?.is_none()
            }
            (Self::Map(this), Self::Map(other)) => {
                this.len() == other.len() && this.first_key_unlike(other, cancel)?.is_none()
            }
            _ => false,
        })
    }

    /// The same for equal values.
    #[inline]
    pub fn fingerprint(&self, cancel: &Cancel) -> Result<u64, Stop> {
        cancel.check()?;
        Ok(match self {
            Self::Nothing => 0,
            Self::Integer(number) => hash(number),
            Self::Boolean(truth) => hash((1, truth)),
            Self::Side(side) => hash((2, side)),
            Self::Direction(direction) => hash((3, direction)),
            Self::Text(text) => hash(text.as_str()),
            Self::World(placed) => hash(&placed.0.world),
            Self::List(list) => remembered(&list.fingerprint, || {
                let mut items = list.items().iter();
                items.try_fold(4, |so_far, item| Ok(hash((so_far, item.fingerprint(cancel)?))))
            })?,
            Self::Map(map) => remembered(&map.fingerprint, || {
                map.entries().try_fold(5u64, |sum, entry| {
                    Ok(sum.wrapping_add(hash((entry.hash, entry.value.fingerprint(cancel)?))))
                })
            })?,
        })
    }
}

impl super::Map {
    /// The first of its keys that `other` lacks, or has another value for.
    pub fn first_key_unlike(&self, other: &Self, cancel: &Cancel) -> Result<Option<&Value>, Stop> {
        for entry in self.entries() {
            match other.get(&entry.key, cancel)? {
                Some(value) if value.equals(&entry.value, cancel)? => {}
                _ => return Ok(Some(&entry.key)),
            }
        }
        Ok(None)
    }
}

/// The first index at which both lists have an item, and the two differ.
pub fn first_difference(
    left: &[Value],
    right: &[Value],
    cancel: &Cancel,
) -> Result<Option<usize>, Stop> {
    for (index, (left, right)) in left.iter().zip(right).enumerate() {
        if !left.equals(right, cancel)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

#[inline]
fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// 0 in the `cache` means that nothing is remembered.
fn remembered(cache: &Cell<u64>, work: impl FnOnce() -> Result<u64, Stop>) -> Result<u64, Stop> {
    if cache.get() == 0 {
        cache.set(work()?.max(1));
    }
    Ok(cache.get())
}
