//! The rows of a world, for literals and judge inputs alike.

use super::tree::WorldLiteral;
use crate::budget::limits;
use crate::diagnostic::characters::LookAlike;
use crate::diagnostic::worlds::{check_size, too_large, too_much_water};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::engine::{Basket, Grid, Puzzle, Snapshot};
use crate::notation::characters::{
    is_blank, is_cave_cell, is_comma, is_digit, is_line_end, is_zero_width, line_length, run_length,
};
use crate::notation::{self, Flaw, FlawKind, NO_CLOUDS, counted, grouped};
use crate::source::{Source, Span};

/// Rows gathered one at a time. Nothing is allocated for rows that have only been promised.
pub struct Rows {
    puzzle: Puzzle,
    /// The width that every row must have, where it was set, and what to call that place.
    width: Option<(usize, Span, &'static str)>,
    minerals: Vec<bool>,
    baskets: Vec<Basket>,
    pub spans: Vec<Span>,
}

impl Rows {
    /// The first row sets the width, unless a size line has.
    pub fn new(puzzle: Puzzle, promised: Option<(usize, Span)>) -> Self {
        let width = promised.map(|(width, span)| (width, span, "the size line says"));
        Self { puzzle, width, minerals: Vec::new(), baskets: Vec::new(), spans: Vec::new() }
    }

    pub fn push(&mut self, row: &str, span: Span) -> Result<(), Diagnostic> {
        if self.spans.len() == limits::GRID_SIDE {
            return Err(too_large("rows").label(span, "one row too many"));
        }
        let before = self.minerals.len() + self.baskets.len();
        match self.puzzle {
            Puzzle::Cave => notation::read_cave_row(row, &mut self.minerals)
                .map_err(|flaw| flaw_report(&flaw, row, span))?,
            Puzzle::Rain => self.push_baskets(row, span)?,
        }
        let found = self.minerals.len() + self.baskets.len() - before;
        let noun = if self.puzzle == Puzzle::Cave { "cell" } else { "number" };
        if found > limits::GRID_SIDE {
            return Err(too_large("columns").label(span, "this row is too long"));
        }
        let (width, set_at, setter) = *self.width.get_or_insert((found, span, "the first row has"));
        if found != width {
            return Err(Diagnostic::error(
                Code::RaggedRow,
                format!("this row has {}, not {}", counted(found, noun), grouped(width)),
            )
            .label(span, counted(found, noun))
            .label(set_at, format!("{setter} {}", grouped(width)))
            .help("Make every row the same length."));
        }
        self.spans.push(span);
        Ok(())
    }

    fn push_baskets(&mut self, row: &str, span: Span) -> Result<(), Diagnostic> {
        for number in notation::numbers(row).take(limits::GRID_SIDE + 1) {
            let number = number.map_err(|flaw| flaw_report(&flaw, row, span))?;
            if number.value > limits::BASKET {
                return Err(too_much_water().label(span.part(number.at), "too much"));
            }
            self.baskets.push(Basket { water: number.value, cloud: number.starred });
        }
        Ok(())
    }

