//! Reports on brackets, braces and quotes that have no partner.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};

/// The report for a bracket, brace or quote that nothing closes.
pub fn unclosed(opener: Span, source: &Source) -> Diagnostic {
    let closer = match source.slice(opener) {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        quote => quote,
    };
    Diagnostic::error(Code::Unclosed, format!("this `{}` is never closed", source.slice(opener)))
        .label(opener, "opened here")
        .help(format!("Add the missing `{closer}`."))
}

pub fn unopened(closer: Span, source: &Source) -> Diagnostic {
    Diagnostic::error(Code::Syntax, format!("this `{}` closes nothing", source.slice(closer)))
        .label(closer, "never opened")
        .help("Delete it, or add what it was meant to close.")
}
