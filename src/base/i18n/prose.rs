//! Numbers and paragraphs for people.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::catalogue::translated;
use super::message::filled;

/// `1 row`, `2 rows`. A catalogue has each as `{count} rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let plural = format!("{{count}} {noun}s");
    match translated(&plural) {
        english if english == plural && count == "1" => format!("1 {noun}"),
        template => filled(template, &[("count", &count)]),
    }
}

/// `text` with spaces after it, to fill `columns` of a terminal.
pub fn pad_end(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width()))
}

pub fn pad_start(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(text.width())) + text
}

/// A whole number, not negative, with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    for comma in (1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(comma, ',');
    }
    text
}

/// `text` wrapped for a terminal of 80 columns, with `indent` before each line.
#[cfg(feature = "cli")]
pub fn paragraph(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(78)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false);
    textwrap::fill(
        text,
        options
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace),
    ) + "\n"
}
