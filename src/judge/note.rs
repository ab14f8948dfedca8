//! One thing that was found out about a solution.

use serde::Serialize;

/// The most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum NoteKind {
    OtherPuzzle,
    Denied,
    DebugOutput,
    Edit,
    EndlessLoop,
    Warning,
    MemoryError,
    CrashLine,
    Resembles,
    BrokenRule,
    OnlyWhen,
    Slow,
    PyPy,
    ReadsFile,
    MissingHeader,
    ClassName,
}

impl NoteKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::OtherPuzzle => "other-puzzle",
            Self::Denied => "denied",
            Self::DebugOutput => "debug-output",
            Self::Edit => "edit",
            Self::EndlessLoop => "endless-loop",
            Self::Warning => "compiler-warning",
            Self::MemoryError => "memory-error",
            Self::CrashLine => "crash-line",
            Self::Resembles => "resembles",
            Self::BrokenRule => "broken-rule",
            Self::OnlyWhen => "only-when",
            Self::Slow => "slow",
            Self::PyPy => "pypy",
            Self::ReadsFile => "reads-file",
            Self::MissingHeader => "missing-header",
            Self::ClassName => "class-name",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    pub message: String,
    /// In the solution's source, from 1.
    pub line: Option<usize>,
    /// The step of the counterexample that it is about, from 1.
    pub step: Option<usize>,
    /// What an edit does, from the top down.
    pub changes: Vec<LineChange>,
}

/// Lines of a source that follow each other, and what an edit makes of them. Either may be none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineChange {
    /// The first of them, or the one that new lines go before.
    pub line: usize,
    pub before: Vec<String>,
    pub after: Vec<String>,
}

impl Note {
    pub fn new(kind: NoteKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None, step: None, changes: Vec::new() }
    }

    #[must_use]
    pub fn at(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }
}
