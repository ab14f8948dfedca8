//! What the parser remembers between statements, so that one mistake gets one report.

use super::tree::Block;
use crate::base::source::{Source, Span};
use crate::base::text::{is_blank, line_start, run_length};

#[derive(Default)]
pub struct Recovery<'a> {
    /// Reserved words that the script has tried to use as names.
    pub misused: Vec<&'a str>,
    /// The last `}`, and the last one that ended a broken statement.
    pub closer: Span,
    pub broken_closer: Span,
    /// The `{` of the innermost block that has no `}`.
    pub unclosed: Option<Span>,
    /// The `{` of the first block whose `}` is left of its head: the likely one to lack its own.
    pub outdented: Option<Span>,
}

impl Recovery<'_> {
    /// `head` is where the block's statement starts.
    pub fn end_block(&mut self, block: &Block, head: usize, source: &Source) {
        self.closer = block.closer();
        if !block.is_closed {
            self.unclosed.get_or_insert(block.opener());
            return;
        }
        let before = &source.text[..self.closer.start()];
        let line = before.trim_end_matches(is_blank);
        let head_indent = || run_length(&source.text[line_start(&source.text, head)..], is_blank);
        if line.ends_with(['\n', '\r']) && before.len() - line.len() < head_indent() {
            self.outdented.get_or_insert(block.opener());
        }
    }
}
