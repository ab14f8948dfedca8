//! Why a piece did not parse, in the user's terms. pest's own messages are never shown.

use super::brackets::{unclosed, unopened};
use super::split::{Cut, is_split_invisibly};
use super::token::{Kind, Token, Tokens};
use super::{foreign, grid, words};
use crate::diagnostic::characters::{LookAlike, is_hidden_in_names};
use crate::diagnostic::{Code, Diagnostic, closest, quoted};
use crate::engine::Puzzle;
use crate::notation::characters::{is_cave_cell, is_digit, is_line_end};
use crate::notation::{Flaw, FlawKind};
use crate::source::{Source, Span};

/// A piece that did not parse.
pub struct Scene<'a> {
    pub source: &'a Source,
    /// Never empty.
    pub tokens: Vec<Token<'a>>,
    /// The offset of the furthest point that the parser reached.
    stuck_at: usize,
}

/// The likeliest cause comes first: each check may assume that those before it found nothing.
pub fn explain(source: &Source, cut: &Cut, stuck_at: usize) -> Diagnostic {
    let tokens = Tokens::from(&source.text[..cut.range.end], cut.range.start).meaningful();
    let scene = Scene { source, tokens: tokens.skip(usize::from(cut.closes)).collect(), stuck_at };
    (scene.hidden_character())
        .or_else(|| scene.loose_row())
        .or_else(|| foreign::statement(&scene))
        .or_else(|| (0..scene.tokens.len()).find_map(|index| scene.bad_token(index)))
        .or_else(|| scene.reserved_word())
        .or_else(|| scene.misspelt_statement())
        .or_else(|| scene.bad_bracket(cut))
        .or_else(|| scene.bad_shape(cut))
        .unwrap_or_else(|| scene.unexpected(cut))
}

