//! The lines of a judge input, and what each looks like.

use crate::base::fence;
use crate::base::source::{Source, Span};
use crate::base::text::{is_blank, is_comma, is_digit, is_line_end, line_length, run_length};
use crate::puzzle::notation::is_cave_cell;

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
        !self.is_data() && !self.text.contains('{') && !self.has_data_after_fence()
    }

    pub fn is_data(&self) -> bool {
        self.is_numbers() || self.is_cells()
    }

    pub fn has_data_after_fence(&self) -> bool {
        fence::after_fence(self.text)
            .is_some_and(|text| !text.is_empty() && Line { text, ..*self }.is_data())
    }

    /// How many numbers it holds, up to three. Other lines hold none.
    pub fn count_numbers(&self) -> usize {
        let words = self.text.split(|c| is_blank(c) || is_comma(c));
        if self.is_numbers() { words.filter(|word| !word.is_empty()).take(3).count() } else { 0 }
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
        fence::is_fence(self.text)
    }

    /// A fence, or the Ctrl-Z that ends a file typed into a Windows console.
    pub fn is_wrapping(&self) -> bool {
        self.is_fence() || self.text == "\u{1a}"
    }
}

/// What is left of `line` without its comment marks, if it starts with one.
pub fn uncommented(line: &str) -> Option<&str> {
    let line = line.trim_matches(is_blank);
    let starts_with_mark = ["#", "//", "/*", "*"].iter().any(|mark| line.starts_with(mark));
    let text = line.strip_suffix("*/").unwrap_or(line).trim_start_matches(['#', '/', '*']);
    starts_with_mark.then(|| text.trim_matches(is_blank))
}

#[derive(Clone)]
pub struct Lines<'a> {
    source: &'a Source,
    at: usize,
    /// Whether every line is a comment, and so is read without its marks.
    pub is_commented: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a Source) -> Self {
        let plain = Self { source, at: 0, is_commented: false };
        let is_comment = |line: Line| uncommented(line.text).is_some() || line.is_wrapping();
        Self { is_commented: plain.clone().all(is_comment), ..plain }
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// The first size line that is a comment among plain lines, with a row below it.
    #[cfg(feature = "cli")]
    pub fn find_commented_input(self) -> Option<Span> {
        let bare = |line: Line<'a>| Some(Line { text: uncommented(line.text)?, ..line });
        let (size_line, _) = self.clone().zip(self.skip(1)).find(|&(line, next)| {
            bare(line).is_some_and(|line| line.count_numbers() == 2)
                && bare(next).is_some_and(|row| !row.text.is_empty() && row.is_data())
        })?;
        Some(size_line.span)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        loop {
            let whole = &self.source.text;
            let start = self.at + run_length(&whole[self.at..], |c| is_line_end(c) || is_blank(c));
            self.at = start + line_length(&whole[start..]);
            let line = whole[start..self.at].trim_end_matches(is_blank);
            let text = if self.is_commented { uncommented(line).unwrap_or(line) } else { line };
            if !text.is_empty() {
                let start = start + (text.as_ptr().addr() - line.as_ptr().addr());
                return Some(Line { text, span: self.source.span(start..start + text.len()) });
            } else if line.is_empty() {
                return None;
            }
        }
    }
}

/// Whether a size line and a row come first, after any titles and a count.
pub fn starts_like_an_input(source: &Source) -> bool {
    let mut lines = Lines::new(source).filter(|line| !line.is_title()).peekable();
    lines.next_if(|line| line.count_numbers() == 1);
    lines.next().is_some_and(|line| line.count_numbers() == 2)
        && lines.next().is_some_and(|line| line.is_data())
}
