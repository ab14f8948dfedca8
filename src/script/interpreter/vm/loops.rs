//! The instructions that count a loop's rounds. Each returns whether to run the body, or `None`
//! if it is for the general path.

use std::hint::cold_path;

use super::slots::set_integer;
use crate::script::interpreter::value::Value;

/// Turns the end into the number of rounds after the first, so that going round needs no thought
/// of signs or overflow.
#[inline(always)]
pub fn range_start(registers: &mut [Value]) -> Option<bool> {
    let [Value::Integer(from), Value::Integer(end), Value::Integer(step), variable, ..] = registers
    else {
        return None;
    };
    if *step > 0 && *from > *end || *step < 0 && *from < *end {
        return Some(false);
    }
    *end = end.abs_diff(*from).checked_div(step.unsigned_abs())?.cast_signed();
    set_integer(variable, *from);
    Some(true)
}

#[inline(always)]
pub fn range_next(registers: &mut [Value]) -> Option<bool> {
    let [Value::Integer(counter), Value::Integer(rounds), Value::Integer(step), variable, ..] =
        registers
    else {
        return None;
    };
    if *rounds == 0 {
        cold_path();
        return Some(false);
    }
    *rounds = rounds.wrapping_sub(1);
    *counter = counter.wrapping_add(*step);
    set_integer(variable, *counter);
    Some(true)
}

#[inline(always)]
pub fn repeat_next(registers: &mut [Value]) -> Option<bool> {
    let [Value::Integer(rounds), ..] = registers else { return None };
    if *rounds <= 0 {
        cold_path();
        return Some(false);
    }
    *rounds -= 1;
    Some(true)
}

/// Only for an item that is an integer.
#[inline(always)]
pub fn each_next(registers: &mut [Value]) -> Option<bool> {
    let [Value::List(list), Value::Integer(position), variable, ..] = registers else {
        return None;
    };
    let Some(item) = list.if_ready()?.get(*position as usize) else { return Some(false) };
    let &Value::Integer(number) = item else { return None };
    *position += 1;
    set_integer(variable, number);
    Some(true)
}
