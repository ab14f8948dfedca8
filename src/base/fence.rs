//! Code fences, which come along when a script or a judge input is pasted from Markdown.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::base::text::is_blank;

/// Whether `line` is a fence and no more: bare, or with a language's name. The grammar's `fence`
/// rule says the same for scripts.
pub fn is_fence(line: &str) -> bool {
    after_fence(line).is_some_and(|name| matches!(name, "" | "plain text") || is_language(name))
}

/// A statement of one word, or a row of a cave, is not taken for a language's name.
fn is_language(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "+-#._".contains(c))
        && !matches!(name, "print" | "break" | "continue" | "return")
        && !name.chars().all(|c| ".xX".contains(c))
}

/// What follows the marks, if `line` starts as a code fence does.
pub fn after_fence(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~"))?;
    Some(rest.trim_start_matches(['`', '~']).trim_matches(is_blank))
}

/// The report for a line that holds a fence and more, which starts `at` there.
pub fn crowded(code: Code, at: Span) -> Diagnostic {
    Diagnostic::error(code, say!("a code fence must be alone on its line"))
        .label(at.part(0.."```".len()), say!("what follows this is not a language's name"))
        .help(say!("Delete the fence, or start a new line after it."))
}
