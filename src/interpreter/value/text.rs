//! Strings, which are measured and indexed in characters.

use std::rc::Rc;

use crate::budget::memory::{self, Charge};
use crate::interpreter::context::Context;
use crate::interpreter::host::Failure;

#[derive(Debug)]
pub struct Text {
    text: String,
    length: usize,
    charge: Charge,
}

impl Text {
    pub fn new(text: String) -> Self {
        Self { length: text.chars().count(), charge: Charge::new(text.capacity()), text }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn character(&self, index: usize) -> Option<char> {
        if self.length == self.text.len() {
            self.text.as_bytes().get(index).map(|&byte| byte.into())
        } else {
            self.text.chars().nth(index)
        }
    }

    /// In place, unless anything else holds the string.
    pub fn append(this: &mut Rc<Self>, tail: &Self, context: &mut Context) -> Result<(), Failure> {
        let (bytes, length) = (this.text.len() + tail.text.len(), this.length + tail.length);
        let Some(own) = Rc::get_mut(this) else {
            context.reserve(bytes)?;
            *this = Rc::new(Self {
                text: [this.as_str(), tail.as_str()].concat(),
                length,
                charge: Charge::new(bytes),
            });
            return Ok(());
        };
        if bytes > own.text.capacity() {
            // Near the limit, doubling would refuse a string that fits.
            let spare = if memory::has_room(2 * own.text.len()) {
                own.text.len()
            } else {
                own.text.len() / 64
            };
            let extra = spare.max(tail.text.len());
            context.reserve(own.text.len() + extra - own.text.capacity())?;
            own.text.reserve_exact(extra);
            own.charge.set(own.text.capacity());
        }
        own.text += &tail.text;
        own.length = length;
        Ok(())
    }
}
