//! Lists, which keep count of their memory and of how deeply they nest.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Value;
use super::lookup::{self, Lookup};
use super::nesting::depth_over;
use crate::base::budget::memory::{self, Charge};
use crate::base::budget::{Cancel, Stop};
use crate::script::interpreter::host::{Failure, Host, reserve};

const ITEM: usize = size_of::<Value>();

#[derive(Debug)]
pub struct List {
    items: Vec<Value>,
    pub(super) depth: Cell<usize>,
    /// Its hash, or 0 if it has changed since that was last needed.
    pub(super) fingerprint: Cell<u64>,
    lookup: RefCell<Option<Box<Lookup>>>,
    charge: Charge,
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self {
            items: self.items.clone(),
            depth: self.depth.clone(),
            fingerprint: Cell::new(0),
            lookup: RefCell::default(),
            charge: Charge::new(self.items.len() * ITEM),
        }
    }
}

impl List {
    pub fn new(items: Vec<Value>) -> Self {
        Self {
            depth: Cell::new(depth_over(&items)),
            fingerprint: Cell::new(0),
            lookup: RefCell::default(),
            charge: Charge::new(items.capacity() * ITEM),
            items,
        }
    }

    #[inline(always)]
    pub fn items(&self) -> &[Value] {
        &self.items
    }

    /// Whoever puts a list in must also call [`List::note_depth`].
    pub fn items_mut(&mut self) -> &mut [Value] {
        *self.lookup.get_mut() = None;
        self.fingerprint.set(0);
        &mut self.items
    }

    pub fn remove(&mut self, index: usize) {
        self.items_mut()[index..].rotate_left(1);
        self.items.pop();
    }

    /// For putting in a value that is no list, when there is no lookup to drop first.
    #[inline(always)]
    pub fn item_if_unsearched(&mut self, index: usize) -> Option<&mut Value> {
        self.fingerprint.set(0);
        self.items.get_mut(index).filter(|_| self.lookup.get_mut().is_none())
    }

    /// The index of the first item that equals `wanted`.
    pub fn find(&self, wanted: &Value, cancel: &Cancel) -> Result<Option<usize>, Stop> {
        let mut from = 0;
        if self.items.len() >= lookup::LEAST_LENGTH {
            let mut lookup = self.lookup.borrow_mut();
            let lookup = lookup.get_or_insert_default();
            from = lookup.first_candidate(&self.items, wanted, cancel)?;
        }
        for (index, item) in self.items.iter().enumerate().skip(from) {
            if item.equals(wanted, cancel)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The list, copied first if anything else holds it.
    pub fn unshare<'a>(
        list: &'a mut Rc<Self>,
        host: &mut dyn Host,
    ) -> Result<&'a mut Self, Failure> {
        if Rc::strong_count(list) > 1 {
            reserve(list.items.len() * ITEM, host)?;
        }
        Ok(Rc::make_mut(list))
    }

    /// Adds a value that is no list, unless that would take more memory.
    #[inline(always)]
    pub fn push_in_spare_room(&mut self, item: impl FnOnce() -> Value) -> Option<()> {
        self.fingerprint.set(0);
        // Unlike `push`, this builds the value where it belongs.
        (self.items.len() < self.items.capacity())
            .then(|| self.items.extend(std::iter::once_with(item)))
    }

    pub fn extend(&mut self, items: &[Value], host: &mut dyn Host) -> Result<(), Failure> {
        let length = self.items.len();
        let capacity = self.items.capacity();
        if length + items.len() > capacity {
            let extra = memory::growth(length, items.len(), ITEM);
            reserve((length + extra - capacity) * ITEM, host)?;
            self.items.reserve_exact(extra);
            self.charge.set(self.items.capacity() * ITEM);
        }
        self.fingerprint.set(0);
        self.note_depth(depth_over(items));
        self.items.extend_from_slice(items);
        Ok(())
    }

    pub fn note_depth(&mut self, depth: usize) {
        self.depth.set(self.depth.get().max(depth));
    }
}
