//! Filling in the right side of a rule.

use super::expression::logical;
use super::{MOST_BYTES, Rewriter, taken};
use crate::script::syntax::foreign::line::{cut, is_operand, outer, written};
use crate::script::syntax::foreign::pattern::{Found, Hole};
use crate::script::syntax::scanner::{Kind, Tokens};

/// How a template asks for a hole: `A`, `(A)`, or `A-1` and `A+1`.
#[derive(Clone, Copy)]
enum Form {
    Plain,
    Tight,
    Shifted(i64),
}

impl Rewriter<'_> {
    /// Fills in the tokens as they are, and rewrites each line of the result. `target` is `N`.
    pub fn steps(&mut self, template: &str, found: &Found, target: Option<&str>) -> Option<String> {
        let text = self.substitute(template, |form, letter| match (target, form) {
            (Some(target), _) if letter == "N" => Some(target.to_owned()),
            (_, Form::Tight) => Some(format!("({})", written(taken(found, letter)?))),
            _ => Some(taken(found, letter).map_or(letter.to_owned(), written)),
        })?;
        let mut all = String::new();
        for line in text.lines() {
            let statement = self.statement(&cut(line, 0))?;
            if !all.is_empty() {
                all += if statement.starts_with("else ") { " " } else { "; " };
            }
            all += &statement;
        }
        Some(all)
    }

    /// Fills in each hole rewritten.
    pub fn fill(&mut self, template: &str, found: &Found) -> Option<String> {
        let mut values: Vec<(&str, String)> = Vec::new();
        for &(letter, tokens) in found {
            let is_used = Tokens::new(template).any(|token| token.text == letter);
            if is_used && values.iter().all(|(done, _)| *done != letter) {
                values.push((letter, self.hole(Hole::of(letter)?, tokens)?));
            }
        }
        let text = self.substitute(template, |form, letter| {
            let (_, value) = values.iter().find(|(done, _)| *done == letter)?;
            Some(match form {
                Form::Plain => value.clone(),
                Form::Tight if is_operand(&cut(value, 0)) => value.clone(),
                Form::Tight => format!("({value})"),
                Form::Shifted(by) => shifted(value, by)?,
            })
        })?;
        Some(text).filter(|text| text.len() <= MOST_BYTES)
    }

    /// `value` gives the text for each hole.
    fn substitute(
        &mut self,
        template: &str,
        value: impl Fn(Form, &str) -> Option<String>,
    ) -> Option<String> {
        self.rules_left = self.rules_left.checked_sub(1)?;
        let mut invented: Vec<(&str, String)> = Vec::new();
        let mut text = String::new();
        let mut at = 0;
        for word in Tokens::new(template).filter(|token| token.kind == Kind::Word) {
            let (before, after) = (&template[at..word.start], &template[word.end()..]);
            let is_call = template[..word.start]
                .strip_suffix('(')
                .is_some_and(|lead| lead.ends_with(char::is_alphanumeric));
            let (new, left, right) = if before.ends_with('@') {
                if invented.iter().all(|(stem, _)| *stem != word.text) {
                    invented.push((word.text, self.invent(word.text)?));
                }
                (invented.iter().find(|(stem, _)| *stem == word.text)?.1.clone(), 1, 0)
            } else if Hole::of(word.text).is_none() {
                continue;
            } else if let Some(by @ ("-1" | "+1")) = after.get(..2) {
                (value(Form::Shifted(by.parse().ok()?), word.text)?, 0, 2)
            } else if before.ends_with('(') && after.starts_with(')') && !is_call {
                (value(Form::Tight, word.text)?, 1, 1)
            } else {
                (value(Form::Plain, word.text)?, 0, 0)
            };
            text += &before[..before.len() - left];
            text += &new;
            at = word.end() + right;
        }
        Some(text + &template[at..]).filter(|text| !text.is_empty() && text.len() < 4 * MOST_BYTES)
    }

    pub fn invent(&mut self, stem: &str) -> Option<String> {
        let mut names = ["", "2", "3", "4"].into_iter().map(|suffix| format!("{stem}{suffix}"));
        let name =
            names.find(|name| !self.context.mentions(name) && !self.invented.contains(name))?;
        self.invented.push(name.clone());
        Some(name)
    }
}

/// One more or one less than a bound. `i < n && ok` has none.
fn shifted(value: &str, by: i64) -> Option<String> {
    let (same, opposite) = if by < 0 { (" - 1", " + 1") } else { (" + 1", " - 1") };
    let tokens = cut(value, 0);
    if outer(&tokens).any(|at| logical(tokens[at].text).is_some()) {
        return None;
    }
    Some(match value.parse::<i64>() {
        Ok(number) => number.checked_add(by)?.to_string(),
        Err(_) => value.strip_suffix(opposite).map_or(format!("{value}{same}"), str::to_owned),
    })
}
