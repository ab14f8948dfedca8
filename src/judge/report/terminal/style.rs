//! What the report on one solution and the table of several share.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::base::i18n::{Locale, say};
use crate::judge::Verdict;
use crate::judge::report::wording::title;
use crate::replay::terminal::STRONG;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// In English, its name.
pub fn label(verdict: Verdict) -> &'static str {
    match Locale::current() {
        Locale::English => verdict.name(),
        Locale::Korean => title(verdict),
    }
}

pub fn only_given_tests() -> &'static str {
    say!("Only your tests ran, not the built-in ones.")
}

pub fn styled(verdict: Verdict, text: &str) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{text}{style:#}")
}

pub fn section(text: &mut String, title: &str, body: &str) {
    let _ = write!(text, "\n{STRONG}{title}{STRONG:#}\n{body}");
}
