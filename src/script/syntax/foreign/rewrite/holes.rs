//! Rewriting what each kind of hole has taken.

use super::{ELLIPSIS, Rewriter, is_text, taken};
use crate::base::i18n::Phrase;
use crate::script::syntax::foreign::line::{cut, outer, split, written};
use crate::script::syntax::foreign::literals::{self, Part};
use crate::script::syntax::foreign::pattern::{Hole, matched, names};
use crate::script::syntax::foreign::types;
use crate::script::syntax::scanner::Token;

const ENDS_LINE: Phrase = Phrase(
    "`print` always ends its line: to print one line in pieces, first add them to a string.",
);
const COPIES: Phrase =
    Phrase("An argument is a copy: to change the caller's, return the new value.");

impl Rewriter<'_> {
    pub fn hole(&mut self, hole: Hole, tokens: &[Token]) -> Option<String> {
        match hole {
            Hole::Expression => self.expression(tokens),
            Hole::Operand | Hole::Number | Hole::Text => self.operand(tokens),
            Hole::Name | Hole::Map | Hole::Queue | Hole::Anything => Some(written(tokens)),
            Hole::Type | Hole::Sequence => types::empty_value(tokens[0].text).map(str::to_owned),
            Hole::Vector => types::empty_item(tokens[0].text).map(str::to_owned),
            Hole::Names => match names(tokens)?[..] {
                [one] if tokens.len() == 1 => Some(one.to_owned()),
                ref several => Some(format!("[{}]", several.join(", "))),
            },
            Hole::List => Some(self.each(tokens, ",", Self::item)?.join(", ")),
            Hole::Entries => Some(self.each(tokens, ",", Self::entry)?.join(", ")),
            Hole::Parameters => Some(self.each(tokens, ",", Self::parameter)?.join(", ")),
            Hole::Format => {
                let arguments = self.each(tokens, ",", Self::expression)?;
                let (format, values) = arguments.split_first()?;
                let is_literal = matches!(cut(format, 0)[..], [one] if is_text(one));
                let parts = literals::formatted(is_literal.then_some(format)?, values.to_vec())?;
                Some(self.printed(parts))
            }
            Hole::Stream => self.stream(tokens),
            Hole::Body => match tokens.split_first() {
                None | Some((Token { text: "{" | ":", .. }, [])) => Some(ELLIPSIS.to_owned()),
                Some((Token { text: ":", .. }, body)) if written(body) == "pass" => {
                    Some(String::new())
                }
                Some((Token { text: ":", .. }, body)) => {
                    Some(self.each(body, ";", Self::statement)?.join("; "))
                }
                Some(_) => self.statement(tokens),
            },
        }
    }

    fn each<T>(
        &mut self,
        tokens: &[Token],
        mark: &str,
        rewrite: fn(&mut Self, &[Token]) -> Option<T>,
    ) -> Option<Vec<T>> {
        split(tokens, mark).into_iter().map(|part| rewrite(self, part)).collect()
    }

    /// An item of a list, or of a map that is already between square brackets.
    fn item(&mut self, tokens: &[Token]) -> Option<String> {
        if outer(tokens).any(|at| tokens[at].text == "?") {
            return self.expression(tokens);
        }
        Some(self.each(tokens, ":", Self::expression)?.join(": "))
    }

    fn entry(&mut self, tokens: &[Token]) -> Option<String> {
        match split(tokens, ":")[..] {
            // JavaScript leaves the quotes off a key.
            [[key], value] if key.is_name() && self.context.is_new(key.text) => {
                Some(format!("\"{}\": {}", key.text, self.expression(value)?))
            }
            [_, _] => self.item(tokens),
            _ => None,
        }
    }

    fn parameter(&mut self, tokens: &[Token]) -> Option<String> {
        let forms = ["N", "T N", "T N[]", "N: A"];
        let found = forms.into_iter().find_map(|form| matched(form, tokens, self.context))?;
        if tokens[0].text.ends_with('&') && !tokens[0].text.starts_with("const") {
            self.caveat = Some(COPIES);
        }
        taken(&found, "N").map(written)
    }

    fn stream(&mut self, tokens: &[Token]) -> Option<String> {
        let mut parts = Vec::new();
        for item in split(tokens, "<") {
            let starts_with_text = item.first().copied().is_some_and(is_text);
            // Java and JavaScript add anything to a string.
            let pieces = if starts_with_text { split(item, "+") } else { vec![item] };
            for piece in pieces.into_iter().filter(|piece| !piece.is_empty()) {
                parts.push(match piece {
                    [one] if one.text == "endl" => Part::Text("\\n".to_owned()),
                    [one] if is_text(*one) => Part::Text(literals::contents(one.text)),
                    _ => Part::Value(self.expression(piece)?),
                });
            }
        }
        (tokens.first()?.text == "<").then(|| self.printed(parts))
    }

    fn printed(&mut self, mut parts: Vec<Part>) -> String {
        if !literals::take_line_end(&mut parts) {
            self.caveat = Some(ENDS_LINE);
        }
        literals::joined(parts, true)
    }
}
