//! The inner loop. Each instruction here either completes, or changes nothing and leaves itself
//! to the general path.

use std::rc::Rc;

use super::operators::integer_arithmetic;
use super::{Caller, Machine};
use crate::budget::{Cancel, limits};
use crate::interpreter::program::{Address, Binary, Op, Registers, Slot, Small};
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
        // The hint keeps this a branch, which is predicted, and not a choice of address, which is waited for.
        let either = |taken: bool, target: Address| {
            Some(if taken {
                std::hint::cold_path();
                target as usize
            } else {
                following
            })
        };
        match *self.code.get(self.next)? {
            Op::Add(operands) => self.arithmetic(Arithmetic::Add, operands)?,
            Op::Subtract(operands) => self.arithmetic(Arithmetic::Subtract, operands)?,
            Op::Multiply(operands) => self.arithmetic(Arithmetic::Multiply, operands)?,
            Op::Divide(operands) => self.arithmetic(Arithmetic::Divide, operands)?,
            Op::Remainder(operands) => self.arithmetic(Arithmetic::Remainder, operands)?,
            Op::AddSmall(operands) => self.small_arithmetic(operands, i64::checked_add)?,
            Op::SubtractSmall(operands) => self.small_arithmetic(operands, i64::checked_sub)?,
            Op::RemainderSmall(operands) => {
                self.small_arithmetic(operands, i64::checked_rem_euclid)?
            }
            Op::Copy { into, from } => self.copy(into, from)?,
            Op::Index(operands) => self.index(operands)?,
            Op::Store { list, index, value } => {
                let index = usize::try_from(self.integer(index)?).ok()?;
                match *self.get(value)? {
                    Value::Integer(number) => {
                        set_integer(self.own_list(list)?.items_mut().get_mut(index)?, number)
                    }
                    Value::Boolean(truth) => {
                        set_boolean(self.own_list(list)?.items_mut().get_mut(index)?, truth)
                    }
                    _ => return None,
                }
            }
            Op::Push { list, item } => match *self.get(item)? {
                Value::Integer(number) => {
                    self.own_list(list)?.push_in_spare_room(|| Value::Integer(number))?
                }
                Value::Boolean(truth) => {
                    self.own_list(list)?.push_in_spare_room(|| Value::Boolean(truth))?
                }
                _ => return None,
            },
            Op::Clear(registers) => self.clear(registers)?,
            Op::Declared(slot) if !matches!(self.get(slot)?, Value::Nothing) => {}
            Op::NeedInteger(slot) => _ = self.integer(slot)?,
            Op::Jump { target } => return self.poll(target),
            Op::Branch { test, left, right, target } => {
                return either(
                    test.accepts(self.integer(left)?.cmp(&self.integer(right)?)),
                    target,
                );
            }
            Op::BranchSmall { test, left, right, target } => {
                return either(test.accepts(self.integer(left)?.cmp(&right.into())), target);
            }
            Op::BranchOn { wanted, value, target } => {
                let Value::Boolean(truth) = *self.get(value)? else { return None };
                return either(truth == wanted, target);
            }
            Op::RangeNext { first, target } => return self.range_next(first, target),
            Op::RepeatNext { counter, target } => {
                let body = self.poll(target)?;
                let Value::Integer(left) = self.slots.get_mut(self.base + counter as usize)? else {
                    return None;
                };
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
    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        Binary { into, left, right }: Binary,
    ) -> Option<()> {
        let result = integer_arithmetic(operator, self.integer(left)?, self.integer(right)?)?;
        set_integer(self.get_mut(into)?, result);
        Some(())
    }

    #[inline(always)]
    fn small_arithmetic(
        &mut self,
        Small { into, left, right }: Small,
        operate: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<()> {
        let result = operate(self.integer(left)?, right.into())?;
        set_integer(self.get_mut(into)?, result);
        Some(())
    }

    #[inline(always)]
    fn copy(&mut self, into: Slot, from: Slot) -> Option<()> {
        match *self.get(from)? {
            Value::Integer(number) => set_integer(self.get_mut(into)?, number),
            Value::Nothing => return None,
            _ => copy_any(
                self.slots,
                into.index(self.base),
                from.index(self.base),
                from.is_temporary(),
            ),
        }
        Some(())
    }

    #[inline(always)]
    fn index(&mut self, Binary { into, left, right }: Binary) -> Option<()> {
        let (Value::List(list), index) =
            (self.get(left)?, usize::try_from(self.integer(right)?).ok()?)
        else {
            return None;
        };
        match *list.items().get(index)? {
            Value::Integer(number) if !left.is_temporary() => {
                set_integer(self.get_mut(into)?, number)
            }
            Value::Boolean(truth) if !left.is_temporary() => {
                set_boolean(self.get_mut(into)?, truth)
            }
            _ => index_any(
                self.slots,
                into.index(self.base),
                left.index(self.base),
                index,
                left.is_temporary(),
            ),
        }
        Some(())
    }

    /// Plain values are left where they are: they hold on to nothing.
    #[inline(always)]
    fn clear(&mut self, registers: Registers) -> Option<()> {
        for value in self.slots.get_mut(registers.indexes(self.base))? {
            if !value.is_plain() {
                empty(value);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn range_next(&mut self, first: u32, target: Address) -> Option<usize> {
        let body = self.poll(target)?;
        let registers = self.slots.get_mut(Registers { first, count: 4 }.indexes(self.base))?;
        let [Value::Integer(counter), Value::Integer(end), Value::Integer(step), variable] =
            registers
        else {
            return None;
        };
        match counter.checked_add(*step) {
            Some(next) if if *step > 0 { next <= *end } else { next >= *end } => {
                *counter = next;
                set_integer(variable, next);
                Some(body)
            }
            _ => Some(self.next + 1),
        }
    }

    #[inline(always)]
    fn call(&mut self, function: u32, arguments: Registers) -> Option<usize> {
        let function = self.functions.get(function as usize)?;
        let (entry, base) = (self.poll(function.entry)?, self.base + arguments.first as usize);
        if function.arity != arguments.count
            || self.calls.len() >= limits::CALL_DEPTH
            || base + function.registers as usize > self.slots.len()
        {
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

// A slot usually holds the same type as before, so only its payload need be written. All that
// builds or frees a whole value is kept out of line, where it takes no registers from the loop.

#[inline(always)]
fn set_integer(place: &mut Value, number: i64) {
    match place {
        Value::Integer(old) => *old = number,
        _ => become_integer(place, number),
    }
}

#[inline(always)]
fn set_boolean(place: &mut Value, truth: bool) {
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
fn empty(place: &mut Value) {
    *place = Value::Nothing;
}

#[cold]
#[inline(never)]
fn copy_any(slots: &mut [Value], into: usize, from: usize, is_temporary: bool) {
    slots[into] = if is_temporary { std::mem::take(&mut slots[from]) } else { slots[from].clone() };
}

#[cold]
#[inline(never)]
fn index_any(slots: &mut [Value], into: usize, from: usize, index: usize, is_temporary: bool) {
    if let Value::List(list) = &slots[from] {
        let item = list.items()[index].clone();
        if is_temporary {
            slots[from] = Value::Nothing;
        }
        slots[into] = item;
    }
}
