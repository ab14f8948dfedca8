//! Reading a sanitizer's report on C or C++. The playground's checks write the same reports.

use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::judge::{Note, NoteKind, Source};

const REPORT: &str = "ERROR: AddressSanitizer: ";

/// On the first error. `passed_as` names the test, if it passed in spite of that.
pub fn note(reports: &str, source: &Source, passed_as: Option<&str>) -> Option<Note> {
    let (event, line) = read(reports, source)?;
    let file = source.name();
    let message = match passed_as {
        None => say!("Line {line} of {file} goes wrong on this input: {event}.", line, file, event),
        Some(name) => say!(
            "Line {line} of {file} goes wrong on test {name}: {event}. The answer came out right \
             here, but may not elsewhere.",
            line,
            file,
            name,
            event
        ),
    };
    Some(Note::new(NoteKind::MemoryError, message).at(Some(line)))
}

/// What happened, and the innermost line of the user's own code.
fn read(errors: &str, source: &Source) -> Option<(String, usize)> {
    undefined_behaviour(errors, source).or_else(|| {
        let (before, report) = errors.split_once(REPORT)?;
        // Later stacks say where the memory came from.
        let stack = report.split("\n\n").next()?;
        Some((fatal_event(before, report)?, source.lines_named(stack, ":").next()?))
    })
}

/// The first report of undefined behaviour. The run goes on, so it precedes any fatal error.
fn undefined_behaviour(errors: &str, source: &Source) -> Option<(String, usize)> {
    errors.lines().find_map(|report| {
        let (place, event) = report.split_once(" runtime error: ")?;
        let line = source.lines_named(place, ":").next()?;
        if let Some(count) = between(event, "shift exponent ", " is too large") {
            let bits = between(event, "too large for ", "-bit")?;
            return Some((
                say!("it shifts a number of {bits} bits by {count} places", bits, count),
                line,
            ));
        }
        let Some((index, array)) = event
            .strip_prefix("index ")
            .and_then(|rest| rest.split_once(" out of bounds for type "))
        else {
            // This only repeats an index that is out of bounds.
            return (!event.contains("insufficient space")).then(|| (clipped(event, 120), line));
        };
        let length = between(array, "[", "]")?;
        // `fill(&a[0][0], &a[N][0], 0)` only names the end of the array.
        let code = source.text.lines().nth(line - 1)?;
        let is_end = index == length
            && code.contains('&')
            && ["fill", "copy"].iter().any(|call| code.contains(call));
        let event = say!(
            "it uses index {index} of {length}, in an array of type {array}",
            index,
            length,
            array
        );
        (!is_end).then_some((event, line))
    })
}

/// `before` is what the library wrote before it gave up.
fn fatal_event(before: &str, report: &str) -> Option<String> {
    let variable = between(report, "global variable '", "'");
    Some(match (report.split([' ', '\n']).next()?, variable) {
        ("global-buffer-overflow", Some(name)) => {
            say!("it reaches outside an array, next to `{name}`", name)
        }
        ("global-buffer-overflow", None) => say!("it reaches outside a global array").to_owned(),
        (
            "stack-buffer-overflow" | "stack-buffer-underflow" | "dynamic-stack-buffer-overflow",
            _,
        ) => say!("it reaches outside a local array").to_owned(),
        ("heap-buffer-overflow", _) => {
            say!("it reaches outside the memory that it allocated").to_owned()
        }
        ("heap-use-after-free", _) => say!("it uses memory that has been freed").to_owned(),
        ("stack-overflow", _) => say!("its calls go so deep that the stack overflows").to_owned(),
        ("SEGV" | "BUS", _) => say!("it uses an address that is not its own").to_owned(),
        ("ABRT", _) => library_event(&before.split_whitespace().collect::<Vec<_>>().join(" "))?,
        ("ILL" | "TRAP", _) => {
            say!("it fails a check of the compiler's or the library's").to_owned()
        }
        (other, _) => say!("the sanitizer reports `{other}`", other),
    })
}

fn library_event(said: &str) -> Option<String> {
    if let Some(index) = between(said, "out-of-bounds index ", ",") {
        let length = between(said, "only holds ", " ")?;
        return Some(say!("it uses index {index} of {length}, in a container", index, length));
    }
    // GCC's library, and then Clang's.
    let check =
        between(said, "Assertion '", "' failed").or(between(said, "assertion ", " failed: "));
    if let Some(check) = check {
        return Some(match check {
            _ if check.contains("empty()") => {
                say!("it takes an item from an empty container").to_owned()
            }
            _ if check.contains("size()") => {
                say!("it uses an index outside a string or a container").to_owned()
            }
            _ => say!("it breaks the library's condition `{check}`", check),
        });
    }
    if let Some(exception) = between(said, "throwing an instance of '", "'") {
        return Some(say!("it throws `{exception}`, which nothing catches", exception));
    }
    let complaint =
        between(said, "Error: ", ". Objects").or(between(said, "Assertion `", "' failed"))?;
    Some(say!("a check fails, with `{complaint}`", complaint = clipped(complaint, 100)))
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
