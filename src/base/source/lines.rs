//! Turning byte offsets into lines and columns.

use crate::base::text::line_start;

/// Bytes between entries of the index, which so stays tiny however many lines there are.
const CHUNK: usize = 4096;

/// Both count from 1; the column is in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub line: usize,
    pub column: usize,
}

/// The number of line ends before each chunk.
#[derive(Debug)]
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let mut before = vec![0];
        for start in (0..text.len()).step_by(CHUNK) {
            before.push(
                before[start / CHUNK] + line_ends(text, start, text.len().min(start + CHUNK)),
            );
        }
        Self(before)
    }

    pub fn locate(&self, text: &str, offset: usize) -> Location {
        let chunk = offset / CHUNK;
        Location {
            line: self.0[chunk] + line_ends(text, chunk * CHUNK, offset) + 1,
            column: text[line_start(text, offset)..offset].chars().count() + 1,
        }
    }
}

/// CR LF counts once, at its CR.
fn line_ends(text: &str, start: usize, end: usize) -> usize {
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[start..end]).map(|at| start + at);
    ends.filter(|&at| bytes[at] == b'\r' || at == 0 || bytes[at - 1] != b'\r').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once_across_chunks() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = format!("x{ending}").repeat(5000) + "높이\t=";
            let found = LineIndex::new(&text).locate(&text, text.len() - 1);
            assert_eq!(found, Location { line: 5001, column: 4 });
        }
    }
}
