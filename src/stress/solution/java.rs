//! The names that Java needs, read from the source: people's files are rarely `Main.java`.

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// Named after the public class, as `javac` insists.
    pub file: String,
    /// With its package.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let mut package = String::new();
    let mut public = None;
    let mut main = None;
    let mut class = "Main";
    let mut depth = 0usize;
    let mut is_public = false;
    for (index, &token) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        match (token, rest) {
            ("{", _) => depth += 1,
            ("}", _) => depth = depth.saturating_sub(1),
            ("package", _) if depth == 0 => {
                package =
                    rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect()
            }
            ("public", _) if depth == 0 => is_public = true,
            ("class" | "interface" | "enum" | "record", [name, ..]) if depth == 0 => {
                class = name;
                public = public.or(std::mem::take(&mut is_public).then_some(class));
            }
            ("void", ["main", "(", ..])
                if depth == 1 && (main.is_none() || public == Some(class) || class == "Main") =>
            {
                main = Some(class)
            }
            _ => {}
        }
    }
    Names {
        file: format!("{}.java", public.unwrap_or("Main")),
        main_class: package + main.or(public).unwrap_or("Main"),
    }
}

/// Words and single punctuation marks, without comments, strings or characters.
fn tokens(mut rest: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")]
            .into_iter()
            .find(|(open, _)| rest.starts_with(open));
        if let Some((open, close)) = skipped {
            rest = after(&rest[open.len()..], close, open == close);
            continue;
        }
        let length = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        tokens.extend((!first.is_whitespace()).then(|| &rest[..length]));
        rest = &rest[length..];
    }
    tokens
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_the_code_and_not_from_comments_or_strings() {
        let source = r#"
            // package wrong; public class Wrong {
            package boj.gold;
            class Point { char c = '{'; String s = "\" class X {"; }
            /* public class Old { */
            public final class 미네랄_2933 {
                static class Inner {} public static void main(String[] a) {}
            }"#;
        assert_eq!(
            names(source),
            Names {
                file: "미네랄_2933.java".into(), main_class: "boj.gold.미네랄_2933".into()
            }
        );
    }

    #[test]
    fn no_class_need_be_public() {
        assert_eq!(
            names("class A {} class B { static public void main(String... a) {} }"),
            Names { file: "Main.java".into(), main_class: "B".into() }
        );
    }
}