    /// The cells as written: a field has only the clouds that were starred.
    pub fn finish(self, whole: Span) -> Result<(Snapshot, Vec<Span>), Diagnostic> {
        let cols = self.width.map_or(0, |(width, ..)| width);
        check_size(self.puzzle, self.spans.len(), cols).map_err(|report| {
            report.label(whole, format!("this is {}×{cols}", self.spans.len()))
        })?;
        let cells = match self.puzzle {
            Puzzle::Cave => Snapshot::Cave(Grid::new(cols, self.minerals)),
            Puzzle::Rain => Snapshot::Rain(Grid::new(cols, self.baskets)),
        };
        Ok((cells, self.spans))
    }
}

/// Reads `cave { … }` or `rain { … }`, which may lack its `}`.
pub fn literal(puzzle: Puzzle, span: Span, source: &Source) -> Result<WorldLiteral, Diagnostic> {
    let text = source.slice(span);
    let mut at = text.find('{').map_or(text.len(), |brace| brace + 1);
    let mut rows = Rows::new(puzzle, None);
    let mut no_clouds = None;
    loop {
        at += run_length(&text[at..], |c| is_blank(c) || is_line_end(c) || c == ';');
        if at == text.len() || text[at..].starts_with('}') {
            break;
        }
        let (length, skipped) = row_length(puzzle, &text[at..]);
        let row = text[at..at + length].trim_end_matches(is_blank);
        let row_span = span.part(at..at + row.len());
        at += length + skipped;
        if row.is_empty() {
            continue;
        }
        if let Some(words) = no_clouds {
            return Err(Diagnostic::error(Code::BadCell, "`no clouds` must be the last row")
                .label(words, "move this to the end"));
        } else if puzzle == Puzzle::Rain
            && row.split(is_blank).filter(|word| !word.is_empty()).eq(NO_CLOUDS.split(' '))
        {
            no_clouds = Some(row_span);
        } else {
            rows.push(row, row_span)?;
        }
    }
    let starred = rows.baskets.iter().any(|basket| basket.cloud);
    if let (true, Some(words)) = (starred, no_clouds) {
        return Err(Diagnostic::error(
            Code::BadCell,
            "this field has clouds, and says that it has none",
        )
        .label(words, "but a basket above has a `*`")
        .help("Remove this row, or every `*`."));
    }
    let states_clouds = starred || no_clouds.is_some();
    let (cells, rows) = match rows.finish(span)? {
        (Snapshot::Rain(baskets), rows) if !states_clouds => {
            (Snapshot::Rain(Grid::with_usual_clouds(&baskets.water())), rows)
        }
        read => read,
    };
    Ok(WorldLiteral { cells, states_clouds, rows })
}

/// The length of the row at the start of `text`, and of the comment after it. A `#` that starts
/// no comment stays in the row, to be refused as a cell.
fn row_length(puzzle: Puzzle, text: &str) -> (usize, usize) {
    let end = text
        .bytes()
        .position(|byte| matches!(byte, b'\n' | b'\r' | b';' | b'}' | b'#'))
        .unwrap_or(text.len());
    let Some(after) = text[end..].strip_prefix('#') else { return (end, 0) };
    let comment = &after[..line_length(after)];
    let is_cell =
        |c: char| if puzzle == Puzzle::Cave { is_cave_cell(c) } else { is_digit(c) || c == '*' };
    let is_drawing =
        comment.chars().all(|c| is_cell(c) || is_blank(c) || matches!(c, '#' | ';' | '}'));
    let is_spaced = (end == 0 || text[..end].ends_with(is_blank)) && comment.starts_with(is_blank);
    if is_spaced && !is_drawing { (end, 1 + comment.len()) } else { (end + 1, 0) }
}

/// The report for a flaw in `row`, which is the text at `span`.
pub fn flaw_report(flaw: &Flaw, row: &str, span: Span) -> Diagnostic {
    let (text, span) = (&row[flaw.at.clone()], span.part(flaw.at.clone()));
    let look_alike = text.chars().filter(|&c| !is_digit(c)).find_map(LookAlike::of);
    let comment_help = "A comment in a grid needs a space on each side of its `#`, and some words.";
    match flaw.kind {
        FlawKind::Ambiguous => {
            let joined: String = text.chars().filter(|&c| is_digit(c)).collect();
            let parted = text
                .split(|c| is_comma(c) || is_zero_width(c))
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(" ");
            let cause = if text.contains(is_comma) {
                "a comma, as in thousands"
            } else {
                "a zero-width space is between the digits"
            };
            Diagnostic::error(Code::AmbiguousNumber, "this could be one number or several")
                .label(span, cause)
                .help(format!("Write {} or {}.", quoted(&joined), quoted(&parted)))
        }
        FlawKind::NotACell => {
            let report =
                Diagnostic::error(Code::BadCell, format!("{} is not a cave cell", quoted(text)));
            let cells = "Write `x` for a mineral and `.` for air.";
            match look_alike {
                Some(mut found) => {
                    found.replacement = found.replacement.replace('*', "x");
                    let fits =
                        found.replacement.chars().all(|c| is_cave_cell(c) || c.is_whitespace());
                    report.label(span, format!("this is {}", found.name)).help(if fits {
                        found.advice()
                    } else {
                        cells.to_owned()
                    })
                }
                None if text == "#" => report
                    .label(span, "expected `x` or `.`")
                    .help(format!("{cells} {comment_help}")),
                None if text.contains(is_digit) => report.label(span, "expected `x` or `.`").help(format!("{cells} Amounts of water go in `rain {{ }}`, and a literal has no size line.")),
                None => report.label(span, "expected `x` or `.`").help(cells),
            }
        }
        FlawKind::NotANumber => {
            let report = Diagnostic::error(
                Code::BadCell,
                format!("{} is not a whole number, 0 or more", quoted(text)),
            );
            match look_alike {
                _ if text.starts_with(['-', '−']) => {
                    report.label(span, "negative").help("Nothing here can be less than 0.")
                }
                Some(found) => {
                    report.label(span, format!("this has {}", found.name)).help(found.advice())
                }
                None if text.contains('#') => {
                    report.label(span, "expected a number").help(comment_help)
                }
                None => report
                    .label(span, "expected a number")
                    .help("Write whole numbers with spaces between them."),
            }
        }
    }
}

/// The cell in column `col`, from 0, of a row that has been read.
pub fn cell_span(puzzle: Puzzle, row: Span, col: usize, source: &Source) -> Span {
    let text = source.slice(row);
    let at = match puzzle {
        Puzzle::Cave => text.match_indices(is_cave_cell).nth(col).map(|(at, _)| at..at + 1),
        Puzzle::Rain => notation::numbers(text).flatten().nth(col).map(|number| number.at),
    };
    at.map_or(row, |at| row.part(at))
}
