//! The reserved words, each declared once for reports, completion and `:help`.

use crate::notation::{DIRECTION_NAMES, parse_direction};

pub struct Keyword {
    pub word: &'static str,
    /// How the statement is written.
    pub example: &'static str,
    pub meaning: &'static str,
}

const fn keyword(word: &'static str, example: &'static str, meaning: &'static str) -> Keyword {
    Keyword { word, example, meaning }
}

/// The words that start a statement.
#[rustfmt::skip]
pub const STATEMENTS: &[Keyword] = &[
    keyword("cave", "cave { .x; xx }", "Makes a cave current. `x` is a mineral and `.` is air; rows end at a line end or `;`."),
    keyword("rain", "rain { 0 1; 2 3 }", "Makes a rain field current. `8*` puts a cloud over a basket; with no `*` the usual four apply, unless the last row is `no clouds`."),
    keyword("use", "use random_cave(8, 8)", "Makes a world current."),
    keyword("throw", "throw left 3", "Throws a stick from that side, at a height counted from the floor. `throw 3` alternates sides, starting from the left."),
    keyword("move", "move ↗ 5", "Drifts the clouds, rains, copies and evaporates. The direction is an arrow, a word such as `northeast`, or the judge's number, 1 to 8."),
    keyword("print", "print \"total:\", water", "Prints values with spaces between them. Alone, prints the current world."),
    keyword("expect", "expect minerals == 8, \"why\"", "Stops the script if the condition is false. `expect cave { … }` and `expect rain { … }` compare the current world."),
    keyword("let", "let n = 3", "Declares a variable until the end of its block. Change it with `=`, `+=` or `-=`, or an item of it with `xs[0] = 1`."),
    keyword("if", "if n > 2 { … } else if n > 1 { … } else { … }", "Runs the first block whose condition is true."),
    keyword("else", "if n > 2 { … } else { … }", "Runs when the conditions before it were false."),
    keyword("repeat", "repeat 3 { … }", "Runs a block that many times."),
    keyword("while", "while minerals > 0 { … }", "Runs a block for as long as the condition is true."),
    keyword("for", "for i in 1 to 9 step 2 { … }", "Counts up to and including the end; `step` is optional. `for x in xs { … }` goes through a list or a string."),
    keyword("break", "break", "Leaves the loop."),
    keyword("continue", "continue", "Goes on to the loop's next round."),
    keyword("fn", "fn double(n) { return n * 2 }", "Defines a function, at the top level."),
    keyword("return", "return n * 2", "Leaves a function, with a value or without."),
    keyword("include", "include \"other.drip\"", "Runs another script or a judge input in place, at the top level."),
];

/// The reserved words that appear inside expressions, besides the compass points.
const EXPRESSION_WORDS: [&str; 10] =
    ["and", "or", "not", "in", "true", "false", "left", "right", "up", "down"];

pub fn statement(word: &str) -> Option<&'static Keyword> {
    STATEMENTS.iter().find(|keyword| keyword.word == word)
}

/// Whether `word` can only be the start of a statement, never part of an expression.
pub fn only_starts_statements(word: &str) -> bool {
    statement(word).is_some() && !matches!(word, "cave" | "rain")
}

pub fn starts_a_block(word: &str) -> bool {
    matches!(word, "if" | "else" | "while" | "for" | "repeat" | "fn")
}

pub fn expression_words() -> impl Iterator<Item = &'static str> {
    EXPRESSION_WORDS.into_iter().chain(DIRECTION_NAMES.map(|(_, word)| word))
}

pub fn is_reserved(word: &str) -> bool {
    statement(word).is_some() || EXPRESSION_WORDS.contains(&word) || parse_direction(word).is_some()
}
