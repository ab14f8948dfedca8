//! Two worlds side by side, with the cells that differ in brackets.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{Window, cell_text};
use crate::base::i18n::{counted, grouped, pad_end, say};
use crate::puzzle::engine::{Position, Puzzle, Snapshot};

const MAX_ROWS: usize = 16;
/// Characters for each of the two grids, so that both fit in 80 columns.
const MAX_WIDTH: usize = 33;
/// How many of the differences outside the window are listed.
const MAX_LISTED: usize = 8;

pub struct Difference<'a> {
    pub worlds: [&'a Snapshot; 2],
    pub titles: [&'a str; 2],
}

impl Difference<'_> {
    pub fn draw(&self) -> String {
        let [first, second] = self.worlds;
        let size = first.size();
        if size != second.size() || first.puzzle() != second.puzzle() {
            let describe =
                |side: usize| format!("{}: {}", self.titles[side], describe(self.worlds[side]));
            return format!("{}\n{}", describe(0), describe(1));
        }
        let positions = (0..size.0).flat_map(|row| (0..size.1).map(move |col| (row, col)));
        let differing = positions.filter(|&position| self.differs(position));
        let width =
            self.widest_cell(&Window::holding(differing.clone(), size, (MAX_ROWS, MAX_WIDTH)));
        let window = Window::holding(differing.clone(), size, (MAX_ROWS, MAX_WIDTH / (width + 2)));
        let gutter = size.0.to_string().len();
        let half = (window.cols.len() * (width + 2)).max(self.titles[0].width() + 1);
        let mut text =
            format!("{:gutter$}  {}   {}\n", "", pad_end(self.titles[0], half), self.titles[1]);
        for row in window.rows.clone() {
            let [left, right] = self.worlds.map(|world| self.row(world, row, &window, width));
            let number = first.row_number(row);
            let _ = writeln!(text, "{number:gutter$} {left:half$}   {}", right.trim_end());
        }
        let mut outside = differing.clone().filter(|&position| !window.contains(position));
        let count = differing.count();
        let shown = count - outside.clone().count();
        text += &match count {
            0 => say!("no cell differs").to_owned(),
            1 => say!("1 cell differs, in [ ]").to_owned(),
            _ if shown == count => say!("{count} cells differ, in [ ]", count = grouped(count)),
            _ => {
                say!("{count} cells differ, {shown} of them in [ ]", count = grouped(count), shown)
            }
        };
        text.extend(window.caption(first.puzzle()).map(|caption| format!("; {caption}")));
        for position in outside.by_ref().take(MAX_LISTED) {
            text += &format!("\n{}", self.cell_in_words(position));
        }
        match outside.count() {
            0 => text,
            more => text + "\n" + &say!("and {count} more", count = grouped(more)),
        }
    }

    fn cell_in_words(&self, (row, col): Position) -> String {
        let [first, second] = self.worlds.map(|world| cell_text(world, (row, col)));
        let cells = format!("{} [{first}], {} [{second}]", self.titles[0], self.titles[1]);
        let number = self.worlds[0].row_number(row);
        match self.worlds[0].puzzle() {
            Puzzle::Cave => say!(
                "also height {number}, column {column}: {cells}",
                number,
                column = col + 1,
                cells
            ),
            Puzzle::Rain => {
                say!("also row {number}, column {column}: {cells}", number, column = col + 1, cells)
            }
        }
    }

    fn differs(&self, position: Position) -> bool {
        match self.worlds {
            [Snapshot::Cave(first), Snapshot::Cave(second)] => first[position] != second[position],
            [Snapshot::Rain(first), Snapshot::Rain(second)] => first[position] != second[position],
            _ => true,
        }
    }

    fn widest_cell(&self, window: &Window) -> usize {
        let positions =
            window.rows.clone().flat_map(|row| window.cols.clone().map(move |col| (row, col)));
        positions
            .flat_map(|position| self.worlds.map(|world| cell_text(world, position).len()))
            .max()
            .unwrap_or(1)
    }

    fn row(&self, world: &Snapshot, row: usize, window: &Window, width: usize) -> String {
        window.cols.clone().fold(String::new(), |mut line, col| {
            let cell = cell_text(world, (row, col));
            let cell =
                if self.differs((row, col)) { format!("[{cell}]") } else { format!("{cell} ") };
            let _ = write!(line, "{cell:>0$}", width + 2);
            line
        })
    }
}

fn describe(world: &Snapshot) -> String {
    let (rows, cols) = world.size();
    let rows = counted(rows, "row");
    let cols = counted(cols, "column");
    match world.puzzle() {
        Puzzle::Cave => say!("a cave of {rows} and {cols}", rows, cols),
        Puzzle::Rain => say!("a rain field of {rows} and {cols}", rows, cols),
    }
}
