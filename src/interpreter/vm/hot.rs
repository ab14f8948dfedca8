//! The inner loop. Each instruction here either completes, or changes nothing and leaves itself
//! to the general path.

use std::hint::cold_path;

use super::operators::integer_arithmetic;
use super::slots::{Slots, set_boolean, set_integer};
use super::{Caller, Machine};
use crate::budget::{Cancel, limits};
use crate::interpreter::program::{Address, Binary, Op, Registers, Slot, Small};
use crate::interpreter::value::Value;
use crate::syntax::tree::Arithmetic;

/// Works on locals and not on the machine, so that they can stay in the processor's registers.
#[inline(never)]
pub fn run(machine: &mut Machine) {
    let (code, functions, cancel) = (
        machine.program.code.as_slice(),
        machine.state.functions.as_slice(),
        machine.context.cancel,
    );
    let (fixed, stack) = machine.state.slots.split_at_mut(machine.fixed);
    let (mut next, mut base) = (machine.next, machine.base - machine.fixed);
    // Each round of this loop is a stay in one call.
    'calls: while let Some(registers) = stack.get_mut(base..) {
        let mut slots = Slots { registers, fixed: &mut *fixed };
        loop {
            let Some(op) = code.get(next) else { break 'calls };
            match *op {
                Op::Call { function, arguments, .. } => {
                    let Some(function) = functions.get(function as usize) else { break 'calls };
                    let fits =
                        (arguments.first + function.registers) as usize <= slots.registers.len();
                    if !fits
                        || function.arity != arguments.count
                        || machine.calls.len() >= limits::CALL_DEPTH
                        || cancel.check().is_err()
                    {
                        break 'calls;
                    }
                    machine.calls.push(Caller { call: next as Address, distance: arguments.first });
                    (next, base) = (function.entry as usize, base + arguments.first as usize);
                    continue 'calls;
                }
                Op::Return { value, live } => {
                    let Some(caller) =
                        slots.copy(Slot::local(0), value).and_then(|()| machine.calls.pop())
                    else {
                        break 'calls;
                    };
                    if live > 1 {
                        slots.clear(Registers { first: 1, count: live - 1 });
                    }
                    (next, base) = (caller.call as usize + 1, base - caller.distance as usize);
                    continue 'calls;
                }
                _ => match step(op, &mut slots, next + 1, cancel) {
                    Some(address) => next = address,
                    None => break 'calls,
                },
            }
        }
    }
    (machine.next, machine.base) = (next, base + machine.fixed);
}

/// Returns the address to go on from.
#[inline(always)]
fn step(op: &Op, slots: &mut Slots, following: usize, cancel: &Cancel) -> Option<usize> {
    let either = |is_taken: bool, target: Address| {
        if !is_taken {
            return Some(following);
        }
        // This keeps it a branch, which is predicted, and not a choice of address, which is waited for.
        cold_path();
        Some(target as usize)
    };
    let poll = |target: Address| cancel.check().ok().map(|()| target as usize);
    match *op {
        Op::Add(operands) => arithmetic(slots, Arithmetic::Add, operands)?,
        Op::Subtract(operands) => arithmetic(slots, Arithmetic::Subtract, operands)?,
        Op::Multiply(operands) => arithmetic(slots, Arithmetic::Multiply, operands)?,
        Op::Divide(operands) => arithmetic(slots, Arithmetic::Divide, operands)?,
        Op::Remainder(operands) => arithmetic(slots, Arithmetic::Remainder, operands)?,
        Op::AddSmall(operands) => small_arithmetic(slots, operands, i64::checked_add)?,
        Op::SubtractSmall(operands) => small_arithmetic(slots, operands, i64::checked_sub)?,
        Op::RemainderSmall(operands) => small_arithmetic(slots, operands, i64::checked_rem_euclid)?,
        Op::Copy { into, from } => slots.copy(into, from)?,
        Op::Index(operands) => slots.index(operands)?,
        Op::Store { list, index, value } => {
            let index = usize::try_from(slots.integer(index)?).ok()?;
            match *slots.get(value)? {
                Value::Integer(number) => {
                    set_integer(slots.own_list(list)?.item_if_unsearched(index)?, number)
                }
                Value::Boolean(truth) => {
                    set_boolean(slots.own_list(list)?.item_if_unsearched(index)?, truth)
                }
                _ => return None,
            }
        }
        Op::Push { list, item } => match *slots.get(item)? {
            Value::Integer(number) => {
                slots.own_list(list)?.push_in_spare_room(|| Value::Integer(number))?
            }
            Value::Boolean(truth) => {
                slots.own_list(list)?.push_in_spare_room(|| Value::Boolean(truth))?
            }
            _ => return None,
        },
        Op::Clear(registers) => slots.clear(registers),
        Op::Declared(slot) if !matches!(slots.get(slot)?, Value::Nothing) => {}
        Op::NeedInteger(slot) => _ = slots.integer(slot)?,
        Op::Jump { target } => return poll(target),
        Op::Branch { test, left, right, target } => {
            return either(test.accepts(slots.integer(left)?.cmp(&slots.integer(right)?)), target);
        }
        Op::BranchSmall { test, left, right, target } => {
            return either(test.accepts(slots.integer(left)?.cmp(&right.into())), target);
        }
        Op::BranchOn { wanted, value, target } => {
            let Value::Boolean(truth) = *slots.get(value)? else { return None };
            return either(truth == wanted, target);
        }
        Op::RangeNext { first, target } => {
            return range_next(slots, first, poll(target)?, following);
        }
        Op::RepeatNext { counter, target } => {
            return repeat_next(slots, counter, poll(target)?, following);
        }
        _ => return None,
    }
    Some(following)
}

#[inline(always)]
fn range_next(slots: &mut Slots, first: u32, body: usize, exit: usize) -> Option<usize> {
    let registers = slots.registers.get_mut(Registers { first, count: 4 }.indexes(0))?;
    let [Value::Integer(counter), Value::Integer(end), Value::Integer(step), variable] = registers
    else {
        return None;
    };
    let is_within = |next: &i64| if *step > 0 { *next <= *end } else { *next >= *end };
    let Some(next) = counter.checked_add(*step).filter(is_within) else {
        cold_path();
        return Some(exit);
    };
    *counter = next;
    set_integer(variable, next);
    Some(body)
}

#[inline(always)]
fn repeat_next(slots: &mut Slots, counter: u32, body: usize, exit: usize) -> Option<usize> {
    let Value::Integer(left) = slots.registers.get_mut(counter as usize)? else { return None };
    if *left <= 0 {
        cold_path();
        return Some(exit);
    }
    *left -= 1;
    Some(body)
}

#[inline(always)]
fn arithmetic(
    slots: &mut Slots,
    operator: Arithmetic,
    Binary { into, left, right }: Binary,
) -> Option<()> {
    let result = integer_arithmetic(operator, slots.integer(left)?, slots.integer(right)?)?;
    slots.get_mut(into).map(|place| set_integer(place, result))
}

#[inline(always)]
fn small_arithmetic(
    slots: &mut Slots,
    Small { into, left, right }: Small,
    operate: impl Fn(i64, i64) -> Option<i64>,
) -> Option<()> {
    let result = operate(slots.integer(left)?, right.into())?;
    slots.get_mut(into).map(|place| set_integer(place, result))
}
