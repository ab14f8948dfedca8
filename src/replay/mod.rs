//! A run as frames, drawn as terminal text, JSON, HTML, SVG or Markdown.
//!
//! It uses `base` and `puzzle`, and `script` only to colour the source.

#[cfg(feature = "tools")]
mod caption;
#[cfg(feature = "tools")]
mod escape;
#[cfg(feature = "tools")]
mod format;
mod frame;
#[cfg(feature = "tools")]
mod html;
#[cfg(feature = "tools")]
mod markdown;
mod phases;
#[cfg(feature = "tools")]
mod run;
#[cfg(feature = "tools")]
mod section;
#[cfg(feature = "tools")]
mod svg;
pub mod terminal;
pub mod trace;

#[cfg(feature = "cli")]
pub use caption::Markup;
#[cfg(feature = "tools")]
pub use caption::{Draft, Passage, PassageKind};
#[cfg(feature = "tools")]
pub use escape::escaped;
#[cfg(feature = "tools")]
pub use format::Format;
pub use frame::{Frame, Phase};
pub use phases::for_each_phase;
#[cfg(feature = "cli")]
pub use phases::overview;
#[cfg(feature = "tools")]
pub use run::{Replay, file_name};
#[cfg(feature = "tools")]
pub use section::{Section, Subject};
