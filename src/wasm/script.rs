//! The text in the page's editor, whose offsets count UTF-16 units and whose lines end in `\n`.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;

use crate::base::source::{Source, Sources};
use crate::session::Text;

pub struct Script {
    pub sources: Sources,
    pub source: Rc<Source>,
    /// The last offset converted, in bytes and in units. Most come in order.
    last: Cell<(usize, usize)>,
}

/// In the editor's offsets.
#[derive(Serialize)]
pub struct Stretch {
    from: usize,
    to: usize,
}

#[derive(Serialize)]
pub struct Edit {
    #[serde(flatten)]
    pub at: Stretch,
    pub insert: String,
}

impl Script {
    pub fn new(mut text: String) -> Self {
        // Decoding would drop a byte-order mark, and so shift every offset.
        if let Some(rest) = text.strip_prefix('\u{feff}') {
            text = format!(" {rest}");
        }
        let mut sources = Sources::default();
        let source = sources.add("<script>", text);
        Self { sources, source, last: Cell::default() }
    }

    pub fn text(&self) -> Text {
        Text::new(&self.source.name, self.source.text.as_bytes())
    }

    pub fn byte_offset(&self, units: usize) -> usize {
        let mut passed = 0;
        let next = self.source.text.char_indices().find(|(_, c)| {
            passed += c.len_utf16();
            passed > units
        });
        next.map_or(self.source.text.len(), |(offset, _)| offset)
    }

    pub fn stretch(&self, bytes: Range<usize>) -> Stretch {
        Stretch { from: self.units(bytes.start), to: self.units(bytes.end) }
    }

    fn units(&self, offset: usize) -> usize {
        let text = &self.source.text;
        let offset = text.floor_char_boundary(offset);
        let (start, before) =
            Some(self.last.get()).filter(|last| last.0 <= offset).unwrap_or_default();
        let units = before + text[start..offset].encode_utf16().count();
        self.last.set((offset, units));
        units
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_convert_in_any_order() {
        let script = Script::new("a높😀b".to_owned());
        for (bytes, units) in [(1, 1), (8, 4), (4, 2), (9, 5), (0, 0)] {
            assert_eq!(script.units(bytes), units);
            assert_eq!(script.byte_offset(units), bytes);
        }
    }
}
