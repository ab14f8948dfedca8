//! Matching tokens against a pattern such as `X.append|push(A)`, whose capitals are holes.

use super::context::Context;
use super::line::{is_operand, outer};
use super::types;
use crate::script::syntax::Role;
use crate::script::syntax::scanner::{Kind, Token, Tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hole {
    Expression,
    /// An expression with no operator outside its brackets.
    Operand,
    Name,
    /// A name that was declared as a map or a set.
    Map,
    Queue,
    Number,
    Text,
    /// It is written as the value that it starts with.
    Type,
    /// A `vector<…>`, written as the value that its items start with.
    Vector,
    /// A type such as `deque<…>` or `pair<…>`, whose values are lists here.
    Sequence,
    /// What a loop or an assignment declares: `x`, `a, b`, `(a, b)` or `[a, b]`.
    Names,
    /// Any tokens, or none.
    Anything,
    /// Expressions between commas.
    List,
    /// The `key: value` pairs of a map, or the members of a set.
    Entries,
    Parameters,
    /// The arguments of `printf`.
    Format,
    /// What follows `cout`.
    Stream,
    /// The rest of a statement with a block: `{`, or `:` and its statements, or one after a `)`.
    Body,
}

impl Hole {
    pub fn of(letter: &str) -> Option<Self> {
        Some(match letter {
            "A" | "B" | "C" => Self::Expression,
            "X" | "Y" => Self::Operand,
            "N" | "V" | "W" => Self::Name,
            "M" => Self::Map,
            "R" => Self::Queue,
            "K" => Self::Number,
            "Q" => Self::Text,
            "T" => Self::Type,
            "U" => Self::Vector,
            "S" => Self::Sequence,
            "I" => Self::Names,
            "E" | "G" => Self::Anything,
            "L" => Self::List,
            "D" => Self::Entries,
            "P" => Self::Parameters,
            "F" => Self::Format,
            "O" => Self::Stream,
            "Z" => Self::Body,
            _ => return None,
        })
    }

    fn takes(self, tokens: &[Token], context: Context) -> bool {
        let is_mark = |at: usize| matches!(tokens[at].text, "," | ";" | ":" | "=" | "+=" | "-=");
        match (self, tokens) {
            (Self::Expression, [_, ..]) => !outer(tokens).any(is_mark),
            (Self::Operand, _) => is_operand(tokens),
            (Self::Name, [one]) => one.is_name(),
            (Self::Map, [one]) => one.is_name() && context.is_map(one.text),
            (Self::Queue, [one]) => one.is_name() && context.is_queue(one.text),
            (Self::Number, [one]) => one.kind == Kind::Number,
            (Self::Text, [one]) => one.kind == Kind::Text { closed: true },
            (Self::Type, [one]) => types::is_type(one.text),
            (Self::Vector, [one]) => one.text.starts_with("vector<"),
            (Self::Sequence, [one]) => {
                matches!(types::empty_value(one.text), Some("[]" | "[0, 0]"))
            }
            (Self::Names, _) => names(tokens).is_some(),
            (Self::Body, []) => true,
            (Self::Body, [first, ..]) => {
                let is_joining = matches!(first.role(), Some(Role::Operator | Role::Contextual));
                matches!(first.text, "{" | ":")
                    || first.kind == Kind::Word && !is_joining && first.text != "is"
            }
            (Self::Anything | Self::List | Self::Entries | Self::Parameters, _) => true,
            (Self::Format | Self::Stream, [_, ..]) => true,
            _ => false,
        }
    }
}

/// The names in `x`, `a, b`, `(a, b)` or `[a, b]`.
pub fn names<'a>(tokens: &[Token<'a>]) -> Option<Vec<&'a str>> {
    let inner = match tokens {
        [open, inner @ .., _] if matches!(open.text, "(" | "[") => inner,
        _ => tokens,
    };
    let name = |part: &[Token<'a>]| match part {
        [one] if one.is_name() => Some(one.text),
        _ => None,
    };
    inner.split(|token| token.text == ",").map(name).collect()
}

/// The letter of each hole, and what it took.
pub type Found<'a> = Vec<(&'static str, &'a [Token<'a>])>;

/// A letter that comes twice takes the same tokens both times.
pub fn matched<'a>(
    pattern: &'static str,
    tokens: &'a [Token<'a>],
    context: Context,
) -> Option<Found<'a>> {
    let mut matcher = Matcher { all: tokens, context, found: Vec::new() };
    matcher.matches(Tokens::new(pattern), 0).then_some(matcher.found)
}

struct Matcher<'a, 'b> {
    all: &'a [Token<'a>],
    context: Context<'b>,
    found: Found<'a>,
}

impl Matcher<'_, '_> {
    fn matches(&mut self, mut pattern: Tokens<'static>, at: usize) -> bool {
        let rest = &self.all[at..];
        let Some(wanted) = next(&mut pattern) else { return rest.is_empty() };
        let Some(hole) = Hole::of(wanted) else {
            let text = rest.first().map_or("", |first| first.text);
            let mut is_found = text == wanted;
            while pattern.clone().next().is_some_and(|bar| bar.text == "|") {
                is_found |= pattern.nth(1).is_some_and(|other| other.text == text);
            }
            return is_found && self.matches(pattern, at + 1);
        };
        if hole == Hole::Body && rest.first().is_some_and(|first| first.kind == Kind::Word) {
            let follows = at.checked_sub(1).map(|before| self.all[before].text);
            if !matches!(follows, Some(")" | "else")) {
                return false;
            }
        }
        let earlier = self.found.iter().find(|(letter, _)| *letter == wanted).map(|found| found.1);
        let then = next(&mut pattern.clone());
        for end in ends(rest) {
            let taken = &rest[..end];
            let is_same = |earlier: &[Token]| {
                earlier.iter().map(|token| token.text).eq(taken.iter().map(|token| token.text))
            };
            // The cheap tests come first: most ends are not before the mark that must follow.
            let may_go_on = match then {
                Some(mark) if !mark.starts_with(char::is_alphabetic) => {
                    rest.get(end).is_some_and(|token| token.kind == Kind::Symbol)
                }
                Some(_) => true,
                None => end == rest.len(),
            };
            if may_go_on && earlier.is_none_or(is_same) && hole.takes(taken, self.context) {
                self.found.push((wanted, taken));
                if self.matches(pattern.clone(), at + end) {
                    return true;
                }
                self.found.pop();
            }
        }
        false
    }
}

/// The scanner reads `--` as two tokens, and `line::cut` as one.
fn next(pattern: &mut Tokens<'static>) -> Option<&'static str> {
    let text = pattern.next()?.text;
    if text == "-" && pattern.clone().next().is_some_and(|second| second.text == "-") {
        return pattern.next().and(Some("--"));
    }
    Some(text)
}

/// Where a hole may end without parting a pair of brackets, nearest first.
fn ends(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    let closer = tokens.iter().position(|token| {
        depth += i32::from(matches!(token.text, "(" | "[" | "{"));
        depth -= i32::from(matches!(token.text, ")" | "]" | "}"));
        depth < 0
    });
    outer(tokens).chain([closer.unwrap_or(tokens.len())])
}
