//! Counting what the limits restrict in one piece. Parsing, building and dropping a tree all
//! recurse, so this must come first.

use super::token::{Kind, Token};
use super::words;
use crate::budget::limits;
use crate::diagnostic::{Code, Diagnostic};
use crate::notation::grouped;

/// What pest and the tree take for each token while a piece is being parsed, at the most.
const BYTES_PER_TOKEN: usize = 200;

#[derive(Default)]
pub struct Meter {
    brackets: Vec<Bracket>,
    /// In the current expression, and in those that it is a part of.
    operators: usize,
    tokens: usize,
    follows_value: bool,
    /// The `in` of a `for` is no operator.
    awaits_loop_in: bool,
}

/// Each item between brackets is an expression of its own, within the outer one.
struct Bracket {
    at: usize,
    operators_outside: usize,
    most_operators: usize,
}

impl Meter {
    /// The offset of the innermost bracket still open.
    pub fn open_bracket(&self) -> Option<usize> {
        self.brackets.last().map(|bracket| bracket.at)
    }

    /// The report, without a label, if `token` passes a limit.
    pub fn count(&mut self, token: Token) -> Option<Diagnostic> {
        self.tokens += 1;
        let mut is_value = token.kind != Kind::Symbol;
        match token.text {
            "(" | "[" => {
                self.operators += usize::from(token.text == "[" && self.follows_value);
                self.brackets.push(Bracket {
                    at: token.start,
                    operators_outside: self.operators,
                    most_operators: 0,
                });
            }
            ")" | "]" => {
                self.operators = self
                    .operators
                    .max(self.brackets.pop().map_or(0, |bracket| bracket.most_operators));
                is_value = true;
            }
            "," | "=" | "+=" | "-=" => self.start_expression(),
            "for" => (self.awaits_loop_in, is_value) = (true, false),
            "in" if std::mem::take(&mut self.awaits_loop_in) => is_value = false,
            "+" | "-" | "*" | "/" | "%" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "and"
            | "or" | "not" => {
                self.operators += 1;
                is_value = false;
            }
            // The `to` or `step` of a loop, or the second argument of a command.
            _ if self.follows_value && is_value && !matches!(token.kind, Kind::Grid { .. }) => {
                self.start_expression()
            }
            word => is_value &= !words::only_starts_statements(word),
        }
        self.follows_value = is_value;
        self.refusal()
    }

    fn start_expression(&mut self) {
        self.operators = self.brackets.last_mut().map_or(0, |bracket| {
            bracket.most_operators = bracket.most_operators.max(self.operators);
            bracket.operators_outside
        });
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
