//! The languages that a solution may be written in.

use std::ffi::OsStr;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
}

impl Language {
    pub fn of_source(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "go" => Self::Go,
            "java" => Self::Java,
            "js" => Self::JavaScript,
            "kt" => Self::Kotlin,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// The language that an interpreter such as `pypy3` runs, for the extra time that it gets.
    pub fn of_program(program: &OsStr) -> Option<Self> {
        let name = Path::new(program).file_stem()?.to_str()?.to_ascii_lowercase();
        Some(match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            "node" | "nodejs" => Self::JavaScript,
            "py" | "python" | "pypy" => Self::Python,
            _ => return None,
        })
    }

    /// What the runtime writes when it dies at the limit that it was given for its heap.
    pub fn out_of_memory_sign(self) -> Option<&'static str> {
        match self {
            Self::Java | Self::Kotlin => Some("java.lang.OutOfMemoryError"),
            Self::JavaScript => Some("heap out of memory"),
            Self::C | Self::Cpp | Self::Go | Self::Python | Self::Rust => None,
        }
    }
}
