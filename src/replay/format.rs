//! The kinds of file that a replay can become.

use std::path::Path;

use super::{Replay, html, markdown, svg};
use crate::base::i18n::Locale;
use crate::base::source::Sources;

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

impl Replay {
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
}
