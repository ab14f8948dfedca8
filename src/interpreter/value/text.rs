//! Strings, which are measured and indexed in characters.

use std::cell::Cell;
use std::rc::Rc;

use crate::budget::memory::{self, Charge};
use crate::interpreter::context::Context;
use crate::interpreter::host::Failure;

#[derive(Debug)]
pub struct Text {
    text: String,
    length: usize,
    /// The index and the byte offset of the last character looked up, as the next is usually near.
    cursor: Cell<(usize, usize)>,
    charge: Charge,
}

impl Text {
    pub fn new(text: String) -> Self {
        Self {
            length: text.chars().count(),
            cursor: Cell::default(),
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

    pub fn character(&self, index: usize) -> Option<char> {
        if self.length == self.text.len() {
            return self.text.as_bytes().get(index).map(|&byte| byte.into());
        }
        let (known, offset) =
            Some(self.cursor.get()).filter(|&(known, _)| known <= 2 * index).unwrap_or_default();
        let (offset, found) = match index.checked_sub(known) {
            Some(ahead) => {
                self.text[offset..].char_indices().nth(ahead).map(|(at, c)| (offset + at, c))?
            }
            None => self.text[..offset].char_indices().nth_back(known - index - 1)?,
        };
        self.cursor.set((index, offset));
        Some(found)
    }

    /// In place, unless anything else holds the string.
    pub fn append(this: &mut Rc<Self>, tail: &Self, context: &mut Context) -> Result<(), Failure> {
        let (bytes, length) = (this.text.len() + tail.text.len(), this.length + tail.length);
        let Some(own) = Rc::get_mut(this) else {
            context.reserve(bytes)?;
            *this = Rc::new(Self {
                text: [this.as_str(), tail.as_str()].concat(),
                length,
                cursor: Cell::default(),
                charge: Charge::new(bytes),
            });
            return Ok(());
        };
        if bytes > own.text.capacity() {
            let extra = memory::growth(own.text.len(), tail.text.len(), 1);
            context.reserve(own.text.len() + extra - own.text.capacity())?;
            own.text.reserve_exact(extra);
            own.charge.set(own.text.capacity());
        }
        own.text += &tail.text;
        own.length = length;
        Ok(())
    }
}
