//! One thing that was found out about a solution.

/// The most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum NoteKind {
    OtherPuzzle,
    Denied,
    DebugOutput,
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
}

impl Note {
    pub fn new(kind: NoteKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None, step: None }
    }

    #[must_use]
    pub fn at(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }
}
