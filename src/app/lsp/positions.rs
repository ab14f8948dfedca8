//! Byte offsets as the protocol's lines and UTF-16 columns, and back.

use std::cell::Cell;
use std::ops;

use lsp_types::{Position, Range};

use crate::base::text::line_length;

pub struct Positions<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The last offset that was asked for, and its column. A long line is then counted only once.
    last: Cell<(usize, usize)>,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let ends = ends.filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        Self { text, starts, last: Cell::default() }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let start = self.starts[line];
        let known = Some(self.last.get()).filter(|(last, _)| (start..=offset).contains(last));
        let (from, before) = known.unwrap_or((start, 0));
        let column = before + self.text[from..offset].encode_utf16().count();
        self.last.set((offset, column));
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, range: ops::Range<usize>) -> Range {
        Range::new(self.position(range.start), self.position(range.end))
    }

    /// A position past the end of its line or of the text means that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let line = &self.text[start..][..line_length(&self.text[start..])];
        let mut units = 0;
        let past = line.char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units > position.character as usize
        });
        start + past.map_or(line.len(), |(at, _)| at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_after_every_line_end() {
        let text = "a\r\n높😀b\rc\n";
        let lines = Positions::new(text);
        for (offset, line, column) in [(1, 0, 1), (3, 1, 0), (10, 1, 3), (12, 2, 0), (14, 3, 0)] {
            assert_eq!(lines.position(offset), Position::new(line, column));
            assert_eq!(lines.offset(Position::new(line, column)), offset);
        }
        let beyond =
            [(0, 9), (1, 2), (9, 0)].map(|(line, at)| lines.offset(Position::new(line, at)));
        assert_eq!(beyond, [1, 6, 14]);
    }
}
