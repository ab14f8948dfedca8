//! Built-ins on lists and maps, and those that treat a string as a list of characters.

use std::cmp::Ordering;

use super::{Call, Outcome, Wanted};
use crate::base::diagnostic::Code;
use crate::base::i18n::{Phrase, counted, say};
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::items::{Sequence, missing_key, position};
use crate::script::interpreter::value::{Entry, Lazy, ListEdit, Map, MapEdit, Unordered, Value};

impl Call<'_, '_> {
    pub(super) fn list(&self, index: usize) -> Result<&[Value], Failure> {
        match &self.arguments[index] {
            Value::List(list) => Ok(list.items()),
            other => Err(self.wrong_type(Wanted::List, other)),
        }
    }

    fn map(&self) -> Result<&Map, Failure> {
        match &self.arguments[0] {
            Value::Map(map) => Ok(map),
            other => Err(self.wrong_type(Wanted::Map, other)),
        }
    }

    pub(super) fn reserve_items(&mut self, count: usize) -> Result<(), Failure> {
        self.context.reserve(count.saturating_mul(size_of::<Value>()))
    }
}

pub fn len(call: &mut Call) -> Outcome {
    match &call.arguments[0] {
        Value::List(list) => Ok(Value::count(list.size().length)),
        Value::Text(text) => Ok(Value::count(text.length())),
        Value::Map(map) => Ok(Value::count(map.len())),
        other => Err(call.wrong_type(Wanted::Collection, other)),
    }
}

/// The keys or the values of a map.
pub fn column(call: &mut Call, pick: fn(&Entry) -> &Value) -> Outcome {
    call.reserve_items(call.map()?.len())?;
    let map = call.map()?;
    let mut items = Vec::with_capacity(map.len());
    items.extend(map.entries().map(pick).cloned());
    Ok(Value::list(items))
}

pub fn get(call: &mut Call) -> Outcome {
    let found = call.map()?.get(&call.arguments[1], call.context.cancel)?;
    Ok(found.unwrap_or(&call.arguments[2]).clone())
}

pub fn sum(call: &mut Call) -> Outcome {
    let mut total = 0i128;
    for item in call.list(0)? {
        total += i128::from(call.context.integer(item, Phrase("`sum` adds only integers"))?);
    }
    let overflow = |_| call.context.overflow(say!("the sum is {total}", total));
    i64::try_from(total).map(Value::Integer).map_err(overflow)
}

pub fn sorted(call: &mut Call) -> Outcome {
    call.reserve_items(2 * call.list(0)?.len())?;
    let items = call.list(0)?;
    let integer =
        |item: &Value| if let Value::Integer(number) = item { Some(*number) } else { None };
    if let Some(mut numbers) = items.iter().map(integer).collect::<Option<Vec<_>>>() {
        numbers.sort_unstable();
        return Ok(Value::list(numbers.into_iter().map(Value::Integer).collect()));
    }
    let order = |first: &Value, second: &Value| {
        call.context.cancel.check()?;
        first.order(second, call.context.cancel)?.map_err(|Unordered(first, second)| {
            let label = say!(
                "{first} and {second} have no order",
                first = first.preview(),
                second = second.preview()
            );
            let report =
                call.context.error(Code::WrongType, say!("this list cannot be sorted"), label);
            report
                .help(say!("Only two integers, two strings or two lists of those have an order."))
                .into()
        })
    };
    Ok(Value::list(merge_sort(items.iter().collect(), order)?.into_iter().cloned().collect()))
}

