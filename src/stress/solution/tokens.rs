//! The words and marks of a source in any language that looks like C.

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Words and single punctuation marks, without comments, strings or characters.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut rest = source;
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        // Rust's lifetimes have a quote that nothing closes.
        let is_character = rest.starts_with("'\\") || rest.chars().nth(2) == Some('\'');
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")]
            .into_iter()
            .find(|(open, _)| rest.starts_with(open) && (first != '\'' || is_character));
        if let Some((open, close)) = skipped {
            rest = after(&rest[open.len()..], close, open == close);
            continue;
        }
        let length = if is_in_word(first) {
            rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        if !first.is_whitespace() {
            tokens.push(Token { text: &rest[..length], start: source.len() - rest.len() });
        }
        rest = &rest[length..];
    }
    tokens
}

/// The same without their places.
pub fn words(source: &str) -> Vec<&str> {
    tokens(source).into_iter().map(|token| token.text).collect()
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(close) {
            return rest;
        }
        match chars.next() {
            None => return "",
            Some('\\') if has_escapes => _ = chars.next(),
            Some(_) => {}
        }
    }
}
