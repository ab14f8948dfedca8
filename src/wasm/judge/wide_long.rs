//! `long` has 64 bits on the judge and 32 in WebAssembly, so it is built as `long long`.

use crate::judge::solution::tokens::{Token, tokens};

/// The library's names for `long`, and those for `long long`.
const RENAMED: [(&str, &str); 14] = [
    ("LONG_MAX", "__LONG_LONG_MAX__"),
    ("LONG_MIN", "(-__LONG_LONG_MAX__ - 1)"),
    ("ULONG_MAX", "(~0ULL)"),
    ("__builtin_clzl", "__builtin_clzll"),
    ("__builtin_ctzl", "__builtin_ctzll"),
    ("__builtin_ffsl", "__builtin_ffsll"),
    ("__builtin_popcountl", "__builtin_popcountll"),
    ("atol", "atoll"),
    ("labs", "llabs"),
    ("stol", "stoll"),
    ("stoul", "stoull"),
    ("strtol", "strtoll"),
    ("strtoul", "strtoull"),
    ("to_ulong", "to_ullong"),
];
/// With any of these, `long` is part of another type.
const PARTNERS: [&str; 2] = ["long", "double"];
const SPECIFIERS: [&str; 6] = ["long", "double", "int", "signed", "unsigned", "const"];

/// Lines keep their numbers.
pub fn widened(text: &str) -> String {
    let tokens = tokens(text);
    let mut widened = text.to_owned();
    for (index, token) in tokens.iter().enumerate().rev() {
        let is_plain_long = || {
            let is_specifier = |other: &&Token| {
                let between = other.start.min(token.start)..other.start.max(token.start);
                SPECIFIERS.contains(&other.text) && !text[between].contains('\n')
            };
            let before = tokens[..index].iter().rev().take_while(is_specifier);
            let after = tokens[index + 1..].iter().take_while(is_specifier);
            !before.chain(after).any(|other| PARTNERS.contains(&other.text))
        };
        let wide = match token.text {
            "long" if is_plain_long() => Some("long long".to_owned()),
            string if token.string().is_some() => Some(with_wide_formats(string)),
            word => wide_number(word).or_else(|| {
                RENAMED
                    .iter()
                    .find(|(narrow, _)| *narrow == word)
                    .map(|(_, wide)| (*wide).to_owned())
            }),
        };
        if let Some(wide) = wide.filter(|_| !is_fraction(text, *token)) {
            widened.replace_range(token.start..token.end(), &wide);
        }
    }
    widened
}

/// Such as the `5L` of `0.5L`, which is a `long double`.
fn is_fraction(text: &str, token: Token) -> bool {
    token.text.starts_with(|c: char| c.is_ascii_digit())
        && (text[..token.start].ends_with('.')
            || token.text.contains(['e', 'E']) && !token.text.contains(['x', 'X']))
}

/// `1L` as `1LL`, and `1ul` as `1ull`.
fn wide_number(word: &str) -> Option<String> {
    let is_long = |c: char| matches!(c, 'l' | 'L');
    let at = word.find(is_long).filter(|_| word.starts_with(|c: char| c.is_ascii_digit()))?;
    (word.matches(is_long).count() == 1).then(|| format!("{}{}", &word[..=at], &word[at..]))
}

/// `%ld` as `%lld`, and so on.
fn with_wide_formats(string: &str) -> String {
    let widen = |piece: &str| {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || "-+ #*.".contains(c));
        match rest.strip_prefix('l') {
            Some(kind) if kind.starts_with(['d', 'i', 'o', 'u', 'x', 'X']) => {
                format!("{}l{rest}", &piece[..piece.len() - rest.len()])
            }
            _ => piece.to_owned(),
        }
    };
    string.split('%').map(widen).collect::<Vec<_>>().join("%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_a_plain_long_is_widened() {
        assert_eq!(
            widened("unsigned long int a = 1UL << 40 | 0xEl; // long\nscanf(\"%3ld\", atol(s));"),
            "unsigned long long int a = 1ULL << 40 | 0xEll; // long\nscanf(\"%3lld\", atoll(s));"
        );
        let same =
            "long long a = 1LL; long int long b; long double c = 0.5L + 1e3L; f(\"%lf%lld\");";
        assert_eq!(widened(same), same);
    }
}
