//! Which parts of a script to colour, for every front end. The text need not be valid.

use std::ops::Range;

use serde::Serialize;

use crate::script::interpreter::builtins;
use crate::script::syntax::scanner::{Kind, Token, Tokens};
use crate::script::syntax::{Keyword, Role};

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
    let mut tokens = Tokens::new(text).opened().peekable();
    let mut previous = None;
    let all = std::iter::from_fn(move || {
        let token = tokens.next()?;
        let category = match is_special_here(previous.replace(token), token, tokens.peek()) {
            true => Some(Category::Keyword),
            false => category(token),
        };
        Some(category.map(|category| Highlight { range: token.range(), category }))
    });
    all.flatten()
}

/// Whether it is a word such as `with` or `to`, in the place where that is a keyword.
fn is_special_here(previous: Option<Token>, token: Token, next: Option<&Token>) -> bool {
    let ends_statement = |it: &Token| it.kind == Kind::LineEnd || matches!(it.text, ";" | "{");
    match (token.keyword(), previous) {
        (Some(Keyword::To | Keyword::Step), Some(previous)) => {
            previous.is_name() && previous.keyword().is_none()
                || previous.kind == Kind::Number
                || matches!(previous.text, ")" | "]")
        }
        _ => previous.as_ref().is_none_or(ends_statement) && token.is_special_before(next),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(text: &str, wanted: Category) -> Vec<&str> {
        highlights(text).filter(|it| it.category == wanted).map(|it| &text[it.range]).collect()
    }

    #[test]
    fn some_words_are_keywords_only_in_their_places() {
        let text = "test \"a\" { with w { explain }; for to in 1 to to {} }\ntest = with(explain)";
        assert_eq!(
            coloured(text, Category::Keyword),
            ["test", "with", "explain", "for", "in", "to"]
        );
    }

    #[test]
    fn an_f_string_is_text_but_for_its_holes() {
        let text = r#"f"a {{ {m["k"] + rows} b""#;
        assert_eq!(coloured(text, Category::Text), ["f\"a {{ {", "\"k\"", "} b\""]);
        assert_eq!(coloured(text, Category::Builtin), ["rows"]);
    }
}