impl Scene<'_> {
    pub fn span(&self, token: Token) -> Span {
        self.source.span(token.range())
    }

    /// The text of a token, or nothing past the end.
    pub fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    fn stray(&self, at: usize) -> Option<Diagnostic> {
        let c = self.source.text[at..].chars().next()?;
        let span = self.source.span(at..at + c.len_utf8());
        Some(match LookAlike::of(c) {
            Some(found) => Diagnostic::error(Code::StrayCharacter, format!("this is {}", found.name)).label(span, "here").help(found.advice()),
            None => Diagnostic::error(Code::StrayCharacter, format!("`{c}` (U+{:04X}) means nothing here", c as u32))
                .label(span, "not part of the language")
                .help("Delete it. If it is text, put it between double quotes, or after `#` as a comment."),
        })
    }

    /// A zero-width space inside what looks like one word or number.
    fn hidden_character(&self) -> Option<Diagnostic> {
        self.tokens.windows(2).find_map(|pair| {
            if !is_split_invisibly(&self.source.text, pair[0], pair[1]) {
                return None;
            }
            if pair[0].kind == Kind::Number && pair[1].kind == Kind::Number {
                let flaw = Flaw { kind: FlawKind::Ambiguous, at: pair[0].start..pair[1].end() };
                return Some(grid::flaw_report(&flaw, &self.source.text, self.source.span(0..0)));
            }
            Some(
                self.stray(pair[0].end())?.help("Delete it, or replace it with an ordinary space."),
            )
        })
    }

    fn loose_row(&self) -> Option<Diagnostic> {
        let row = self.span(*self.tokens.first()?).to(self.span(*self.tokens.last()?));
        self.tokens.iter().all(|token| token.text.chars().all(is_cave_cell)).then(|| {
            Diagnostic::error(Code::Syntax, "a row outside a grid")
                .label(row, "this looks like part of a cave")
                .help("Put the rows between `cave {` and `}`.")
        })
    }

    fn bad_token(&self, index: usize) -> Option<Diagnostic> {
        let token = self.tokens[index];
        if let Some(report) = foreign::operator(self, index) {
            return Some(report);
        }
        match token.kind {
            Kind::Word => {
                let is_odd = |c: char| is_hidden_in_names(c) || index == 0 && LookAlike::of(c).is_some() && token.text.contains(|c: char| c.is_ascii());
                self.stray(token.start + token.text.find(is_odd)?)
            }
            Kind::Symbol if !token.text.starts_with(|c| "()[]{},;=<>+-*/%!".contains(c)) => self.stray(token.start),
            Kind::Number if !token.text.split('_').all(|part| !part.is_empty() && part.chars().all(is_digit)) => {
                Some(Diagnostic::error(Code::BadNumber, format!("{} is not a number", quoted(token.text)))
                    .label(self.span(token), "only digits, with single `_` between them")
                    .help("Numbers are whole and decimal, such as `1_000`. A name cannot start with a digit."))
            }
            Kind::Text { closed: false } => match token.text.find(['”', '“']) {
                Some(curly) => self.stray(token.start + curly),
                None => Some(self.unclosed(token.start).help("Add a `\"` before the end of the line. For a line end inside a string, write `\\n`.")),
            },
            Kind::Grid { closed: false } => Some(self.unclosed_grid(index)),
            _ => None,
        }
    }

    fn unclosed(&self, at: usize) -> Diagnostic {
        unclosed(self.source.span(at..at + 1), self.source)
    }

    /// A mineral drawn as `#`, or a look-alike of `}`, may be what hid the closing brace.
    fn unclosed_grid(&self, index: usize) -> Diagnostic {
        let (keyword, rows) = (self.tokens[index.saturating_sub(1)], self.tokens[index]);
        let puzzle = if keyword.text == "cave" { Puzzle::Cave } else { Puzzle::Rain };
        match grid::literal(puzzle, self.span(rows), self.source) {
            Err(report) if rows.text.contains(['}', '｝']) => report,
            _ if rows.text.contains('}') => self
                .unclosed(rows.start)
                .help("A comment goes to the end of its line, so put the `}` on the next one."),
            _ => self.unclosed(rows.start).help("Add a `}` after the last row."),
        }
    }

    fn reserved_word(&self) -> Option<Diagnostic> {
        let declared = match self.text(0) {
            "let" => 1..2,
            "for" if self.text(1) != "in" => 1..2,
            "fn" => 1..self.tokens.len(),
            _ if matches!(self.text(1), "=" | "+=" | "-=") => 0..1,
            _ => return None,
        };
        let word = self
            .tokens
            .get(declared)?
            .iter()
            .find(|token| token.kind == Kind::Word && !token.is_name())?;
        Some(
            Diagnostic::error(Code::ReservedWord, format!("`{}` is a reserved word", word.text))
                .label(self.span(*word), "cannot be a name")
                .help(format!("Choose another name, such as `my_{}`.", word.text)),
        )
    }

    fn misspelt_statement(&self) -> Option<Diagnostic> {
        let first = *self.tokens.first().filter(|first| first.is_name())?;
        let second = self.tokens.get(1)?;
        let is_spaced_bracket = matches!(second.text, "(" | "[") && second.start > first.end();
        let starts_value =
            second.kind != Kind::Symbol && !matches!(second.text, "and" | "or" | "in");
        if !(starts_value || is_spaced_bracket || second.text == "{") {
            return None;
        }
        let report = Diagnostic::error(
            Code::UnknownStatement,
            format!("unknown statement {}", quoted(first.text)),
        )
        .label(self.span(first), "no statement starts with this");
        Some(match closest(first.text, words::STATEMENTS.iter().map(|keyword| keyword.word)) {
            Some(meant) => report.help(format!("Did you mean `{meant}`?")),
            None if is_spaced_bracket => report.help("To call a function or index a list, leave no space before the bracket."),
            None => report.help("Statements start with words such as `cave`, `rain`, `throw`, `move`, `print` and `let`. A comment starts with `#`."),
        })
    }

    fn bad_bracket(&self, cut: &Cut) -> Option<Diagnostic> {
        let mut open = Vec::new();
        for &token in &self.tokens {
            match (token.text, open.last().map(|opener: &Token| opener.text)) {
                ("(" | "[", _) => open.push(token),
                (")", Some("(")) | ("]", Some("[")) => _ = open.pop(),
                (")" | "]", Some(_)) => {
                    return Some(
                        self.unclosed(open.pop()?.start)
                            .label(self.span(token), "this does not match it"),
                    );
                }
                (")" | "]", None) => return Some(unopened(self.span(token), self.source)),
                _ => {}
            }
        }
        cut.open_bracket.map(|at| self.unclosed(at))
    }

    /// Braces, `else` and `=` in the wrong place.
    fn bad_shape(&self, cut: &Cut) -> Option<Diagnostic> {
        let (first, last) = (*self.tokens.first()?, *self.tokens.last()?);
        let syntax = |title: &str, token: Token, label: &str| {
            Diagnostic::error(Code::Syntax, title).label(self.span(token), label)
        };
        let before_last = self.tokens.iter().nth_back(1);
        let is_alone = before_last
            .is_none_or(|before| self.source.text[before.end()..last.start].contains(is_line_end));
        if matches!(first.text, "if" | "else" | "while" | "expect" | "print" | "return")
            && let Some(&equals) = self.tokens.iter().find(|token| token.text == "=")
        {
            return Some(
                Diagnostic::error(Code::ForeignSyntax, "`=` assigns, and `==` compares")
                    .label(self.span(equals), "a value is needed here")
                    .help("Write `==`."),
            );
        }
        if first.text == "else" && !cut.closes {
            return Some(
                syntax("`else` without an `if`", first, "no `}` comes before this")
                    .help("Write `if … { … } else { … }`, with `else` on the line of the `}`."),
            );
        }
        if matches!(last.text, "cave" | "rain")
            && self.source.text[last.end()..].trim_start().starts_with('{')
        {
            return Some(
                syntax("the grid's `{` is on another line", last, "the `{` goes right after this")
                    .help(format!("Write `{} {{`, and the rows below it.", last.text)),
            );
        }
        if last.text == "{" && is_alone {
            return Some(syntax("this `{` is on a line of its own", last, "belongs to the line above").help("A statement ends with its line, so put the `{` at the end of the line that it belongs to."));
        }
        None
    }

    fn unexpected(&self, cut: &Cut) -> Diagnostic {
        let found = self.tokens.iter().position(|token| token.end() > self.stuck_at);
        let end = self.source.span(cut.range.clone()).after();
        let is_head = words::starts_a_block(self.text(0));
        let report = match (found, self.tokens.last()) {
            (Some(index), _) => {
                let token = self.tokens[index];
                let report =
                    Diagnostic::error(Code::Syntax, format!("unexpected {}", quoted(token.text)))
                        .label(self.span(token), "this does not fit here");
                if let Some(help) = self.hint(index) {
                    return report.help(help);
                }
                report
            }
            (None, Some(last))
                if is_head
                    && !cut.opens
                    && (last.text == "else"
                        || last.kind != Kind::Symbol
                        || matches!(last.text, ")" | "]")) =>
            {
                Diagnostic::error(Code::Syntax, "this line needs a block")
                    .label(end, "expected `{`")
            }
            (None, last) => {
                let title = format!(
                    "something is missing after {}",
                    quoted(last.map_or("", |last| last.text))
                );
                Diagnostic::error(Code::Syntax, title).label(end, "the statement ends too soon")
            }
        };
        match words::statement(self.text(0)) {
            Some(keyword) => report.help(format!("It is written like `{}`.", keyword.example)),
            None => report,
        }
    }

    /// A guess at what was meant, when the token at `index` is where things went wrong.
    fn hint(&self, index: usize) -> Option<String> {
        let (token, previous) = (self.tokens[index], self.tokens[index.checked_sub(1)?]);
        let follows_value = previous.is_name()
            || !matches!(previous.kind, Kind::Symbol | Kind::Word)
            || matches!(previous.text, ")" | "]");
        if matches!(token.text, "cave" | "rain") {
            Some(format!(
                "`{0}` is a reserved word that starts a grid, as in `{0} {{ … }}`. The current world is `world`.",
                token.text
            ))
        } else if words::only_starts_statements(token.text) && !words::starts_a_block(self.text(0))
        {
            Some(format!(
                "`{}` starts a statement. Put it on a new line, or after a `;`.",
                token.text
            ))
        } else if matches!(token.text, "(" | "[") && previous.is_name() && self.text(0) != "fn" {
            Some(
                "To call a function or index a list, leave no space before the bracket.".to_owned(),
            )
        } else if self.text(0) == "for" && token.is_name() {
            closest(token.text, ["in", "to", "step"])
                .map(|meant| format!("Did you mean `{meant}`?"))
        } else if follows_value
            && token.kind != Kind::Symbol
            && (self.text(0) == "print"
                || self.tokens[..index].iter().any(|token| matches!(token.text, "(" | "[")))
        {
            Some("Put a `,` or an operator between two values.".to_owned())
        } else {
            None
        }
    }
}
