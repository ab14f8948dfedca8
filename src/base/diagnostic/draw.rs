//! A report as text for people, drawn by miette.

use std::fmt::{self, Display};

use anstream::adapter::strip_str;
use anstyle::AnsiColor;
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeCharacters, ThemeStyles,
};
use textwrap::{WordSeparator, WordSplitter};

use super::characters::sanitised;
use super::excerpt::{Excerpts, TAB_WIDTH};
use super::{Diagnostic, Label, Severity};
use crate::base::i18n::{Locale, pad_end, say};
use crate::base::source::Sources;

/// Reports are this wide unless a terminal is narrower, so every pipe and file gets the same.
const WIDTH: usize = 80;
/// In place of a terminal's columns, where no line is ever cut in two.
pub const NO_TERMINAL: usize = usize::MAX;
const LEAST_WIDTH: usize = 24;

impl Diagnostic {
    /// The report in colour, with a blank line after it. Streams that take no colour strip it.
    pub fn draw(&self, sources: &Sources, columns: usize) -> String {
        let columns = columns.max(LEAST_WIDTH);
        let width = columns.min(WIDTH);
        let colour = match self.severity {
            Severity::Error => AnsiColor::Red,
            Severity::Warning => AnsiColor::Yellow,
        };
        let style = colour.on_default().bold();
        let body = Body::draw(&self.labels, self.help.as_deref(), sources, width);
        let mut text = format!(
            "{style}{}[{}]{style:#}: {}\n",
            self.severity.word(),
            self.code.name(),
            sanitised(&self.title).replace('\n', "\n  ")
        );
        let notes = self
            .notes
            .iter()
            .chain(&self.trace)
            .flat_map(|note| note.lines())
            .map(|line| format!("  {}", sanitised(line)));
        for line in body.into_iter().chain(notes) {
            text += line.trim_end();
            text.push('\n');
        }
        text.lines().map(|line| wrapped(line, columns) + "\n").collect::<String>() + "\n"
    }

    pub fn draw_plain(&self, sources: &Sources) -> String {
        strip_str(&self.draw(sources, NO_TERMINAL)).to_string()
    }
}

/// A terminal would cut a long line wherever it met the edge, even inside a word.
fn wrapped(line: &str, columns: usize) -> String {
    if line.len() <= columns || textwrap::core::display_width(line) <= columns {
        return line.to_owned();
    }
    let plain = strip_str(line).to_string();
    let margin = plain.len() - plain.trim_start_matches([' ', '·']).len();
    // A label goes on at the left, as it may have started too far right to leave any room.
    let indent = match plain[..margin].split_once('·') {
        Some((gutter, _)) => format!("{gutter}·   "),
        None => " ".repeat(margin.min(columns / 4) + 2),
    };
    let options = textwrap::Options::new(columns)
        .subsequent_indent(&indent)
        .break_words(false)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(line, options)
}

/// The snippets and help of a report, in the form that miette draws.
#[derive(Debug)]
struct Body<'a> {
    help: Option<&'a str>,
    excerpts: Excerpts,
}

impl Body<'_> {
    fn draw(labels: &[Label], help: Option<&str>, sources: &Sources, width: usize) -> Vec<String> {
        let theme =
            GraphicalTheme { characters: ThemeCharacters::unicode(), styles: ThemeStyles::ansi() };
        let mut handler = GraphicalReportHandler::new_themed(theme)
            .with_width(width)
            .tab_width(TAB_WIDTH)
            .with_links(false)
            .with_break_words(false);
        if Locale::current() == Locale::Korean || width < WIDTH {
            // Unicode's rules would end a line inside a Korean word, or after a `-` or a `/`.
            handler = handler
                .with_word_separator(WordSeparator::AsciiSpace)
                .with_word_splitter(WordSplitter::NoHyphenation);
        }
        let mut text = String::new();
        let body = Body { help, excerpts: Excerpts::new(labels, sources, width) };
        let _ = handler.render_report(&mut text, &body);
        // The first line is miette's own heading, which ours replaces.
        let translate = |line: &str| match strip_str(line).to_string().starts_with("  help: ") {
            true => line.replacen("help", &pad_end(say!("help"), "help".len()), 1),
            false => line.to_owned(),
        };
        text.lines().skip(1).map(translate).collect()
    }
}

impl Display for Body<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("report")
    }
}

impl std::error::Error for Body<'_> {}

impl miette::Diagnostic for Body<'_> {
    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(sanitised(self.help?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.labels.iter().cloned()))
    }
}
