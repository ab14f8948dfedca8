//! Characters and tokens that are wrong wherever they stand.

use super::{BadStatement, ends_value};
use crate::base::diagnostic::characters::{LookAlike, is_hidden_in_names};
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::fence;
use crate::base::i18n::say;
use crate::base::text::{is_digit, is_zero_width};
use crate::puzzle::notation::{Flaw, FlawKind, is_cave_cell};
use crate::puzzle::rows::flaw_report;
use crate::script::syntax::foreign;
use crate::script::syntax::scanner::Kind;

impl BadStatement<'_> {
    fn stray(&self, at: usize) -> Option<Diagnostic> {
        let c = self.source.text[at..].chars().next()?;
        let span = self.source.span(at..at + c.len_utf8());
        let report = |title: String| Diagnostic::error(Code::StrayCharacter, title);
        Some(match LookAlike::of(c) {
            Some(found) => report(say!("this is {character}", character = found.name))
                .label(span, say!("here"))
                .help(found.advice(span)),
            None => report(say!(
                "`{c}` (U+{code}) means nothing here",
                c,
                code = format!("{:04X}", c as u32)
            ))
            .label(span, say!("not part of the language"))
            .help(say!(
                "Delete it. If it is text, put it between double quotes, or after `#` as a \
                 comment."
            )),
        })
    }

    pub(super) fn crowded_fence(&self) -> Option<Diagnostic> {
        let first = self.tokens.first()?;
        fence::after_fence(&self.source.text[first.start..self.tokens.last()?.end()])?;
        Some(fence::crowded(Code::StrayCharacter, self.span(*first)))
    }

    /// A zero-width space inside what looks like one word or number.
    pub(super) fn hidden_character(&self) -> Option<Diagnostic> {
        self.tokens.windows(2).find_map(|pair| {
            let gap = &self.source.text[pair[0].end()..pair[1].start];
            let are_words =
                pair.iter().all(|token| matches!(token.kind, Kind::Word | Kind::Number));
            if !are_words || gap.is_empty() || !gap.chars().all(is_zero_width) {
                return None;
            }
            if pair[0].kind == Kind::Number && pair[1].kind == Kind::Number {
                let flaw = Flaw { kind: FlawKind::Ambiguous, at: pair[0].start..pair[1].end() };
                return Some(flaw_report(&flaw, &self.source.text, self.source.span(0..0)));
            }
            Some(
                self.stray(pair[0].end())?
                    .help(say!("Delete it, or replace it with an ordinary space.")),
            )
        })
    }

    pub(super) fn loose_row(&self) -> Option<Diagnostic> {
        let row = self.span(*self.tokens.first()?).to(self.span(*self.tokens.last()?));
        self.tokens.iter().all(|token| token.text.chars().all(is_cave_cell)).then(|| {
            Diagnostic::error(Code::Syntax, say!("a row outside a grid"))
                .label(row, say!("this looks like part of a cave"))
                .help(say!("Put the rows between `cave {` and `}`."))
        })
    }

    /// A `:` belongs in a map, whose `[` does not touch a value as that of an index does.
    pub(super) fn first_bad_token(&self) -> Option<Diagnostic> {
        let mut in_map = Vec::new();
        self.tokens.iter().enumerate().find_map(|(index, token)| {
            let before = self.tokens[..index].last().filter(|before| before.end() == token.start);
            match token.text {
                "(" | "[" => in_map.push(token.text == "[" && !before.is_some_and(ends_value)),
                ")" | "]" => _ = in_map.pop(),
                ":" if in_map.last() == Some(&true) => return None,
                _ => {}
            }
            self.bad_token(index)
        })
    }

    fn bad_token(&self, index: usize) -> Option<Diagnostic> {
        let token = self.tokens[index];
        if let Some(report) = foreign::operator(self, index) {
            return Some(report);
        }
        let is_whole = |part: &str| !part.is_empty() && part.chars().all(is_digit);
        match token.kind {
            Kind::Word => {
                let may_be_keyword = index == 0 && token.text.contains(|c: char| c.is_ascii());
                let is_odd =
                    |c| is_hidden_in_names(c) || may_be_keyword && LookAlike::of(c).is_some();
                self.stray(token.start + token.text.find(is_odd)?)
            }
            Kind::Symbol if !token.text.starts_with(|c| "()[]{},;=<>+-*/%!".contains(c)) => {
                self.stray(token.start)
            }
            Kind::Number if !token.text.split('_').all(is_whole) => Some(
                Diagnostic::error(
                    Code::BadNumber,
                    say!("{text} is not a number", text = quoted(token.text)),
                )
                .label(self.span(token), say!("only digits, with single `_` between them"))
                .help(say!(
                    "Numbers are whole and decimal, such as `1_000`. A name cannot start with a \
                     digit."
                )),
            ),
            Kind::Text { closed: false } => match token.text.find(['”', '“']) {
                Some(curly) => self.stray(token.start + curly),
                None => Some(self.unclosed(token).help(say!(
                    "Add a `\"` before the end of the line. For a line end inside a string, write \
                     `\\n`."
                ))),
            },
            Kind::Grid { closed: false } => {
                Some(self.unclosed(token).help(say!("Add a `}` after the last row.")))
            }
            _ => None,
        }
    }
}
