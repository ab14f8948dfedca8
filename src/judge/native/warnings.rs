//! The few warnings of a C or C++ compiler that nearly always mean a bug.

use crate::base::i18n::say;
use crate::judge::solution::tokens::words;
use crate::judge::{Note, NoteKind, Source};

/// GCC follows values, and so finds one that is never set, only when it optimises.
pub const FLAGS: [&str; 5] = ["-O1", "-S", "-Wunused-value", "-Wreturn-type", "-Wuninitialized"];
const MOST_NOTES: usize = 2;

/// `said` is the output of a compiler that was given [`FLAGS`].
pub fn notes(said: &str, source: &Source) -> Vec<Note> {
    let note = |report: &str| {
        let (place, warning) = report.split_once(" warning: ")?;
        let line = source.lines_named(place, ":").next()?;
        let name = warning.split(['\'', '‘', '’']).nth(1).unwrap_or_default();
        let message = match warning.rsplit_once("[-W")?.1.trim_end_matches(']') {
            "unused-value" | "unused-comparison" => {
                say!("The compiler warns that the code at line {line} has no effect.", line)
            }
            "return-type" if !warning.contains("with no value") => say!(
                "The compiler warns that the function which ends at line {line} can do so without \
                 returning a value.",
                line
            ),
            // "Maybe" is often wrong, but not if the variable is only ever added to.
            kind @ ("uninitialized" | "maybe-uninitialized")
                if kind == "uninitialized" || is_never_set(name, source) =>
            {
                say!(
                    "The compiler warns that line {line} reads `{name}` before it has a value.",
                    line,
                    name
                )
            }
            _ => return None,
        };
        Some(Note::new(NoteKind::Warning, message).at(Some(line)))
    };
    let mut notes: Vec<_> = said.lines().filter_map(note).collect();
    notes.dedup_by_key(|note| note.line);
    notes.truncate(MOST_NOTES);
    notes
}

fn is_never_set(name: &str, source: &Source) -> bool {
    let words = words(&source.text);
    let sets = |it: &[&str]| {
        it[1] == name
            && (it[2] == "=" && it[3] != "=" || matches!(it[0], ">" | "&") || it[2] == "[")
    };
    words.contains(&name) && !words.windows(4).any(sets)
}
