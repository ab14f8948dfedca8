//! A whole run as frames, ready to be drawn.

use std::path::Path;

use super::caption::{Markup, Passage};
use super::section::{Section, Shot, Subject};
use super::{Frame, html, markdown, svg};
use crate::base::diagnostic::characters::visible;
use crate::base::i18n::Locale;
use crate::base::source::{SourceId, Sources};
use crate::puzzle::engine::Snapshot;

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

pub struct Replay {
    pub title: String,
    pub markup: Markup,
    /// The first is a world, not a step.
    pub sections: Vec<Section>,
    /// What the script printed after the last frame.
    pub closing: Vec<Passage>,
    /// The sources that are not scripts.
    pub judge_inputs: Vec<SourceId>,
}

impl Replay {
    pub fn new(sections: Vec<Section>) -> Self {
        Self {
            title: String::new(),
            markup: Markup::default(),
            sections,
            closing: Vec::new(),
            judge_inputs: Vec::new(),
        }
    }

    /// The JSON that the player reads.
    pub fn player_data(&self, sources: &Sources) -> String {
        serde_json::to_string(&html::data(self, sources)).unwrap_or_default()
    }

    pub fn draw(&self, format: Format, sources: &Sources) -> String {
        Locale::of_files().speak(|| match format {
            Format::Html => html::draw(self, sources),
            Format::Svg => svg::draw(self),
            Format::Markdown => markdown::draw(self),
        })
    }

    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.sections.iter().flat_map(|section| &section.frames)
    }

    /// Each section, with a shot for each of its frames.
    pub fn shots(&self) -> impl Iterator<Item = (&Section, Vec<Shot<'_>>)> {
        let mut last = None;
        self.sections.iter().map(move |section| {
            if !matches!(section.subject, Subject::Step(_)) {
                last = None;
            }
            let frames = section.frames.iter();
            (section, frames.map(|frame| Shot { frame, previous: last.replace(frame) }).collect())
        })
    }

    /// The most water in any basket, and at least 1: the top of the scale of shades.
    pub fn deepest(&self) -> u64 {
        let fields = self.frames().filter_map(|frame| match &frame.cells {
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
