//! The style: where lines break, how far they are indented, and which separators are written.

use super::page::{Gap, Page};

/// What a pair of braces or brackets holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Statements,
    Rows,
    /// Values or names, with commas between.
    Items,
    OneValue,
}

#[derive(Clone, Copy)]
struct Pair {
    holds: Holds,
    /// Whether its contents go on lines of their own.
    is_tall: bool,
    /// The indent of its closing brace or bracket.
    indent: usize,
}

/// The last code that was written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Opener,
    Colon,
    TallCloser,
    Other,
}

pub struct Printer {
    pub page: Page,
    open: Vec<Pair>,
    last: Last,
    follows_comment: bool,
    /// Whether a tall pair has opened, and has no line yet.
    awaits_first_line: bool,
    /// The line break, if any, that the author left since the last thing written.
    gap: Gap,
    /// How many line ends have come in a row.
    line_ends: usize,
    /// Whether a `;` or `,` has been read. What follows it decides whether it is written.
    has_separator: bool,
}

impl Printer {
    pub fn new(page: Page) -> Self {
        Self {
            page,
            open: Vec::new(),
            last: Last::Opener,
            follows_comment: false,
            awaits_first_line: false,
            gap: Gap::Nothing,
            line_ends: 0,
            has_separator: false,
        }
    }

    pub fn line_ends(&mut self, count: usize) {
        self.line_ends += count;
        self.gap = self.gap.max(if self.line_ends > 1 { Gap::BlankLine } else { Gap::Line });
    }

    /// A `;`.
    pub fn end_statement(&mut self) {
        self.has_separator = self.last != Last::Opener;
        self.line_ends = 0;
    }

    pub fn comma(&mut self) {
        match self.open.last().map(|pair| pair.holds) {
            Some(Holds::Items) => self.end_statement(),
            _ => self.code(",", Gap::Nothing),
        }
    }

    pub fn colon(&mut self) {
        self.code(":", Gap::Nothing);
        self.last = Last::Colon;
    }

    /// Writes `else`. It joins a `}` that has a line to itself, but after a one-line branch it
    /// may start a line.
    pub fn otherwise(&mut self) {
        let joins = self.last == Last::TallCloser && !self.follows_comment;
        self.gap = self.gap.min(if joins { Gap::Space } else { Gap::Line });
        self.code("else", Gap::Space);
    }

    pub fn comment(&mut self, comment: &str) {
        let gap = self.take_gap(Gap::Nothing);
        self.page.comment(gap, self.inner_indent(), comment);
        self.follows_comment = true;
    }

    pub fn fence(&mut self, fence: &str) {
        self.gap = self.gap.max(Gap::Line);
        self.comment(fence);
    }

    /// `space` is what goes before it within a line.
    pub fn code(&mut self, code: &str, space: Gap) {
        let pair = self.open.last().copied();
        let holds = pair.map_or(Holds::Statements, |pair| pair.holds);
        let mut least = match holds {
            _ if self.awaits_first_line => Gap::Line,
            Holds::Items | Holds::OneValue if self.last == Last::Opener => Gap::Nothing,
            _ => space,
        };
        if std::mem::take(&mut self.has_separator) {
            match holds {
                Holds::Items => self.page.punctuate(','),
                _ if pair.is_none_or(|pair| pair.is_tall) => least = Gap::Line,
                _ => self.page.punctuate(';'),
            }
        }
        let gap = self.take_gap(least);
        self.page.code(gap, self.inner_indent(), code);
        self.last = Last::Other;
        self.follows_comment = false;
    }

    pub fn open(&mut self, opener: &str, space: Gap, holds: Holds, is_tall: bool) {
        self.code(opener, space);
        // A block closes under the start of its statement, whatever lines its head took.
        let indent =
            if holds == Holds::Statements { self.inner_indent() } else { self.page.indent() };
        self.open.push(Pair { holds, is_tall, indent });
        self.last = Last::Opener;
        self.awaits_first_line = is_tall;
    }

    pub fn close(&mut self, closer: &str) {
        let Some(pair) = self.open.pop() else { return };
        let is_empty = self.last == Last::Opener && !self.follows_comment;
        let gap = match pair.holds {
            Holds::Items if is_empty => Gap::Nothing,
            _ if pair.is_tall => Gap::Line,
            Holds::Statements | Holds::Rows if !is_empty => Gap::Space,
            _ => Gap::Nothing,
        };
        let has_items = !matches!(self.last, Last::Opener | Last::Colon);
        if pair.holds == Holds::Items && pair.is_tall && has_items {
            self.page.punctuate(',');
        }
        self.page.code(gap, pair.indent, closer);
        self.last = if gap == Gap::Line { Last::TallCloser } else { Last::Other };
        self.follows_comment = false;
        self.awaits_first_line = false;
        self.gap = Gap::Nothing;
        self.line_ends = 0;
        self.has_separator = false;
    }

    fn inner_indent(&self) -> usize {
        self.open.last().map_or(0, |pair| pair.indent + 1)
    }

    /// The author's line break, or else `least`. No pair starts with a blank line.
    fn take_gap(&mut self, least: Gap) -> Gap {
        let gap = std::mem::replace(&mut self.gap, Gap::Nothing).max(least);
        self.line_ends = 0;
        let is_first_line = gap >= Gap::Line && std::mem::take(&mut self.awaits_first_line);
        if is_first_line { Gap::Line } else { gap }
    }
}
