//! Sentences for people. The English is written where it is said, and is its catalogue's key.

use std::fmt::{self, Display, Write};

use super::catalogue::translated;
use super::particles;

/// A sentence in the current language: a `&'static str`, or with values a `String`. Each `{name}`
/// in it is listed after it, as `name` or `name = value`. Any other brace is plain.
macro_rules! say {
    ($english:literal $(,)?) => {
        $crate::base::i18n::Phrase($english).said()
    };
    ($english:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::base::i18n::Phrase($english)
            .with(&[$((stringify!($name), &$crate::base::i18n::say!(@value $name $($value)?))),+])
    };
    (@value $name:ident $value:expr) => { $value };
    (@value $name:ident) => { $name };
}
pub(crate) use say;

/// English that is translated when it is shown: for tables, and for what is seldom needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str);

impl Phrase {
    pub fn said(self) -> &'static str {
        translated(self.0)
    }

    pub fn with(self, values: &[(&str, &dyn Display)]) -> String {
        filled(self.said(), values)
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.said())
    }
}

impl From<Phrase> for String {
    fn from(phrase: Phrase) -> Self {
        phrase.said().to_owned()
    }
}

/// A value's own braces are never read as names.
pub fn filled(mut template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut text = String::new();
    while let Some((before, after)) = template.split_once('{') {
        text += before;
        let named = values
            .iter()
            .find_map(|(name, value)| Some((value, after.strip_prefix(name)?.strip_prefix('}')?)));
        template = match named {
            Some((value, rest)) => {
                let _ = write!(text, "{value}");
                particles::attach(&mut text, rest)
            }
            None => {
                text.push('{');
                after
            }
        };
    }
    text + template
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_braces_are_filled() {
        let values: [(&str, &dyn Display); 2] = [("a", &"{ab}"), ("ab", &2)];
        assert_eq!(filled("{ab} {{a}} { … } {c} {", &values), "2 {{ab}} { … } {c} {");
    }

    #[test]
    fn a_particle_suits_its_value() {
        for (template, value, sentence) in [
            ("{x}을(를) 셉니다", "행 3개", "행 3개를 셉니다"),
            ("{x}이(가)", "문자열", "문자열이"),
            ("`{x}`은(는)", "높이", "`높이`는"),
            ("{x}과(와)", "`동굴`", "`동굴`과"),
            ("{x}(으)로", "동굴", "동굴로"),
            ("{x}(으)로", "맵", "맵으로"),
            ("{x}(으)로", "17", "17로"),
            ("{x}(으)로", "1,000", "1,000으로"),
            ("{x}이(가)", "BOJ 2933", "BOJ 2933이"),
            ("{x}을(를)", "12", "12를"),
            ("{x}을(를)", "a.drip", "a.drip을(를)"),
            ("{x}을(를)", "", "을(를)"),
        ] {
            assert_eq!(filled(template, &[("x", &value)]), sentence);
        }
    }
}
