//! The inner loop. Each instruction here either completes, or changes nothing and leaves itself
//! to the general path.

use std::cell::Cell;
use std::hint::cold_path;

use super::operators::integer_arithmetic;
use super::slots::{Slots, empty, set_boolean, set_integer};
use super::{Caller, Machine, loops};
use crate::base::budget::limits;
use crate::script::interpreter::functions::Function;
use crate::script::interpreter::program::{Address, Binary, Op, Registers, Slot, Small};
use crate::script::interpreter::value::Value;
use crate::script::syntax::tree::Arithmetic;

/// The calls in progress.
struct Calls<'a> {
    functions: &'a [Function],
    callers: &'a mut Vec<Caller>,
    /// Where the current call's registers start, after the fixed slots.
    base: usize,
}

/// Where to go on from.
enum Flow {
    Within(usize),
    /// In another call, with other registers.
    Across(usize),
}

pub fn run(machine: &mut Machine) {
    let cancel = machine.context.cancel;
    let Some(fuel) = machine.fuel else {
        return run_while(machine, move || cancel.check().is_ok());
    };
    let fuel = Cell::new(fuel);
    run_while(machine, || {
        fuel.set(fuel.get().saturating_sub(1));
        fuel.get() > 0 && cancel.check().is_ok()
    });
    machine.fuel = Some(fuel.get());
}

/// `may_go_on` is asked at each round of a loop, and at each call.
#[inline(never)]
fn run_while(machine: &mut Machine, may_go_on: impl Fn() -> bool + Copy) {
    let code = machine.program.code.as_slice();
    let mut next = machine.next;
    let (fixed, stack) = machine.state.slots.split_at_mut(machine.fixed);
    let mut calls = Calls {
        functions: machine.state.functions.all(),
        callers: &mut machine.run.calls,
        base: machine.base - machine.fixed,
    };
    let mut registers = &mut stack[calls.base..];
    loop {
        let mut slots = Slots { registers, fixed };
        match code.get(next).and_then(|op| step(op, next + 1, &mut slots, &mut calls, may_go_on)) {
            Some(Flow::Within(address)) => next = address,
            Some(Flow::Across(address)) => {
                registers = &mut stack[calls.base..];
                next = address;
            }
            None => {
                // This tells the compiler that every check above is expected to pass.
                cold_path();
                break;
            }
        }
    }
    machine.next = next;
    machine.base = calls.base + machine.fixed;
}

