//! Cutting a script into pieces.

use std::ops::Range;

use super::meter::Meter;
use super::token::{Kind, Token, Tokens};
use super::words;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::characters::is_hidden_in_names;
use crate::notation::characters::{is_zero_width, line_length};
use crate::source::Source;

#[derive(Default)]
pub struct Cut {
    pub range: Range<usize>,
    /// Where the next piece may start.
    pub resume: usize,
    /// Starts with `}`.
    pub closes: bool,
    /// Ends with `{`.
    pub opens: bool,
    /// The innermost bracket that the piece leaves open.
    pub open_bracket: Option<usize>,
    /// Holds something wrong that the grammar is not to judge.
    pub is_suspect: bool,
    pub over_limit: Option<Diagnostic>,
}

/// The next piece at or after `from`.
pub fn next_piece(source: &Source, from: usize) -> Option<Cut> {
    let mut tokens = Tokens::from(&source.text, from);
    let first = loop {
        let token = tokens.next()?;
        if token.text == "`" && source.text[token.start..].starts_with("```") {
            // A code fence came along with the paste.
            tokens =
                Tokens::from(&source.text, token.start + line_length(&source.text[token.start..]));
        } else if !matches!(token.kind, Kind::LineEnd | Kind::Comment) && token.text != ";" {
            break token;
        }
    };
    let closes = first.text == "}";
    let mut cut = Cut { range: first.range(), resume: first.end(), closes, ..Cut::default() };
    let first = match closes
        .then(|| tokens.by_ref().find(|token| !matches!(token.kind, Kind::LineEnd | Kind::Comment)))
    {
        None => first,
        Some(Some(word)) if word.text == "else" => word,
        // What else follows on the line is a piece of its own, for the reader to refuse.
        Some(_) => return Some(cut),
    };
    let is_head = words::starts_a_block(first.text);
    let mut meter = Meter::default();
    let mut previous = first;
    let mut next = Some(first);
    while let Some(token) = next {
        match token.kind {
            Kind::Comment => {}
            Kind::LineEnd if !is_head && meter.open_bracket().is_none() => break,
            Kind::LineEnd => {
                let Some(upcoming) = tokens.meaningful().next() else { break };
                if is_head && upcoming.text == "{" {
                    cut.is_suspect |= meter.open_bracket().is_none();
                } else if meter.open_bracket().is_none()
                    || words::only_starts_statements(upcoming.text)
                {
                    break;
                }
                tokens = Tokens::from(&source.text, upcoming.start);
            }
            _ if token.text == "}" || token.text == ";" && meter.open_bracket().is_none() => break,
            _ => {
                cut.range.end = token.end();
                cut.is_suspect |= is_suspect(&source.text, previous, token);
                if cut.over_limit.is_none() {
                    cut.over_limit = meter
                        .count(token)
                        .map(|report| report.label(source.span(token.range()), "passed here"));
                }
                previous = token;
                if token.text == "{" {
                    cut.opens = true;
                    break;
                }
            }
        }
        next = tokens.next();
    }
    cut.resume = cut.range.end;
    cut.open_bracket = meter.open_bracket();
    Some(cut)
}

/// An unclosed token must never reach pest, which might read on where the meter has not looked.
fn is_suspect(text: &str, previous: Token, token: Token) -> bool {
    match token.kind {
        Kind::Text { closed } | Kind::Grid { closed } => !closed,
        Kind::Word if token.text.contains(is_hidden_in_names) => true,
        _ => is_split_invisibly(text, previous, token),
    }
}

/// Whether two tokens look like one word or number.
pub fn is_split_invisibly(text: &str, first: Token, second: Token) -> bool {
    let gap = text.get(first.end()..second.start).unwrap_or_default();
    let is_wordlike = |token: Token| matches!(token.kind, Kind::Word | Kind::Number);
    !gap.is_empty() && gap.chars().all(is_zero_width) && is_wordlike(first) && is_wordlike(second)
}
