//! Comparing output with a golden file.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, group_diff_ops};

use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::clipped;
use crate::base::diff::diff_lines;
use crate::base::i18n::say;
use crate::base::text::tidy_lines;

const SHOWN_LINES: usize = 40;
const LINE_CHARACTERS: usize = 200;

/// A short diff, unless the two differ only in line ends and trailing space.
pub fn difference(expected: &str, actual: &str) -> Option<String> {
    let expected = tidy_lines(expected);
    let actual = tidy_lines(actual);
    if expected == actual {
        return None;
    }
    let [old, new] = [&expected, &actual].map(|text| text.lines().collect::<Vec<_>>());
    let mut text = String::new();
    let mut room = SHOWN_LINES;
    for group in group_diff_ops(diff_lines(&old, &new), 2) {
        let line = group[0].old_range().start + 1;
        let _ = writeln!(text, "@@ {}", say!("line {line} (- expected, + actual)", line));
        for change in group.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            let Some(left) = room.checked_sub(1) else {
                return Some(text + say!("… and more") + "\n");
            };
            room = left;
            let style = match change.tag() {
                ChangeTag::Equal => Style::new(),
                ChangeTag::Delete => AnsiColor::Red.on_default(),
                ChangeTag::Insert => AnsiColor::Cyan.on_default(),
            };
            let _ = writeln!(
                text,
                "{style}{}{}{style:#}",
                change.tag(),
                sanitised(&clipped(change.value(), LINE_CHARACTERS))
            );
        }
    }
    Some(text)
}
