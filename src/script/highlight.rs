//! Which parts of a script to colour, for every front end. The text need not be valid.

use std::ops::Range;

use serde::Serialize;

use crate::script::interpreter::builtins;
use crate::script::syntax::Role;
use crate::script::syntax::scanner::{Kind, Token, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Category {
    Keyword,
    /// Also the values that are words or arrows, such as `true` and `left`.
    Number,
    Text,
    Comment,
    Builtin,
}

/// It never crosses a line end.
pub struct Highlight {
    /// In bytes.
    pub range: Range<usize>,
    pub category: Category,
}

/// In order. Names, punctuation and grids have none.
pub fn highlights(text: &str) -> impl Iterator<Item = Highlight> {
    Tokens::new(text)
        .filter_map(|token| Some(Highlight { range: token.range(), category: category(token)? }))
}

fn category(token: Token) -> Option<Category> {
    match token.kind {
        Kind::Word if !token.is_name() && token.role() != Some(Role::Value) => {
            Some(Category::Keyword)
        }
        Kind::Word if builtins::find(token.text).is_some() => Some(Category::Builtin),
        Kind::Word if token.is_name() => None,
        Kind::Word | Kind::Number | Kind::Arrow => Some(Category::Number),
        Kind::Text { .. } => Some(Category::Text),
        Kind::Comment => Some(Category::Comment),
        Kind::Grid { .. } | Kind::LineEnd | Kind::Symbol => None,
    }
}
