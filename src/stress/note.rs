//! One thing that was found out about a solution.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoteKind {
    Slow,
    ReadsFile,
    MissingHeader,
}

impl NoteKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Slow => "slow",
            Self::ReadsFile => "reads-file",
            Self::MissingHeader => "missing-header",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    pub message: String,
    /// In the solution's source, from 1.
    pub line: Option<usize>,
}

impl Note {
    pub fn new(kind: NoteKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None }
    }

    #[must_use]
    pub fn at(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }
}
