//! A frame for a terminal. Colour only repeats what the characters already say.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::frame::{Frame, Mark, Phase};
use super::phases::for_each_phase;
use crate::base::i18n::say;
use crate::puzzle::engine::{Position, Puzzle, Snapshot, Step, World};
use crate::puzzle::notation::Window;

pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();
const HIT: Style = AnsiColor::Red.on_default().bold();
const FALLING: Style = AnsiColor::Yellow.on_default().bold();
const GAINED: Style = AnsiColor::Cyan.on_default().bold();
const CLOUD: Style = AnsiColor::Magenta.on_default().bold();

/// The lines and the characters in a line that a grid may take, its numbering included.
#[derive(Clone, Copy)]
pub struct Room {
    pub lines: usize,
    pub width: usize,
}

impl Room {
    pub const UNLIMITED: Self = Self { lines: usize::MAX, width: usize::MAX };
}

/// What `explain` prints: each phase of the step, or with no step the world and its numbers.
pub fn explanation(world: &World, step: Option<Step>, room: Room) -> String {
    let Some(step) = step else {
        let frame = Frame::start(world);
        return headed(&frame.summary, &picture(&frame, room, Numbers::RowsAndColumns));
    };
    let mut text = String::new();
    let _ = for_each_phase(world, step, |frame| {
        text.write_str(&headed(&frame.heading(), &draw(&frame, room)))
    });
    text
}

pub fn headed(heading: &str, picture: &str) -> String {
    format!("{STRONG}{heading}{STRONG:#}\n{picture}")
}

/// The grid with its marks, cropped to the room, and a key to the marks that it shows.
pub fn draw(frame: &Frame, room: Room) -> String {
    picture(frame, room, Numbers::Rows)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbers {
    Rows,
    RowsAndColumns,
}

fn picture(frame: &Frame, room: Room, numbers: Numbers) -> String {
    let size = frame.cells.size();
    let gutter = size.0.to_string().len() + 2;
    let cell_width = match &frame.cells {
        Snapshot::Cave(_) => 1,
        Snapshot::Rain(grid) => {
            let last_column = (numbers == Numbers::RowsAndColumns).then_some(size.1 as u64);
            let widest = grid.cells().iter().map(|basket| basket.water).chain(last_column).max();
            widest.unwrap_or(0).to_string().len() + 2
        }
    };
    // A basket brings a space of its own.
    let gap = match frame.puzzle() {
        Puzzle::Cave => "  ",
        Puzzle::Rain => " ",
    };
    let window = Window::around(
        frame.focus,
        size,
        (room.lines, room.width.saturating_sub(gutter + 2) / cell_width),
    );
    let mut text = String::new();
    if numbers == Numbers::RowsAndColumns {
        for line in column_numbers(frame.puzzle(), window.cols.clone(), cell_width) {
            let _ = writeln!(text, "{:gutter$}{gap}{FAINT}{}{FAINT:#}", "", line.trim_end());
        }
    }
    let mut key = Vec::new();
    for row in window.rows.clone() {
        let mut line = format!("{FAINT}{:>gutter$}{FAINT:#}{gap}", frame.cells.row_number(row));
        for col in window.cols.clone() {
            let (symbol, meaning, style) = look(frame, (row, col));
            let _ = match &frame.cells {
                Snapshot::Cave(_) => write!(line, "{style}{symbol}{style:#}"),
                Snapshot::Rain(grid) => write!(
                    line,
                    " {style}{:>1$}{symbol}{style:#}",
                    grid[(row, col)].water,
                    cell_width - 2
                ),
            };
            if !meaning.is_empty() && !key.contains(&(symbol, meaning, style)) {
                key.push((symbol, meaning, style));
            }
        }
        let _ = writeln!(text, "{}", line.trim_end());
    }
    key.sort_by_key(|&(symbol, ..)| symbol);
    let key: Vec<_> = key
        .into_iter()
        .map(|(symbol, meaning, style)| {
            format!("{style}{symbol}{style:#} {FAINT}{meaning}{FAINT:#}")
        })
        .collect();
    if !key.is_empty() {
        let _ = writeln!(text, "{:gutter$}  {}", "", key.join("   "));
    }
    if let Some(caption) = window.caption(frame.puzzle()) {
        let _ = writeln!(text, "{:gutter$}  {FAINT}{caption}{FAINT:#}", "");
    }
    text
}

/// A cave's cells are one character wide, so each of its numbers is written downwards.
fn column_numbers(puzzle: Puzzle, cols: Range<usize>, cell_width: usize) -> Vec<String> {
    let numbers = cols.start + 1..=cols.end;
    let digit = |number: usize, place: u32| match number / 10usize.pow(place) {
        0 => ' ',
        digits => char::from(b'0' + (digits % 10) as u8),
    };
    match puzzle {
        Puzzle::Cave => (0..=cols.end.ilog10())
            .rev()
            .map(|place| numbers.clone().map(|number| digit(number, place)).collect())
            .collect(),
        Puzzle::Rain => {
            vec![numbers.map(|number| format!("{number:>0$} ", cell_width - 1)).collect()]
        }
    }
}

/// A cave's cell or what follows a basket's amount, what that means, and its style.
fn look(frame: &Frame, position: Position) -> (char, &'static str, Style) {
    match (frame.marks[position], &frame.cells) {
        (Mark::Path, _) => ('-', say!("stick"), HIT),
        (Mark::Hit, _) => ('*', say!("hit"), HIT),
        (Mark::Refilled, _) => ('@', say!("hit, then filled"), HIT),
        (Mark::Falling, _) if frame.phase == Phase::Hit => ('o', say!("loose"), FALLING),
        (Mark::Falling, _) => ('o', say!("fell"), FALLING),
        (Mark::Vacated, _) => (':', say!("was here"), FALLING),
        (Mark::Gained, _) => ('+', say!("gained water"), GAINED),
        (Mark::Evaporated, _) => ('*', say!("new cloud, lost 2"), CLOUD),
        (Mark::None, Snapshot::Cave(grid)) => {
            (if grid[position] { 'x' } else { '.' }, "", Style::new())
        }
        (Mark::None, Snapshot::Rain(grid)) if grid[position].cloud => ('*', say!("cloud"), CLOUD),
        (Mark::None, Snapshot::Rain(_)) | (Mark::RainedOn, _) => (' ', "", Style::new()),
    }
}
