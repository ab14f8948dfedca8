//! Lists, maps and strings are shared until they change, and even then the copy is put off.
//!
//! An edit to a large shared value is only noted, and is made when the result is first read. The
//! other holder has usually gone by then, as in `let xs = m[k]; xs += [1]; m[k] = xs`, so the old
//! value can be taken over, and nothing is ever copied.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use crate::base::budget::memory::Charge;
use crate::base::budget::{Cancel, Stop};
use crate::script::interpreter::context::Context;
use crate::script::interpreter::host::Failure;

/// A smaller value is quicker to copy.
const LEAST_BYTES: usize = 1 << 10;
/// Edits wait up to this many at a time, which also bounds the recursion through older values.
const MOST_EDITS: usize = 256;
/// Each waiting value is charged as the copy that it may become. This bounds what one holds up.
const MOST_BYTES: usize = 256 << 20;

pub trait Editable: Clone + Default {
    type Edit: Clone;
    /// For each unit of its length.
    const BYTES: usize;

    fn size(&self) -> Size;
    fn size_after(before: Size, edit: &Self::Edit) -> Size;
    fn apply(&mut self, edit: Self::Edit, cancel: &Cancel) -> Result<(), Stop>;
}

/// What can be known of a value without making its edits.
#[derive(Clone, Copy)]
pub struct Size {
    /// The items of a list, the bytes of a string, or at least the keys of a map.
    pub length: usize,
    /// At least the number of lists and maps inside each other here.
    pub depth: usize,
}

/// Exactly one of its two fields is filled.
pub struct Lazy<T: Editable> {
    ready: OnceCell<T>,
    waiting: RefCell<Option<Box<Waiting<T>>>>,
}

struct Waiting<T: Editable> {
    older: Rc<Lazy<T>>,
    edits: Vec<T::Edit>,
    /// Those, and all that wait in older values.
    backlog: usize,
    size: Size,
    charge: Charge,
}

impl<T: Editable> Lazy<T> {
    pub fn new(value: T) -> Rc<Self> {
        Rc::new(Self { ready: value.into(), waiting: RefCell::default() })
    }

    #[inline(always)]
    pub fn if_ready(&self) -> Option<&T> {
        self.ready.get()
    }

    /// The value, if it is ready and nothing else holds it.
    #[inline(always)]
    pub fn if_own(this: &mut Rc<Self>) -> Option<&mut T> {
        Rc::get_mut(this)?.ready.get_mut()
    }

    #[inline]
    pub fn size(&self) -> Size {
        let waiting = || self.waiting.borrow().as_ref().map(|waiting| waiting.size);
        self.if_ready().map(T::size).or_else(waiting).unwrap_or_else(|| T::size(self))
    }

    #[inline(always)]
    pub fn edit(this: &mut Rc<Self>, edit: T::Edit, context: &mut Context) -> Result<(), Failure> {
        let before = this.size();
        let size = T::size_after(before, &edit);
        context.reserve(size.length.saturating_sub(before.length) * T::BYTES)?;
        match Self::if_own(this) {
            Some(own) => Ok(own.apply(edit, context.cancel)?),
            None => Self::edit_shared(this, edit, size, context),
        }
    }

    #[inline(never)]
    fn edit_shared(
        this: &mut Rc<Self>,
        edit: T::Edit,
        size: Size,
        context: &mut Context,
    ) -> Result<(), Failure> {
        if !Self::defers(this) {
            return Ok(Self::unshare(this, context)?.apply(edit, context.cancel)?);
        }
        if Rc::strong_count(this) > 1 {
            context.reserve(size.length * T::BYTES)?;
            let (older, backlog) = (Rc::clone(this), this.backlog());
            let waiting =
                Waiting { older, edits: Vec::new(), backlog, size, charge: Charge::default() };
            *this = Rc::new(Self { ready: OnceCell::new(), waiting: Some(waiting.into()).into() });
        }
        if let Some(waiting) = &mut *this.waiting.borrow_mut() {
            waiting.edits.push(edit);
            waiting.backlog += 1;
            waiting.size = size;
            waiting.charge.set(size.length * T::BYTES);
        }
        Ok(())
    }

    /// Whether an edit would wait. Those that already do are made first, if that needs no copy or
    /// if there are too many.
    #[inline]
    pub fn defers(this: &Rc<Self>) -> bool {
        if this.if_ready().is_some() && Rc::strong_count(this) == 1 {
            return false;
        }
        let bytes = this.size().length * T::BYTES;
        if this.is_free() || this.backlog() >= (MOST_BYTES / bytes.max(1)).clamp(1, MOST_EDITS) {
            let _: &T = this;
        }
        bytes >= LEAST_BYTES && (this.if_ready().is_none() || Rc::strong_count(this) > 1)
    }

    /// The value, copied first if anything else holds it.
    #[inline]
    pub fn unshare<'a>(
        this: &'a mut Rc<Self>,
        context: &mut Context,
    ) -> Result<&'a mut T, Failure> {
        if Rc::strong_count(this) > 1 {
            context.reserve(this.size().length * T::BYTES)?;
        }
        let own = Rc::make_mut(this);
        let _: &T = own;
        Ok(own.ready.get_mut().unwrap_or_else(|| unreachable!("reading has made it ready")))
    }

    fn backlog(&self) -> usize {
        self.waiting.borrow().as_ref().map_or(0, |waiting| waiting.backlog)
    }

    /// Whether its edits can be made with no copy.
    fn is_free(&self) -> bool {
        let waiting = self.waiting.borrow();
        waiting.as_ref().is_none_or(|it| Rc::strong_count(&it.older) == 1 && it.older.is_free())
    }

    /// Takes the older value over if nothing else holds it, and makes the edits.
    #[cold]
    fn finish(&self) -> T {
        let Some(Waiting { older, edits, .. }) = self.waiting.take().map(|it| *it) else {
            return T::default();
        };
        let value = match Rc::try_unwrap(older) {
            Ok(mut own) => own.ready.take().unwrap_or_else(|| own.finish()),
            Err(shared) => shared.copy(),
        };
        edited(value, edits)
    }

    fn copy(&self) -> T {
        match &*self.waiting.borrow() {
            Some(waiting) => edited(waiting.older.copy(), waiting.edits.clone()),
            None => T::clone(self),
        }
    }
}

fn edited<T: Editable>(mut value: T, edits: Vec<T::Edit>) -> T {
    // Reading cannot fail, so this is never cancelled.
    let cancel = Cancel::default();
    edits.into_iter().for_each(|edit| _ = value.apply(edit, &cancel));
    value
}

impl<T: Editable> Deref for Lazy<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.ready.get_or_init(|| self.finish())
    }
}

impl<T: Editable> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self { ready: self.copy().into(), waiting: RefCell::default() }
    }
}

impl<T: Editable + fmt::Debug> fmt::Debug for Lazy<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        T::fmt(self, formatter)
    }
}
