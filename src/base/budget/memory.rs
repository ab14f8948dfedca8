//! A tally of the memory that scripts hold, kept by the values themselves.
//!
//! Values never leave the thread that made them, so each thread has a tally of its own.

use std::cell::Cell;
use std::marker::PhantomData;

use super::limits;

/// What the allocator and a reference count add to each value, roughly.
const OVERHEAD: usize = 96;

thread_local! {
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// Whether `bytes` more would stay within the limit.
pub fn has_room(bytes: usize) -> bool {
    HELD.get().saturating_add(bytes) <= limits::MEMORY
}

/// How many items to make room for, when `added` more do not fit beside `length`. It doubles,
/// except near the limit, where that would refuse what fits.
pub fn growth(length: usize, added: usize, item_bytes: usize) -> usize {
    let can_double = has_room(length.saturating_mul(2 * item_bytes));
    added.max(if can_double { length.max(4) } else { length / 64 })
}

/// Counts toward the tally for as long as it lives.
#[derive(Debug)]
pub struct Charge {
    bytes: usize,
    this_thread: PhantomData<*const ()>,
}

impl Charge {
    pub fn new(bytes: usize) -> Self {
        HELD.set(HELD.get() + bytes + OVERHEAD);
        Self { bytes, this_thread: PhantomData }
    }

    pub fn set(&mut self, bytes: usize) {
        HELD.set(HELD.get() - self.bytes + bytes);
        self.bytes = bytes;
    }
}

impl Default for Charge {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Clone for Charge {
    fn clone(&self) -> Self {
        Self::new(self.bytes)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        HELD.set(HELD.get() - self.bytes - OVERHEAD);
    }
}
