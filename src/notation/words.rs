//! The words for sides, directions, steps and amounts.

use std::fmt::{self, Display};

use crate::engine::{Direction, Move, Puzzle, Side, Step, Throw};

/// Each direction's arrow and word, in the judge's order.
pub const DIRECTION_NAMES: [(&str, &str); 8] = [
    ("←", "west"),
    ("↖", "northwest"),
    ("↑", "north"),
    ("↗", "northeast"),
    ("→", "east"),
    ("↘", "southeast"),
    ("↓", "south"),
    ("↙", "southwest"),
];

/// Any spelling of a direction, emoji included.
pub fn parse_direction(text: &str) -> Option<Direction> {
    let name = match text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']) {
        "⬅" => "←",
        "⬆" | "up" => "↑",
        "➡" => "→",
        "⬇" | "down" => "↓",
        name => name,
    };
    DIRECTION_NAMES
        .iter()
        .position(|&(arrow, word)| name == arrow || name == word)
        .map(|index| Direction::ALL[index])
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = match noun {
        _ if count == "1" => "",
        "index" => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A whole number, not negative, with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    for comma in (1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(comma, ',');
    }
    text
}

/// `text` wrapped for a terminal of 80 columns, with `indent` before each line.
pub fn paragraph(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(78)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false);
    textwrap::fill(
        text,
        options
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace),
    ) + "\n"
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}

impl Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(DIRECTION_NAMES[self.number() - 1].0)
    }
}

/// The statement that takes this step.
impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Throw(Throw { side, height }) => write!(f, "throw {side} {height}"),
            Self::Move(Move { direction, distance }) => write!(f, "move {direction} {distance}"),
        }
    }
}

/// What a world of this puzzle is called in a sentence.
impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cave => "cave",
            Self::Rain => "rain field",
        })
    }
}
