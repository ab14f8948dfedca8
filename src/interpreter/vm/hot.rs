//! The inner loop. Each instruction here either completes, or changes nothing and leaves itself
//! to the general path.

use std::rc::Rc;

use super::operators::integer_arithmetic;
use super::{Caller, Machine};
use crate::budget::{Cancel, limits};
use crate::interpreter::program::{Address, Binary, Op, Registers, Slot};
use crate::interpreter::state::Function;
use crate::interpreter::value::{List, Value};
use crate::syntax::tree::Arithmetic;

/// The machine's parts, as locals that can stay in the processor's registers.
struct Hot<'a> {
    code: &'a [Op],
    slots: &'a mut [Value],
    functions: &'a [Function],
    calls: &'a mut Vec<Caller>,
    cancel: &'a Cancel,
    next: usize,
    base: usize,
}

#[inline(never)]
pub fn run(machine: &mut Machine) {
    let mut hot = Hot {
        code: &machine.program.code,
        slots: &mut machine.state.slots,
        functions: &machine.state.functions,
        calls: &mut machine.calls,
        cancel: machine.context.cancel,
        next: machine.next,
        base: machine.base,
    };
    while let Some(next) = hot.step() {
        hot.next = next;
    }
    (machine.next, machine.base) = (hot.next, hot.base);
}

