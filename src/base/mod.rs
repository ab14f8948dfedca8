//! What any part may need: limits, text, translations, source files and error reports.
//!
//! It knows no puzzle, and uses no other folder.

pub mod budget;
pub mod diagnostic;
#[cfg(feature = "cli")]
pub mod diff;
pub mod fence;
pub mod i18n;
pub mod source;
pub mod text;
