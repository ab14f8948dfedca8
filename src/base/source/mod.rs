//! Source text: decoding it, and finding places in it.

mod encoding;
mod lines;

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

#[cfg(feature = "cli")]
pub use self::encoding::encode_like;
pub use self::encoding::{Undecodable, decode};
use self::lines::LineIndex;
pub use self::lines::Location;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceId(u32);

impl SourceId {
    /// Whether a session started from this source, and did not include it.
    #[cfg(feature = "cli")]
    pub fn is_first(self) -> bool {
        self.0 == 0
    }
}

/// Byte offsets into one source. The limit on source size keeps them within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub source: SourceId,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(source: SourceId, range: Range<usize>) -> Self {
        Self { source, start: range.start as u32, end: range.end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// The part at `range`, counted from this span's start.
    pub fn part(self, range: Range<usize>) -> Self {
        Self::new(self.source, self.start() + range.start..self.start() + range.end)
    }

    /// The empty span just after this one.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }
}

#[derive(Debug)]
pub struct Source {
    pub id: SourceId,
    pub name: String,
    pub text: String,
    lines: OnceCell<LineIndex>,
}

impl Source {
    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn locate(&self, offset: usize) -> Location {
        self.lines.get_or_init(|| LineIndex::new(&self.text)).locate(&self.text, offset)
    }
}

/// Every source seen so far. None is ever removed, so a span stays good.
#[derive(Debug, Default)]
pub struct Sources(Vec<Rc<Source>>);

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: String) -> Rc<Source> {
        let id = SourceId(self.0.len() as u32);
        let source = Rc::new(Source { id, name: name.into(), text, lines: OnceCell::new() });
        self.0.push(Rc::clone(&source));
        source
    }

    /// In the order in which they were added.
    #[cfg(feature = "tools")]
    pub fn iter(&self) -> impl Iterator<Item = &Rc<Source>> {
        self.0.iter()
    }

    pub fn get(&self, id: SourceId) -> &Source {
        &self.0[id.0 as usize]
    }

    pub fn slice(&self, span: Span) -> &str {
        self.get(span.source).slice(span)
    }

    /// Where `span` starts, as `file:line:column`.
    pub fn place(&self, span: Span) -> String {
        let source = self.get(span.source);
        let Location { line, column } = source.locate(span.start());
        format!("{}:{line}:{column}", source.name)
    }
}

/// Whether `path` ends in `.ending`, in either case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}
