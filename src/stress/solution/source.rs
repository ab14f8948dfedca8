//! A solution's source.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::Language;
use super::tokens::{is_in_word, tokens, words};
use crate::source::decode;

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

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// What a tool `said` of the copy called `file` in `folder`, as if of the original. The
    /// folder's name is random, and a report must not be.
    pub fn renamed(&self, said: &str, folder: &Path, file: &str) -> String {
        let prefix = format!("{}{MAIN_SEPARATOR}", folder.display());
        let tail = prefix.trim_start_matches(MAIN_SEPARATOR);
        // Go writes a path from the working folder, where that is shorter.
        let mut said = said.to_owned();
        while said.contains(&format!("..{MAIN_SEPARATOR}{tail}")) {
            said = said.replace(&format!("..{MAIN_SEPARATOR}{tail}"), tail);
        }
        said.replace(&prefix, "").replace(tail, "").replace(file, &self.name())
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
        Some(self.text[..token.start].matches('\n').count() + 1)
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

    /// Whether `other` is a module of this source, and so no solution itself.
    pub fn uses(&self, other: &Self) -> bool {
        let Some(stem) = other.path.file_stem().and_then(|stem| stem.to_str()) else {
            return false;
        };
        if self.path == other.path
            || self.path.parent() != other.path.parent()
            || self.language != other.language
        {
            return false;
        }
        let follows = |keywords: &[&str]| {
            self.text.lines().any(|line| {
                let mut words = line.split(|c| !is_in_word(c)).filter(|word| !word.is_empty());
                words.next().is_some_and(|first| keywords.contains(&first))
                    && words.next() == Some(stem)
            })
        };
        // To skip a solution is worse than to judge a module.
        let acts_alone = ["print", "stdin", "stdout", "input(", "console."]
            .iter()
            .any(|sign| other.text.contains(sign));
        match self.language {
            Language::Python | Language::JavaScript if acts_alone => false,
            Language::Rust if words(&other.text).contains(&"main") => false,
            Language::Python => follows(&["import", "from"]),
            Language::Rust => follows(&["mod"]),
            Language::C | Language::Cpp => {
                follows(&["include"]) && !words(&other.text).contains(&"main")
            }
            Language::Java => {
                words(&self.text).contains(&stem) && !words(&other.text).contains(&"main")
            }
            Language::JavaScript => {
                ["'", "\"", ".js"].iter().any(|end| self.text.contains(&format!("./{stem}{end}")))
            }
            Language::Go | Language::Kotlin => false,
        }
    }
}
