//! The words and marks of a source in any language that looks like C.

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Token<'a> {
    /// What is between a string's quotes, as it is written.
    pub fn string(self) -> Option<&'a str> {
        ['"', '`'].into_iter().find_map(|quote| self.text.strip_prefix(quote)?.strip_suffix(quote))
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Words, strings and single punctuation marks, without comments or characters.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    const QUOTES: [(&str, &str); 6] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("`", "`"), ("'", "'")];
    let mut rest = source;
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        // Rust's lifetimes have a quote that nothing closes.
        let is_character = rest.starts_with("'\\") || rest.chars().nth(2) == Some('\'');
        let quoted = QUOTES
            .into_iter()
            .find(|(open, _)| rest.starts_with(open) && (first != '\'' || is_character));
        let length = match quoted {
            Some((open, close)) => {
                let has_escapes = matches!(first, '"' | '\'');
                rest.len() - after(&rest[open.len()..], close, has_escapes).len()
            }
            None if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            None => first.len_utf8(),
        };
        let is_skipped = first.is_whitespace() || quoted.is_some() && matches!(first, '/' | '\'');
        if !is_skipped {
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
