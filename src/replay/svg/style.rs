//! The sheet's fonts and colours.

use crate::puzzle::landing::Support;

pub const TEXT_FONT: &str = "system-ui, -apple-system, 'Segoe UI', 'Malgun Gothic', sans-serif";
pub const CODE_FONT: &str = "ui-monospace, Menlo, Consolas, monospace";

pub const PAPER: &str = "#fbfaf7";
pub const RULE: &str = "#d9d4c7";
pub const INK: &str = "#22303c";
pub const FAINT: &str = "#5f6c78";
pub const AIR: &str = "#ece7dc";
pub const MINERAL: &str = "#4b5a6b";
pub const FALLING: &str = "#f0a020";
pub const STICK: &str = "#b3261e";

/// For the mark of a rest, and for the words that explain it.
pub fn rest_colour(support: Support) -> &'static str {
    match support {
        Support::Floor | Support::Mineral => "#0b7a4b",
        Support::Hook => "#a21caf",
    }
}
