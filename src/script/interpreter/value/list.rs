//! Lists, which keep count of their memory and of how deeply they nest.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::Value;
use super::lazy::{Editable, Lazy, Size};
use super::lookup::{self, Lookup};
use super::nesting::depth_over;
use crate::base::budget::memory::{self, Charge};
use crate::base::budget::{Cancel, Stop};

const ITEM: usize = size_of::<Value>();

#[derive(Debug, Default)]
pub struct List {
    /// Its items start at `first`, so that removing from the front takes constant time.
    slots: Vec<Value>,
    first: usize,
    pub(super) depth: Cell<usize>,
    /// Its hash, or 0 if it has changed since that was last needed.
    pub(super) fingerprint: Cell<u64>,
    lookup: RefCell<Option<Box<Lookup>>>,
    charge: Charge,
}

/// Each index is within the list.
#[derive(Clone)]
pub enum ListEdit {
    Push(Value),
    Extend(Rc<Lazy<List>>),
    Set(usize, Value),
    Remove(usize),
    Keep(Range<usize>),
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self::with_depth(self.items().to_vec(), self.depth.get())
    }
}

impl List {
    pub fn new(items: Vec<Value>) -> Self {
        let depth = depth_over(&items);
        Self::with_depth(items, depth)
    }

    fn with_depth(slots: Vec<Value>, depth: usize) -> Self {
        Self {
            first: 0,
            depth: Cell::new(depth),
            fingerprint: Cell::new(0),
            lookup: RefCell::default(),
            charge: Charge::new(slots.capacity() * ITEM),
            slots,
        }
    }

    #[inline(always)]
    pub fn items(&self) -> &[Value] {
        &self.slots[self.first..]
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&Value> {
        self.slots.get(self.first + index)
    }

    /// Whoever puts a list in must also call [`List::note_depth`].
    pub fn items_mut(&mut self) -> &mut [Value] {
        *self.lookup.get_mut() = None;
        self.fingerprint.set(0);
        &mut self.slots[self.first..]
    }

    /// For putting in a value that is no list, when there is no lookup to drop first.
    #[inline(always)]
    pub fn item_if_unsearched(&mut self, index: usize) -> Option<&mut Value> {
        self.fingerprint.set(0);
        self.slots.get_mut(self.first + index).filter(|_| self.lookup.get_mut().is_none())
    }

    /// The index of the first item that equals `wanted`.
    pub fn find(&self, wanted: &Value, cancel: &Cancel) -> Result<Option<usize>, Stop> {
        let mut from = self.first;
        if self.items().len() >= lookup::LEAST_LENGTH {
            let mut lookup = self.lookup.borrow_mut();
            let lookup = lookup.get_or_insert_default();
            from = lookup.first_candidate(&self.slots, self.first, wanted, cancel)?;
        }
        for (index, item) in self.slots.iter().enumerate().skip(from) {
            if item.equals(wanted, cancel)? {
                return Ok(Some(index - self.first));
            }
        }
        Ok(None)
    }

    /// Adds a value that is no list, unless that would take more memory.
    #[inline(always)]
    pub fn push_in_spare_room(&mut self, item: impl FnOnce() -> Value) -> Option<()> {
        self.fingerprint.set(0);
        // Unlike `push`, this builds the value where it belongs.
        (self.slots.len() < self.slots.capacity())
            .then(|| self.slots.extend(std::iter::once_with(item)))
    }

    pub fn note_depth(&mut self, depth: usize) {
        self.depth.set(self.depth.get().max(depth));
    }

    fn make_room(&mut self, added: usize) {
        if self.slots.len() + added > self.slots.capacity() {
            self.slots.reserve_exact(memory::growth(self.slots.len(), added, ITEM));
            self.charge.set(self.slots.capacity() * ITEM);
        }
    }

    /// It takes as long as the items that go.
    fn keep(&mut self, range: Range<usize>, cancel: &Cancel) -> Result<(), Stop> {
        let (start, end) = (self.first + range.start, self.first + range.end);
        let mut lookup = self.lookup.take();
        if let Some(lookup) = &mut lookup {
            lookup.keep(&self.slots, self.first, start..end, cancel)?;
        }
        self.slots.truncate(end);
        self.slots[self.first..start].fill(Value::Nothing);
        (self.first, *self.lookup.get_mut()) = (start, lookup);
        if self.first > self.items().len() {
            *self = Self::with_depth(self.slots.split_off(self.first), self.depth.get());
        }
        Ok(())
    }
}

impl Editable for List {
    type Edit = ListEdit;
    const BYTES: usize = ITEM;

    #[inline]
    fn size(&self) -> Size {
        Size { length: self.slots.len() - self.first, depth: self.depth.get() }
    }

    #[inline]
    fn size_after(Size { length, depth }: Size, edit: &ListEdit) -> Size {
        let (length, least_depth) = match edit {
            ListEdit::Push(item) => (length + 1, item.depth() + 1),
            // It is read now, so that no edit ever waits on another list's.
            ListEdit::Extend(tail) => (length + tail.items().len(), tail.size().depth),
            ListEdit::Set(_, item) => (length, item.depth() + 1),
            ListEdit::Remove(_) => (length - 1, 1),
            ListEdit::Keep(range) => (range.len(), 1),
        };
        Size { length, depth: depth.max(least_depth) }
    }

    #[inline]
    fn apply(&mut self, edit: ListEdit, cancel: &Cancel) -> Result<(), Stop> {
        let before = self.size();
        let Size { length, depth } = Self::size_after(before, &edit);
        self.fingerprint.set(0);
        self.depth.set(depth);
        self.make_room(length.saturating_sub(before.length));
        match edit {
            ListEdit::Push(item) => self.slots.push(item),
            ListEdit::Extend(tail) => self.slots.extend_from_slice(tail.items()),
            ListEdit::Set(index, item) => self.items_mut()[index] = item,
            ListEdit::Remove(0) => self.keep(1..before.length, cancel)?,
            ListEdit::Remove(index) => {
                if index < length {
                    self.items_mut()[index..].rotate_left(1);
                }
                self.keep(0..length, cancel)?;
            }
            ListEdit::Keep(range) => self.keep(range, cancel)?,
        }
        Ok(())
    }
}
