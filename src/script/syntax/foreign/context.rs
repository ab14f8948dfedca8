//! What the text around a statement shows of the names in it.

use super::types;
use crate::script::syntax::scanner::{Tokens, is_name_char};

/// How far it looks each way, so that a long script costs no more than a short one.
const REACH: usize = 8_000;

#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    before: &'a str,
    around: &'a str,
    is_whole: bool,
}

impl<'a> Context<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        let start = text.floor_char_boundary(at.saturating_sub(REACH));
        let end = text.floor_char_boundary(at + REACH);
        Self { before: &text[start..at], around: &text[start..end], is_whole: start == 0 }
    }

    /// Whether nothing above can have declared it.
    pub fn is_new(self, name: &str) -> bool {
        self.is_whole
            && [name, "include"].iter().all(|word| find(self.before, word).next().is_none())
    }

    pub fn mentions(self, name: &str) -> bool {
        find(self.around, name).next().is_some()
    }

    /// Whether the script has given a meaning of its own to a name such as `range`.
    pub fn defines(self, name: &str) -> bool {
        find(self.around, name).any(|at| {
            let before = self.around[..at].trim_end_matches(' ');
            let word = before.rsplit(|c| !is_name_char(c)).next();
            matches!(word, Some("fn" | "def" | "function" | "let"))
        })
    }

    /// The type before the last declaration of `name`, and the rest of that statement.
    fn declaration(self, name: &str) -> Option<(&'a str, &'a str)> {
        let ends = ['\n', ';'];
        let declarations = find(self.before, name).filter_map(|at| {
            let lead = self.before[..at].rsplit(['\n', ';', '{', '(']).next()?.trim();
            let rest = self.before[at + name.len()..].split(ends).next()?.trim();
            let value = rest.strip_prefix('=').filter(|value| !value.starts_with('='));
            // `m = without(m, k)` says nothing of what `m` is.
            let value = value.filter(|value| find(value, name).next().is_none());
            (value.is_some() || types::is_type(lead)).then(|| (lead, value.unwrap_or("").trim()))
        });
        declarations.last()
    }

    /// Whether it was declared as a map, or as a set, which is a map here.
    pub fn is_map(self, name: &str) -> bool {
        self.declaration(name).is_some_and(|(lead, value)| {
            let mut tokens = Tokens::new(value.trim_start_matches("new ")).map(|token| token.text);
            match (types::empty_value(lead), tokens.next()) {
                (Some(empty), _) => empty == "[:]",
                (_, Some("[")) => tokens.take_while(|&text| text != "]").any(|text| text == ":"),
                (_, Some("{" | "dict" | "defaultdict" | "Counter")) => true,
                (_, first) => first.and_then(types::empty_value) == Some("[:]"),
            }
        })
    }

    /// Whether it is C++'s `queue`, whose `pop` takes from the front.
    pub fn is_queue(self, name: &str) -> bool {
        self.declaration(name).is_some_and(|(lead, _)| find(lead, "queue").next().is_some())
    }
}

/// The first few places where `word` is a whole word.
fn find<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_whole = move |&at: &usize| {
        !text[..at].ends_with(is_name_char) && !text[at + word.len()..].starts_with(is_name_char)
    };
    text.match_indices(word).map(|(at, _)| at).filter(is_whole).take(50)
}
