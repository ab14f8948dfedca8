//! Handing each token of a valid script to the printer.

use super::marks::Marks;
use super::page::{Gap, Page};
use super::printer::{Holds, Printer};
use super::{grid, tall};
use crate::base::text::{digit, is_blank, line_length, lines};
use crate::script::syntax::scanner::{Kind, Token, Tokens};

/// Nothing, if the result would be too large to read again.
pub fn print(text: &str, marks: &Marks) -> Option<String> {
    let tall_starts = tall::starts(text);
    let mut printer = Printer::new(Page::like(text));
    let mut tokens = Tokens::new(text);
    let mut previous = None;
    while let Some(token) = tokens.next() {
        let space = previous.map_or(Gap::Space, |previous| space_between(previous, token, marks));
        match (token.kind, token.text) {
            (Kind::LineEnd, ends) => printer.line_ends(lines(ends).count()),
            (Kind::Comment, comment) => printer.comment(comment.trim_end_matches(is_blank)),
            (Kind::Grid { .. }, grid) => {
                let is_rain = previous.is_some_and(|keyword| keyword.text == "rain");
                grid::print(grid, is_rain, &mut printer);
            }
            (Kind::Number, number) if !number.is_ascii() => printer.code(&in_ascii(number), space),
            (Kind::Word, "else") => printer.otherwise(),
            (Kind::Symbol, "`" | "~") => {
                let end = token.start + line_length(&text[token.start..]);
                printer.fence(text[token.start..end].trim_end_matches(is_blank));
                tokens = Tokens::from(text, end);
            }
            (Kind::Symbol, opener @ ("(" | "[" | "{")) => {
                let is_tall = tall_starts.binary_search(&token.start).is_ok();
                printer.open(opener, space, holds(token, marks), is_tall);
            }
            (Kind::Symbol, closer @ (")" | "]" | "}")) => printer.close(closer),
            (Kind::Symbol, ";") => printer.end_statement(),
            (Kind::Symbol, ",") => printer.comma(),
            (Kind::Symbol, ":") => printer.colon(),
            (_, code) => printer.code(code, space),
        }
        previous = Some(token);
    }
    printer.page.finish()
}

fn space_between(first: Token, second: Token, marks: &Marks) -> Gap {
    // The grammar refuses `--n`.
    if second.text != "-" && marks.is_tight(first.end()) { Gap::Nothing } else { Gap::Space }
}

fn holds(opener: Token, marks: &Marks) -> Holds {
    match opener.text {
        "{" => Holds::Statements,
        _ if marks.is_single(opener.start) => Holds::OneValue,
        _ => Holds::Items,
    }
}

fn in_ascii(number: &str) -> String {
    number.chars().map(|c| digit(c).map_or(c, |value| char::from(b'0' + value))).collect()
}
