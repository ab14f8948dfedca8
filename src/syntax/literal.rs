//! The values of names, integers and strings.

use unicode_normalization::UnicodeNormalization;

use super::token::is_name_char;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::notation::characters::{digit, is_blank};
use crate::source::{Source, Span};

pub fn name_text(written: &str) -> String {
    if written.is_ascii() { written.to_owned() } else { written.nfc().collect() }
}

/// The digits of the least integer are one past the greatest. After a sign they come back
/// already negative, which the sign then leaves alone.
pub fn integer(text: &str, span: Span, source: &Source) -> Result<i64, Diagnostic> {
    let digits = text.chars().filter_map(digit);
    if digits.clone().next() == Some(0) && digits.clone().nth(1).is_some() {
        return Err(Diagnostic::error(Code::BadNumber, "a number cannot start with 0")
            .label(span, "octal in C++ and Java, an error in Python")
            .help("Remove the zeros in front."));
    }
    match digits
        .into_iter()
        .try_fold(0u64, |value, digit| value.checked_mul(10)?.checked_add(digit.into()))
    {
        Some(value) if i64::try_from(value).is_ok() => Ok(value.cast_signed()),
        Some(value)
            if value == i64::MIN.unsigned_abs() && ends_in_sign(&source.text[..span.start()]) =>
        {
            Ok(i64::MIN)
        }
        _ => Err(Diagnostic::error(Code::BadNumber, "this number is too large")
            .label(span, "does not fit in 64 bits")
            .help(format!("Integers go up to {}.", i64::MAX))),
    }
}

/// Whether `before` ends in a `-` that is no subtraction.
fn ends_in_sign(before: &str) -> bool {
    before.strip_suffix('-').is_some_and(|before| {
        let before = before.trim_end_matches(is_blank);
        let word = &before[before.trim_end_matches(is_name_char).len()..];
        !before.ends_with([')', ']', '"', '}'])
            && (word.is_empty() || super::words::is_reserved(word) || matches!(word, "to" | "step"))
    })
}

/// `text` has its quotes.
pub fn string(text: &str, span: Span) -> Result<String, Diagnostic> {
    let mut value = String::with_capacity(text.len());
    let mut chars = text[..text.len() - 1].char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        value.push(match (c == '\\').then(|| chars.next()).flatten() {
            None => c,
            Some((_, 'n')) => '\n',
            Some((_, 't')) => '\t',
            Some((_, escaped @ ('"' | '\\'))) => escaped,
            Some((next, other)) => {
                let escape = at..next + other.len_utf8();
                return Err(Diagnostic::error(
                    Code::BadEscape,
                    format!("unknown escape {}", quoted(&text[escape.clone()])),
                )
                .label(span.part(escape), "not one of the four escapes")
                .help(r#"Strings take `\n`, `\t`, `\"` and `\\`. In a path, write `/` or `\\`."#));
            }
        });
    }
    Ok(value)
}
