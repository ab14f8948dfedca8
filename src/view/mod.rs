//! One frame model, drawn as terminal text, JSON, HTML, SVG or Markdown.

mod frame;
mod html;
mod markdown;
mod phases;
mod replay;
mod svg;
pub mod terminal;
pub mod trace;

pub use frame::{Frame, Phase};
pub use phases::{for_each_phase, overview};
pub use replay::{Format, Replay, Shot, escaped, file_name};
