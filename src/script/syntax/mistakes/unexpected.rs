//! The last resort: where the parser stopped, and a guess at what was meant.

use super::{BadStatement, NO_SPACE_BEFORE_BRACKET, ends_value};
use crate::base::diagnostic::{Code, Diagnostic, closest, quoted};
use crate::base::i18n::say;
use crate::script::syntax::scanner::{Kind, Token};
use crate::script::syntax::{Keyword, Role};

impl BadStatement<'_> {
    pub(super) fn unexpected(&self) -> Diagnostic {
        let last = self.tokens[self.tokens.len() - 1];
        let end = self.span(last).after();
        let is_whole_head = last.kind != Kind::Symbol || matches!(last.text, ")" | "]");
        let syntax = |title: String| Diagnostic::error(Code::Syntax, title);
        let found = match self.tokens.iter().position(|token| token.end() > self.stuck_at) {
            Some(0) if matches!(self.keyword(), Some(Keyword::Fn | Keyword::Let)) => {
                self.misfit_in_declaration()
            }
            found => found,
        };
        let report = match found.map(|index| self.tokens[index]) {
            Some(token) => syntax(say!("unexpected {text}", text = quoted(token.text)))
                .label(self.span(token), say!("this does not fit here")),
            None if self.is_head() && is_whole_head => {
                syntax(say!("this line needs a block").to_owned()).label(end, say!("expected `{`"))
            }
            None => syntax(say!("something is missing after {text}", text = quoted(last.text)))
                .label(end, say!("the statement ends too soon")),
        };
        let usage = || {
            Some(say!(
                "It is written like `{example}`.",
                example = self.keyword()?.usage()?.example
            ))
        };
        Diagnostic { help: found.and_then(|index| self.hint(index)).or_else(usage), ..report }
    }

    /// pest does not say where it missed a bracket, a comma or an `=`, and would blame the keyword.
    fn misfit_in_declaration(&self) -> Option<usize> {
        let is_function = self.keyword() == Some(Keyword::Fn);
        (1..self.tokens.len()).find(|&index| {
            let token = self.tokens[index];
            let fits = match self.text(index - 1) {
                "fn" => token.is_name(),
                "let" => token.is_name() || token.text == "[",
                "(" | "[" | "," => token.is_name() || matches!(token.text, ")" | "]"),
                ")" => token.text == "{",
                "]" => token.text == "=",
                _ if index == 2 => token.text == if is_function { "(" } else { "=" },
                _ => matches!(token.text, "," | ")" | "]"),
            };
            !fits
        })
    }

    /// A guess at what was meant, when the token at `index` is where things went wrong.
    fn hint(&self, index: usize) -> Option<String> {
        let token = self.tokens[index];
        let previous = self.tokens[index.checked_sub(1)?];
        let word = token.text;
        let is_bracket = |token: &Token| matches!(token.text, "(" | "[");
        let is_in_list =
            self.keyword() == Some(Keyword::Print) || self.tokens[..index].iter().any(is_bracket);
        if token.role() == Some(Role::Grid) {
            Some(say!(
                "`{word}` is a reserved word that starts a grid, as in `{word} { … }`. The current \
                 world is `world`.",
                word
            ))
        } else if token.keyword().is_some_and(Keyword::only_starts_statements) && !self.is_head() {
            Some(say!("`{word}` starts a statement. Put it on a new line, or after a `;`.", word))
        } else if word == "{" && previous.text == "=" {
            Some(
                say!("A list or a map goes between `[` and `]`: `[1, 2]`, `[\"a\": 1]`.")
                    .to_owned(),
            )
        } else if is_bracket(&token) && previous.is_name() && self.keyword() != Some(Keyword::Fn) {
            Some(NO_SPACE_BEFORE_BRACKET.into())
        } else if self.keyword() == Some(Keyword::For) && token.is_name() {
            closest(word, [Keyword::In, Keyword::To, Keyword::Step].map(Keyword::text))
                .map(|meant| say!("Did you mean `{meant}`?", meant))
        } else if ends_value(&previous) && token.kind != Kind::Symbol && is_in_list {
            Some(say!("Put a `,` or an operator between two values.").to_owned())
        } else {
            None
        }
    }
}
