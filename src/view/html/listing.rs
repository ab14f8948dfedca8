//! The source text that the player shows beside the grid.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::diagnostic::characters::sanitised;
use crate::diagnostic::clipped;
use crate::source::{SourceId, Sources, Span};
use crate::text::lines;
use crate::view::{Replay, file_name};

/// A source longer than this shows only the lines near the statements in the replay.
const WHOLE_BYTES: usize = 100_000;
const WHOLE_LINES: usize = 2_000;
const CONTEXT: usize = 2;
const LINE_CHARACTERS: usize = 500;

#[derive(Serialize)]
pub struct Listing {
    name: String,
    /// Each with its number.
    lines: Vec<(usize, String)>,
}

/// A statement: its listing, and the line and column of each end.
#[derive(Serialize)]
pub struct Place {
    listing: usize,
    from: (usize, usize),
    to: (usize, usize),
}

pub struct Listings<'a> {
    sources: &'a Sources,
    /// For each source, the lines on which statements in the replay start.
    used: BTreeMap<SourceId, BTreeSet<usize>>,
}

impl<'a> Listings<'a> {
    pub fn new(replay: &Replay, sources: &'a Sources) -> Self {
        let mut used: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for shot in &replay.shots {
            used.entry(shot.at.source)
                .or_default()
                .insert(sources.get(shot.at.source).locate(shot.at.start()).line);
        }
        Self { sources, used }
    }

    pub fn place(&self, span: Span) -> Place {
        let [from, to] =
            [span.start(), span.end()].map(|offset| self.sources.get(span.source).locate(offset));
        Place {
            listing: self.used.range(..span.source).count(),
            from: (from.line, from.column),
            to: (to.line, to.column),
        }
    }

    pub fn into_vec(self) -> Vec<Listing> {
        let listing = |(id, used): (SourceId, BTreeSet<usize>)| {
            let source = self.sources.get(id);
            let is_short = source.text.len() <= WHOLE_BYTES
                && source.locate(source.text.len()).line <= WHOLE_LINES;
            let is_shown = |number: usize| {
                is_short
                    || used
                        .range(number.saturating_sub(CONTEXT)..=number + CONTEXT)
                        .next()
                        .is_some()
            };
            let lines = (1..).zip(lines(&source.text)).filter(|&(number, _)| is_shown(number));
            Listing {
                name: sanitised(file_name(&source.name)),
                lines: lines
                    .map(|(number, line)| (number, sanitised(&clipped(line, LINE_CHARACTERS))))
                    .collect(),
            }
        };
        self.used.into_iter().map(listing).collect()
    }
}
