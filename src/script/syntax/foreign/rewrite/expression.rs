//! Rewriting an expression, from its loosest operators to its operands.

use super::{Rewriter, is_text, taken};
use crate::base::i18n::Phrase;
use crate::script::syntax::foreign::line::{cut, is_group, is_operand, outer, split};
use crate::script::syntax::foreign::literals::{self, Part};
use crate::script::syntax::foreign::pattern::{Found, matched};
use crate::script::syntax::foreign::rules::{CLAUSES, OPERANDS};
use crate::script::syntax::scanner::{Kind, Token};

const NO_SETS: Phrase =
    Phrase("A map serves as a set: add with `m[x] = true`, and ask with `x in m`.");

impl Rewriter<'_> {
    pub fn expression(&mut self, tokens: &[Token]) -> Option<String> {
        let has_logic = outer(tokens).any(|at| logical(tokens[at].text).is_some());
        let text = match self.built(tokens) {
            Some(built) => self.lift(built)?,
            None if has_logic => {
                let prelude = self.prelude.take();
                let text = self.chain(tokens, logical, Self::clause);
                self.prelude = prelude;
                text?
            }
            None => self.clause(tokens)?,
        };
        Some(without_parentheses(text))
    }

    /// Makes a value before the statement, and gives its name.
    fn lift(&mut self, (stem, template, found): (&str, &str, Found)) -> Option<String> {
        self.prelude.as_ref()?;
        let name = self.invent(stem)?;
        let steps = self.steps(template, &found, Some(&name))?;
        self.prelude.as_mut()?.push(steps);
        Some(name)
    }

    fn clause(&mut self, tokens: &[Token]) -> Option<String> {
        if let [not, rest @ ..] = tokens
            && not.text == "not"
        {
            return Some(format!("not {}", self.chain(rest, logical, Self::clause)?));
        }
        if let Some((template, found)) = self.rule(CLAUSES, tokens) {
            return self.fill(template, &found);
        }
        let text = self.chain(tokens, operator, Self::operand)?;
        Some(if is_group(tokens) { text } else { without_parentheses(text) })
    }

    /// Parts between the operators that `spelling` knows.
    fn chain(
        &mut self,
        tokens: &[Token],
        spelling: fn(&str) -> Option<&str>,
        part: fn(&mut Self, &[Token]) -> Option<String>,
    ) -> Option<String> {
        let mut text = String::new();
        let mut start = 0;
        for at in outer(tokens) {
            // One that starts a part is a sign.
            if let Some(symbol) = spelling(tokens[at].text).filter(|_| at > start) {
                text += &format!("{} {symbol} ", part(self, &tokens[start..at])?);
                start = at + 1;
            }
        }
        Some(text + &part(self, &tokens[start..])?)
    }

    pub fn operand(&mut self, tokens: &[Token]) -> Option<String> {
        if let Some(parts) = self.interpolation(tokens) {
            let text = literals::joined(parts?, false);
            return Some(if is_operand(&cut(&text, 0)) { text } else { format!("({text})") });
        }
        if let Some(built) = self.built(tokens) {
            return self.lift(built);
        }
        if matches!(tokens, [Token { text: "set", .. }, _, _]) {
            self.caveat = Some(NO_SETS);
        }
        if let Some((template, found)) = self.rule(OPERANDS, tokens) {
            return self.fill(template, &found);
        }
        match *tokens {
            [one] if one.kind == Kind::Number => literals::number(one.text),
            [one] if is_text(one) => Some(format!("\"{}\"", literals::contents(one.text))),
            [one] if matches!(one.kind, Kind::Word | Kind::Arrow) => Some(one.text.to_owned()),
            [word, grid] if matches!(grid.kind, Kind::Grid { .. }) && !grid.text.contains('\n') => {
                Some(format!("{} {}", word.text, grid.text))
            }
            _ => None,
        }
    }

    /// The outer `None` is for what is no string with fields, and the inner for a bad field.
    fn interpolation(&mut self, tokens: &[Token]) -> Option<Option<Vec<Part>>> {
        let (string, open) = match *tokens {
            [Token { text: "f", .. }, string] if is_text(string) => (string, "{"),
            [string] if is_text(string) && string.text.starts_with('`') => (string, "${"),
            _ => {
                let found = matched("Q.format(L)", tokens, self.context)?;
                let mut values = split(taken(&found, "L")?, ",").into_iter();
                let field =
                    |inside: &str| self.expression(values.next().filter(|_| inside.is_empty())?);
                return Some(literals::interpolated(tokens[0].text, "{", field));
            }
        };
        Some(literals::interpolated(string.text, open, |inside| self.expression(&cut(inside, 0))))
    }
}

pub fn logical(symbol: &str) -> Option<&str> {
    match symbol {
        "and" | "&&" => Some("and"),
        "or" | "||" => Some("or"),
        _ => None,
    }
}

fn operator(symbol: &str) -> Option<&str> {
    match symbol {
        "+" | "-" | "*" | "/" | "%" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" => Some(symbol),
        "//" => Some("/"),
        "===" => Some("=="),
        "!==" => Some("!="),
        _ => None,
    }
}

fn without_parentheses(text: String) -> String {
    if is_group(&cut(&text, 0)) { text[1..text.len() - 1].to_owned() } else { text }
}
