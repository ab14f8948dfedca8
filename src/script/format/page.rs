//! The text being written: its lines, their indents and their ends.

use crate::base::budget::limits;

const INDENT: &str = "  ";

/// What goes before a token, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    Space,
    Line,
    BlankLine,
}

pub struct Page {
    text: String,
    line_end: &'static str,
    /// The indent of the last line, in levels.
    indent: usize,
    /// The end of the last token that is not a comment.
    code_end: usize,
}

impl Page {
    /// An empty page, with the kind of line end that `original` has most of.
    pub fn like(original: &str) -> Self {
        let both = original.matches("\r\n").count();
        let alone = |end: char| original.matches(end).count() - both;
        // The last wins a tie.
        let counts = [("\r", alone('\r')), ("\r\n", both), ("\n", alone('\n'))];
        let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
        let line_end = commonest.map_or("\n", |(end, _)| end);
        Self { text: String::with_capacity(original.len()), line_end, indent: 0, code_end: 0 }
    }

    pub fn indent(&self) -> usize {
        self.indent
    }

    /// Indents can make a script hundreds of times larger, so a full page takes no more.
    pub fn is_full(&self) -> bool {
        self.text.len() > limits::SOURCE_BYTES
    }

    /// `indent` counts only if `gap` starts a line.
    pub fn code(&mut self, gap: Gap, indent: usize, code: &str) {
        self.write(gap, indent, code);
        self.code_end = self.text.len();
    }

    pub fn comment(&mut self, gap: Gap, indent: usize, comment: &str) {
        if gap < Gap::Line && !self.text.is_empty() {
            self.text.push_str("  ");
            self.write(Gap::Nothing, indent, comment);
        } else {
            self.write(gap, indent, comment);
        }
    }

    /// Adds `mark` to the last code, ahead of any comments that have followed it.
    pub fn punctuate(&mut self, mark: char) {
        self.text.insert(self.code_end, mark);
    }

    /// The finished text, or `None` if it is larger than the limit on source size.
    pub fn finish(mut self) -> Option<String> {
        if !self.text.is_empty() {
            self.text.push_str(self.line_end);
        }
        (!self.is_full()).then_some(self.text)
    }

    fn write(&mut self, gap: Gap, indent: usize, token: &str) {
        if self.is_full() {
            return;
        }
        match gap {
            _ if self.text.is_empty() => {}
            Gap::Nothing => {}
            Gap::Space => self.text.push(' '),
            Gap::Line => self.start_line(indent),
            Gap::BlankLine => {
                self.text.push_str(self.line_end);
                self.start_line(indent);
            }
        }
        self.text.push_str(token);
    }

    fn start_line(&mut self, indent: usize) {
        self.text.push_str(self.line_end);
        self.text.extend(std::iter::repeat_n(INDENT, indent));
        self.indent = indent;
    }
}
