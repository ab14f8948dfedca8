//! Telling a script from a judge input.

use std::path::Path;

use super::syntax::{self, Keyword};
use crate::base::source::{Source, has_ending};
use crate::puzzle::input::{Line, Lines, starts_like_an_input};

/// Whether to read `source` as a judge input. A `.drip` file, or text that parses as a script,
/// is a script. So is text that is neither, unless it starts the way a judge input does.
pub fn is_judge_input(source: &Source, path: Option<&Path>) -> bool {
    if path.is_some_and(|path| has_ending(path, "drip")) {
        return false;
    }
    let lines = Lines::new(source);
    if lines.is_commented {
        return starts_like_an_input(source);
    }
    let starts_statement =
        |line: &Line| Keyword::starting(line.text).is_some_and(Keyword::starts_statements);
    let first = lines.clone().find(|line| !line.is_title() || starts_statement(line));
    // Rows of `xx` and lone numbers parse, as names and values, but no script is made of them.
    let is_all_data = || lines.clone().nth(2).is_some() && lines.clone().all(|line| line.is_data());
    first.is_some_and(|line| line.is_data() || line.has_data_after_fence())
        && (!syntax::accepts(source) || is_all_data())
}
