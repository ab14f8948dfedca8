//! Habits from C++, Java, JavaScript and Python, and how this language says the same things.
//!
//! `spelling` points at what is foreign. The advice is the user's own statement, rewritten by the
//! tables in `rules`, or else a sentence from `absent`.

mod absent;
mod context;
mod line;
mod literals;
mod pattern;
mod rewrite;
mod rules;
mod spelling;
mod types;

use pest::Parser;

use self::context::Context;
use self::rewrite::{ELLIPSIS, Rewriter};
pub use self::spelling::{operator, statement};
use super::grammar::{Grammar, Node, Rule};
use super::scanner::Tokens;
use super::tree::{Block, Name, Statement};
use crate::base::diagnostic::Advice;
use crate::base::i18n::say;
use crate::base::source::{Source, Span};

/// What to write in place of the statement that starts at `start`. It never holds the name
/// `unwanted`.
pub fn advice(source: &Source, start: usize, unwanted: Option<&str>) -> Option<Advice> {
    let tokens = line::statement(&source.text, start)?;
    let rewritten = || {
        let mut rewriter = Rewriter::new(Context::new(&source.text, start));
        let text = rewriter.statement(&tokens)?;
        let new = || Tokens::new(&text).map(|token| token.text);
        let is_same = new().take_while(|&text| text != "{").eq(tokens.iter().map(|old| old.text))
            || new().take_while(|&text| text != ELLIPSIS).eq(tokens.iter().map(|old| old.text));
        if is_same || new().any(|text| Some(text) == unwanted) || !is_valid(&text) {
            return None;
        }
        let mut help = match tokens.last()?.text {
            ":" => say!("Write `{text}`, with its indented lines between the braces.", text),
            _ => say!("Write `{text}`.", text),
        };
        help.extend(rewriter.caveat.map(|caveat| format!(" {caveat}")));
        // A head is replaced up to its brace. Anything else that is left out cannot be filled in.
        let last = tokens.last()?;
        let head =
            text.rsplit_once('{').filter(|_| last.text == "{").map(|(head, _)| format!("{head}{{"));
        let replacement = head.unwrap_or(text);
        Some(match replacement.contains(ELLIPSIS) || last.text == ":" {
            true => help.into(),
            false => Advice::fixing(help, source.span(start..last.end()), replacement),
        })
    };
    let sentence = |found: Option<&str>| found.map(Advice::from);
    sentence(absent::statement(&tokens))
        .or_else(rewritten)
        .or_else(|| sentence(absent::feature(&tokens).filter(|_| unwanted.is_none())))
}

fn is_valid(script: &str) -> bool {
    let before = if script.starts_with("else ") { "if true {} " } else { "" };
    let script = format!("{before}{}", script.replace(ELLIPSIS, ""));
    let is_mistake = |node: Node| match node.as_rule() {
        Rule::broken | Rule::unclosed | Rule::stray_brace => true,
        // The grammar lets any call be assigned to, for the sake of `basket(1, 2) = 5`.
        Rule::simple => {
            let words: Vec<_> =
                Tokens::new(node.as_str()).take(2).map(|token| token.text).collect();
            matches!(words[..], [name, "("] if !matches!(name, "mineral" | "basket" | "cloud"))
                && node.into_inner().any(|part| part.as_rule() == Rule::assign)
        }
        _ => false,
    };
    Grammar::parse(Rule::script, &script).is_ok_and(|nodes| !nodes.flatten().any(is_mistake))
}

impl Name {
    /// How to do without this name, if its statement is another language's that happens to parse.
    pub fn foreign_advice(self, source: &Source) -> Option<Advice> {
        let name = source.slice(self.0);
        let start = line::start_of_statement(&source.text, self.0.start());
        let rewritten = start.and_then(|start| advice(source, start, Some(name)));
        let is_called = source.text[self.0.end()..].starts_with('(');
        rewritten.or_else(|| absent::name(name, is_called).map(Advice::from))
    }
}

impl Statement {
    /// What to write in place of the one at `span`, if it is another language's.
    pub fn foreign_advice(span: Span, source: &Source) -> Option<Advice> {
        advice(source, span.start(), None)
    }
}

impl Block {
    /// Whether it was meant as a value, as in `let xs = {1, 2}`. `head` is where its statement
    /// starts.
    pub fn is_foreign_literal(&self, head: usize, source: &Source) -> bool {
        let tokens = line::statement(&source.text, head).unwrap_or_default();
        tokens.iter().any(|token| token.text == "}" && token.end() == self.span.end())
    }
}