/// Stable. The standard library's sort cannot be stopped by a comparison that fails.
fn merge_sort(
    mut items: Vec<&Value>,
    order: impl Fn(&Value, &Value) -> Result<Ordering, Failure>,
) -> Result<Vec<&Value>, Failure> {
    let mut merged = Vec::with_capacity(items.len());
    let mut width = 1;
    while width < items.len() {
        for runs in items.chunks(2 * width) {
            let (mut left, mut right) = runs.split_at(width.min(runs.len()));
            while let (Some(first), Some(second)) = (left.first(), right.first()) {
                let run = if order(first, second)?.is_le() { &mut left } else { &mut right };
                merged.extend(run.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut items, &mut merged);
        merged.clear();
        width *= 2;
    }
    Ok(items)
}

pub fn reversed(call: &mut Call) -> Outcome {
    match &call.arguments[0] {
        Value::List(list) => {
            call.context.reserve(size_of_val(list.items()))?;
            Ok(Value::list(list.items().iter().rev().cloned().collect()))
        }
        Value::Text(text) => {
            call.context.reserve(text.as_str().len())?;
            let mut backwards = String::with_capacity(text.as_str().len());
            backwards.extend(text.as_str().chars().rev());
            Ok(Value::text(backwards))
        }
        other => Err(call.wrong_type(Wanted::ListOrString, other)),
    }
}

pub fn slice(call: &mut Call) -> Outcome {
    let (start, end) = (call.integer(1)?, call.integer(2)?);
    let range = |length: usize, size: String| {
        let bounds = usize::try_from(start).ok().zip(usize::try_from(end).ok());
        let range = bounds.map(|(start, end)| start..end);
        range.filter(|range| range.start <= range.end && range.end <= length).ok_or_else(|| {
            let title = say!("there is no slice from {start} to {end}", start, end);
            let report = call.context.error(Code::OutOfRange, title, say!("it has {size}", size));
            report
                .help(say!("The start and the end go from 0 to {length}, the start first.", length))
        })
    };
    match &call.arguments[0] {
        Value::List(list) => {
            let length = list.size().length;
            let range = range(length, counted(length, "item"))?;
            // Dropping the rest may be much less work than copying this.
            if let (true, Value::List(list)) = (2 * range.len() > length, &mut call.arguments[0]) {
                Lazy::edit(list, ListEdit::Keep(range), call.context)?;
                return Ok(std::mem::take(&mut call.arguments[0]));
            }
            call.reserve_items(range.len())?;
            Ok(Value::list(call.list(0)?[range].to_vec()))
        }
        Value::Text(text) => {
            let part = text.slice(range(text.length(), counted(text.length(), "character"))?);
            call.context.reserve(part.len())?;
            Ok(Value::text(part.to_owned()))
        }
        other => Err(call.wrong_type(Wanted::ListOrString, other)),
    }
}

pub fn find(call: &mut Call) -> Outcome {
    let index = match (&call.arguments[0], &call.arguments[1]) {
        (Value::List(list), item) => list.find(item, call.context.cancel)?,
        (Value::Text(text), _) => {
            let text = text.as_str();
            text.find(call.text(1)?).map(|offset| text[..offset].chars().count())
        }
        (other, _) => return Err(call.wrong_type(Wanted::ListOrString, other)),
    };
    Ok(index.map_or(Value::Integer(-1), Value::count))
}

pub fn without(call: &mut Call) -> Outcome {
    let [whole, gone] = call.arguments else { return Ok(Value::Nothing) };
    let context = &mut *call.context;
    match whole {
        Value::List(list) => {
            let index = position(gone, list.size().length, Sequence::List, context)?;
            Lazy::edit(list, ListEdit::Remove(index), context)?;
        }
        Value::Map(map) => {
            if map.get(gone, context.cancel)?.is_none() {
                return Err(missing_key(gone, map.len(), context).into());
            }
            Lazy::edit(map, MapEdit::Remove(gone.clone()), context)?;
        }
        Value::Text(text) => {
            let index = position(gone, text.length(), Sequence::Text, context)?;
            context.reserve(text.as_str().len())?;
            return Ok(Value::text(
                [text.slice(0..index), text.slice(index + 1..text.length())].concat(),
            ));
        }
        _ => return Err(call.wrong_type(Wanted::Collection, &call.arguments[0])),
    }
    Ok(std::mem::take(whole))
}
