//! One frame model, drawn as terminal text, JSON, HTML, SVG or Markdown.

mod frame;
mod html;
mod markdown;
mod phases;
mod reel;
mod svg;
pub mod terminal;
pub mod trace;

pub use frame::Frame;
pub use phases::{for_each_phase, overview};
pub use reel::{Format, Reel, Shot, file_name};
