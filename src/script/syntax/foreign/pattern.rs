//! Finding a run of tokens by a pattern, such as `. pop|shift (`.
//!
//! Each word of a pattern stands for one token, and `|` parts its alternatives. `NAME`, `NUMBER`,
//! `STRING` and `TYPE` stand for any such token, and `…` for any tokens or none. `^` and `$` are the
//! start and the end.

use crate::script::syntax::scanner::{Kind, Token};

const TYPES: &str = "int long short unsigned size_t int64_t ll Integer Long bool boolean Boolean \
    string String char Character auto var val void const final";

pub fn is_type(word: &str) -> bool {
    TYPES.split(' ').any(|known| known == word)
}

pub fn is_in(pattern: &str, tokens: &[Token]) -> bool {
    let words: Vec<_> = pattern.split(' ').collect();
    match words.as_slice() {
        ["^", words @ ..] => starts(words, tokens),
        words => starts_anywhere(words, tokens),
    }
}

fn starts_anywhere(words: &[&str], tokens: &[Token]) -> bool {
    (0..=tokens.len()).any(|skipped| starts(words, &tokens[skipped..]))
}

fn starts(words: &[&str], tokens: &[Token]) -> bool {
    match (words, tokens) {
        ([], _) | (["$"], []) => true,
        (["…", words @ ..], _) => starts_anywhere(words, tokens),
        ([word, words @ ..], [token, tokens @ ..]) => {
            word.split('|').any(|wanted| is(wanted, token)) && starts(words, tokens)
        }
        (_, []) => false,
    }
}

fn is(wanted: &str, token: &Token) -> bool {
    match wanted {
        "NAME" => token.is_name(),
        "NUMBER" => token.kind == Kind::Number,
        "STRING" => token.kind == Kind::Text { closed: true },
        "TYPE" => is_type(token.text),
        _ => token.text == wanted,
    }
}
