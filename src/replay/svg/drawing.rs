//! A part of the sheet, built from the top down, and the text in it.

use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::style::{CODE_FONT, INK};
use crate::replay::caption::{Passage, PassageKind};
use crate::replay::escaped;

pub const LINE: usize = 16;
/// The width of a column of text.
pub const GLYPH: usize = 7;
const PASSAGE_GAP: usize = 4;

/// Something drawn from its own top left corner.
pub struct Drawing {
    pub body: String,
    pub width: usize,
    pub height: usize,
}

impl Drawing {
    pub fn new(width: usize) -> Self {
        Self { body: String::new(), width, height: 0 }
    }

    /// Grows downwards to hold `part`.
    pub fn place(&mut self, part: &Self, x: usize, y: usize) {
        let _ = write!(self.body, "\n<g transform=\"translate({x} {y})\">{}</g>", part.body);
        self.height = self.height.max(y + part.height);
    }

    /// Adds lines of text below what is there, wrapped to the width.
    pub fn text(&mut self, text: &str, attributes: &str) {
        for line in text.lines() {
            for part in wrapped(line, self.width / GLYPH) {
                self.line(part, attributes);
            }
        }
    }

    /// Adds passages below what is there. A block is never wrapped: see [`block_width`].
    pub fn caption(&mut self, passages: &[Passage]) {
        let prose = format!(r#"fill="{INK}""#);
        let block =
            format!(r#"xml:space="preserve" font-family="{CODE_FONT}" font-size="11.5" {prose}"#);
        for Passage { kind, text } in passages {
            self.height += PASSAGE_GAP;
            match kind {
                PassageKind::Prose => self.text(text, &prose),
                PassageKind::Block => text.lines().for_each(|line| self.line(line, &block)),
            }
        }
    }

    fn line(&mut self, line: &str, attributes: &str) {
        self.height += LINE;
        let baseline = self.height - 4;
        let _ = write!(self.body, r#"<text y="{baseline}" {attributes}>{}</text>"#, escaped(line));
    }
}

/// The width that the printed worlds among `passages` need.
pub fn block_width(passages: &[Passage]) -> usize {
    let blocks = passages.iter().filter(|passage| passage.kind == PassageKind::Block);
    let lines = blocks.flat_map(|block| block.text.lines());
    lines.map(|line| line.width() * GLYPH).max().unwrap_or(0)
}

/// Breaks after a space where there is one.
fn wrapped(mut line: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    loop {
        let mut used = 0;
        let overflow = line.char_indices().find(|&(_, c)| {
            used += c.width().unwrap_or(1);
            used > columns
        });
        let Some((end, _)) = overflow else { break };
        let end = line[..end]
            .rfind(' ')
            .filter(|&space| line[..space].width() > columns / 3)
            .map_or(end, |space| space + 1);
        lines.push(&line[..end]);
        line = &line[end..];
    }
    lines.push(line);
    lines
}
