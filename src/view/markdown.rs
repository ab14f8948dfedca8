//! A replay as Markdown, with a real table for each phase.

use std::fmt::Write;

use super::caption::Passage;
use super::frame::{Frame, Mark};
use super::replay::Replay;
use crate::diagnostic::characters::sanitised;
use crate::engine::{Position, Puzzle, Snapshot};

const CAVE_KEY: &str =
    "■ mineral, ▣ falling mineral, □ where it was, ✕ the mineral that was hit, → ← the stick.";
const RAIN_KEY: &str = "☁ cloud; an amount in **bold** has just changed.";

pub fn draw(replay: &Replay) -> String {
    let mut text = format!("# {}\n", code_span(&replay.title));
    for (puzzle, key) in [(Puzzle::Cave, CAVE_KEY), (Puzzle::Rain, RAIN_KEY)] {
        if replay.frames().any(|frame| frame.puzzle() == puzzle) {
            let _ = write!(text, "\n{key}\n");
        }
    }
    let caption = |passages: &[Passage]| -> String {
        passages.iter().map(|passage| code_block(&format!("{}\n", passage.text))).collect()
    };
    for section in &replay.sections {
        let _ = write!(text, "\n## {}\n{}", section.heading(), caption(&section.caption));
        for frame in &section.frames {
            let phase = frame.phase.name();
            let _ = write!(text, "\n**{phase}**: {}\n\n{}", frame.summary, table(frame));
        }
    }
    text + &caption(&replay.closing)
}

fn table(frame: &Frame) -> String {
    let (rows, cols) = frame.cells.size();
    let line = |first: String, cell: &dyn Fn(usize) -> String| {
        (0..cols).fold(format!("| {first} |"), |line, col| format!("{line} {} |", cell(col))) + "\n"
    };
    let corner = match frame.puzzle() {
        Puzzle::Cave => "height",
        Puzzle::Rain => "row",
    };
    let head = line(corner.to_owned(), &|col| (col + 1).to_string())
        + &line("--:".to_owned(), &|_| ":-:".to_owned());
    (0..rows).fold(head, |table, row| {
        table + &line(format!("*{}*", frame.cells.row_number(row)), &|col| cell(frame, (row, col)))
    })
}

fn cell(frame: &Frame, position: Position) -> String {
    match (&frame.cells, frame.marks[position]) {
        (Snapshot::Rain(grid), mark) => {
            let bold = if mark == Mark::None { "" } else { "**" };
            format!(
                "{bold}{}{bold}{}",
                grid[position].water,
                if grid[position].cloud { " ☁" } else { "" }
            )
        }
        (_, Mark::Path) => if frame.flies_right() { "→" } else { "←" }.to_owned(),
        (_, Mark::Hit) => "✕".to_owned(),
        (_, Mark::Falling) => "▣".to_owned(),
        (_, Mark::Vacated) => "□".to_owned(),
        (Snapshot::Cave(grid), _) => if grid[position] { "■" } else { "·" }.to_owned(),
    }
}

/// Backquotes that nothing in `text` can close. Inside them, Markdown and HTML mean nothing.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn code_span(text: &str) -> String {
    let text = sanitised(text).replace('\n', " ");
    let padding = if text.contains('`') { " " } else { "" };
    format!("{0}{padding}{text}{padding}{0}", fence(&text, 1))
}

fn code_block(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("\n{0}text\n{1}{0}\n", fence(text, 3), sanitised(text))
    }
}
