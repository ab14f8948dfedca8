//! Other languages' numbers, strings and formats.

use crate::base::i18n::grouped;

/// `1e9`, `0x1F` and `5LL` as whole decimal numbers.
pub fn number(text: &str) -> Option<String> {
    let text = text.trim_end_matches(['L', 'l']);
    let value = if let Some(digits) = text.strip_prefix("0x") {
        i64::from_str_radix(digits, 16).ok()?
    } else if let Some((digits, zeros)) = text.split_once(['e', 'E']) {
        digits.parse::<i64>().ok()?.checked_mul(10_i64.checked_pow(zeros.parse().ok()?)?)?
    } else {
        return Some(text.to_owned());
    };
    Some(grouped(value).replace(',', "_"))
}

/// What is between the quotes of a string, as it is written between double quotes.
pub fn contents(string: &str) -> String {
    let inner = &string[1..string.len() - 1];
    if string.starts_with('"') {
        return inner.to_owned();
    }
    inner.replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\"")
}

pub enum Part {
    /// As it is written between double quotes.
    Text(String),
    Value(String),
}

/// The parts of a string with fields between `open` and `}`. `field` translates each.
pub fn interpolated(
    string: &str,
    open: &str,
    mut field: impl FnMut(&str) -> Option<String>,
) -> Option<Vec<Part>> {
    let quote = &string[..1];
    let text = |text: &str| Part::Text(contents(&format!("{quote}{text}{quote}")));
    let mut pieces = string[1..string.len() - 1].split(open);
    let mut parts = vec![text(pieces.next()?)];
    for piece in pieces {
        let (inside, after) = piece.split_once('}')?;
        parts.extend([Part::Value(field(inside)?), text(after)]);
    }
    Some(parts)
}

/// The parts of what `printf` prints. Of its formats, only a width has a counterpart.
pub fn formatted(string: &str, values: Vec<String>) -> Option<Vec<Part>> {
    let format = contents(string).replace("%n", "\\n");
    let mut values = values.into_iter();
    let mut pieces = format.split('%');
    let mut parts = vec![Part::Text(pieces.next()?.to_owned())];
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let value = match &piece[..piece.len() - rest.len()] {
            "" => values.next()?,
            width if width.starts_with('0') => return None,
            width => format!("pad({}, {width})", values.next()?),
        };
        let after = rest.trim_start_matches('l').strip_prefix(['d', 'i', 's', 'c'])?;
        parts.extend([Part::Value(value), Part::Text(after.to_owned())]);
    }
    values.next().is_none().then_some(parts)
}

/// Takes the line end off the last text, and says whether there was one.
pub fn take_line_end(parts: &mut [Part]) -> bool {
    let Some(Part::Text(last)) = parts.last_mut() else { return false };
    let has_end = last.ends_with("\\n") && !last.ends_with("\\\\n");
    last.truncate(last.len() - if has_end { 2 } else { 0 });
    has_end
}

/// One string of all the parts. `print` needs no `str` around a value that is alone.
pub fn joined(mut parts: Vec<Part>, is_printed: bool) -> String {
    parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
    let written = |part: &Part| match part {
        Part::Text(text) => format!("\"{text}\""),
        Part::Value(value) => format!("str({value})"),
    };
    match &parts[..] {
        [] => "\"\"".to_owned(),
        [Part::Value(value)] if is_printed => value.clone(),
        _ => parts.iter().map(written).collect::<Vec<_>>().join(" + "),
    }
}
