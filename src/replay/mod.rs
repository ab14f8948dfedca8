//! One frame model, drawn as terminal text, JSON, HTML, SVG or Markdown.

mod caption;
mod frame;
mod html;
pub mod landing;
mod markdown;
mod phases;
mod replay;
mod section;
mod svg;
pub mod terminal;
pub mod trace;

pub use caption::{Draft, Markup, Passage, PassageKind};
pub use frame::{Frame, Phase};
pub use phases::{for_each_phase, overview};
pub use replay::{Format, Replay, escaped, file_name};
pub use section::{Section, Subject};
