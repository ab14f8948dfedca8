//! Messages in the reader's language, and numbers in prose.

pub mod catalogue;
mod locale;
mod message;
mod particles;
mod prose;

pub use locale::Locale;
#[cfg(feature = "tools")]
pub use locale::Locales;
pub use message::Phrase;
pub(crate) use message::say;
#[cfg(feature = "cli")]
pub use prose::paragraph;
pub use prose::{counted, grouped, pad_end, pad_start};
