//! Arithmetic, joining, repeating, and assigning to items.

use std::rc::Rc;

use crate::base::diagnostic::Code;
use crate::base::i18n::say;
use crate::script::interpreter::context::Context;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::items::{self, Sequence, item_mut, position};
use crate::script::interpreter::value::{Lazy, ListEdit, MapEdit, Value};
use crate::script::syntax::tree::Arithmetic;

/// `None` on overflow or division by zero. Division rounds down, so a remainder has the sign of
/// the divisor.
#[inline(always)]
pub fn integer_arithmetic(operator: Arithmetic, left: i64, right: i64) -> Option<i64> {
    let rounds_up = |remainder: i64| remainder != 0 && (remainder ^ right) < 0;
    match operator {
        Arithmetic::Add => left.checked_add(right),
        Arithmetic::Subtract => left.checked_sub(right),
        Arithmetic::Multiply => left.checked_mul(right),
        Arithmetic::Divide => left
            .checked_div(right)
            .map(|quotient| quotient - i64::from(rounds_up(left.wrapping_rem(right)))),
        Arithmetic::Remainder if right == 0 => None,
        Arithmetic::Remainder => {
            let remainder = left.wrapping_rem(right);
            Some(if rounds_up(remainder) { remainder + right } else { remainder })
        }
    }
}

/// `left = left operator right`, in place where nothing else holds `left`.
pub fn apply(
    operator: Arithmetic,
    left: &mut Value,
    right: &Value,
    context: &mut Context,
) -> Result<(), Failure> {
    match (operator, &mut *left, right) {
        (_, Value::Integer(number), &Value::Integer(other)) => {
            *number = integer_arithmetic(operator, *number, other).ok_or_else(|| {
                let sum = say!(
                    "this is {number} {symbol} {other}",
                    number,
                    symbol = operator.symbol(),
                    other
                );
                if other == 0 {
                    let title = say!("division by zero");
                    context.error_at_whole(Code::DivisionByZero, title, sum).into()
                } else {
                    context.overflow(sum)
                }
            })?;
            Ok(())
        }
        (Arithmetic::Add, Value::Text(text), Value::Text(tail)) => {
            Lazy::edit(text, Rc::clone(tail), context)
        }
        (Arithmetic::Add, Value::List(list), Value::List(tail)) => {
            Lazy::edit(list, ListEdit::Extend(Rc::clone(tail)), context)
        }
        (Arithmetic::Multiply, Value::List(_) | Value::Text(_), &Value::Integer(times)) => {
            repeated(left, times, context).map(|value| *left = value)
        }
        (Arithmetic::Multiply, &mut Value::Integer(times), Value::List(_) | Value::Text(_)) => {
            repeated(right, times, context).map(|value| *left = value)
        }
        _ => Err(mismatch(operator, left, right, context)),
    }
}

fn mismatch(operator: Arithmetic, left: &Value, right: &Value, context: &Context) -> Failure {
    let help = match (operator, left, right) {
        (Arithmetic::Add, Value::Map(_), _) => {
            say!("To add a key to a map, write `m[key] = value`.")
        }
        (Arithmetic::Add, Value::List(_), _) => {
            say!("To add one item to a list, write `xs += [item]`.")
        }
        (Arithmetic::Add, Value::Text(_), _) | (Arithmetic::Add, _, Value::Text(_)) => {
            say!(
                "Turn the other value into a string with `str(…)`, or give `print` both with a \
                 comma between them."
            )
        }
        (Arithmetic::Add, ..) => say!("`+` takes two integers, two strings or two lists."),
        (Arithmetic::Multiply, ..) => {
            say!("`*` takes two integers, or a list or a string and a count.")
        }
        (Arithmetic::Remainder, Value::Text(_), _) => {
            say!("`%` does not fill in a string. Write an f-string, as in `f\"{len(xs)} items\"`.")
        }
        (Arithmetic::Subtract, Value::Side(_), _) => {
            say!("If this is a side and a height, put the height in parentheses.")
        }
        _ => say!("It takes two integers."),
    };
    let title = say!(
        "`{symbol}` cannot combine {left_type} and {right_type}",
        symbol = operator.symbol(),
        left_type = left.type_name(),
        right_type = right.type_name()
    );
    let label = say!(
        "this is {left} {symbol} {right}",
        left = left.preview(),
        symbol = operator.symbol(),
        right = right.preview()
    );
    context.error_at_whole(Code::WrongType, title, label).help(help).into()
}

/// `target += [item]`.
pub fn push(target: &mut Value, item: Value, context: &mut Context) -> Result<(), Failure> {
    context.check_nesting(&item, 1)?;
    match target {
        Value::List(list) => Lazy::edit(list, ListEdit::Push(item), context),
        _ => Err(mismatch(Arithmetic::Add, target, &Value::list(vec![item]), context)),
    }
}

/// Assigns to the item of `target` that `indexes` lead to, or combines `value` into it.
pub fn update(
    target: &mut Value,
    indexes: &[Value],
    operator: Option<Arithmetic>,
    value: Value,
    context: &mut Context,
) -> Result<(), Failure> {
    context.check_nesting(&value, indexes.len())?;
    let depth = value.depth().max(indexes.last().map_or(0, Value::depth));
    let mut within = target;
    for (level, index) in indexes.iter().enumerate() {
        let rest = &indexes[level + 1..];
        if matches!(within, Value::Map(_)) && rest.is_empty() {
            context.check_nesting(index, indexes.len())?;
        }
        if rest.is_empty() && operator.is_none() {
            return set_item(within, index, value, context);
        }
        let defers = match within {
            Value::List(list) => Lazy::defers(list),
            Value::Map(map) => Lazy::defers(map),
            _ => false,
        };
        // Reaching into it would copy it, so the item is changed apart and put back.
        if defers && let Ok(mut item) = items::index(within, index, context) {
            update(&mut item, rest, operator, value, context)?;
            context.check_nesting(&item, level + 1)?;
            return set_item(within, index, item, context);
        }
        within = item_mut(within, index, rest.len() + depth, context)?;
    }
    operator.map_or(Ok(()), |operator| apply(operator, within, &value, context))
}

fn set_item(
    within: &mut Value,
    index: &Value,
    item: Value,
    context: &mut Context,
) -> Result<(), Failure> {
    match within {
        Value::List(list) => {
            let index = position(index, list.size().length, Sequence::List, context)?;
            Lazy::edit(list, ListEdit::Set(index, item), context)
        }
        Value::Map(map) => Lazy::edit(map, MapEdit::Insert(index.clone(), item), context),
        _ => Err(items::not_indexable(within, context)),
    }
}

/// A list or a string `times` over. A count below 1 gives an empty one, as `repeat` runs no rounds.
fn repeated(value: &Value, times: i64, context: &mut Context) -> Result<Value, Failure> {
    let times = usize::try_from(times.max(0)).unwrap_or(usize::MAX);
    Ok(match value {
        Value::List(list) => {
            context.reserve(size_of_val(list.items()).saturating_mul(times))?;
            let length = list.items().len() * times;
            let mut items = Vec::with_capacity(length);
            items.extend(list.items().iter().cycle().take(length).cloned());
            Value::list(items)
        }
        Value::Text(text) if !text.as_str().is_empty() => {
            context.reserve(text.as_str().len().saturating_mul(times))?;
            Value::text(text.as_str().repeat(times))
        }
        _ => value.clone(),
    })
}
