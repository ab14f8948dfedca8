//! A solution's source.

use std::path::PathBuf;

use super::Language;
use super::tokens::tokens;
use crate::base::diagnostic::characters::on_one_line;
use crate::base::source::decode;

#[derive(Clone)]
pub struct Source {
    /// As the user wrote it.
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
}

impl Source {
    /// A few unreadable bytes are usually in a comment, and otherwise the compiler will say.
    pub fn decode(bytes: Vec<u8>) -> String {
        decode(bytes).unwrap_or_else(|undecodable| undecodable.text)
    }

    /// For messages.
    pub fn name(&self) -> String {
        on_one_line(&self.path.display().to_string())
    }

    /// The lines of this source that a tool's `report` names, with `mark` after the file's name.
    pub fn lines_named(&self, report: &str, mark: &str) -> impl Iterator<Item = usize> + use<> {
        let line_count = self.text.lines().count();
        let place = format!("{}{mark}", self.name());
        let line_at = |(start, _): (usize, &str)| {
            // Another file's name may end with this one's.
            let is_whole = report[..start]
                .chars()
                .next_back()
                .is_none_or(|c| c.is_whitespace() || "\"(".contains(c));
            let digits =
                report[start + place.len()..].split(|c: char| !c.is_ascii_digit()).next()?;
            digits.parse().ok().filter(|line| is_whole && (1..=line_count).contains(line))
        };
        report.match_indices(&place).filter_map(line_at).collect::<Vec<_>>().into_iter()
    }

    /// The first line, from 1, whose code has this word.
    pub fn line_of_word(&self, word: &str) -> Option<usize> {
        let token = tokens(&self.text).into_iter().find(|token| token.text == word)?;
        Some(self.line_at(token.start))
    }

    /// The line, from 1, of a byte of the text.
    pub fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// The first line, from 1, that has `text` in a string.
    pub fn line_of_string(&self, text: &str) -> Option<usize> {
        let has_it = |line: &str| {
            let is_comment = ["//", "#", "/*"].iter().any(|mark| line.starts_with(mark))
                && !line.starts_with("#define");
            !is_comment
                && line
                    .split_once(text)
                    .is_some_and(|(before, _)| before.contains(['"', '\'', '`']))
        };
        self.text.lines().position(|line| has_it(line.trim_start())).map(|index| index + 1)
    }
}
