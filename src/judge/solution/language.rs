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

    /// Python may turn out to be PyPy, once its interpreter has been found.
    pub fn runtime(self) -> Runtime {
        match self {
            Self::C | Self::Cpp | Self::Rust => Runtime::Native,
            Self::Go => Runtime::Go,
            Self::Java | Self::Kotlin => Runtime::Jvm,
            Self::JavaScript => Runtime::Node,
            Self::Python => Runtime::CPython,
        }
    }
}

/// What runs a solution. The judge's extra time and memory depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Native,
    Go,
    Jvm,
    CPython,
    PyPy,
    Node,
}

impl Runtime {
    /// From the name of a program, such as `pypy3`.
    pub fn of_program(program: &OsStr) -> Self {
        let name = Path::new(program).file_stem().unwrap_or_default().to_string_lossy();
        match name.to_ascii_lowercase().trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "go" => Self::Go,
            "java" | "kotlin" => Self::Jvm,
            "node" | "nodejs" => Self::Node,
            "py" | "python" => Self::CPython,
            "pypy" => Self::PyPy,
            _ => Self::Native,
        }
    }

    /// What it writes when it dies at the limit that it was given for its heap.
    #[cfg(feature = "cli")]
    pub fn out_of_memory_sign(self) -> Option<&'static str> {
        match self {
            Self::Jvm => Some("java.lang.OutOfMemoryError"),
            Self::Node => Some("heap out of memory"),
            Self::Native | Self::Go | Self::CPython | Self::PyPy => None,
        }
    }
}
