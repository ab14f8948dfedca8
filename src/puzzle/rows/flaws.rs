//! Reports on a row that cannot be read.

use crate::base::diagnostic::characters::LookAlike;
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::{Phrase, say};
use crate::base::source::Span;
use crate::base::text::{is_comma, is_digit, is_zero_width};
use crate::puzzle::notation::{Flaw, FlawKind, is_cave_cell};

const CELLS_HELP: Phrase = Phrase("Write `x` for a mineral and `.` for air.");
const COMMENT_HELP: Phrase =
    Phrase("A comment in a grid needs a space on each side of its `#`, and some words.");

/// The report for a flaw in `row`, which is the text at `span`.
pub fn flaw_report(flaw: &Flaw, row: &str, span: Span) -> Diagnostic {
    let text = &row[flaw.at.clone()];
    let span = span.part(flaw.at.clone());
    match flaw.kind {
        FlawKind::Ambiguous => ambiguous(text, span),
        FlawKind::NotACell => not_a_cell(text, span),
        FlawKind::NotANumber => not_a_number(text, span),
    }
}

fn look_alike(text: &str) -> Option<LookAlike> {
    text.chars().filter(|&c| !is_digit(c)).find_map(LookAlike::of)
}

fn ambiguous(text: &str, span: Span) -> Diagnostic {
    let joined: String = text.chars().filter(|&c| is_digit(c)).collect();
    let parted = text
        .split(|c| is_comma(c) || is_zero_width(c))
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let cause = if text.contains(is_comma) {
        say!("a comma, as in thousands")
    } else {
        say!("a zero-width space is between the digits")
    };
    Diagnostic::error(Code::AmbiguousNumber, say!("this could be one number or several"))
        .label(span, cause)
        .help(say!(
            "Write {joined} or {parted}.",
            joined = quoted(&joined),
            parted = quoted(&parted)
        ))
}

fn not_a_cell(text: &str, span: Span) -> Diagnostic {
    let report =
        Diagnostic::error(Code::BadCell, say!("{text} is not a cave cell", text = quoted(text)));
    if let Some(mut found) = look_alike(text) {
        found.replacement = found.replacement.replace('*', "x");
        let fits = found.replacement.chars().all(|c| is_cave_cell(c) || c.is_whitespace());
        let help = if fits { found.advice(span) } else { CELLS_HELP.into() };
        return report.label(span, say!("this is {character}", character = found.name)).help(help);
    }
    let report = report.label(span, say!("expected `x` or `.`"));
    if text == "#" {
        report.help(format!("{CELLS_HELP} {COMMENT_HELP}"))
    } else if text.contains(is_digit) {
        let advice = say!("Amounts of water go in `rain { }`, and a literal has no size line.");
        report.help(format!("{CELLS_HELP} {advice}"))
    } else {
        report.help(CELLS_HELP)
    }
}

fn not_a_number(text: &str, span: Span) -> Diagnostic {
    let report = Diagnostic::error(
        Code::BadCell,
        say!("{text} is not a whole number, 0 or more", text = quoted(text)),
    );
    match look_alike(text) {
        _ if text.starts_with(['-', '−']) => {
            report.label(span, say!("negative")).help(say!("Nothing here can be less than 0."))
        }
        Some(found) => report
            .label(span, say!("this has {character}", character = found.name))
            .help(found.advice(span).text),
        None if text.contains('#') => {
            report.label(span, say!("expected a number")).help(COMMENT_HELP)
        }
        None => report
            .label(span, say!("expected a number"))
            .help(say!("Write whole numbers with spaces between them.")),
    }
}
