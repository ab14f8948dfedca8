//! A replay as Markdown, with a real table for each phase.

mod escape;

use std::fmt::Write;

use super::caption::{Markup, Passage, PassageKind};
use super::frame::{Frame, Mark};
use super::section::{Section, Shot, Subject};
use crate::base::i18n::{Phrase, say};
use crate::puzzle::engine::{Basket, Position, Puzzle, Snapshot};
use crate::replay::Replay;

const CAVE_KEY: Phrase = Phrase(
    "■ mineral, ▣ falling mineral, □ where it was, ✕ the mineral that was hit, → ← the stick.",
);
const RAIN_KEY: Phrase = Phrase(
    "☁ cloud; an amount in **bold** has just changed, and one in (brackets) was rained on but \
     copied nothing.",
);

pub fn draw(replay: &Replay) -> String {
    let mut text = format!("# {}\n", escape::heading(&replay.title));
    for (puzzle, key) in [(Puzzle::Cave, CAVE_KEY), (Puzzle::Rain, RAIN_KEY)] {
        if replay.frames().any(|frame| frame.puzzle() == puzzle) {
            let _ = write!(text, "\n{key}\n");
        }
    }
    for (section, shots) in replay.shots() {
        let _ = write!(text, "\n## {}\n", heading(section));
        text += &caption(&section.caption, replay.markup);
        text.extend(shots.into_iter().map(phase));
        if let Some(description) = section.landing.description() {
            let _ = write!(text, "\n{description}\n");
        }
    }
    text + &caption(&replay.closing, replay.markup)
}

fn heading(section: &Section) -> String {
    match section.subject {
        Subject::Step(command) => say!("Step {step}: `{command}`", step = section.step, command),
        Subject::Start | Subject::NewWorld(_) | Subject::Resumed => section.heading(),
    }
}

fn caption(passages: &[Passage], markup: Markup) -> String {
    let passage = |Passage { kind, text }: &Passage| match (kind, markup) {
        (PassageKind::Prose, Markup::Text) => format!("\n{}\n", escape::prose(text)),
        (PassageKind::Prose, Markup::Markdown) => format!("\n{text}\n"),
        // A world has no backquote that could close its fence.
        (PassageKind::Block, _) => format!("\n```text\n{text}\n```\n"),
    };
    passages.iter().map(passage).collect()
}

fn phase(shot: Shot) -> String {
    let line = format!("\n**{}**: {}\n", shot.frame.phase.word(), shot.frame.summary);
    if shot.is_idle() { line } else { format!("{line}\n{}", table(shot.frame)) }
}

fn table(frame: &Frame) -> String {
    let (rows, cols) = frame.cells.size();
    let line = |first: String, cell: &dyn Fn(usize) -> String| {
        (0..cols).fold(format!("| {first} |"), |line, col| format!("{line} {} |", cell(col))) + "\n"
    };
    let corner = match frame.puzzle() {
        Puzzle::Cave => say!("height"),
        Puzzle::Rain => say!("row"),
    };
    let head = line(corner.to_owned(), &|col| (col + 1).to_string())
        + &line("--:".to_owned(), &|_| ":-:".to_owned());
    (0..rows).fold(head, |table, row| {
        table + &line(format!("*{}*", frame.cells.row_number(row)), &|col| cell(frame, (row, col)))
    })
}

fn cell(frame: &Frame, position: Position) -> String {
    match (&frame.cells, frame.marks[position]) {
        (Snapshot::Rain(grid), mark) => basket(grid[position], mark),
        (_, Mark::Path) => if frame.flies_right() { "→" } else { "←" }.to_owned(),
        (_, Mark::Hit) => "✕".to_owned(),
        (_, Mark::Falling) => "▣".to_owned(),
        (_, Mark::Vacated) => "□".to_owned(),
        (Snapshot::Cave(grid), _) => if grid[position] { "■" } else { "·" }.to_owned(),
    }
}

fn basket(Basket { water, cloud }: Basket, mark: Mark) -> String {
    let amount = match mark {
        Mark::None => water.to_string(),
        Mark::RainedOn => format!("({water})"),
        _ => format!("**{water}**"),
    };
    if cloud { format!("{amount} ☁") } else { amount }
}
