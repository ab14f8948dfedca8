//! The lines of a judge input, and what each looks like.

use std::path::Path;

use crate::notation::characters::{
    is_blank, is_cave_cell, is_comma, is_digit, is_line_end, line_length, run_length,
};
use crate::source::{Source, Span};
use crate::syntax::{Reader, words};

/// A line that is not blank, without the spaces around it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Line<'_> {
    /// Negative numbers count, so that they are refused and not skipped as a title.
    pub fn is_numbers(&self) -> bool {
        self.text.contains(is_digit)
            && self.text.chars().all(|c| is_digit(c) || is_blank(c) || is_comma(c) || c == '-')
    }

    pub fn is_cells(&self) -> bool {
        self.text.chars().all(|c| is_cave_cell(c) || is_blank(c))
    }

    pub fn is_title(&self) -> bool {
        !self.is_numbers() && !self.is_cells() && !self.text.contains('{')
    }

    /// A title that is words, and not a damaged number.
    pub fn is_heading(&self) -> bool {
        !self.text.starts_with(is_digit)
            && self.is_title()
            && self.text.chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
    }

    /// Whether `2 M`, the size of the smallest field, is among its words.
    pub fn holds_size_of_two(&self) -> bool {
        let words: Vec<_> = self.text.split(is_blank).filter(|word| !word.is_empty()).collect();
        words.windows(2).any(|pair| {
            pair[0].trim_start_matches(|c: char| !c.is_alphanumeric()) == "2"
                && pair[1].starts_with(is_digit)
        })
    }

    pub fn is_fence(&self) -> bool {
        self.text.starts_with("```") || self.text.starts_with("~~~")
    }
}

#[derive(Clone)]
pub struct Lines<'a> {
    source: &'a Source,
    at: usize,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, at: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let start =
            self.at + run_length(&self.source.text[self.at..], |c| is_line_end(c) || is_blank(c));
        let rest = &self.source.text[start..];
        let text = rest[..line_length(rest)].trim_end_matches(is_blank);
        self.at = start + text.len();
        (!text.is_empty()).then(|| Line { text, span: self.source.span(start..self.at) })
    }
}

/// Whether to read `source` as a judge input. A `.drip` file, or text that parses as a script,
/// is a script. So is text that is neither, unless it starts the way a judge input does.
pub fn is_judge_input(source: &Source, path: Option<&Path>) -> bool {
    if path.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("drip")) {
        return false;
    }
    let starts_statement = |line: &Line| {
        words::statement(&line.text[..run_length(line.text, char::is_alphanumeric)]).is_some()
    };
    let first = Lines::new(source).find(|line| !line.is_title() || starts_statement(line));
    let is_data = |line: &Line| line.is_numbers() || line.is_cells();
    // Rows of `xx` and lone numbers parse, as names and values, but no script is made of them.
    let is_all_data =
        || Lines::new(source).nth(2).is_some() && Lines::new(source).all(|line| is_data(&line));
    first.as_ref().is_some_and(is_data) && (!Reader::accepts(source) || is_all_data())
}
