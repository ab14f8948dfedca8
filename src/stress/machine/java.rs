//! The names that Java needs, read from the source: people's files are rarely `Main.java`.

use crate::stress::solution::tokens::words;

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// Named after the public class, as `javac` insists.
    pub file: String,
    /// With its package.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = words(source);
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
