//! The line of a crash, from what the language's runtime wrote.

use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::judge::trial::{Ending, Trial};
use crate::judge::{Language, Note, NoteKind, Source};

pub fn note(failure: &Trial, source: &Source) -> Option<Note> {
    if !matches!(failure.run.ending, Ending::Exited(_) | Ending::OutOfMemory | Ending::OutOfStack) {
        return None;
    }
    let (cause, line) = read(&failure.run.errors, source)?;
    let mut message = say!(
        "It crashes at line {line} of {name}: {cause}",
        line,
        name = source.name(),
        cause = clipped(cause.trim(), 120)
    );
    let has_default_limit =
        cause.starts_with("RecursionError") && !source.text.contains("setrecursionlimit");
    if has_default_limit {
        message += "\n";
        message +=
            say!("Python allows 1,000 nested calls. `sys.setrecursionlimit(10**6)` allows more.");
    }
    Some(Note::new(NoteKind::CrashLine, message).at(Some(line)))
}

/// What went wrong, and the innermost line of the user's own code.
fn read<'a>(errors: &'a str, source: &Source) -> Option<(&'a str, usize)> {
    let first_line_after = |sign: &str| {
        let report = errors.split_once(sign)?.1;
        Some((report, source.lines_named(report, ":").next()?))
    };
    match source.language {
        Language::Python => {
            let report = errors.rsplit_once("Traceback (most recent call last):\n")?.1;
            let cause = report.lines().find(|line| !line.starts_with(' '))?;
            Some((cause, source.lines_named(report, "\", line ").last()?))
        }
        Language::Java | Language::Kotlin => {
            let (report, line) = first_line_after("Exception in thread \"")?;
            let cause = report.lines().next()?.split_once("\" ")?.1;
            Some((cause.trim_start_matches("java.lang."), line))
        }
        Language::JavaScript => {
            let names_error = |line: &&str| {
                line.split([':', ' ']).next().is_some_and(|word| word.ends_with("Error"))
            };
            let cause = errors.lines().find(names_error)?;
            Some((cause, first_line_after(cause)?.1))
        }
        Language::Go => {
            let (report, line) = first_line_after("panic: ")?;
            Some((report.lines().next()?, line))
        }
        Language::Rust => {
            let (report, line) = first_line_after("panicked at ")?;
            Some((report.lines().nth(1)?, line))
        }
        Language::C | Language::Cpp => None,
    }
}