#[inline(always)]
fn step(
    op: &Op,
    following: usize,
    slots: &mut Slots,
    calls: &mut Calls,
    may_go_on: impl Fn() -> bool,
) -> Option<Flow> {
    let either = |is_taken: bool, target: Address| {
        if !is_taken {
            return Some(Flow::Within(following));
        }
        // This keeps it a branch, which is predicted, and not a choice of address, which is
        // waited for.
        cold_path();
        Some(Flow::Within(target as usize))
    };
    let poll = |target: Address| may_go_on().then_some(target as usize);
    let again =
        |body: usize, goes_on: bool| Some(Flow::Within(if goes_on { body } else { following }));
    match *op {
        Op::Add(operands) => arithmetic(slots, Arithmetic::Add, operands)?,
        Op::Subtract(operands) => arithmetic(slots, Arithmetic::Subtract, operands)?,
        Op::Multiply(operands) => arithmetic(slots, Arithmetic::Multiply, operands)?,
        Op::Divide(operands) => arithmetic(slots, Arithmetic::Divide, operands)?,
        Op::Remainder(operands) => arithmetic(slots, Arithmetic::Remainder, operands)?,
        Op::AddSmall(operands) => small_arithmetic(slots, operands, i64::checked_add)?,
        Op::SubtractSmall(operands) => small_arithmetic(slots, operands, i64::checked_sub)?,
        Op::RemainderSmall(operands) => {
            small_arithmetic(slots, operands, |left, right| remainder(left, right as u32))?
        }
        Op::Copy { into, from } => slots.copy(into, from)?,
        Op::Index(operands) => slots.index(operands)?,
        Op::Store { list, index, value } => {
            let index = usize::try_from(slots.integer(index)?).ok()?;
            match *slots.get_item(value)? {
                Value::Integer(number) => {
                    set_integer(slots.own_list(list)?.item_if_unsearched(index)?, number)
                }
                Value::Boolean(truth) => {
                    set_boolean(slots.own_list(list)?.item_if_unsearched(index)?, truth)
                }
                _ => return None,
            }
        }
        Op::Push { list, item } => match *slots.get_item(item)? {
            Value::Integer(number) => {
                slots.own_list(list)?.push_in_spare_room(|| Value::Integer(number))?
            }
            Value::Boolean(truth) => {
                slots.own_list(list)?.push_in_spare_room(|| Value::Boolean(truth))?
            }
            _ => return None,
        },
        Op::Release { operand, .. } if slots.get(operand)?.is_plain() => {}
        Op::Clear(registers) => slots.clear(registers),
        Op::Declared(slot) if !matches!(slots.get(slot)?, Value::Nothing) => {}
        Op::NeedInteger(slot) => _ = slots.integer(slot)?,
        Op::Jump { target } => return poll(target).map(Flow::Within),
        Op::Branch { test, left, right, target } => {
            return either(test.accepts(slots.integer(left)?.cmp(&slots.integer(right)?)), target);
        }
        Op::BranchSmall { test, left, right, target } => {
            return either(test.accepts(slots.integer(left)?.cmp(&right.into())), target);
        }
        Op::BranchOnRemainder { test, left, divisor, right, target } => {
            let remainder = remainder(slots.integer(left)?, divisor.into())?;
            return either(test.accepts(remainder.cmp(&right.into())), target);
        }
        Op::BranchOn { wanted, value, target } => {
            let Value::Boolean(truth) = *slots.get(value)? else { return None };
            return either(truth == wanted, target);
        }
        Op::BranchOnItem { wanted, list, index, target } => {
            let Value::Boolean(truth) = *slots.item(list, index)? else { return None };
            if list.is_temporary() {
                cold_path();
                empty(slots.get_mut(list)?);
            }
            return either(truth == wanted, target);
        }
        Op::RangeStart { first, target } => {
            return either(!loops::range_start(slots.from(first)?)?, target);
        }
        Op::RangeNext { first, target } => {
            return again(poll(target)?, loops::range_next(slots.from(first)?)?);
        }
        Op::RepeatNext { counter, target } => {
            return again(poll(target)?, loops::repeat_next(slots.from(counter)?)?);
        }
        Op::EachNext { first, target } => {
            return again(poll(target)?, loops::each_next(slots.from(first)?)?);
        }
        Op::Call { function, arguments, .. } => {
            let function = calls.functions.get(function as usize)?;
            let entry = poll(function.entry)?;
            let fits = (arguments.first + function.registers) as usize <= slots.registers.len();
            if !fits
                || function.arity != arguments.count
                || calls.callers.len() >= limits::CALL_DEPTH
            {
                return None;
            }
            calls
                .callers
                .push(Caller { call: following as Address - 1, distance: arguments.first });
            calls.base += arguments.first as usize;
            return Some(Flow::Across(entry));
        }
        Op::Return { value, live } => {
            slots.copy(Slot::local(0), value)?;
            if live > 1 {
                slots.clear(Registers { first: 1, count: live - 1 });
            }
            let caller = calls.callers.pop()?;
            calls.base -= caller.distance as usize;
            return Some(Flow::Across(caller.call as usize + 1));
        }
        _ => return None,
    }
    Some(Flow::Within(following))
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

/// Division without signs needs fewer checks.
#[inline(always)]
fn remainder(left: i64, divisor: u32) -> Option<i64> {
    if left < 0 {
        cold_path();
        return left.checked_rem_euclid(divisor.into());
    }
    left.cast_unsigned().checked_rem(divisor.into()).map(u64::cast_signed)
}
