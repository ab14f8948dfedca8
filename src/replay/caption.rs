//! What a script printed, as a replay shows it.

use serde::Serialize;

use crate::base::diagnostic::characters::sanitised;

/// How a Markdown replay reads printed text. The other formats always read it as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Markup {
    #[default]
    Text,
    Markdown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum PassageKind {
    Prose,
    /// A printed world.
    Block,
}

/// One printed world, or all the text between two. It has no line end at either end.
#[derive(Clone, Debug, Serialize)]
pub struct Passage {
    pub kind: PassageKind,
    pub text: String,
}

/// Printed text that is still arriving.
#[derive(Default)]
pub struct Draft {
    passages: Vec<Passage>,
    bytes: usize,
}

impl Draft {
    /// Text of the same kind as the last continues its passage.
    pub fn push(&mut self, kind: PassageKind, text: &str) {
        self.bytes += text.len();
        match self.passages.last_mut() {
            Some(last) if last.kind == kind => last.text += text,
            _ => self.passages.push(Passage { kind, text: text.to_owned() }),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn finish(self) -> Vec<Passage> {
        self.passages
            .into_iter()
            .filter(|passage| !passage.text.trim().is_empty())
            .map(|Passage { kind, text }| Passage {
                kind,
                text: sanitised(text.trim_matches('\n')),
            })
            .collect()
    }
}
