//! C++ that the judge's GCC takes and Clang with libc++ refuses. Some of it can be supplied.

use super::Source;
use super::tokens::{Token, tokens, words};
use crate::base::i18n::say;

pub const HEADER: &str = "gcc-habits.h";
pub const HEADER_TEXT: &str = include_str!("gcc-habits.h");

const IN_HEADER: [&str; 3] = ["__gcd", "__lg", "dripstone_zeroed"];
const INITIALISED_ARRAY: &str = "variable-sized object may not be initialized";

pub fn needs_header(text: &str) -> bool {
    words(text).iter().any(|word| IN_HEADER.contains(word))
}

/// `text` with the arrays that Clang refused, such as `bool seen[r][c] = {false}`, zeroed by a
/// call. Lines keep their numbers. `None` if there is no such array.
pub fn with_zeroed_arrays(source: &Source, text: &str, said: &str) -> Option<String> {
    let refusals = said.lines().filter(|line| line.contains(INITIALISED_ARRAY));
    let refused: Vec<_> = refusals.flat_map(|line| source.lines_named(line, ":")).collect();
    let tokens = tokens(text);
    let mut mended = text.to_owned();
    for (index, name) in tokens.iter().enumerate().rev() {
        if let Some((start, end)) = zero_initialiser(&tokens[index + 1..])
            && name.text != "]"
            && refused.contains(&(text[..name.start].matches('\n').count() + 1))
        {
            let name = name.text;
            // A second declarator is the one thing that fits wherever the array is declared.
            let call = format!(
                ", *{name}_zeroed = dripstone_zeroed({name}_zeroed, {name}, sizeof {name})"
            );
            let line_ends: String = text[start..end].matches('\n').collect();
            mended.replace_range(start..end, &(call + &line_ends));
        }
    }
    (mended != text).then_some(mended)
}

/// If `tokens` start like `[r][c] = {0}`, where all that follows the sizes starts and ends.
fn zero_initialiser(tokens: &[Token]) -> Option<(usize, usize)> {
    let mut rest = tokens;
    while rest.first()?.text == "[" {
        rest = &rest[closing(rest, "[", "]")? + 1..];
    }
    let braces = &rest[usize::from(rest[0].text == "=")..];
    if rest.len() == tokens.len() || braces.first()?.text != "{" {
        return None;
    }
    let braces = &braces[..=closing(braces, "{", "}")?];
    let is_zero = |token: &Token| ["{", "}", ",", "0", "false", "NULL"].contains(&token.text);
    braces.iter().all(is_zero).then(|| (rest[0].start, braces[braces.len() - 1].end()))
}

/// The index of the mark that closes the first token.
fn closing(tokens: &[Token], open: &str, close: &str) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += i32::from(token.text == open) - i32::from(token.text == close);
        depth == 0
    })
}

/// Why the source cannot be judged here, if all that Clang `said` against it is GCC's habits.
pub fn only_gcc_takes(source: &Source, said: &str) -> Option<String> {
    let mut errors: Vec<String> = Vec::new();
    for line in said.lines().filter(|line| !line.starts_with("In file included from")) {
        if line.contains(" error: ") && !line.contains("too many errors") {
            errors.push(String::new());
        }
        if let Some(error) = errors.last_mut() {
            error.extend([line, "\n"]);
        }
    }
    let first = habit(errors.first()?)?;
    // Later errors inside the library only follow from the first.
    let mut own = errors.iter().filter(|error| error.starts_with(&source.name()));
    if own.any(|error| habit(error).is_none()) {
        return None;
    }
    // For a comparison, the last line named is the operator's, and not the call's.
    let line = source.lines_named(errors.first()?, ":").last()?;
    Some(say!(
        "Line {line} of {name} has {habit}, which the judge's GCC takes and Clang does not. \
         Install GCC, or change that line.",
        line,
        name = source.name(),
        habit = first
    ))
}

/// `error` is one error with its notes.
fn habit(error: &str) -> Option<&'static str> {
    let has = |signs: &[&str]| signs.iter().any(|sign| error.contains(sign));
    if has(&[INITIALISED_ARRAY]) {
        Some(say!("first values for an array whose size is a variable"))
    // With `std::less`, as in a set, GCC refuses it too.
    } else if has(&["__less<", "__algorithm/comp.h"])
        && has(&["is not marked const", "would lose const"])
    {
        Some(say!("an `operator<` that is not `const`"))
    } else if has(&["' file not found"]) && has(&["'ext/pb_ds/", "'ext/rope'", "'bits/extc++.h'"])
        || has(&["named '_Find_first'", "named '_Find_next'"])
    {
        Some(say!("an extension of the standard library"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Language;

    #[test]
    fn only_refused_arrays_of_zeros_are_mended() {
        let text = "int a[9] = {};\nbool b[n][m[0]] = {{false},\n}, c[n]{};\nint d[n] = {1};";
        let source = Source { path: "a.cpp".into(), language: Language::Cpp, text: text.into() };
        let said = [2, 3, 4].map(|line| format!("a.cpp:{line}:5: error: {INITIALISED_ARRAY}\n"));
        assert_eq!(
            with_zeroed_arrays(&source, text, &said.concat()).unwrap_or_default(),
            "int a[9] = {};\n\
             bool b[n][m[0]] , *b_zeroed = dripstone_zeroed(b_zeroed, b, sizeof b)\n\
             , c[n], *c_zeroed = dripstone_zeroed(c_zeroed, c, sizeof c);\nint d[n] = {1};"
        );
        let reason = only_gcc_takes(&source, &said[2]).unwrap_or_default();
        assert!(reason.starts_with("Line 4 of a.cpp"), "{reason}");
        let with_typo = format!("{}a.cpp:1:1: error: unknown type name 'itn'", said[2]);
        assert_eq!(only_gcc_takes(&source, &with_typo), None);
    }
}
