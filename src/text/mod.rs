//! Plain text: its characters and lines, and numbers in prose.

mod characters;
mod prose;

pub use characters::{
    digit, is_blank, is_comma, is_digit, is_line_end, is_zero_width, line_length, line_start,
    lines, run_length, tidy_lines,
};
pub use prose::{counted, grouped, paragraph};
