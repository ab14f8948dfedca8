//! Code fences, which come along when a script or a judge input is pasted from Markdown.

use pest::Parser;

use super::grammar::{Grammar, Rule};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::base::text::is_blank;

/// Whether `line` is a fence and no more: bare, or with a language's name.
pub fn is_fence(line: &str) -> bool {
    after_fence(line).is_some() && Grammar::parse(Rule::fence, line).is_ok()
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
