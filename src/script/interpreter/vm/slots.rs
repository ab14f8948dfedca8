//! The hot loop's view of the slots.
//!
//! A slot usually holds the same type as before, so only its payload need be written. All that
//! builds or frees a whole value is kept out of line, where it takes no registers from the loop.

use std::hint::cold_path;

use crate::script::interpreter::program::{Binary, Registers, Slot};
use crate::script::interpreter::value::{Lazy, List, Value};

pub struct Slots<'a> {
    /// From the current call's first register on.
    pub registers: &'a mut [Value],
    pub fixed: &'a mut [Value],
}

impl Slots<'_> {
    /// The bounds check on the registers doubles as the test for a fixed slot.
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Option<&Value> {
        if slot.register() < self.registers.len() {
            return Some(&self.registers[slot.register()]);
        }
        cold_path();
        self.fixed.get(slot.fixed_index())
    }

    /// Like `get`, for an operand that is as often a constant, such as the `true` of `xs[i] = true`.
    #[inline(always)]
    pub fn get_item(&self, slot: Slot) -> Option<&Value> {
        self.fixed.get(slot.fixed_index()).or_else(|| self.registers.get(slot.register()))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut Value> {
        if slot.register() < self.registers.len() {
            return Some(&mut self.registers[slot.register()]);
        }
        cold_path();
        self.fixed.get_mut(slot.fixed_index())
    }

    /// The registers from `first` on.
    #[inline(always)]
    pub fn from(&mut self, first: u32) -> Option<&mut [Value]> {
        self.registers.get_mut(first as usize..)
    }

    #[inline(always)]
    pub fn integer(&self, slot: Slot) -> Option<i64> {
        match self.get(slot)? {
            Value::Integer(number) => Some(*number),
            _ => None,
        }
    }

    /// The list in `slot`, if nothing else holds it.
    #[inline(always)]
    pub fn own_list(&mut self, slot: Slot) -> Option<&mut List> {
        match self.get_mut(slot)? {
            Value::List(list) => Lazy::if_own(list),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, into: Slot, from: Slot) -> Option<()> {
        match *self.get(from)? {
            Value::Integer(number) => self.get_mut(into).map(|place| set_integer(place, number)),
            Value::Nothing => None,
            _ => copy_any(self.registers, self.fixed, into, from),
        }
    }

    #[inline(always)]
    pub fn item(&self, list: Slot, index: Slot) -> Option<&Value> {
        let Value::List(list) = self.get(list)? else { return None };
        list.if_ready()?.get(usize::try_from(self.integer(index)?).ok()?)
    }

    #[inline(always)]
    pub fn index(&mut self, Binary { into, left, right }: Binary) -> Option<()> {
        match *self.item(left, right)? {
            Value::Integer(number) if !left.is_temporary() => {
                self.get_mut(into).map(|place| set_integer(place, number))
            }
            Value::Boolean(truth) if !left.is_temporary() => {
                self.get_mut(into).map(|place| set_boolean(place, truth))
            }
            _ => index_any(self.registers, self.fixed, into, left, right),
        }
    }

    /// Plain values are left where they are: they hold on to nothing.
    #[inline(always)]
    pub fn clear(&mut self, registers: Registers) {
        self.registers[registers.indexes(0)]
            .iter_mut()
            .filter(|value| !value.is_plain())
            .for_each(empty);
    }
}

#[inline(always)]
pub fn set_integer(place: &mut Value, number: i64) {
    match place {
        Value::Integer(old) => *old = number,
        _ => become_integer(place, number),
    }
}

#[inline(always)]
pub fn set_boolean(place: &mut Value, truth: bool) {
    match place {
        Value::Boolean(old) => *old = truth,
        _ => become_boolean(place, truth),
    }
}

#[cold]
#[inline(never)]
fn become_integer(place: &mut Value, number: i64) {
    *place = Value::Integer(number);
}

#[cold]
#[inline(never)]
fn become_boolean(place: &mut Value, truth: bool) {
    *place = Value::Boolean(truth);
}

#[cold]
#[inline(never)]
pub fn empty(place: &mut Value) {
    *place = Value::Nothing;
}

// These two take the slices apart, as a reference to `Slots` would force it into memory.

#[cold]
#[inline(never)]
fn copy_any(registers: &mut [Value], fixed: &mut [Value], into: Slot, from: Slot) -> Option<()> {
    let mut slots = Slots { registers, fixed };
    let value = if from.is_temporary() {
        std::mem::take(slots.get_mut(from)?)
    } else {
        slots.get(from)?.clone()
    };
    slots.get_mut(into).map(|place| *place = value)
}

#[cold]
#[inline(never)]
fn index_any(
    registers: &mut [Value],
    fixed: &mut [Value],
    into: Slot,
    from: Slot,
    index: Slot,
) -> Option<()> {
    let mut slots = Slots { registers, fixed };
    let item = slots.item(from, index)?.clone();
    if from.is_temporary() {
        *slots.get_mut(from)? = Value::Nothing;
    }
    slots.get_mut(into).map(|place| *place = item)
}
