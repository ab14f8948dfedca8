//! The words for sides, directions, steps and puzzles.

use std::fmt::{self, Display};

use crate::puzzle::engine::{Direction, Move, Puzzle, Side, Step, Throw};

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

/// The word that starts a literal of this puzzle.
pub fn literal_keyword(puzzle: Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Cave => "cave",
        Puzzle::Rain => "rain",
    }
}
