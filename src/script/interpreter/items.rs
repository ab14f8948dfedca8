//! The items of lists, maps and strings: reading them, and finding them to change.

use super::context::Context;
use super::host::Failure;
use super::value::{Lazy, Value};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{Phrase, counted, say};

pub fn index(within: &Value, index: &Value, context: &Context) -> Result<Value, Failure> {
    match within {
        Value::List(list) => {
            Ok(list.items()[position(index, list.items().len(), Sequence::List, context)?].clone())
        }
        Value::Map(map) => {
            let found = map.get(index, context.cancel)?;
            found
                .cloned()
                .ok_or_else(|| missing_key(index, map.len(), context).help(USE_GET).into())
        }
        Value::Text(text) => {
            let index = position(index, text.length(), Sequence::Text, context)?;
            Ok(Value::text(text.slice(index..index + 1).to_owned()))
        }
        _ => Err(not_indexable(within, context)),
    }
}

/// The item, which is about to hold something `depth` deep.
pub fn item_mut<'a>(
    within: &'a mut Value,
    index: &Value,
    depth: usize,
    context: &mut Context,
) -> Result<&'a mut Value, Failure> {
    match within {
        Value::List(list) => {
            let position = position(index, list.items().len(), Sequence::List, context)?;
            let list = Lazy::unshare(list, context)?;
            list.note_depth(depth + 1);
            Ok(&mut list.items_mut()[position])
        }
        Value::Map(map) => {
            let map = Lazy::unshare(map, context)?;
            map.note_depth(depth + 1);
            let count = map.len();
            map.get_mut(index, context.cancel)?.ok_or_else(|| {
                let help = say!("Give the key a value first, or write `m[k] = get(m, k, 0) + 1`.");
                missing_key(index, count, context).help(help).into()
            })
        }
        _ => Err(not_indexable(within, context)),
    }
}

const USE_GET: Phrase = Phrase("Check with `k in m` first, or write `get(m, k, default)`.");

/// `count` is how many keys the map has.
pub fn missing_key(key: &Value, count: usize, context: &Context) -> Diagnostic {
    let title = say!("the map has no key {key}", key = key.literal(200));
    context.error(Code::MissingKey, title, say!("it has {keys}", keys = counted(count, "key")))
}

#[derive(Clone, Copy)]
pub enum Sequence {
    List,
    Text,
}

pub fn position(
    index: &Value,
    length: usize,
    within: Sequence,
    context: &Context,
) -> Result<usize, Failure> {
    let index = context.integer(index, Phrase("an index must be an integer"))?;
    let inside = usize::try_from(index).ok().filter(|&index| index < length);
    inside.ok_or_else(|| outside(index, length, within, context).into())
}

fn outside(index: i64, length: usize, within: Sequence, context: &Context) -> Diagnostic {
    let title = match within {
        Sequence::List => say!("index {index} is outside the list", index),
        Sequence::Text => say!("index {index} is outside the string", index),
    };
    let label = match (within, length.checked_sub(1)) {
        (Sequence::List, None) => say!("the list is empty").to_owned(),
        (Sequence::Text, None) => say!("the string is empty").to_owned(),
        (Sequence::List, Some(last)) => {
            say!("it has {items}, at 0 to {last}", items = counted(length, "item"), last)
        }
        (Sequence::Text, Some(last)) => {
            say!(
                "it has {characters}, at 0 to {last}",
                characters = counted(length, "character"),
                last
            )
        }
    };
    let report = context.error(Code::OutOfRange, title, label);
    if index < 0 {
        report.help(say!("Indexes count from 0. For the last item, write `xs[len(xs) - 1]`."))
    } else if length > 0 && usize::try_from(index) == Ok(length) {
        report.help(say!(
            "Indexes count from 0, and a `for` includes its end: count `0 to len(xs) - 1`."
        ))
    } else {
        report
    }
}

pub fn not_indexable(value: &Value, context: &Context) -> Failure {
    let (title, help) = match value {
        Value::Text(_) => (
            say!("a string cannot be changed in place").to_owned(),
            say!("Build a new one with `slice` and `+`."),
        ),
        Value::World(_) => (
            say!("a world cannot be indexed").to_owned(),
            say!(
                "Use `grid(w)` for its rows, or `mineral(w, height, col)` and `basket(w, row, col)` \
                 for a cell."
            ),
        ),
        _ => (
            say!("{kind} cannot be indexed", kind = value.type_name()),
            say!("Only lists, maps and strings have items."),
        ),
    };
    let label = say!("this indexes {value}", value = value.preview());
    context.error_at_whole(Code::WrongType, title, label).help(help).into()
}
