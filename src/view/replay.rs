//! A whole run as frames, ready to be drawn.

use std::path::Path;

use super::{Frame, html, markdown, svg};
use crate::diagnostic::characters::visible;
use crate::engine::Snapshot;
use crate::source::{Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Html,
    Svg,
    Markdown,
}

/// The most that a replay may hold.
pub struct Capacity {
    pub frames: usize,
    /// In all the frames together.
    pub cells: usize,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "svg" => Some(Self::Svg),
            "md" | "markdown" => Some(Self::Markdown),
            _ => None,
        }
    }

    /// What stays usable. The player takes the largest legal inputs whole; a sheet or a page
    /// shows everything at once.
    pub fn capacity(self) -> Capacity {
        match self {
            Self::Html => Capacity { frames: 5_000, cells: 4_000_000 },
            Self::Svg | Self::Markdown => Capacity { frames: 500, cells: 100_000 },
        }
    }
}

pub struct Shot {
    pub frame: Frame,
    /// The statement that led to it.
    pub at: Span,
    /// What the script printed before the next frame.
    pub caption: String,
}

pub struct Replay {
    pub title: String,
    /// What the script printed before the first frame.
    pub preface: String,
    /// Never empty when drawn.
    pub shots: Vec<Shot>,
}

impl Replay {
    pub fn draw(&self, format: Format, sources: &Sources) -> String {
        match format {
            Format::Html => html::draw(self, sources),
            Format::Svg => svg::draw(self),
            Format::Markdown => markdown::draw(self),
        }
    }

    /// The most water in any basket, and at least 1: the top of the scale of shades.
    pub fn deepest(&self) -> u64 {
        let fields = self.shots.iter().filter_map(|shot| match &shot.frame.cells {
            Snapshot::Rain(grid) => Some(grid.cells()),
            Snapshot::Cave(_) => None,
        });
        fields.flatten().map(|basket| basket.water).fold(1, u64::max)
    }
}

/// `text` for an HTML or XML document, in which it can only ever be text.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars().map(visible) {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            // Not characters in XML.
            '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(c),
        }
    }
    safe
}

/// A replay is made to be shared, so it does not show the folders that a source came from.
pub fn file_name(source_name: &str) -> &str {
    source_name.rsplit(std::path::is_separator).next().unwrap_or(source_name)
}
