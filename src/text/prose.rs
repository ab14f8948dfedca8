//! Numbers and paragraphs for people.

use std::fmt::Display;

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = match noun {
        _ if count == "1" => "",
        "index" => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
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
