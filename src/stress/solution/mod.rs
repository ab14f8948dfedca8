//! The user's solution, and what can be read from its source.

pub mod headers;
mod language;
mod recipe;
mod source;
pub mod tokens;

use std::ffi::OsString;

pub use self::language::Language;
pub use self::recipe::Recipe;
pub use self::source::Source;

pub enum Solution {
    Source(Source),
    /// A program and its arguments. It is not empty.
    Command(Vec<OsString>),
}

impl Solution {
    pub fn name(&self) -> String {
        match self {
            Self::Source(source) => source.name(),
            Self::Command(words) => words.join(" ".as_ref()).to_string_lossy().into_owned(),
        }
    }

    pub fn language(&self) -> Option<Language> {
        match self {
            Self::Source(source) => Some(source.language),
            Self::Command(words) => Language::of_program(&words[0]),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            Self::Command(_) => None,
        }
    }
}
