//! Built-ins that make strings, or take them apart.

use unicode_width::UnicodeWidthStr;

use super::{Call, Outcome, Wanted};
use crate::base::diagnostic::Code;
use crate::base::i18n::say;
use crate::base::text::{digit, is_blank, is_line_end};
use crate::script::interpreter::context::Context;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::value::Value;

impl Call<'_, '_> {
    pub(super) fn text(&self, index: usize) -> Result<&str, Failure> {
        match &self.arguments[index] {
            Value::Text(text) => Ok(text.as_str()),
            other => Err(self.wrong_type(Wanted::String, other)),
        }
    }
}

/// What `print` would give for each of `values`, with `separator` between them.
fn joined(values: &[Value], separator: &str, context: &mut Context) -> Result<String, Failure> {
    let mut text = String::new();
    let mut add = |part: &str| {
        context.cancel.check()?;
        context.reserve(text.len() + part.len())?;
        text += part;
        Ok::<(), Failure>(())
    };
    for (index, value) in values.iter().enumerate() {
        add(if index == 0 { "" } else { separator })?;
        value.write_bare(&mut add)?;
    }
    text.shrink_to_fit();
    Ok(text)
}

pub fn str(call: &mut Call) -> Outcome {
    joined(call.arguments, "", call.context).map(Value::text)
}

pub fn join(call: &mut Call) -> Outcome {
    match &*call.arguments {
        [Value::List(list), Value::Text(separator)] => {
            joined(list.items(), separator.as_str(), call.context).map(Value::text)
        }
        [Value::List(_), other] => Err(call.wrong_type(Wanted::String, other)),
        _ => Err(call.wrong_type(Wanted::List, &call.arguments[0])),
    }
}

/// An empty separator parts all the characters.
pub fn split(call: &mut Call) -> Outcome {
    let (whole, separator) = match &*call.arguments {
        [Value::Text(whole), Value::Text(separator)] => (whole.as_str(), separator.as_str()),
        [Value::Text(_), other] => return Err(call.wrong_type(Wanted::String, other)),
        _ => return Err(call.wrong_type(Wanted::String, &call.arguments[0])),
    };
    let mut parts = Vec::new();
    for part in whole.split(separator).filter(|part| !(part.is_empty() && separator.is_empty())) {
        call.context.cancel.check()?;
        call.context.reserve(size_of_val(parts.as_slice()) + part.len())?;
        parts.push(Value::text(part.to_owned()));
    }
    parts.shrink_to_fit();
    Ok(Value::list(parts))
}

pub fn int(call: &mut Call) -> Outcome {
    if let Value::Integer(number) = call.arguments[0] {
        return Ok(Value::Integer(number));
    }
    let written = call.text(0)?.trim_matches(|c| is_blank(c) || is_line_end(c));
    let digits = written.strip_prefix(['-', '+']).unwrap_or(written);
    let shown = || call.arguments[0].preview();
    if digits.is_empty() || digits.chars().any(|c| digit(c).is_none()) {
        let title = say!("{value} is not a whole number", value = shown());
        let label = say!("it takes digits, perhaps after a sign");
        return Err(call.context.error(Code::BadNumber, title, label).into());
    }
    let sign = if written.starts_with('-') { -1 } else { 1 };
    let number = (digits.chars().filter_map(digit))
        .try_fold(0i64, |value, digit| value.checked_mul(10)?.checked_add(sign * i64::from(digit)));
    number
        .map(Value::Integer)
        .ok_or_else(|| call.context.overflow(say!("this is {value}", value = shown())))
}

/// The width is in columns, so that a table with Hangul in it lines up.
pub fn pad(call: &mut Call) -> Outcome {
    let width = usize::try_from(call.integer(1)?.max(0)).unwrap_or(usize::MAX);
    let text = joined(&call.arguments[..1], "", call.context)?;
    let spaces = width.saturating_sub(text.width());
    call.context.reserve(spaces.saturating_add(text.len()))?;
    Ok(Value::text(" ".repeat(spaces) + &text))
}
