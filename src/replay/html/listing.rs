//! The source text that the player shows beside the grid.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::clipped;
use crate::base::source::{SourceId, Sources, Span};
use crate::base::text::lines;
use crate::replay::{Replay, file_name};
use crate::script::highlight::{Category, Highlight, highlights};

/// A source longer than this shows only the lines near the statements in the replay.
const WHOLE_BYTES: usize = 100_000;
const WHOLE_LINES: usize = 2_000;
const CONTEXT: usize = 2;
const LINE_CHARACTERS: usize = 500;

#[derive(Serialize)]
pub struct Listing {
    name: String,
    lines: Vec<ListedLine>,
}

#[derive(Serialize)]
struct ListedLine {
    number: usize,
    text: String,
    /// The start and end of each part to colour, in characters from 0.
    tokens: Vec<(usize, usize, Category)>,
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
    judge_inputs: &'a [SourceId],
    /// For each source, the lines on which statements in the replay start.
    used: BTreeMap<SourceId, BTreeSet<usize>>,
}

impl<'a> Listings<'a> {
    pub fn new(replay: &'a Replay, sources: &'a Sources) -> Self {
        let mut used: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for section in &replay.sections {
            used.entry(section.at.source)
                .or_default()
                .insert(sources.get(section.at.source).locate(section.at.start()).line);
        }
        Self { sources, judge_inputs: &replay.judge_inputs, used }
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
        self.used.iter().map(|(&id, used)| self.listing(id, used)).collect()
    }

    fn listing(&self, id: SourceId, used: &BTreeSet<usize>) -> Listing {
        let source = self.sources.get(id);
        let text = source.text.as_str();
        let is_short = text.len() <= WHOLE_BYTES && source.locate(text.len()).line <= WHOLE_LINES;
        let is_near_use = |number: usize| {
            used.range(number.saturating_sub(CONTEXT)..=number + CONTEXT).next().is_some()
        };
        let script = if self.judge_inputs.contains(&id) { "" } else { text };
        let mut highlights = highlights(script).peekable();
        let mut shown = Vec::new();
        let mut start = 0;
        for (number, line) in (1..).zip(lines(text)) {
            let end = start + line.len();
            if is_short || is_near_use(number) {
                let passed =
                    std::iter::from_fn(|| highlights.next_if(|next| next.range.start < end));
                let within = passed.filter(|highlight| highlight.range.start >= start);
                shown.push(ListedLine::new(number, line, start, within));
            }
            start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        }
        Listing { name: sanitised(file_name(&source.name)), lines: shown }
    }
}

impl ListedLine {
    /// `start` is the line's offset in the text that was highlighted.
    fn new(
        number: usize,
        line: &str,
        start: usize,
        highlights: impl Iterator<Item = Highlight>,
    ) -> Self {
        let kept: Vec<_> = line.char_indices().take(LINE_CHARACTERS).collect();
        let column = |offset: usize| kept.partition_point(|&(at, _)| start + at < offset);
        let tokens = highlights
            .map(|Highlight { range, category }| (column(range.start), column(range.end), category))
            .take_while(|(from, to, _)| from < to);
        Self { number, text: sanitised(&clipped(line, LINE_CHARACTERS)), tokens: tokens.collect() }
    }
}
