//! Lists, which keep count of their memory and of how deeply they nest.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Value;
use super::lookup::{self, Lookup};
use crate::budget::memory::{self, Charge};
use crate::budget::{Cancel, Stop, limits};
use crate::diagnostic::Code;
use crate::interpreter::context::Context;
use crate::interpreter::host::Failure;

const ITEM: usize = size_of::<Value>();

#[derive(Debug)]
pub struct List {
    items: Vec<Value>,
    /// At least the true depth. Replacing a deep item leaves it too high, until that matters.
    depth: Cell<usize>,
    lookup: RefCell<Option<Box<Lookup>>>,
    charge: Charge,
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self {
            items: self.items.clone(),
            depth: self.depth.clone(),
            lookup: RefCell::default(),
            charge: Charge::new(self.items.len() * ITEM),
        }
    }
}

impl List {
    pub fn new(items: Vec<Value>) -> Self {
        Self {
            depth: Cell::new(depth_over(&items)),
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
        &mut self.items
    }

    /// For putting in a value that is no list, when there is no lookup to drop first.
    #[inline(always)]
    pub fn item_if_unsearched(&mut self, index: usize) -> Option<&mut Value> {
        self.items.get_mut(index).filter(|_| self.lookup.get_mut().is_none())
    }

    /// The items from the first that could equal `wanted`.
    pub fn candidates(&self, wanted: &Value, cancel: &Cancel) -> Result<&[Value], Stop> {
        if self.items.len() < lookup::LEAST_LENGTH {
            return Ok(&self.items);
        }
        let mut lookup = self.lookup.borrow_mut();
        Ok(&self.items[lookup.get_or_insert_with(|| Box::new(Lookup::new())).first_candidate(
            &self.items,
            wanted,
            cancel,
        )?..])
    }

    /// The list, copied first if anything else holds it.
    pub fn unshare<'a>(
        list: &'a mut Rc<Self>,
        context: &mut Context,
    ) -> Result<&'a mut Self, Failure> {
        if Rc::strong_count(list) > 1 {
            context.reserve(list.items.len() * ITEM)?;
        }
        Ok(Rc::make_mut(list))
    }

    /// Adds a value that is no list, unless that would take more memory.
    #[inline(always)]
    pub fn push_in_spare_room(&mut self, item: impl FnOnce() -> Value) -> Option<()> {
        // Unlike `push`, this builds the value where it belongs.
        (self.items.len() < self.items.capacity())
            .then(|| self.items.extend(std::iter::once_with(item)))
    }

    pub fn extend(&mut self, items: &[Value], context: &mut Context) -> Result<(), Failure> {
        let (length, capacity) = (self.items.len(), self.items.capacity());
        if length + items.len() > capacity {
            let extra = memory::growth(length, items.len(), ITEM);
            context.reserve((length + extra - capacity) * ITEM)?;
            self.items.reserve_exact(extra);
            self.charge.set(self.items.capacity() * ITEM);
        }
        self.note_depth(depth_over(items));
        self.items.extend_from_slice(items);
        Ok(())
    }

    pub fn note_depth(&mut self, depth: usize) {
        self.depth.set(self.depth.get().max(depth));
    }

    /// Tightens the recorded depth as it goes, so lists that are shared many times over are not
    /// walked many times over.
    fn is_deeper_than(&self, limit: usize) -> bool {
        if self.depth.get() <= limit {
            return false;
        }
        if limit == 0
            || self
                .items
                .iter()
                .any(|item| matches!(item, Value::List(inner) if inner.is_deeper_than(limit - 1)))
        {
            return true;
        }
        self.depth.set(depth_over(&self.items));
        false
    }
}

fn depth_over(items: &[Value]) -> usize {
    1 + items.iter().map(Value::depth).max().unwrap_or(0)
}

impl Value {
    /// At least the number of lists inside each other here.
    pub fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth.get(),
            _ => 0,
        }
    }

    /// Fails if this value would pass the nesting limit inside `levels` more lists.
    pub fn check_nesting(&self, levels: usize, context: &Context) -> Result<(), Failure> {
        match self {
            Self::List(list) if list.is_deeper_than(limits::NESTING.saturating_sub(levels)) => {
                let title =
                    format!("lists are nested deeper than the limit of {}", limits::NESTING);
                Err(context
                    .error(Code::NestingLimit, title, "passed here")
                    .help("To add an item to a list, write `xs += [item]`.")
                    .into())
            }
            _ => Ok(()),
        }
    }
}
