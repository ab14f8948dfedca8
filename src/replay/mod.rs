//! A run as frames, drawn as terminal text, JSON, HTML, SVG or Markdown.
//!
//! It uses `base` and `puzzle`, and `script` only to colour the source.

mod caption;
mod escape;
mod format;
mod frame;
mod html;
mod markdown;
mod phases;
mod run;
mod section;
mod svg;
pub mod terminal;
pub mod trace;

pub use caption::{Draft, Markup, Passage, PassageKind};
pub use escape::escaped;
pub use format::Format;
pub use frame::{Frame, Phase};
pub use phases::{for_each_phase, overview};
pub use run::{Replay, file_name};
pub use section::{Section, Subject};