impl Hot<'_> {
    /// Returns the address to go on from.
    #[inline(always)]
    fn step(&mut self) -> Option<usize> {
        let following = self.next + 1;
        let either = |taken: bool, target: Address| Some(if taken { target as usize } else { following });
        match *self.code.get(self.next)? {
            Op::Add(operands) => self.arithmetic(Arithmetic::Add, operands)?,
            Op::Subtract(operands) => self.arithmetic(Arithmetic::Subtract, operands)?,
            Op::Multiply(operands) => self.arithmetic(Arithmetic::Multiply, operands)?,
            Op::Divide(operands) => self.arithmetic(Arithmetic::Divide, operands)?,
            Op::Remainder(operands) => self.arithmetic(Arithmetic::Remainder, operands)?,
            Op::Copy { into, from } => self.copy(into, from)?,
            Op::Index(operands) => self.index(operands)?,
            Op::Store { list, index, value } => {
                let (index, value) = (usize::try_from(self.integer(index)?).ok()?, plain(self.get(value)?)?);
                set(self.own_list(list)?.items_mut().get_mut(index)?, value);
            }
            Op::Push { list, item } => {
                let item = plain(self.get(item)?)?;
                self.own_list(list).filter(|list| list.has_spare_room())?.push_plain(item);
            }
            Op::Clear(registers) => self.clear(registers)?,
            Op::Declared(slot) if !matches!(self.get(slot)?, Value::Nothing) => {}
            Op::NeedInteger(slot) => _ = self.integer(slot)?,
            Op::Jump { target } => return self.poll(target),
            Op::Branch { test, left, right, target } => {
                if test.accepts(self.integer(left)?.cmp(&self.integer(right)?)) {
                    return self.poll(target);
                }
            }
            Op::BranchOn { wanted, value, target } => {
                let Value::Boolean(truth) = *self.get(value)? else { return None };
                return either(truth == wanted, target);
            }
            Op::RangeNext { first, target } => return self.range_next(first, target),
            Op::RepeatNext { counter, target } => {
                let body = self.poll(target)?;
                let Value::Integer(left) = self.slots.get_mut(self.base + counter as usize)? else { return None };
                if *left > 0 {
                    *left -= 1;
                    return Some(body);
                }
            }
            Op::Call { function, arguments, .. } => return self.call(function, arguments),
            Op::Return { value, live } => return self.leave(value, live),
            _ => return None,
        }
        Some(following)
    }

    #[inline(always)]
    fn poll(&self, target: Address) -> Option<usize> {
        self.cancel.check().ok().map(|()| target as usize)
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> Option<&Value> {
        self.slots.get(slot.index(self.base))
    }

    #[inline(always)]
    fn get_mut(&mut self, slot: Slot) -> Option<&mut Value> {
        self.slots.get_mut(slot.index(self.base))
    }

    #[inline(always)]
    fn integer(&self, slot: Slot) -> Option<i64> {
        match self.get(slot)? {
            Value::Integer(number) => Some(*number),
            _ => None,
        }
    }

    /// The list in `slot`, if nothing else holds it.
    #[inline(always)]
    fn own_list(&mut self, slot: Slot) -> Option<&mut List> {
        match self.get_mut(slot)? {
            Value::List(list) => Rc::get_mut(list),
            _ => None,
        }
    }

    #[inline(always)]
    fn arithmetic(&mut self, operator: Arithmetic, Binary { into, left, right }: Binary) -> Option<()> {
        let result = integer_arithmetic(operator, self.integer(left)?, self.integer(right)?)?;
        set(self.get_mut(into)?, Value::Integer(result));
        Some(())
    }

    #[inline(always)]
    fn copy(&mut self, into: Slot, from: Slot) -> Option<()> {
        match self.get_mut(from)? {
            &mut Value::Integer(number) => set(self.get_mut(into)?, Value::Integer(number)),
            Value::Nothing => return None,
            value => {
                let value = if from.is_temporary() { std::mem::take(value) } else { value.clone() };
                set(self.get_mut(into)?, value);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn index(&mut self, Binary { into, left, right }: Binary) -> Option<()> {
        let Value::List(list) = self.get(left)? else { return None };
        let item = list.items().get(usize::try_from(self.integer(right)?).ok()?)?;
        match plain(item) {
            Some(item) if !left.is_temporary() => set(self.get_mut(into)?, item),
            _ => {
                let item = item.clone();
                if left.is_temporary() {
                    *self.get_mut(left)? = Value::Nothing;
                }
                set(self.get_mut(into)?, item);
            }
        }
        Some(())
    }

    /// Plain values are left where they are: they hold on to nothing.
    #[inline(always)]
    fn clear(&mut self, registers: Registers) -> Option<()> {
        for value in self.slots.get_mut(registers.indexes(self.base))? {
            if !value.is_plain() {
                replace(value, Value::Nothing);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn range_next(&mut self, first: u32, target: Address) -> Option<usize> {
        let body = self.poll(target)?;
        let registers = self.slots.get_mut(Registers { first, count: 4 }.indexes(self.base))?;
        let [Value::Integer(counter), Value::Integer(end), Value::Integer(step), variable] = registers else { return None };
        match counter.checked_add(*step) {
            Some(next) if if *step > 0 { next <= *end } else { next >= *end } => {
                *counter = next;
                set(variable, Value::Integer(next));
                Some(body)
            }
            _ => Some(self.next + 1),
        }
    }

    #[inline(always)]
    fn call(&mut self, function: u32, arguments: Registers) -> Option<usize> {
        let function = self.functions.get(function as usize)?;
        let (entry, base) = (self.poll(function.entry)?, self.base + arguments.first as usize);
        if function.arity != arguments.count || self.calls.len() >= limits::CALL_DEPTH || base + function.registers as usize > self.slots.len() {
            return None;
        }
        self.calls.push(Caller { call: self.next as Address, base: self.base as u32 });
        self.base = base;
        Some(entry)
    }

    #[inline(always)]
    fn leave(&mut self, value: Slot, live: u32) -> Option<usize> {
        self.copy(Slot::local(0), value)?;
        self.clear(Registers { first: 1, count: live.saturating_sub(1) })?;
        let caller = self.calls.pop()?;
        self.base = caller.base as usize;
        Some(caller.call as usize + 1)
    }
}

/// A copy of the commonest plain values.
#[inline(always)]
fn plain(value: &Value) -> Option<Value> {
    match *value {
        Value::Integer(number) => Some(Value::Integer(number)),
        Value::Boolean(truth) => Some(Value::Boolean(truth)),
        _ => None,
    }
}

/// Assigns, with the code that frees an old value kept out of line.
#[inline(always)]
fn set(place: &mut Value, value: Value) {
    if place.is_plain() {
        std::mem::forget(std::mem::replace(place, value));
    } else {
        replace(place, value);
    }
}

#[cold]
#[inline(never)]
fn replace(place: &mut Value, value: Value) {
    *place = value;
}
