//! The characters that pasted text uses for spaces, line ends and digits.
//!
//! `grammar/scenario.pest` spells out the same sets.

/// Any space within a line, seen or not.
#[inline]
pub fn is_blank(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t' | '\u{a0}' | '\u{1680}' | '\u{2000}'
            ..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}'
    ) || is_zero_width(c)
}

#[inline]
pub fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

#[inline]
pub fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，')
}

/// The value of an ordinary or full-width digit.
#[inline]
pub fn digit(c: char) -> Option<u8> {
    match c {
        '0'..='9' => Some(c as u8 - b'0'),
        '０'..='９' => Some((c as u32 - '０' as u32) as u8),
        _ => None,
    }
}

pub fn is_digit(c: char) -> bool {
    digit(c).is_some()
}

/// Bytes from the start of `text` to its first line end, or to its end.
pub fn line_length(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

/// The offset in `text` of the line that holds `offset`.
pub fn line_start(text: &str, offset: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |end| end + 1)
}

/// Bytes from the start of `text` to its first character that fails `test`.
#[inline]
pub fn run_length(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

/// The lines of `text`, which end in LF, CR or both.
#[cfg(feature = "tools")]
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(line_length(text)))?;
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

/// `text` without what a judge overlooks: the kind of line end, and trailing space and lines.
#[cfg(feature = "tools")]
pub fn tidy_lines(text: &str) -> String {
    lines(text.trim_end()).fold(String::new(), |tidy, line| tidy + line.trim_end() + "\n")
}

/// Splits a command at the spaces outside quotes. A backslash is plain, as Windows has it in paths.
#[cfg(feature = "cli")]
pub fn command_words(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut quote = None;
    for c in text.chars() {
        match (c, quote) {
            ('"' | '\'', None) => quote = Some(c),
            (_, Some(open)) if c == open => quote = None,
            (_, None) if c.is_whitespace() => words.push(String::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(c)),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}
