//! Reading the whole numbers on one line.

use std::ops::Range;

use super::{Flaw, FlawKind};
use crate::base::text::{digit, is_blank, is_comma, is_digit, is_zero_width, run_length};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    /// `u64::MAX` for anything larger.
    pub value: u64,
    /// Whether a `*` follows, as for a cloud.
    pub starred: bool,
    pub at: Range<usize>,
}

/// The numbers in `line`, between spaces or commas. It ends after the first flaw.
pub fn numbers(line: &str) -> impl Iterator<Item = Result<Number, Flaw>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let next = plain_number(line.as_bytes(), at).map(Ok).or_else(|| any_number(line, at))?;
        at = next.as_ref().map_or(line.len(), |number| number.at.end);
        Some(next)
    })
}

/// The shortcut for clean input: at most one space, a few ASCII digits, then a space or the end.
#[inline]
fn plain_number(line: &[u8], from: usize) -> Option<Number> {
    let start = from + usize::from(*line.get(from)? == b' ');
    let mut value = 0u64;
    let mut end = start;
    while let Some(&byte @ b'0'..=b'9') = line.get(end) {
        value = value.wrapping_mul(10).wrapping_add(u64::from(byte - b'0'));
        end += 1;
    }
    let plain = (1..=18).contains(&(end - start)) && line.get(end).is_none_or(|&byte| byte == b' ');
    plain.then_some(Number { value, starred: false, at: start..end })
}

fn is_separator(c: char) -> bool {
    is_blank(c) || is_comma(c)
}

fn any_number(line: &str, from: usize) -> Option<Result<Number, Flaw>> {
    let start = from + run_length(&line[from..], is_separator);
    let end = start + run_length(&line[start..], |c| !is_separator(c));
    let word = line.get(start..end).filter(|word| !word.is_empty())?;
    let digits = word.strip_suffix('*').unwrap_or(word);
    if digits.is_empty() || !digits.chars().all(is_digit) {
        return Some(Err(Flaw { kind: FlawKind::NotANumber, at: start..end }));
    }
    let starred = digits.len() < word.len();
    let follows_comma =
        line[..start].strip_suffix(is_comma).is_some_and(|before| before.ends_with(is_digit));
    if let Some(length) = ambiguous_length(&line[start..], follows_comma) {
        return Some(Err(Flaw { kind: FlawKind::Ambiguous, at: start..start + length }));
    }
    let value = digits
        .chars()
        .filter_map(digit)
        .fold(0u64, |n, d| n.saturating_mul(10).saturating_add(d.into()));
    Some(Ok(Number { value, starred, at: start..end }))
}

/// How much of `text`, which starts with a digit, could be one number as well as several.
fn ambiguous_length(text: &str, follows_comma: bool) -> Option<usize> {
    let first = run_length(text, is_digit);
    let gap = first + run_length(&text[first..], is_zero_width);
    if gap > first && text[gap..].starts_with(is_digit) {
        return Some(gap + run_length(&text[gap..], is_digit));
    }
    // The end of a comma and three digits after `end`, and whether the first of them is 0.
    let group_after = |end: usize| {
        let group = text[end..].strip_prefix(is_comma)?;
        let digits = &group[..run_length(group, is_digit)];
        let padded = digits.chars().next().and_then(digit) == Some(0);
        (digits.chars().count() == 3).then_some((text.len() - group.len() + digits.len(), padded))
    };
    let (mut end, padded) = group_after(first)?;
    if padded {
        return Some(end);
    }
    // `7,100,3` is a list, since no number is written that way; `7,100` alone could be either.
    if follows_comma
        || text[..first].chars().count() > 3
        || text.chars().next().and_then(digit) == Some(0)
    {
        return None;
    }
    while let Some((next, _)) = group_after(end) {
        end = next;
    }
    let list_goes_on =
        text[end..].strip_prefix(is_comma).is_some_and(|rest| rest.starts_with(is_digit));
    (!list_goes_on).then_some(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Result<Vec<u64>, (FlawKind, &str)> {
        numbers(line)
            .map(|number| number.map(|n| n.value).map_err(|flaw| (flaw.kind, &line[flaw.at])))
            .collect()
    }

    #[test]
    fn any_separator_and_digit_will_do() {
        assert_eq!(read("\u{a0}1\t２３, 4,5\u{3000}\u{200b}06 "), Ok(vec![1, 23, 4, 5, 6]));
        assert_eq!(read("99999999999999999999999"), Ok(vec![u64::MAX]));
    }

    #[test]
    fn commas_that_no_number_would_have_are_separators() {
        assert_eq!(read("7,100,3"), Ok(vec![7, 100, 3]));
        assert_eq!(read("3,7,100"), Ok(vec![3, 7, 100]));
        assert_eq!(read("0,100 7, 100"), Ok(vec![0, 100, 7, 100]));
    }

    #[test]
    fn digits_that_could_be_one_number_are_refused() {
        assert_eq!(read("2 1,000"), Err((FlawKind::Ambiguous, "1,000")));
        assert_eq!(read("5,1,000,5"), Err((FlawKind::Ambiguous, "1,000")));
        assert_eq!(read("1,234,567 8"), Err((FlawKind::Ambiguous, "1,234,567")));
        assert_eq!(read("1\u{200b}2"), Err((FlawKind::Ambiguous, "1\u{200b}2")));
    }

    #[test]
    fn other_words_are_refused_whole() {
        assert_eq!(read("1 -3 2"), Err((FlawKind::NotANumber, "-3")));
        assert_eq!(read("1.5"), Err((FlawKind::NotANumber, "1.5")));
    }
}
