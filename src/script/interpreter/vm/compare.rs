//! Comparing values.

use std::mem::discriminant;

use crate::base::diagnostic::Code;
use crate::base::i18n::say;
use crate::script::interpreter::context::Context;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::program::Branch;
use crate::script::interpreter::value::{Unordered, Value};
use crate::script::syntax::tree::Comparison;

pub fn holds(
    comparison: Comparison,
    left: &Value,
    right: &Value,
    context: &Context,
) -> Result<bool, Failure> {
    let cancel = context.cancel;
    let (help, left, right) = match (comparison, left, right) {
        (Comparison::In, _, Value::List(list)) => return Ok(list.find(left, cancel)?.is_some()),
        (Comparison::In, _, Value::Map(map)) => return Ok(map.get(left, cancel)?.is_some()),
        (Comparison::In, Value::Text(part), Value::Text(text)) => {
            return Ok(text.as_str().contains(part.as_str()));
        }
        (Comparison::In, ..) => (
            say!("`in` looks for an item in a list, a key in a map, or a string in a string."),
            left,
            right,
        ),
        (Comparison::Equal | Comparison::NotEqual, ..)
            if discriminant(left) == discriminant(right) =>
        {
            return Ok(left.equals(right, cancel)? == (comparison == Comparison::Equal));
        }
        (Comparison::Equal | Comparison::NotEqual, ..) => {
            (say!("Both sides must have the same type."), left, right)
        }
        _ => match left.order(right, cancel)? {
            Ok(order) => return Ok(Branch::new(comparison, true).accepts(order)),
            Err(Unordered(left, right)) => (
                say!("Only two integers, two strings or two lists of those have an order."),
                left,
                right,
            ),
        },
    };
    let symbol = comparison.symbol();
    let title = say!(
        "`{symbol}` cannot compare {left_type} with {right_type}",
        symbol,
        left_type = left.type_name(),
        right_type = right.type_name()
    );
    let label = say!(
        "this is {left} {symbol} {right}",
        left = left.preview(),
        symbol,
        right = right.preview()
    );
    Err(context.error(Code::WrongType, title, label).help(help).into())
}
