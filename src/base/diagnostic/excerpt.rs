//! The only source text that miette sees: a few clipped, sanitised lines around each label.
//!
//! Given whole sources it prints lines of any length, echoes control characters, counts columns
//! in bytes and panics past column 65,535.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use unicode_width::UnicodeWidthChar;

use super::Label;
use super::characters::{is_hidden_in_names, sanitised, visible};
use crate::base::source::{Location, Source, SourceId, Sources};
use crate::base::text::{is_blank, is_zero_width, line_length, line_start};

/// Columns for a tab, at the most.
pub const TAB_WIDTH: usize = 4;
/// Columns around a line besides its number: ` 12 │ `, and a `…` at each end.
const MARGIN: usize = 6;
/// Labels this many lines apart, or fewer, share a snippet.
const NEAR: usize = 4;

struct Placed<'a> {
    label: &'a Label,
    location: Location,
    is_primary: bool,
}

/// Whole lines that follow each other in one source.
#[derive(Debug)]
struct Snippet {
    name: String,
    first_line: usize,
    range: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Excerpts {
    text: String,
    snippets: Vec<Snippet>,
    pub labels: Vec<LabeledSpan>,
    /// Where each label truly is.
    locations: Vec<Location>,
    /// Columns shown of a line.
    room: usize,
}

impl Excerpts {
    /// No line is drawn wider than `width`: if it wrapped, its underline would be under other text.
    pub fn new(labels: &[Label], sources: &Sources, width: usize) -> Self {
        let mut placed: Vec<_> = (labels.iter().enumerate())
            .map(|(index, label)| {
                let location = sources.get(label.span.source).locate(label.span.start());
                Placed { label, location, is_primary: index == 0 }
            })
            .collect();
        placed.sort_by_key(|placed| placed.label.span);
        let last_line = placed.iter().map(|placed| placed.location.line).max().unwrap_or(1);
        let room = width.saturating_sub(MARGIN + last_line.to_string().len());
        let mut groups: Vec<_> = placed
            .chunk_by(|first, second| share_a_snippet(first, second, sources, room))
            .collect();
        groups.sort_by_key(|group| !group.iter().any(|placed| placed.is_primary));
        let mut excerpts = Self { room, ..Self::default() };
        for group in groups {
            excerpts.add_snippet(sources.get(source_of(&group[0])), group);
        }
        excerpts
    }

    fn add_snippet(&mut self, source: &Source, mut group: &[Placed]) {
        let start = self.text.len();
        let first_line = group[0].location.line;
        let mut offset = line_start(&source.text, group[0].label.span.start());
        for line in first_line..=group[group.len() - 1].location.line {
            let end = offset + line_length(&source.text[offset..]);
            let (here, rest) =
                group.split_at(group.partition_point(|placed| placed.location.line == line));
            self.add_line(&source.text, offset..end, here);
            offset = source
                .text
                .len()
                .min(end + if source.text[end..].starts_with("\r\n") { 2 } else { 1 });
            group = rest;
        }
        self.snippets.push(Snippet {
            name: sanitised(&source.name),
            first_line,
            range: start..self.text.len(),
        });
        // Keeps a label at the start of the next snippet from counting as the end of this one.
        self.text.push('\n');
    }

    fn add_line(&mut self, text: &str, line: Range<usize>, labels: &[Placed]) {
        let focus = labels.first().map_or(line.start, |placed| placed.label.span.start());
        let is_long = fitting(text[line.clone()].chars(), self.room + 2) < line.len();
        let shown = if is_long {
            // A third of the room goes to the text before the first label.
            let from = focus - fitting(text[line.start..focus].chars().rev(), self.room / 3);
            from..from + fitting(text[from..line.end].chars(), self.room)
        } else {
            line.clone()
        };
        if shown.start > line.start {
            self.text.push('…');
        }
        // Pairs of an offset in the source and the same place in the excerpt.
        let mut offsets = Vec::new();
        let mut shown_end = shown.start;
        for c in text[shown].chars() {
            offsets.push((shown_end, self.text.len()));
            self.text.push(stand_in(
                c,
                labels.iter().any(|placed| placed.label.span.range().contains(&shown_end)),
            ));
            shown_end += c.len_utf8();
        }
        let end = self.text.len();
        let translate = |offset: usize| {
            offsets.iter().find(|&&(from, _)| from >= offset).map_or(end, |&(_, to)| to)
        };
        for placed in labels {
            let start = translate(placed.label.span.start());
            let stop = translate(placed.label.span.end());
            let text = Some(sanitised(&placed.label.text)).filter(|text| !text.is_empty());
            self.labels.push(match placed.is_primary {
                true => LabeledSpan::new_primary_with_span(text, start..stop),
                false => LabeledSpan::new_with_span(text, start..stop),
            });
            self.locations.push(placed.location);
        }
        self.text.push_str(if shown_end < line.end { "…\n" } else { "\n" });
    }

    /// Only the snippet that holds all of `span`, so that miette never merges two.
    fn snippet_of(&self, span: &SourceSpan) -> Option<&Snippet> {
        let holds = |snippet: &&Snippet| {
            snippet.range.contains(&span.offset())
                && span.offset() + span.len() <= snippet.range.end
        };
        self.snippets.iter().find(holds)
    }
}

fn source_of(placed: &Placed) -> SourceId {
    placed.label.span.source
}

fn share_a_snippet(first: &Placed, second: &Placed, sources: &Sources, room: usize) -> bool {
    if source_of(first) != source_of(second) {
        return false;
    }
    let text = &sources.get(source_of(first)).text;
    let between = &text[first.label.span.start()..second.label.span.start()];
    match second.location.line - first.location.line {
        0 => fitting(between.chars(), room / 2) == between.len(),
        lines => lines <= NEAR,
    }
}

/// The bytes of as many `characters` as fit in `room` columns.
fn fitting(characters: impl Iterator<Item = char>, room: usize) -> usize {
    let mut used = 0;
    let fits = |&c: &char| {
        // A character of no width may get a stand-in, or widen the one before it.
        used += if c == '\t' { TAB_WIDTH } else { c.width().unwrap_or(1).max(1) };
        used <= room
    };
    characters.take_while(fits).map(char::len_utf8).sum()
}

/// What to show for `c`. Under a label, even an invisible character needs something to point at.
fn stand_in(c: char, is_labelled: bool) -> char {
    match c {
        '\u{fe0e}' | '\u{fe0f}' => c,
        _ if is_labelled && (is_zero_width(c) || is_hidden_in_names(c) || c == '\u{ad}') => '�',
        _ if is_blank(c) && !is_zero_width(c) && c != '\t' => ' ',
        _ => visible(c),
    }
}

impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        _after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let snippet = self.snippet_of(span).ok_or(MietteError::OutOfBounds)?;
        // miette asks without context only to find the line and column for a heading.
        let heading = self.labels.iter().position(|label| before == 0 && label.inner() == span);
        let Location { line, column } = heading
            .map_or(Location { line: snippet.first_line, column: 1 }, |label| {
                self.locations[label]
            });
        let text = &self.text[snippet.range.clone()];
        Ok(Box::new(MietteSpanContents::new_named(
            snippet.name.clone(),
            text.as_bytes(),
            snippet.range.clone().into(),
            line - 1,
            column - 1,
            text.lines().count(),
        )))
    }
}
