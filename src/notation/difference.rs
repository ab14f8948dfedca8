//! Two worlds side by side, with the cells that differ in brackets.

use std::fmt::Write;

use super::{Window, cell_text, counted};
use crate::engine::{Position, Snapshot};

const MAX_ROWS: usize = 16;
/// Characters for each of the two grids, so that both fit in 80 columns.
const MAX_WIDTH: usize = 33;

pub struct Difference<'a> {
    pub worlds: [&'a Snapshot; 2],
    pub titles: [&'a str; 2],
}

impl Difference<'_> {
    pub fn draw(&self) -> String {
        let [first, second] = self.worlds;
        let size = first.size();
        if size != second.size() || std::mem::discriminant(first) != std::mem::discriminant(second)
        {
            let describe =
                |side: usize| format!("{}: {}", self.titles[side], describe(self.worlds[side]));
            return format!("{}\n{}", describe(0), describe(1));
        }
        let positions = (0..size.0).flat_map(|row| (0..size.1).map(move |col| (row, col)));
        let mut differing = positions.filter(|&position| self.differs(position));
        let focus = differing.next();
        let count = differing.count() + usize::from(focus.is_some());
        let focus = focus.unwrap_or_default();

        let width = self.widest_cell(&Window::around(focus, size, (MAX_ROWS, MAX_WIDTH)));
        let window = Window::around(focus, size, (MAX_ROWS, MAX_WIDTH / (width + 2)));
        let is_cave = matches!(first, Snapshot::Cave(_));
        let gutter = size.0.to_string().len();
        let half = (window.cols.len() * (width + 2)).max(self.titles[0].len() + 1);
        let mut text = format!("{:gutter$}  {:half$}   {}\n", "", self.titles[0], self.titles[1]);
        for row in window.rows.clone() {
            let [left, right] = self.worlds.map(|world| self.row(world, row, &window, width));
            let number = if is_cave { size.0 - row } else { row + 1 };
            let _ = writeln!(text, "{number:gutter$} {left:half$}   {}", right.trim_end());
        }
        text += &match count {
            0 => "no cell differs".to_owned(),
            1 => "1 cell differs, in [ ]".to_owned(),
            _ => format!("{} differ, in [ ]", counted(count, "cell")),
        };
        text.extend(window.caption(is_cave).map(|caption| format!("; {caption}")));
        text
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
    format!("a {} of {} and {}", world.puzzle(), counted(rows, "row"), counted(cols, "column"))
}
