//! Strings, which are measured and indexed in characters.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::lazy::{Editable, Lazy, Size};
use crate::base::budget::memory::{self, Charge};
use crate::base::budget::{Cancel, Stop};

/// Characters between the offsets that are remembered.
const STRIDE: usize = 32;

#[derive(Debug, Default)]
pub struct Text {
    text: String,
    length: usize,
    /// Unless it is ASCII, the offset after each `STRIDE` characters, as far as they were needed.
    offsets: RefCell<Vec<u32>>,
    charge: Charge,
}

impl Text {
    pub fn new(text: String) -> Self {
        Self {
            length: text.chars().count(),
            offsets: RefCell::default(),
            charge: Charge::new(text.capacity()),
            text,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// The characters in `range`, which is within its length.
    pub fn slice(&self, range: Range<usize>) -> &str {
        &self.text[self.offset(range.start)..self.offset(range.end)]
    }

    fn offset(&self, index: usize) -> usize {
        if self.length == self.text.len() {
            return index;
        }
        let after = |start: usize, count: usize| {
            start + self.text[start..].chars().take(count).map(char::len_utf8).sum::<usize>()
        };
        let mut offsets = self.offsets.borrow_mut();
        while offsets.len() < index / STRIDE {
            let last = offsets.last().map_or(0, |&last| last as usize);
            offsets.push(after(last, STRIDE) as u32);
        }
        let known = offsets[..index / STRIDE].last().map_or(0, |&known| known as usize);
        after(known, index % STRIDE)
    }
}

impl Clone for Text {
    fn clone(&self) -> Self {
        let (text, charge) = (self.text.clone(), Charge::new(self.text.len()));
        Self { text, length: self.length, offsets: RefCell::default(), charge }
    }
}

impl Editable for Text {
    /// What is added at its end.
    type Edit = Rc<Lazy<Self>>;
    const BYTES: usize = 1;

    fn size(&self) -> Size {
        Size { length: self.text.len(), depth: 0 }
    }

    fn size_after(before: Size, tail: &Self::Edit) -> Size {
        Size { length: before.length + tail.as_str().len(), depth: 0 }
    }

    fn apply(&mut self, tail: Self::Edit, _: &Cancel) -> Result<(), Stop> {
        if self.text.len() + tail.text.len() > self.text.capacity() {
            self.text.reserve_exact(memory::growth(self.text.len(), tail.text.len(), 1));
            self.charge.set(self.text.capacity());
        }
        self.text += &tail.text;
        self.length += tail.length;
        Ok(())
    }
}
