//! Which blocks and brackets the author wrote over several lines.

use crate::base::text::is_line_end;
use crate::script::syntax::scanner::{Kind, Tokens};

struct Opener {
    start: usize,
    is_block: bool,
    /// Whether a line ends directly inside it.
    has_own_line_end: bool,
    /// How many line ends and tall grids came before it.
    breaks_before: usize,
}

/// Where each of them starts, in order.
///
/// A block is tall if a line ends anywhere in it. Brackets are only if one ends between their
/// own tokens, so that `f(cave {` stays together.
pub fn starts(text: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut open: Vec<Opener> = Vec::new();
    let mut breaks = 0;
    for token in Tokens::new(text) {
        match (token.kind, token.text) {
            (Kind::LineEnd, _) => {
                breaks += 1;
                if let Some(opener) = open.last_mut() {
                    opener.has_own_line_end = true;
                }
            }
            (Kind::Grid { .. }, grid) if grid.contains(is_line_end) => breaks += 1,
            (Kind::Symbol, "(" | "[" | "{") => open.push(Opener {
                start: token.start,
                is_block: token.text == "{",
                has_own_line_end: false,
                breaks_before: breaks,
            }),
            (Kind::Symbol, ")" | "]" | "}") => {
                let tall = open.pop().filter(|opener| {
                    opener.has_own_line_end || opener.is_block && breaks > opener.breaks_before
                });
                starts.extend(tall.map(|opener| opener.start));
            }
            _ => {}
        }
    }
    starts.sort_unstable();
    starts
}
