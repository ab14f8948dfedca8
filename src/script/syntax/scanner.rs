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
    /// A string, or a whole f-string.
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

impl<'a> Token<'a> {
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

    /// For a word such as `with` at the start of a statement: whether it is meant as a keyword, and
    /// not as a variable or a function.
    pub fn is_special_before(&self, next: Option<&Token>) -> bool {
        let starts_statement = self.keyword().is_some_and(|word| word.usage().is_some());
        starts_statement
            && next.is_none_or(|next| match next.kind {
                Kind::Symbol if next.text == "(" => next.start > self.end(),
                Kind::Symbol => matches!(next.text, ";" | "{" | "}"),
                _ => next.role() != Some(Role::Operator),
            })
    }

    /// Where the expressions in an f-string are, without their braces.
    pub fn holes(self) -> impl Iterator<Item = Range<usize>> + 'a {
        let all = self.is_fstring().then(|| pieces(self.text)).into_iter().flatten();
        all.filter(|(piece, _)| *piece == Piece::Hole)
            .map(move |(_, hole)| self.start + hole.start + 1..self.start + hole.end - 1)
    }

    fn is_fstring(&self) -> bool {
        matches!(self.kind, Kind::Text { .. }) && self.text.starts_with('f')
    }

    /// An f-string's text up to each hole, the tokens in that hole, and the text after the last.
    fn opened(self) -> Box<dyn Iterator<Item = Self> + 'a> {
        let part = move |at: Range<usize>| &self.text[at.start - self.start..at.end - self.start];
        let mut start = self.start;
        let end = self.end()..self.end();
        Box::new(self.holes().chain([end]).flat_map(move |hole| {
            let text = Self { text: part(start..hole.start), start, ..self };
            start = hole.end;
            let inside = Tokens::new(part(hole.clone())).opened();
            let inside = inside.map(move |token| Self { start: hole.start + token.start, ..token });
            std::iter::once(text).chain(inside)
        }))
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

    /// The same, but with the tokens inside each f-string too.
    pub fn opened(mut self) -> impl Iterator<Item = Token<'a>> {
        let mut inside: Option<Box<dyn Iterator<Item = Token<'a>>>> = None;
        std::iter::from_fn(move || {
            if let Some(token) = inside.as_mut().and_then(Iterator::next) {
                return Some(token);
            }
            let token = self.next()?;
            inside = token.is_fstring().then(|| token.opened());
            inside.as_mut().map_or(Some(token), Iterator::next)
        })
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
            'f' if let Some(length) = fstring(rest) => (Kind::Text { closed: true }, length),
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
    let end = 1 + text_length(&rest[1..], b"\"");
    let closed = rest[end..].starts_with('"');
    (Kind::Text { closed }, end + usize::from(closed))
}

/// Bytes up to the end of the line, or to one of `stops` that has no backslash before it.
fn text_length(rest: &str, stops: &[u8]) -> usize {
    let mut escaped = false;
    let is_end = |byte: u8| {
        let is_stop = matches!(byte, b'\n' | b'\r') || !escaped && stops.contains(&byte);
        escaped = byte == b'\\' && !escaped;
        is_stop
    };
    rest.bytes().position(is_end).unwrap_or(rest.len())
}

/// The length of the f-string that `rest` starts with, if there is one and it is closed.
fn fstring(rest: &str) -> Option<usize> {
    let last = rest.starts_with("f\"").then(|| pieces(rest).last())??;
    (last.0 == Piece::Quote).then_some(last.1.end)
}

/// A part of an f-string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Text,
    DoubledBrace,
    /// With its braces.
    Hole,
    LoneBrace,
    /// The one that closes it.
    Quote,
}

/// The parts of the f-string that `text` starts with, up to its closing quote or its line's end.
pub fn pieces(text: &str) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let mut at = Some("f\"".len());
    std::iter::from_fn(move || {
        let start = at?;
        let rest = &text[start..];
        let (piece, length) = match rest.as_bytes() {
            [] | [b'\n' | b'\r', ..] => return None,
            [b'"', ..] => (Piece::Quote, 1),
            [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::DoubledBrace, 2),
            [b'{', ..] if let Some(length) = hole(rest) => (Piece::Hole, length),
            [b'{' | b'}', ..] => (Piece::LoneBrace, 1),
            _ => (Piece::Text, text_length(rest, b"\"{}")),
        };
        at = (piece != Piece::Quote).then_some(start + length);
        Some((piece, start..start + length))
    })
}

fn hole(rest: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        at += match rest.as_bytes().get(at)? {
            b'}' => return Some(at + 1),
            b'{' | b'\\' | b'\n' | b'\r' => return None,
            b'"' => text(&rest[at..]).1,
            _ => 1,
        };
    }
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
