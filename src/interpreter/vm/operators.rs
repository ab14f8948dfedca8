//! Arithmetic, joining, and the items of lists.

use crate::diagnostic::{Code, Diagnostic};
use crate::interpreter::context::Context;
use crate::interpreter::host::Failure;
use crate::interpreter::value::{List, Text, Value};
use crate::notation::counted;
use crate::syntax::tree::Arithmetic;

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
                let sum = format!("this is {number} {} {other}", operator.symbol());
                if other == 0 {
                    Diagnostic::error(Code::DivisionByZero, "division by zero")
                        .label(context.site.whole, sum)
                        .into()
                } else {
                    context.overflow(sum)
                }
            })?;
            Ok(())
        }
        (Arithmetic::Add, Value::Text(text), Value::Text(tail)) => {
            Text::append(text, tail, context)
        }
        (Arithmetic::Add, Value::List(list), Value::List(tail)) => {
            List::unshare(list, context)?.extend(tail.items(), context)
        }
        _ => Err(mismatch(operator, left, right, context)),
    }
}

fn mismatch(operator: Arithmetic, left: &Value, right: &Value, context: &Context) -> Failure {
    let help = match (operator, left, right) {
        (Arithmetic::Add, Value::List(_), _) => "To add one item to a list, write `xs += [item]`.",
        (Arithmetic::Add, Value::Text(_), _) | (Arithmetic::Add, _, Value::Text(_)) => {
            "Turn the other value into a string with `str(…)`, or give `print` both with a comma between them."
        }
        (Arithmetic::Add, ..) => "`+` takes two integers, two strings or two lists.",
        (Arithmetic::Multiply, Value::List(_), _) => {
            "To fill a list, write `repeat n { xs += [0] }`."
        }
        (Arithmetic::Subtract, Value::Side(_), _) => {
            "If this is a side and a height, put the height in parentheses."
        }
        _ => "It takes two integers.",
    };
    let title = format!(
        "`{}` cannot combine {} and {}",
        operator.symbol(),
        left.type_name(),
        right.type_name()
    );
    let label = format!("this is {} {} {}", left.preview(), operator.symbol(), right.preview());
    Diagnostic::error(Code::WrongType, title).label(context.site.whole, label).help(help).into()
}

/// `target += [item]`.
pub fn push(target: &mut Value, item: Value, context: &mut Context) -> Result<(), Failure> {
    item.check_nesting(1, context)?;
    match target {
        Value::List(list) => List::unshare(list, context)?.extend(&[item], context),
        _ => Err(mismatch(Arithmetic::Add, target, &Value::list(vec![item]), context)),
    }
}

pub fn index(within: &Value, index: &Value, context: &Context) -> Result<Value, Failure> {
    match within {
        Value::List(list) => {
            Ok(list.items()[position(index, list.items().len(), "list", context)?].clone())
        }
        Value::Text(text) => Ok(Value::text(
            text.character(position(index, text.length(), "string", context)?)
                .into_iter()
                .collect(),
        )),
        _ => Err(not_indexable(within, context)),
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
    value.check_nesting(indexes.len(), context)?;
    let mut place = target;
    for (level, index) in indexes.iter().enumerate() {
        let Value::List(list) = place else { return Err(not_indexable(place, context)) };
        let position = position(index, list.items().len(), "list", context)?;
        let list = List::unshare(list, context)?;
        list.note_depth(indexes.len() - level + value.depth());
        place = &mut list.items_mut()[position];
    }
    match operator {
        Some(operator) => apply(operator, place, &value, context)?,
        None => *place = value,
    }
    Ok(())
}

fn position(index: &Value, length: usize, kind: &str, context: &Context) -> Result<usize, Failure> {
    let index = context.integer("an index", index)?;
    usize::try_from(index).ok().filter(|&index| index < length).ok_or_else(|| {
        let label = match length {
            0 => format!("the {kind} is empty"),
            _ => format!(
                "it has {}, at 0 to {}",
                counted(length, if kind == "list" { "item" } else { "character" }),
                length - 1
            ),
        };
        let report =
            context.error(Code::OutOfRange, format!("index {index} is outside the {kind}"), label);
        if index < 0 {
            report.help("Indexes count from 0. For the last item, write `xs[len(xs) - 1]`.")
        } else {
            report
        }
        .into()
    })
}

fn not_indexable(value: &Value, context: &Context) -> Failure {
    let (title, help) = match value {
        Value::Text(_) => {
            ("a string cannot be changed in place".to_owned(), "Build a new one with `+`.")
        }
        Value::World(_) => (
            "a world cannot be indexed".to_owned(),
            "Use `grid(w)` for its rows, or `mineral(height, col)` and `basket(row, col)` on the current world.",
        ),
        _ => (
            format!("{} cannot be indexed", value.type_name()),
            "Only lists and strings have items.",
        ),
    };
    Diagnostic::error(Code::WrongType, title)
        .label(context.site.whole, format!("this indexes {}", value.preview()))
        .help(help)
        .into()
}
