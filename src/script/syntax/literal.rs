//! The values of integers and strings.

use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::base::text::digit;

pub fn integer(text: &str, span: Span) -> Result<i64, Diagnostic> {
    let mut digits = text.chars().filter_map(digit);
    if digits.clone().next() == Some(0) && digits.clone().nth(1).is_some() {
        return Err(Diagnostic::error(Code::BadNumber, say!("a number cannot start with 0"))
            .label(span, say!("octal in C++ and Java, an error in Python"))
            .help(say!("Remove the zeros in front.")));
    }
    let sign = if text.starts_with('-') { -1 } else { 1 };
    digits
        .try_fold(0i64, |value, digit| value.checked_mul(10)?.checked_add(sign * i64::from(digit)))
        .ok_or_else(|| {
            Diagnostic::error(Code::BadNumber, say!("this number is too large"))
                .label(span, say!("does not fit in 64 bits"))
                .help(say!("Integers go up to {most}.", most = i64::MAX))
        })
}

/// `text` has its quotes.
pub fn string(text: &str, span: Span) -> Result<String, Diagnostic> {
    let inside = 1..text.len() - 1;
    unescaped(&text[inside.clone()], span.part(inside))
}

pub fn unescaped(text: &str, span: Span) -> Result<String, Diagnostic> {
    let mut value = String::with_capacity(text.len());
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        value.push(match (c == '\\').then(|| chars.next()).flatten() {
            None => c,
            Some((_, 'n')) => '\n',
            Some((_, 't')) => '\t',
            Some((_, escaped @ ('"' | '\\'))) => escaped,
            Some((next, other)) => {
                let escape = at..next + other.len_utf8();
                let title = say!("unknown escape {text}", text = quoted(&text[escape.clone()]));
                return Err(Diagnostic::error(Code::BadEscape, title)
                    .label(span.part(escape), say!("not one of the four escapes"))
                    .help(say!(
                        r#"Strings take `\n`, `\t`, `\"` and `\\`. In a path, write `/` or `\\`."#
                    )));
            }
        });
    }
    Ok(value)
}
