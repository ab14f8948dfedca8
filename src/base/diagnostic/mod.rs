//! One neutral report type, and the ways of writing it out.

pub mod characters;
mod code;
mod draw;
mod excerpt;
#[cfg(feature = "cli")]
mod json;
mod suggest;

use std::io;

pub use code::Code;
#[cfg(feature = "tools")]
pub use draw::NO_TERMINAL;
#[cfg(feature = "cli")]
pub use json::json_line;
pub use suggest::closest;

use crate::base::budget::{Stop, limits};
use crate::base::i18n::say;
use crate::base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    #[cfg(feature = "tools")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }

    /// Its name for people.
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => say!("error"),
            Self::Warning => say!("warning"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// An edit that does what the help says.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

/// Help, with its edit if that is known.
pub struct Advice {
    pub text: String,
    pub fix: Option<Fix>,
}

impl Advice {
    pub fn fixing(text: String, span: Span, replacement: impl Into<String>) -> Self {
        Self { text, fix: Some(Fix { span, replacement: replacement.into() }) }
    }

    /// To write `replacement` in place of `span`.
    pub fn write(span: Span, replacement: &str) -> Self {
        Self::fixing(say!("Write `{replacement}`.", replacement), span, replacement)
    }

    pub fn meant(span: Span, meant: &str) -> Self {
        Self::fixing(say!("Did you mean `{meant}`?", meant), span, meant)
    }
}

impl<T: Into<String>> From<T> for Advice {
    fn from(text: T) -> Self {
        Self { text: text.into(), fix: None }
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub title: String,
    /// The first is where the trouble is.
    pub labels: Vec<Label>,
    pub help: Option<String>,
    pub fix: Option<Box<Fix>>,
    /// Shown after the help, line for line, such as grids.
    pub notes: Box<[String]>,
    /// The calls and includes that led here, shown last.
    pub trace: Box<[String]>,
}

impl Diagnostic {
    pub fn error(code: Code, title: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            title: title.into(),
            labels: Vec::new(),
            help: None,
            fix: None,
            notes: Box::default(),
            trace: Box::default(),
        }
    }

    pub fn warning(code: Code, title: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, title) }
    }

    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<Advice>) -> Self {
        let Advice { text, fix } = help.into();
        self.help = Some(text);
        self.fix = fix.map(Box::new);
        self
    }

    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes = self.notes.into_iter().chain([note.into()]).collect();
        self
    }

    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    /// Whether the same run is sure to meet it again, at the same point.
    pub fn is_the_scripts_fault(&self) -> bool {
        !matches!(self.code, Code::Interrupted | Code::Timeout | Code::MemoryLimit)
    }

    /// The report for a run that was stopped from outside.
    pub fn stopped(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted | Stop::Outdated => {
                Self::error(Code::Interrupted, say!("interrupted"))
            }
            Stop::TimedOut => Self::error(Code::Timeout, say!("the run passed its time limit"))
                .help(say!(
                    "Look for a loop that never ends, or allow more time with `--timeout SECONDS`."
                )),
        }
    }

    pub fn out_of_memory() -> Self {
        let limit = limits::MEMORY >> 30;
        let title = say!("the script needs more memory than the limit of {limit} GiB", limit);
        Self::error(Code::MemoryLimit, title)
            .help(say!("Look for a list or a string that grows without end."))
    }
}

/// Source text for use inside a sentence: in backquotes, and short.
pub fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, 40))
}

/// The first line of `text`, cut to `most` characters.
pub fn clipped(text: &str, most: usize) -> String {
    let kept: String = text.chars().take(most).take_while(|c| !matches!(c, '\n' | '\r')).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

/// Why a file could not be used, in the same words on every platform.
pub fn io_reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => say!("no such file or folder").to_owned(),
        io::ErrorKind::IsADirectory => say!("it is a folder").to_owned(),
        io::ErrorKind::PermissionDenied => say!("permission denied").to_owned(),
        _ => error.to_string(),
    }
}
