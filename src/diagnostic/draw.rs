//! A report as text for people, drawn by miette.

use std::fmt::{self, Display};

use anstyle::AnsiColor;
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeCharacters, ThemeStyles,
};

use super::characters::sanitised;
use super::excerpt::{Excerpts, TAB_WIDTH};
use super::{Diagnostic, Severity};
use crate::source::Sources;

/// Reports are this wide unless a terminal is narrower, so every pipe and file gets the same.
pub const WIDTH: usize = 80;
const LEAST_WIDTH: usize = 24;

impl Diagnostic {
    /// The report in colour, with a blank line after it. Streams that take no colour strip it.
    pub fn draw(&self, sources: &Sources, width: usize) -> String {
        let width = width.clamp(LEAST_WIDTH, WIDTH);
        let colour = match self.severity {
            Severity::Error => AnsiColor::Red,
            Severity::Warning => AnsiColor::Yellow,
        };
        let style = colour.on_default().bold();
        let theme =
            GraphicalTheme { characters: ThemeCharacters::unicode(), styles: ThemeStyles::ansi() };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(width)
            .tab_width(TAB_WIDTH)
            .with_links(false)
            .with_break_words(false);
        let mut body = String::new();
        let _ = handler.render_report(
            &mut body,
            &Body { report: self, excerpts: Excerpts::new(&self.labels, sources, width) },
        );

        let mut text = format!(
            "{style}{}[{}]{style:#}: {}\n",
            self.severity.name(),
            self.code.name(),
            sanitised(&self.title).replace('\n', "\n  ")
        );
        // The first line of the body is miette's own heading, which ours replaces.
        let notes = self
            .notes
            .iter()
            .chain(&self.trace)
            .flat_map(|note| note.lines())
            .map(|line| format!("  {}", sanitised(line)));
        for line in body.lines().skip(1).map(str::to_owned).chain(notes) {
            text += line.trim_end();
            text.push('\n');
        }
        text + "\n"
    }

    pub fn draw_plain(&self, sources: &Sources) -> String {
        anstream::adapter::strip_str(&self.draw(sources, WIDTH)).to_string()
    }
}

/// The snippets and help of a report, in the form that miette draws.
struct Body<'a> {
    report: &'a Diagnostic,
    excerpts: Excerpts,
}

impl fmt::Debug for Body<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(f)
    }
}

impl Display for Body<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.report.code.name())
    }
}

impl std::error::Error for Body<'_> {}

impl miette::Diagnostic for Body<'_> {
    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(sanitised(self.report.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.labels.iter().cloned()))
    }
}
