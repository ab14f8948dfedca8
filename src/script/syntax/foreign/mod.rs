//! Habits from C++, Java, JavaScript and Python, and how this language says the same things.
//!
//! `spelling` points at a foreign word or operator. `habits` has one fixed sentence for each habit.
//! The user's own code is never rewritten, as a rewriting could change what it means.

mod habits;
mod pattern;
mod spelling;

use self::pattern::is_in;
pub use self::spelling::{operator, statement};
use super::scanner::{Kind, Token, Tokens};
use super::tree::{Block, Name};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};

/// Only so much of a statement is looked at, which bounds the work on it.
const MOST_BYTES: usize = 300;

/// The `report` on the statement at `start`, with better help if that shows a known habit.
pub fn advised(report: Diagnostic, source: &Source, start: usize) -> Diagnostic {
    let tokens = statement_tokens(&source.text, start);
    // A quick fix for the very token that is marked says more than a habit elsewhere on the line.
    let in_part = || habits::in_part(&tokens).filter(|_| report.fix.is_none());
    match habits::of_statement(&tokens).or_else(in_part) {
        Some(sentence) => report.help(sentence),
        None => report,
    }
}

/// Whether it is a declaration such as `vector<int> v`, which parses as two comparisons.
pub fn is_typed_declaration(span: Span, source: &Source) -> bool {
    is_in("^ NAME < … > NAME", &statement_tokens(&source.text, span.start()))
}

impl Name {
    /// How to do without this name, if it is another language's.
    pub fn foreign_advice(self, source: &Source) -> Option<&'static str> {
        let tokens: Vec<_> = Tokens::from(&source.text, self.0.start()).take(2).collect();
        habits::of_name(&tokens)
    }
}

impl Block {
    /// Whether it was meant as a value, as in `let xs = {1, 2}`. `head` is where its statement
    /// starts.
    pub fn is_foreign_literal(&self, head: usize, source: &Source) -> bool {
        let tokens = statement_tokens(&source.text, head);
        tokens.iter().any(|token| token.text == "}" && token.end() == self.span.end())
    }
}

/// The statement as the language that it came from would cut it: up to the `{` of its block, and
/// without a comment. It has no tokens if a bracket is left open.
fn statement_tokens(text: &str, start: usize) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut depth = 0_usize;
    for token in Tokens::from(&text[..text.floor_char_boundary(start + MOST_BYTES)], start) {
        match (token.kind, token.text) {
            (Kind::Comment, _) | (Kind::LineEnd, _) if depth > 0 => continue,
            (Kind::Comment | Kind::LineEnd, _) | (_, "/*") => break,
            (_, ";" | "//" | ")" | "]" | "}") if depth == 0 => break,
            (_, "{") if depth == 0 && !expects_value(&tokens) => {
                tokens.push(token);
                break;
            }
            (_, "(" | "[" | "{") => depth += 1,
            (_, ")" | "]" | "}") => depth -= 1,
            _ => {}
        }
        tokens.push(token);
    }
    if depth == 0 { tokens } else { Vec::new() }
}

/// Whether a `{` after these starts a literal, and not a block.
fn expects_value(before: &[Token]) -> bool {
    is_in("=|==|,|in|return|print $", before) || is_in("new NAME … ] $", before)
}
