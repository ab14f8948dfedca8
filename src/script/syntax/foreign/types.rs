//! Other languages' types, which are evidence of a declaration and say what it starts with.

use crate::script::syntax::scanner::{Kind, Tokens};

/// Each value that a variable starts with, and the types that have it.
const TYPES: &[(&str, &str)] = &[
    ("0", "int long short unsigned size_t int64_t ll Integer Long"),
    ("false", "bool boolean Boolean"),
    ("\"\"", "string String char Character"),
    ("[]", "vector list array deque queue stack List ArrayList LinkedList Deque ArrayDeque Queue"),
    ("[]", "Stack"),
    ("[:]", "map unordered_map Map HashMap LinkedHashMap set unordered_set Set HashSet"),
    ("[0, 0]", "pair"),
    // These declare, and say nothing of the value.
    ("", "auto var val void const final"),
];

const MODIFIERS: &[&str] =
    &["const", "constexpr", "final", "static", "public", "private", "unsigned", "long"];

/// `vector` in `static vector<int>`.
fn base(text: &str) -> &str {
    let head = text.split(['<', '[', '&']).next().unwrap_or_default();
    head.trim_end().rsplit([' ', ':']).next().unwrap_or_default()
}

fn start(text: &str) -> Option<&'static str> {
    let word = base(text);
    TYPES.iter().find(|(_, names)| names.split(' ').any(|name| name == word)).map(|row| row.0)
}

pub fn is_type(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && start(text).is_some()
}

pub fn empty_value(text: &str) -> Option<&'static str> {
    if text.ends_with("[]") { Some("[]") } else { start(text).filter(|value| !value.is_empty()) }
}

/// That of an item of a `vector<…>`.
pub fn empty_item(text: &str) -> Option<&'static str> {
    empty_value(text.split_once('<')?.1.trim_end_matches('>'))
}

/// The length of the type at the start of `text`, with its modifiers, arguments, `[]` and `&`.
pub fn length(text: &str) -> Option<usize> {
    let mut tokens = Tokens::new(text);
    let mut word = tokens.next().filter(|first| first.kind == Kind::Word)?;
    while MODIFIERS.contains(&word.text) {
        let mut ahead = tokens.clone();
        let next = ahead.find(|token| !matches!(token.text, "std" | ":"));
        match next.filter(|next| is_type(next.text) || MODIFIERS.contains(&next.text)) {
            // In `const list = []`, the second word is the name.
            Some(next) if ahead.clone().next()?.text != "=" => word = next,
            _ => break,
        }
        tokens = ahead;
    }
    start(word.text)?;
    let mut end = word.end();
    if text[end..].starts_with('<') {
        let mut depth = 0;
        let is_part = |c: char| c.is_ascii_alphanumeric() || "<>[],:_ ".contains(c);
        end += 1 + text[end..].chars().take_while(|&c| is_part(c)).position(|c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            depth == 0
        })?;
    }
    let rest = text[end..].trim_start_matches("[]");
    let rest = [rest, rest.trim_start_matches(' ')]
        .into_iter()
        .find_map(|rest| rest.strip_prefix('&').filter(|after| !after.starts_with('&')))
        .unwrap_or(rest);
    Some(text.len() - rest.len())
}
