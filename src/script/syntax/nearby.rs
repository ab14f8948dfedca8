//! The words of the statement at a place. A run keeps no tree, so they are found in the text.

use super::scanner::{Kind, Token, Tokens};
use super::tree::Name;
use crate::base::source::{Source, Span};
use crate::base::text::{line_length, line_start};

/// Only so much is read on each side of the place, however long its line is.
const MOST_BYTES: usize = 1_000;

pub struct NameUse {
    pub name: String,
    /// How many arguments it has, if it is called.
    pub arguments: Option<usize>,
}

/// The words, reserved or not, of the statement or the head of a block that `place` is in.
pub fn names_around(place: Span, source: &Source) -> Vec<NameUse> {
    let text = &source.text;
    let start = line_start(text, place.start()).max(place.start().saturating_sub(MOST_BYTES));
    let end = (place.end() + line_length(&text[place.end()..])).min(place.start() + MOST_BYTES);
    let tokens =
        Tokens::from(&text[..text.floor_char_boundary(end)], text.floor_char_boundary(start));
    let tokens: Vec<_> = tokens.opened().collect();
    let mut statements = tokens.split(|token| matches!(token.text, ";" | "{" | "}"));
    let reaches_it = |tokens: &&[Token]| tokens.last().is_some_and(|it| it.end() > place.start());
    let statement = statements.find(reaches_it).unwrap_or_default();
    let words = statement.iter().enumerate().filter(|(_, token)| token.kind == Kind::Word);
    let is_declared = |index: usize| statement[..index].last().is_some_and(|it| it.text == "let");
    words
        .filter(|&(index, _)| !is_declared(index))
        .map(|(index, word)| NameUse {
            name: Name(source.span(word.range())).text(source).into_owned(),
            arguments: argument_count(word, &statement[index + 1..]),
        })
        .collect()
}

fn argument_count(name: &Token, rest: &[Token]) -> Option<usize> {
    rest.first().filter(|next| next.text == "(" && next.start == name.end())?;
    let (mut depth, mut count) = (0, 0);
    for pair in rest.windows(2) {
        match pair[0].text {
            "(" | "[" => depth += 1,
            ")" | "]" if depth == 1 => break,
            ")" | "]" => depth -= 1,
            _ => {}
        }
        count +=
            usize::from(depth == 1 && matches!(pair[0].text, "(" | ",") && pair[1].text != ")");
    }
    Some(count)
}
