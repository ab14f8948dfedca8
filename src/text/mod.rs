//! Plain text: its characters and lines, numbers in prose, and messages in the reader's language.

pub mod catalogue;
mod characters;
mod locale;
mod message;
mod particles;
mod prose;

pub use characters::{
    digit, is_blank, is_comma, is_digit, is_line_end, is_zero_width, line_length, line_start,
    lines, run_length, tidy_lines,
};
pub use locale::{Locale, Locales};
pub use message::Phrase;
pub(crate) use message::say;
pub use prose::{counted, grouped, pad_end, pad_start, paragraph};
