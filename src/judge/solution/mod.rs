//! The user's solution, and what can be read from its source.

pub mod clang;
pub mod headers;
mod language;
mod recipe;
mod source;
pub mod tokens;

use std::ffi::OsString;

pub use self::language::{Language, Runtime};
pub use self::recipe::Recipe;
pub use self::source::Source;

#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Solution {
    Source(Source),
    /// A program and its arguments. It is not empty.
    Command(Vec<OsString>),
}

impl Solution {
    /// As the user gave it, so not yet safe to show.
    pub fn name(&self) -> String {
        match self {
            Self::Source(source) => source.path.display().to_string(),
            Self::Command(words) => words.join(" ".as_ref()).to_string_lossy().into_owned(),
        }
    }

    pub fn runtime(&self) -> Runtime {
        match self {
            Self::Source(source) => source.language.runtime(),
            Self::Command(words) => Runtime::of_program(&words[0]),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            Self::Command(_) => None,
        }
    }
}
