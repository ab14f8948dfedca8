//! Strings, which are measured and indexed in characters.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use crate::base::budget::memory::{self, Charge};
use crate::script::interpreter::host::{Failure, Host, reserve};

/// Characters between the offsets that are remembered.
const STRIDE: usize = 32;

#[derive(Debug)]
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

    /// In place, unless anything else holds the string.
    pub fn append(this: &mut Rc<Self>, tail: &Self, host: &mut dyn Host) -> Result<(), Failure> {
        let bytes = this.text.len() + tail.text.len();
        let length = this.length + tail.length;
        let Some(own) = Rc::get_mut(this) else {
            reserve(bytes, host)?;
            *this = Rc::new(Self {
                text: [this.as_str(), tail.as_str()].concat(),
                length,
                offsets: RefCell::default(),
                charge: Charge::new(bytes),
            });
            return Ok(());
        };
        if bytes > own.text.capacity() {
            let extra = memory::growth(own.text.len(), tail.text.len(), 1);
            reserve(own.text.len() + extra - own.text.capacity(), host)?;
            own.text.reserve_exact(extra);
            own.charge.set(own.text.capacity());
        }
        own.text += &tail.text;
        own.length = length;
        Ok(())
    }
}
