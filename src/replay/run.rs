//! A whole run as frames, ready to be drawn.

use super::Frame;
use super::caption::{Markup, Passage};
use super::section::{Section, Shot, Subject};
use crate::base::source::SourceId;
use crate::puzzle::engine::Snapshot;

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

/// A replay is made to be shared, so it does not show the folders that a source came from.
pub fn file_name(source_name: &str) -> &str {
    source_name.rsplit(std::path::is_separator).next().unwrap_or(source_name)
}
