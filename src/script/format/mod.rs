//! Laying a script out in the one style.
//!
//! It prints the script's own tokens again, and chooses only what goes between them. So it does
//! not recurse, and a comment can be anywhere.

mod grid;
mod marks;
mod page;
mod printer;
mod tall;
#[cfg(test)]
mod tests;
mod tokens;

use self::marks::Marks;
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::Source;
use crate::script::syntax::Parser;

/// The text of `source` in the one style, with its own line ends, or else its syntax errors.
/// Like any parsing, the deepest scripts need a stack of [`limits::STACK_BYTES`].
pub fn format(source: &Source) -> Result<String, Vec<Diagnostic>> {
    let marks = read(source)?;
    tokens::print(&source.text, &marks).ok_or_else(|| vec![too_large(source)])
}

fn read(source: &Source) -> Result<Marks, Vec<Diagnostic>> {
    let mut parser = Parser::new(source);
    let mut marks = Marks::default();
    let mut errors = Vec::new();
    while errors.len() < limits::REPORTS
        && let Some(statement) = parser.next(&mut errors)
    {
        marks.add(&statement, source);
    }
    errors.sort_by_key(Diagnostic::span);
    errors.truncate(limits::REPORTS);
    if errors.is_empty() { Ok(marks) } else { Err(errors) }
}

/// The report for a script that could not be read again once it was formatted.
pub fn too_large(source: &Source) -> Diagnostic {
    let name = &source.name;
    let limit = limits::SOURCE_BYTES >> 20;
    let title =
        say!("formatting would make {name} larger than the limit of {limit} MiB", name, limit);
    Diagnostic::error(Code::SourceLimit, title)
}
