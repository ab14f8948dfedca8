//! The rows of a world literal.

use std::fmt::Write;

use super::page::Gap;
use super::printer::{Holds, Printer};
use crate::base::text::{is_blank, is_line_end, lines};
use crate::puzzle::notation::{NO_CLOUDS, is_cave_cell, numbers};

/// How much room a column of a rain field takes.
#[derive(Clone, Copy, Default)]
struct Column {
    digits: usize,
    has_cloud: bool,
}

/// `grid` is valid, and has its braces.
pub fn print(grid: &str, is_rain: bool, printer: &mut Printer) {
    let inside = grid.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or_default();
    let is_tall = inside.contains(is_line_end);
    let columns = if is_rain && is_tall { columns(inside) } else { Vec::new() };
    printer.open("{", Gap::Space, Holds::Rows, is_tall);
    for line in lines(inside) {
        let (cells, comment) = without_comment(line);
        for row in rows(cells) {
            let row = if is_rain { rain_row(row, &columns) } else { cave_row(row) };
            printer.code(&row, Gap::Space);
            printer.end_statement();
        }
        if !comment.is_empty() {
            printer.comment(comment.trim_end_matches(is_blank));
        }
        printer.line_ends(1);
    }
    printer.close("}");
}

fn without_comment(line: &str) -> (&str, &str) {
    line.split_at(line.find('#').unwrap_or(line.len()))
}

fn rows(cells: &str) -> impl Iterator<Item = &str> {
    cells.split(';').map(|row| row.trim_matches(is_blank)).filter(|row| !row.is_empty())
}

fn columns(inside: &str) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for row in lines(inside).flat_map(|line| rows(without_comment(line).0)) {
        for (index, number) in numbers(row).flatten().enumerate() {
            if index == columns.len() {
                columns.push(Column::default());
            }
            let digits = number.value.checked_ilog10().unwrap_or(0) as usize + 1;
            columns[index].digits = columns[index].digits.max(digits);
            columns[index].has_cloud |= number.starred;
        }
    }
    columns
}

fn cave_row(row: &str) -> String {
    row.chars().filter(|&c| is_cave_cell(c)).map(|cell| cell.to_ascii_lowercase()).collect()
}

/// Units go under units, and a `*` hangs to their right. With no `columns`, nothing is padded.
fn rain_row(row: &str, columns: &[Column]) -> String {
    if row.split(is_blank).filter(|word| !word.is_empty()).eq(NO_CLOUDS.split(' ')) {
        return NO_CLOUDS.to_owned();
    }
    let mut text = String::new();
    for (index, number) in numbers(row).flatten().enumerate() {
        let Column { digits, has_cloud } = columns.get(index).copied().unwrap_or_default();
        let cloud = match (number.starred, has_cloud) {
            (true, _) => "*",
            (false, true) => " ",
            (false, false) => "",
        };
        let _ = write!(text, "{:>digits$}{cloud} ", number.value);
    }
    text.truncate(text.trim_end().len());
    text
}
