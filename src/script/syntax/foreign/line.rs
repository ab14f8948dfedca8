//! One statement's tokens, cut as the language that it came from would cut them.

use super::types;
use crate::base::text::{is_line_end, line_length};
use crate::script::syntax::scanner::{Kind, Token, Tokens};

/// A longer statement gets no rewriting. This bounds all the work that is done on one.
const MOST_BYTES: usize = 300;

/// The statement at `start`, with the `{` of its block, or with all that follows Python's `:`.
pub fn statement(text: &str, start: usize) -> Option<Vec<Token<'_>>> {
    let end = text.floor_char_boundary(start + MOST_BYTES);
    let mut tokens: Vec<Token> = Vec::new();
    let mut depth = 0_usize;
    let mut has_body = false;
    let mut rest = cut(&text[..end], start).into_iter().peekable();
    while let Some(token) = rest.next() {
        match token.text {
            _ if token.kind == Kind::LineEnd && depth > 0 => continue,
            _ if token.kind == Kind::LineEnd => return Some(tokens),
            ";" | "}" if depth == 0 && (!has_body || token.text == "}") => return Some(tokens),
            "{" if depth == 0 && !expects_value(&tokens) => {
                tokens.push(token);
                return Some(tokens);
            }
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            ":" if depth == 0 => has_body = is_head(tokens.first()?.text),
            // Before a word, it may as well start a comment.
            "//" if depth == 0 && rest.peek()?.kind == Kind::Word => return None,
            _ => {}
        }
        tokens.push(token);
    }
    (depth == 0 && end == text.len()).then_some(tokens)
}

pub fn is_head(word: &str) -> bool {
    matches!(word, "if" | "elif" | "else" | "for" | "while" | "repeat" | "forall" | "def" | "fn")
}

/// Whether a `{` after these starts a literal, and not a block.
fn expects_value(before: &[Token]) -> bool {
    match before {
        [.., last] if matches!(last.text, "=" | "==" | "," | "in" | "return" | "print") => true,
        [.., new, _] => new.text == "new",
        _ => false,
    }
}

/// Where the statement that holds `at` starts, if that is on the same line and near.
pub fn start_of_statement(text: &str, at: usize) -> Option<usize> {
    let from = text.floor_char_boundary(at.saturating_sub(MOST_BYTES));
    let line = text[from..at].rfind(is_line_end).map(|end| from + end + 1);
    let line = line.or((from == 0).then_some(0))?;
    let before: Vec<_> = Tokens::from(&text[..at], line).collect();
    let statement = before.rsplit(|token| matches!(token.text, ";" | "{" | "}")).next()?;
    Some(statement.first().map_or(at, |first| first.start))
}

/// As the scanner's, but a type or a string in any quotes is one token, and comments are dropped.
pub fn cut(text: &str, start: usize) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut scanner = Tokens::from(text, start);
    while let Some(mut token) = scanner.next() {
        let rest = &text[token.start..];
        let length = token.text.len();
        match token.text {
            _ if token.kind == Kind::Comment => continue,
            "std" if rest.starts_with("std::") => {
                scanner = Tokens::from(text, token.start + "std::".len());
                continue;
            }
            "'" | "`" => {
                if let Some(length) = quoted_length(rest) {
                    token =
                        Token { kind: Kind::Text { closed: true }, text: &rest[..length], ..token };
                }
            }
            "-" if rest.starts_with("--") => token.text = &rest[..2],
            _ => token.text = &rest[..types::length(rest).unwrap_or(length)],
        }
        if token.text.len() != length {
            scanner = Tokens::from(text, token.end());
        }
        tokens.push(token);
    }
    tokens
}

fn quoted_length(rest: &str) -> Option<usize> {
    let bytes = &rest.as_bytes()[..line_length(rest)];
    let mut at = 1;
    while bytes.get(at)? != &bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// The indexes of the tokens that are outside all brackets, opening ones included, up to the first
/// bracket that closes nothing.
pub fn outer<'a>(tokens: &'a [Token]) -> impl Iterator<Item = usize> + 'a {
    let mut depth = 0_usize;
    let steps = tokens.iter().enumerate().map_while(move |(index, token)| {
        let is_outer = depth == 0;
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ => {}
        }
        Some(is_outer.then_some(index))
    });
    steps.flatten()
}

/// The parts between each `mark` that is outside all brackets. An empty last part is left out.
pub fn split<'a, 'b>(tokens: &'a [Token<'b>], mark: &str) -> Vec<&'a [Token<'b>]> {
    let mut parts = Vec::new();
    let mut start = 0;
    for at in outer(tokens).filter(|&at| tokens[at].text == mark) {
        parts.push(&tokens[start..at]);
        start = at + 1;
    }
    parts.extend(Some(&tokens[start..]).filter(|last| !last.is_empty()));
    parts
}

/// Whether it is all one pair of parentheses.
pub fn is_group(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|first| first.text == "(") && outer(tokens).count() == 1
}

/// Whether it is one value with only calls, indexes and members after it.
pub fn is_operand(tokens: &[Token]) -> bool {
    let is_suffix =
        |at: usize| matches!(tokens[at].text, "(" | "[" | ".") || tokens[at - 1].text == ".";
    let starts_value = |first: &Token| match first.kind {
        Kind::Symbol => matches!(first.text, "(" | "[" | "{"),
        _ => {
            first.keyword().is_none_or(|word| !word.only_starts_statements() && first.text != "not")
        }
    };
    tokens.first().is_some_and(starts_value) && outer(tokens).skip(1).all(is_suffix)
}

/// As text that is cut into the same tokens again.
pub fn written(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(" ")
}
