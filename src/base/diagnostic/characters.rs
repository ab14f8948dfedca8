//! Characters that look like others, or like nothing: their names, and how to show them safely.

use super::Advice;
use crate::base::i18n::say;
use crate::base::source::Span;
use unicode_normalization::UnicodeNormalization;

/// A character's name, and what to type instead; nothing, if it should just go.
pub struct LookAlike {
    pub name: String,
    pub replacement: String,
}

impl LookAlike {
    pub fn of(c: char) -> Option<Self> {
        let plain: String = c.nfkc().collect();
        let (name, replacement) = match c {
            '“' | '”' | '„' | '″' => (say!("a curly double quote"), "\""),
            '‘' | '’' | '′' => (say!("a curly single quote"), "\""),
            '「' | '」' | '『' | '』' | '«' | '»' => (say!("a quotation bracket"), "\""),
            '−' => (say!("a minus sign"), "-"),
            '‐' | '‑' | '‒' | '–' | '—' | 'ㅡ' => (say!("a dash"), "-"),
            '×' | '✕' | '✖' => (say!("a multiplication sign"), "*"),
            '÷' | '⁄' | '∕' => (say!("a division sign"), "/"),
            '≠' => (say!("a not-equal sign"), "!="),
            '≤' | '≦' => (say!("a less-or-equal sign"), "<="),
            '≥' | '≧' => (say!("a greater-or-equal sign"), ">="),
            '…' => (say!("an ellipsis"), "..."),
            '·' | '•' | 'ㆍ' | '‧' | '。' => (say!("a dot from another script"), "."),
            '、' => (say!("an ideographic comma"), ","),
            '【' | '〔' => (say!("a heavy bracket"), "["),
            '】' | '〕' => (say!("a heavy bracket"), "]"),
            '₩' => (say!("a won sign"), "\\"),
            '\u{37e}' => (say!("a Greek question mark"), ";"),
            '\u{ff01}'..='\u{ff5e}' => (say!("a full-width character"), plain.as_str()),
            '\u{85}' | '\u{2028}' | '\u{2029}' => (say!("a Unicode line separator"), "\n"),
            '\u{ad}' => (say!("an invisible soft hyphen"), ""),
            '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' => {
                (say!("an invisible Hangul filler"), " ")
            }
            '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => (say!("a zero-width space"), ""),
            '\u{fe00}'..='\u{fe0f}' => (say!("an invisible variation selector"), ""),
            _ if is_direction_mark(c) => (say!("an invisible direction mark"), ""),
            _ if c.is_control() => (say!("a control character"), ""),
            _ => return Self::of_letter(c),
        };
        Some(Self {
            name: format!("{name} (U+{:04X})", c as u32),
            replacement: replacement.to_owned(),
        })
    }

    fn of_letter(c: char) -> Option<Self> {
        const FOREIGN: &str = "аеорсухіјѕХονιχΧ";
        const LATIN: &str = "aeopcyxijsXovixX";
        let (_, latin) = FOREIGN.chars().zip(LATIN.chars()).find(|&(foreign, _)| foreign == c)?;
        let name = if c < '\u{400}' { say!("a Greek letter") } else { say!("a Cyrillic letter") };
        Some(Self { name: format!("{name} (U+{:04X})", c as u32), replacement: latin.to_string() })
    }

    pub fn advice(&self, at: Span) -> Advice {
        let text = match self.replacement.as_str() {
            "" => say!("Delete it.").to_owned(),
            " " => say!("Replace it with a space.").to_owned(),
            "\n" => say!("Replace it with an ordinary line end.").to_owned(),
            replacement => say!("Replace it with `{replacement}`.", replacement),
        };
        Advice::fixing(text, at, &self.replacement)
    }
}

fn is_direction_mark(c: char) -> bool {
    matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    )
}

/// Whether `c` shows as nothing, though Unicode lets it into names.
pub fn is_hidden_in_names(c: char) -> bool {
    matches!(
        c,
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{fe00}'..='\u{fe0f}'
    )
}

/// `c`, or a visible stand-in if a terminal would act on it.
pub fn visible(c: char) -> char {
    match c {
        '\n' | '\t' => c,
        '\0'..='\u{1f}' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{2028}' | '\u{2029}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() || is_direction_mark(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// `text` with nothing in it that a terminal would act on, but for line ends and tabs.
pub fn sanitised(text: &str) -> String {
    let is_plain = text
        .bytes()
        .fold(true, |plain, byte| plain & (matches!(byte, b' '..=b'~') | (byte == b'\n')));
    if is_plain { text.to_owned() } else { text.chars().map(visible).collect() }
}

/// A name, such as a file's, made safe to show in a line of ours: it cannot start another.
#[cfg(feature = "tools")]
pub fn on_one_line(name: &str) -> String {
    sanitised(name).replace('\n', "␊").replace('\t', "␉")
}
