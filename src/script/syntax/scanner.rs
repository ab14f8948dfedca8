//! A rough cut of any text into tokens, for measuring depth, explaining mistakes and colouring
//! half-typed lines. It never decides what is valid.

use std::ops::Range;

use pest::unicode::{XID_CONTINUE, XID_START};

use super::{Keyword, Role};
use crate::base::text::{is_blank, is_digit, is_line_end, line_length, run_length};
use crate::puzzle::notation::parse_direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Arrow,
    Text {
        closed: bool,
    },
    /// The braces after `cave` or `rain`, and all between them.
    Grid {
        closed: bool,
    },
    Comment,
    LineEnd,
    /// Punctuation, or any character that fits nowhere else.
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// Whether it is a word that is not reserved.
    pub fn is_name(&self) -> bool {
        self.kind == Kind::Word && self.role().is_none_or(|role| role == Role::Contextual)
    }

    pub fn keyword(&self) -> Option<Keyword> {
        Keyword::of(self.text)
    }

    pub fn role(&self) -> Option<Role> {
        self.keyword().map(Keyword::role)
    }
}

/// Everything in a text but its spaces.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    expects_grid: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::from(text, 0)
    }

    pub fn from(text: &'a str, at: usize) -> Self {
        Self { text, at, expects_grid: false }
    }

    /// The tokens that carry meaning: no comments or line ends.
    pub fn meaningful(self) -> impl Iterator<Item = Token<'a>> {
        self.filter(|token| !matches!(token.kind, Kind::Comment | Kind::LineEnd))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let start = self.at + run_length(&self.text[self.at..], is_blank);
        let rest = &self.text[start..];
        let first = rest.chars().next()?;
        let (kind, length) = match first {
            '\n' | '\r' => (Kind::LineEnd, run_length(rest, is_line_end)),
            '#' => (Kind::Comment, line_length(rest)),
            '"' => text(rest),
            '{' if self.expects_grid => grid(rest),
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' => (Kind::Symbol, 1),
            _ if is_digit(first) => (Kind::Number, run_length(rest, is_name_char)),
            _ if first == '_'
                || first.is_ascii_alphabetic()
                || !first.is_ascii() && XID_START(first) =>
            {
                (Kind::Word, run_length(rest, is_name_char))
            }
            _ if !first.is_ascii() && parse_direction(&rest[..first.len_utf8()]).is_some() => {
                let has_selector = rest[first.len_utf8()..].starts_with(['\u{fe0e}', '\u{fe0f}']);
                (
                    Kind::Arrow,
                    first.len_utf8() + if has_selector { '\u{fe0f}'.len_utf8() } else { 0 },
                )
            }
            _ => (Kind::Symbol, long_symbol(rest).unwrap_or(first.len_utf8())),
        };
        let token = Token { kind, text: &rest[..length], start };
        self.at = token.end();
        self.expects_grid = kind == Kind::Word && token.role() == Some(Role::Grid);
        Some(token)
    }
}

#[inline]
pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && XID_CONTINUE(c) && !is_blank(c)
}

/// The length of an operator of several characters. Other languages' are here so that reports can
/// name them.
fn long_symbol(rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'=' | b'!', b'=', b'=', ..] => Some(3),
        [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b':', b'=', ..] => Some(2),
        [first @ (b'&' | b'|' | b'/' | b'*' | b'+' | b'.'), second, ..] if first == second => {
            Some(2)
        }
        [b'/', b'*', ..] => Some(2),
        _ => None,
    }
}

fn text(rest: &str) -> (Kind, usize) {
    let mut escaped = false;
    for (at, byte) in rest.bytes().enumerate().skip(1) {
        match byte {
            b'\n' | b'\r' => return (Kind::Text { closed: false }, at),
            b'"' if !escaped => return (Kind::Text { closed: true }, at + 1),
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    (Kind::Text { closed: false }, rest.len())
}

/// A grid that lacks its `}` ends before the first line that starts a statement.
fn grid(rest: &str) -> (Kind, usize) {
    let mut at = 1;
    loop {
        let stop = rest.as_bytes()[at..]
            .iter()
            .position(|byte| matches!(byte, b'}' | b'#' | b'\n' | b'\r'));
        let Some(stop) = stop.map(|stop| at + stop) else {
            return (Kind::Grid { closed: false }, rest.len());
        };
        let after = &rest[stop + 1..];
        at = stop + 1;
        match rest.as_bytes()[stop] {
            b'}' => return (Kind::Grid { closed: true }, at),
            b'#' if after.starts_with(is_blank) => at += line_length(after),
            b'#' => {}
            _ => {
                let line = after.trim_start_matches(is_blank);
                if Keyword::starting(line).is_some_and(Keyword::starts_statements) {
                    return (Kind::Grid { closed: false }, stop);
                }
            }
        }
    }
}
