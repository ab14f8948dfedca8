//! Rewriting another language's statement by the tables in `rules`. Anything that they do not cover
//! gives `None`, as half a translation would mislead.

mod expression;
mod holes;
mod template;

use super::context::Context;
use super::line::{outer, split, written};
use super::pattern::{Found, matched, names};
use super::rules::{BUILT, Rules, STATEMENTS, STEPS};
use crate::base::i18n::Phrase;
use crate::script::syntax::scanner::{Kind, Token};

/// Stands for the statements of a block that are left as they are.
pub const ELLIPSIS: &str = "…";

/// Longer advice is hard to read.
const MOST_BYTES: usize = 200;
/// Rules lead to other rules, and this ends any chain of them.
const MOST_RULES: usize = 120;

pub struct Rewriter<'a> {
    context: Context<'a>,
    rules_left: usize,
    /// The statements that must come before the one in hand. It is `None` where a value is not
    /// worked out exactly once, as in the condition of a `while`.
    prelude: Option<Vec<String>>,
    invented: Vec<String>,
    /// A sentence on how the result differs from what was written.
    pub caveat: Option<Phrase>,
}

impl<'a> Rewriter<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, rules_left: MOST_RULES, prelude: None, invented: Vec::new(), caveat: None }
    }

    pub fn statement(&mut self, tokens: &[Token]) -> Option<String> {
        let may_repeat = matches!(tokens.first()?.text, "while" | "else");
        let outside = std::mem::replace(&mut self.prelude, (!may_repeat).then(Vec::new));
        let text = self.bare_statement(tokens);
        let mut all = std::mem::replace(&mut self.prelude, outside).unwrap_or_default();
        all.push(text?);
        Some(all.join("; ")).filter(|text| text.len() <= MOST_BYTES)
    }

    fn bare_statement(&mut self, tokens: &[Token]) -> Option<String> {
        if self.declares_without_let(tokens) {
            return self.steps("let E", &vec![("E", tokens)], None);
        }
        // C fills the rest of an array with zeros.
        if let Some(found) = self.matched("T N[K] = {L}", tokens)
            && let size = written(taken(&found, "K")?).parse::<usize>().ok()?
            && let given = split(taken(&found, "L")?, ",").len()
            && given < size
            && !matches!(&*written(taken(&found, "L")?), "" | "0")
        {
            return self.fill(&format!("let N = [L] + [T] * {}", size - given), &found);
        }
        if let Some((template, found)) = self.rule(STEPS, tokens) {
            return self.steps(template, &found, None);
        }
        // A value that takes statements is made in the variable that is declared for it.
        if let [first, name, equals, value @ ..] = tokens
            && (first.text, equals.text) == ("let", "=")
            && value.iter().all(|token| token.text != name.text)
            && let Some((_, template, found)) = self.built(value)
        {
            return self.steps(template, &found, Some(name.text));
        }
        let (template, found) = self.rule(STATEMENTS, tokens)?;
        self.fill(template, &found)
    }

    /// Python's first assignment to a name declares it.
    fn declares_without_let(&self, tokens: &[Token]) -> bool {
        let Some(equals) = outer(tokens).find(|&at| tokens[at].text == "=") else { return false };
        let is_new = |name: &&str| {
            self.context.is_new(name)
                && !self.invented.iter().any(|invented| invented == name)
                && tokens[equals..].iter().all(|token| token.text != *name)
        };
        // Only the statement itself: those that it has led to use names that it has declared.
        self.rules_left == MOST_RULES
            && outer(tokens).filter(|&at| tokens[at].text == "=").count() == 1
            && names(&tokens[..equals]).is_some_and(|names| names.iter().all(is_new))
    }

    fn matched<'t>(&self, pattern: &'static str, tokens: &'t [Token]) -> Option<Found<'t>> {
        let found = matched(pattern, tokens, self.context)?;
        let is_foreign = |(at, token): (usize, &Token)| {
            let is_taken =
                found.iter().any(|(_, taken)| taken.as_ptr_range().contains(&&raw const *token));
            let is_member = at > 0 && tokens[at - 1].text == ".";
            is_taken || is_member || !token.is_name() || !self.context.defines(token.text)
        };
        tokens.iter().enumerate().all(is_foreign).then_some(found)
    }

    fn rule<'t>(&self, rules: Rules, tokens: &'t [Token]) -> Option<(&'static str, Found<'t>)> {
        rules
            .iter()
            .find_map(|&(pattern, template)| Some((template, self.matched(pattern, tokens)?)))
    }

    fn built<'t>(&self, tokens: &'t [Token]) -> Option<(&'static str, &'static str, Found<'t>)> {
        let tokens = match tokens {
            [open, inner @ .., _]
                if matches!(open.text, "[" | "(")
                    && outer(tokens).count() == 1
                    && outer(inner).any(|at| inner[at].text == "for") =>
            {
                inner
            }
            [_, power, exponent] if power.text == "**" && matches!(exponent.text, "2" | "3") => {
                return None;
            }
            _ => tokens,
        };
        let row = |&(pattern, name, steps)| Some((name, steps, self.matched(pattern, tokens)?));
        BUILT.iter().find_map(row)
    }
}

fn taken<'a>(found: &Found<'a>, letter: &str) -> Option<&'a [Token<'a>]> {
    found.iter().find(|(hole, _)| *hole == letter).map(|(_, tokens)| *tokens)
}

fn is_text(token: Token) -> bool {
    token.kind == Kind::Text { closed: true }
}
