//! What could be written at a place.

use std::collections::HashSet;
use std::ops::Range;

use serde::Serialize;

use super::Analysis;
use super::describe::own_signature;
use crate::puzzle::notation::DIRECTION_NAMES;
use crate::script::interpreter::builtins;
use crate::script::syntax::Keyword;
use crate::script::syntax::scanner::Kind;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum CompletionKind {
    /// A direction after `move`, or a side after `throw`.
    Way,
    Variable,
    Function,
    Keyword,
}

#[derive(Serialize)]
pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
    /// For an arrow, the word that finds it. Otherwise, how it is used.
    pub detail: String,
    pub meaning: &'static str,
}

impl Analysis {
    /// The part of a word that has been typed, and what could replace it, the likeliest first.
    pub fn completions(&self, offset: usize) -> (Range<usize>, Vec<Completion>) {
        let mut tokens: Vec<_> = self.tokens_before(offset).collect();
        let word = tokens.pop_if(|last| last.kind == Kind::Word && last.end() == offset);
        let typed = word.map_or(offset..offset, |word| word.range());
        let previous = tokens.last();
        let is_inside = previous.is_some_and(|token| match token.kind {
            Kind::Comment | Kind::Text { closed: false } | Kind::Grid { closed: false } => {
                token.end() == offset
            }
            Kind::Number => token.end() == typed.start,
            _ => false,
        });
        let way = |text: &str, word: &str| Completion {
            text: text.to_owned(),
            kind: CompletionKind::Way,
            detail: word.to_owned(),
            meaning: "",
        };
        let mut found: Vec<_> = match previous.and_then(|token| token.keyword()) {
            _ if is_inside => return (typed, Vec::new()),
            // A new name is wanted.
            Some(Keyword::Let | Keyword::Fn | Keyword::For) => return (typed, Vec::new()),
            Some(Keyword::Move) => {
                DIRECTION_NAMES.iter().map(|(arrow, word)| way(arrow, word)).collect()
            }
            Some(Keyword::Throw) => ["left", "right"].map(|side| way(side, side)).into(),
            _ => Vec::new(),
        };
        if found.is_empty() || word.is_some() {
            found.extend(self.names(offset));
        }
        let mut seen = HashSet::new();
        found.retain(|completion| seen.insert(completion.text.clone()));
        (typed, found)
    }

    fn names(&self, offset: usize) -> impl Iterator<Item = Completion> {
        let kind = |is_function| match is_function {
            true => CompletionKind::Function,
            false => CompletionKind::Variable,
        };
        let own = self.in_scope(offset).into_iter().rev().map(move |declared| Completion {
            text: self.sources.slice(declared.name).to_owned(),
            kind: kind(declared.is_function),
            detail: if declared.is_function {
                own_signature(declared.name, &self.sources).text()
            } else {
                String::new()
            },
            meaning: "",
        });
        let builtins = builtins::ALL.iter().map(move |builtin| Completion {
            text: builtin.name.to_owned(),
            kind: kind(builtin.parameters.is_some()),
            detail: builtin.signature(),
            meaning: builtin.meaning.said(),
        });
        let keywords = Keyword::ALL.iter().map(|keyword| Completion {
            text: keyword.text().to_owned(),
            kind: CompletionKind::Keyword,
            detail: keyword.usage().map_or("", |usage| usage.example).to_owned(),
            meaning: keyword.usage().map_or("", |usage| usage.meaning),
        });
        own.chain(builtins).chain(keywords)
    }
}
