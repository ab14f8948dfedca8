//! Text in Markdown that can only ever be text. Authors edit the file, so a character is escaped
//! only where it could mean something.

use crate::base::diagnostic::characters::sanitised;

/// Paragraphs, with a hard break between consecutive lines.
pub fn prose(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    let paragraph = |lines: &[&str]| -> String {
        lines.iter().map(|line| whole_line(line)).collect::<Vec<_>>().join("  \n")
    };
    paragraphs.map(paragraph).collect::<Vec<_>>().join("\n\n")
}

/// What follows the `#` of a heading.
pub fn heading(text: &str) -> String {
    let mut text = inline(sanitised(text).replace('\n', " ").trim());
    // A heading's last `#`s would be taken to close it.
    if text.ends_with('#') {
        text.insert(text.len() - 1, '\\');
    }
    text
}

/// A line that starts no heading, list, quotation, rule or table.
fn whole_line(line: &str) -> String {
    let mut line = inline(line);
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let mut rest = line[digits..].chars();
    let first = rest.next();
    let second = rest.next();
    let is_marker = match first {
        Some('.' | ')') if digits > 0 => second.is_none_or(char::is_whitespace),
        Some('#' | '>') => digits == 0,
        Some('-' | '+' | '=' | ':') => digits == 0 && !second.is_some_and(char::is_alphanumeric),
        _ => false,
    };
    if is_marker {
        line.insert(digits, '\\');
    }
    line
}

fn inline(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        match c {
            // Some dialects know no backslash before these two.
            '<' if !after.starts_with(' ') && !after.starts_with("= ") => safe += "&lt;",
            '&' if starts_with_entity_name(after) => safe += "&amp;",
            _ if needs_backslash(&text[..at], c, after) => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
    }
    safe
}

fn needs_backslash(before: &str, c: char, after: &str) -> bool {
    let is_between = |test: fn(char) -> bool| before.ends_with(test) && after.starts_with(test);
    match c {
        '`' | '$' | '|' => true,
        '*' | '~' => !is_between(|c| c == ' '),
        '_' => !is_between(|c| c == ' ') && !is_between(char::is_alphanumeric),
        '\\' => !after.starts_with(char::is_alphanumeric),
        // Brackets are a link only with a target, or with a definition somewhere.
        ']' => after.starts_with(['(', '[', ':']),
        // Kramdown's attributes.
        '{' => after.starts_with(':'),
        _ => false,
    }
}

fn starts_with_entity_name(text: &str) -> bool {
    text.trim_start_matches(|c: char| c == '#' || c.is_ascii_alphanumeric()).starts_with(';')
}
