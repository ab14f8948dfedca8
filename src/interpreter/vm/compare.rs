//! Comparing values.

use std::mem::discriminant;

use crate::budget::{Cancel, Stop};
use crate::diagnostic::Code;
use crate::interpreter::context::Context;
use crate::interpreter::host::Failure;
use crate::interpreter::program::Test;
use crate::interpreter::value::Value;
use crate::syntax::tree::Comparison;

pub fn holds(
    comparison: Comparison,
    left: &Value,
    right: &Value,
    context: &Context,
) -> Result<bool, Failure> {
    let test = Test::new(comparison, true);
    let help = match (comparison, left, right) {
        (Comparison::In, _, Value::List(list)) => {
            return Ok(contains(list.candidates(left, context.cancel)?, left, context.cancel)?);
        }
        (Comparison::In, Value::Text(part), Value::Text(text)) => {
            return Ok(text.as_str().contains(part.as_str()));
        }
        (Comparison::In, ..) => "`in` looks for an item in a list, or for a string in a string.",
        (_, Value::Integer(left), Value::Integer(right)) => {
            return Ok(test.accepts(left.cmp(right)));
        }
        (_, Value::Text(left), Value::Text(right)) => {
            return Ok(test.accepts(left.as_str().cmp(right.as_str())));
        }
        (Comparison::Equal | Comparison::NotEqual, ..)
            if discriminant(left) == discriminant(right) =>
        {
            return Ok(equal(left, right, context.cancel)? == (comparison == Comparison::Equal));
        }
        (Comparison::Equal | Comparison::NotEqual, ..) => "Both sides must have the same type.",
        _ => "Only two integers or two strings have an order.",
    };
    let title = format!(
        "`{}` cannot compare {} with {}",
        comparison.symbol(),
        left.type_name(),
        right.type_name()
    );
    Err(context
        .error(
            Code::WrongType,
            title,
            format!("this is {} {} {}", left.preview(), comparison.symbol(), right.preview()),
        )
        .help(help)
        .into())
}

fn contains(items: &[Value], wanted: &Value, cancel: &Cancel) -> Result<bool, Stop> {
    for item in items {
        if equal(item, wanted, cancel)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Inside lists, values of different types are simply unequal. Shared lists and strings can stand
/// for endless work, so this polls.
#[inline]
pub fn equal(left: &Value, right: &Value, cancel: &Cancel) -> Result<bool, Stop> {
    cancel.check()?;
    Ok(match (left, right) {
        _ if left.is_same(right) => true,
        (Value::Text(left), Value::Text(right)) => left.as_str() == right.as_str(),
        (Value::World(left), Value::World(right)) => left.0.world == right.0.world,
        (Value::List(left), Value::List(right)) => {
            left.items().len() == right.items().len()
                && first_difference(left.items(), right.items(), cancel)?.is_none()
        }
        _ => false,
    })
}

/// The first index at which both lists have an item, and the two differ.
pub fn first_difference(
    left: &[Value],
    right: &[Value],
    cancel: &Cancel,
) -> Result<Option<usize>, Stop> {
    for (index, (left, right)) in left.iter().zip(right).enumerate() {
        if !equal(left, right, cancel)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
