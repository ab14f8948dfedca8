//! Cutting a script into pieces, and refusing those too big for the parser to be safe.

use std::ops::Range;

use super::token::{Kind, Token, Tokens};
use super::words;
use crate::budget::limits;
use crate::diagnostic::characters::is_hidden_in_names;
use crate::diagnostic::{Code, Diagnostic};
use crate::notation::characters::{is_zero_width, line_length};
use crate::notation::grouped;
use crate::source::Source;

/// What pest and the tree take for each token while a piece is being parsed, at the most.
const BYTES_PER_TOKEN: usize = 200;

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
    /// Holds something wrong that the grammar would let through.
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
    let is_head = matches!(first.text, "if" | "else" | "while" | "for" | "repeat" | "fn");
    let mut meter = Meter::default();
    let mut previous = first;
    let mut next = Some(first);
    while let Some(token) = next {
        match token.kind {
            Kind::Comment => {}
            Kind::LineEnd if !is_head && meter.brackets.is_empty() => break,
            Kind::LineEnd => {
                let Some(upcoming) = tokens.meaningful().next() else { break };
                if is_head && upcoming.text == "{" {
                    cut.is_suspect |= meter.brackets.is_empty();
                } else if meter.brackets.is_empty() || words::only_starts_statements(upcoming.text)
                {
                    break;
                }
                tokens = Tokens::from(&source.text, upcoming.start);
            }
            _ if token.text == "}" || token.text == ";" && meter.brackets.is_empty() => break,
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
    cut.open_bracket = meter.brackets.last().copied();
    Some(cut)
}

fn is_suspect(text: &str, previous: Token, token: Token) -> bool {
    let gap = text.get(previous.end()..token.start).unwrap_or_default();
    let is_split = !gap.is_empty()
        && gap.chars().all(is_zero_width)
        && is_wordlike(previous)
        && is_wordlike(token);
    is_split || token.kind == Kind::Word && token.text.contains(is_hidden_in_names)
}

pub fn is_wordlike(token: Token) -> bool {
    matches!(token.kind, Kind::Word | Kind::Number)
}

/// Counts what the limits restrict. Parsing, building and dropping a tree all recurse, so this
/// must come first.
#[derive(Default)]
struct Meter {
    /// Where each open bracket is.
    brackets: Vec<usize>,
    /// The operators in the current expression when each open bracket began.
    outer_operators: Vec<usize>,
    operators: usize,
    /// The most operators in any finished item of each open bracket.
    deepest: Vec<usize>,
    tokens: usize,
    follows_value: bool,
}

impl Meter {
    fn count(&mut self, token: Token) -> Option<Diagnostic> {
        self.tokens += 1;
        match token.text {
            "(" | "[" => {
                self.operators += usize::from(token.text == "[" && self.follows_value);
                self.brackets.push(token.start);
                self.outer_operators.push(self.operators);
                self.deepest.push(0);
            }
            ")" | "]" => {
                self.brackets.pop();
                self.outer_operators.pop();
                self.operators = self.operators.max(self.deepest.pop().unwrap_or(0));
            }
            // Each item of a list or call is an expression of its own, within the outer one.
            "," => {
                if let Some(deepest) = self.deepest.last_mut() {
                    *deepest = self.operators.max(*deepest);
                }
                self.operators = self.outer_operators.last().copied().unwrap_or(0);
            }
            "=" | "+=" | "-=" => {
                self.operators = self.outer_operators.last().map_or(0, |_| self.operators)
            }
            "+" | "-" | "*" | "/" | "%" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "and"
            | "or" | "not" => self.operators += 1,
            _ => {}
        }
        self.follows_value = matches!(token.text, ")" | "]")
            || matches!(token.kind, Kind::Text { .. })
            || token.is_name();
        self.refusal()
    }

    fn refusal(&self) -> Option<Diagnostic> {
        if self.brackets.len() > limits::NESTING {
            let title = format!("brackets are nested deeper than the limit of {}", limits::NESTING);
            Some(
                Diagnostic::error(Code::NestingLimit, title)
                    .help("Give the inner parts names with `let`."),
            )
        } else if self.operators > limits::OPERATORS {
            let title = format!(
                "an expression has more than the limit of {} operators and indexes",
                grouped(limits::OPERATORS)
            );
            Some(
                Diagnostic::error(Code::ExpressionLimit, title)
                    .help("Split it over several statements, or use a loop."),
            )
        } else if self.tokens > limits::MEMORY / BYTES_PER_TOKEN {
            Some(Diagnostic::out_of_memory().help(
                "This one statement is too long to read. Build the list in parts, with `+=`.",
            ))
        } else {
            None
        }
    }
}
