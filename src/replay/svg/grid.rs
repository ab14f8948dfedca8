//! The cells of one frame, with their marks and the numbers of their rows.

use std::fmt::Write;

use super::drawing::Drawing;
use super::style::{AIR, FAINT, FALLING, INK, MINERAL, PAPER, STICK, rest_colour};
use crate::puzzle::engine::{Basket, Grid, Puzzle, Snapshot};
use crate::puzzle::landing::Rest;
use crate::replay::frame::{Frame, Mark};

const GUTTER: usize = 22;
/// Room to the right and below, for a stick that misses and for the floor.
const PADDING: usize = 8;
/// A path, from its bottom left corner.
const CLOUD: &str = "a3 3 0 0 1 0-6a5 5 0 0 1 9-1a3.5 3.5 0 0 1 2 7z";

pub fn width(frame: &Frame, deepest: u64) -> usize {
    GUTTER + frame.marks.cols() * cell_size(frame, deepest) + PADDING
}

pub fn draw(frame: &Frame, rests: &[Rest], deepest: u64) -> Drawing {
    let cell = cell_size(frame, deepest);
    let numbers = row_numbers(frame, cell);
    let cells = match &frame.cells {
        Snapshot::Cave(minerals) => cave(frame, minerals, cell) + &rest_marks(rests, cell),
        Snapshot::Rain(baskets) => field(frame, baskets, cell, deepest),
    };
    Drawing {
        body: format!(r#"<g transform="translate({GUTTER} 0)">{numbers}{cells}</g>"#),
        width: width(frame, deepest),
        height: frame.marks.rows() * cell + PADDING,
    }
}

fn cell_size(frame: &Frame, deepest: u64) -> usize {
    let (rows, cols) = frame.cells.size();
    match frame.puzzle() {
        Puzzle::Cave => (480 / rows.max(cols)).clamp(6, 24),
        Puzzle::Rain => (deepest.to_string().len() * 8 + 12).max(if cols <= 4 { 40 } else { 32 }),
    }
}

fn row_numbers(frame: &Frame, cell: usize) -> String {
    let every = if cell < 12 { 5 } else { 1 };
    let rows =
        (0..frame.marks.rows()).filter(|&row| frame.cells.row_number(row).is_multiple_of(every));
    let numbers: String = rows
        .map(|row| {
            format!(
                r#"<text x="-7" y="{}">{}</text>"#,
                row * cell + cell / 2 + 3,
                frame.cells.row_number(row)
            )
        })
        .collect();
    format!(r#"<g font-size="9" text-anchor="end" fill="{FAINT}">{numbers}</g>"#)
}

fn cave(frame: &Frame, minerals: &Grid<bool>, cell: usize) -> String {
    let width = minerals.cols() * cell;
    let height = minerals.rows() * cell;
    let squares = |inset: usize, is_wanted: &dyn Fn(bool, Mark) -> bool| -> String {
        let side = cell - 2 * inset - 1;
        let wanted = minerals
            .positions()
            .filter(|&position| is_wanted(minerals[position], frame.marks[position]));
        wanted
            .map(|(row, col)| {
                format!("M{} {}h{side}v{side}h-{side}z", col * cell + inset, row * cell + inset)
            })
            .collect()
    };
    let falling = |_, mark| mark == Mark::Falling;
    let layers = [
        (squares(0, &|mineral, _| !mineral), format!(r#"fill="{AIR}""#)),
        (
            squares(0, &|mineral, mark| mineral && mark == Mark::None),
            format!(r#"fill="{MINERAL}""#),
        ),
        (squares(0, &falling), format!(r#"fill="{FALLING}""#)),
        (squares(cell / 3, &falling), r##"fill="#fff3d6""##.to_owned()),
        (
            squares(cell / 8, &|_, mark| mark == Mark::Vacated),
            r##"fill="none" stroke="#b97708" stroke-dasharray="3 2""##.to_owned(),
        ),
    ];
    let mut body: String = layers
        .iter()
        .filter(|(path, _)| !path.is_empty())
        .map(|(path, paint)| format!(r#"<path d="{path}" {paint}/>"#))
        .collect();
    let _ = write!(body, r#"<rect y="{height}" width="{}" height="3" fill="{INK}"/>"#, width - 1);
    if let Some((row, hit)) = frame.stick() {
        let y = (row * cell + cell / 2) as isize;
        let arm = (cell / 4).max(2) as isize;
        let cell = cell as isize;
        let width = width as isize;
        let forward = if frame.flies_right() { 1 } else { -1 };
        let [from, far] = if frame.flies_right() { [-1, width + 3] } else { [width + 3, -1] };
        let centre = hit.map(|col| col as isize * cell + cell / 2);
        let to = centre.map_or(far, |x| x - forward * cell / 2);
        let end = match centre {
            Some(x) => format!("M{} {}l{2} {2}m0 -{2}l-{2} {2}", x - arm, y - arm, 2 * arm),
            None => format!("m{0} -{arm}l{1} {arm}l{0} {arm}", -forward * arm, forward * arm),
        };
        let stroke = format!(r#"stroke="{STICK}" stroke-width="2.5" stroke-linecap="round""#);
        let _ = write!(body, r#"<path d="M{from} {y}H{to}{end}" fill="none" {stroke}/>"#);
    }
    body
}

/// A bar across the edge that each mineral rests on.
fn rest_marks(rests: &[Rest], cell: usize) -> String {
    let thickness = (cell / 3).max(4);
    let bar = |&Rest { position: (row, col), on }: &Rest| {
        let x = col * cell;
        let y = (row + 1) * cell - thickness / 2;
        let paint = format!(r#"fill="{}" stroke="{PAPER}""#, rest_colour(on));
        format!(
            r#"<rect x="{x}" y="{y}" width="{}" height="{thickness}" rx="2" {paint}/>"#,
            cell - 1
        )
    };
    rests.iter().map(bar).collect()
}

fn field(frame: &Frame, baskets: &Grid<Basket>, cell: usize, deepest: u64) -> String {
    let mut body = String::from(r#"<g text-anchor="middle">"#);
    for (row, col) in baskets.positions() {
        let Basket { water, cloud } = baskets[(row, col)];
        let x = col * cell;
        let y = row * cell;
        let depth = (water as f64 / deepest as f64).sqrt();
        let blend = |shallow: f64, deep: f64| (shallow + (deep - shallow) * depth) as u8;
        let fill = if water == 0 {
            AIR.to_owned()
        } else {
            format!(
                "#{:02x}{:02x}{:02x}",
                blend(232.0, 92.0),
                blend(243.0, 164.0),
                blend(252.0, 230.0)
            )
        };
        let (edge, weight) = match frame.marks[(row, col)] {
            Mark::Gained => {
                (format!(r#" stroke="{INK}" stroke-width="2""#), r#" font-weight="700""#)
            }
            Mark::RainedOn => (format!(r#" stroke="{INK}""#), ""),
            Mark::Evaporated => (
                r##" stroke="#b97708" stroke-width="2" stroke-dasharray="4 2""##.to_owned(),
                r#" font-weight="700""#,
            ),
            _ => (String::new(), ""),
        };
        let _ = write!(
            body,
            r#"<rect x="{}" y="{}" width="{2}" height="{2}" rx="4" fill="{fill}"{edge}/>"#,
            x + 1,
            y + 1,
            cell - 3
        );
        let _ = write!(
            body,
            r#"<text x="{}" y="{}" fill="{INK}"{weight}>{water}</text>"#,
            x + cell / 2,
            y + cell / 2 + 7
        );
        if cloud {
            let _ = write!(
                body,
                r##"<path d="M{} {}{CLOUD}" fill="#fff" stroke="{INK}"/>"##,
                x + cell / 2 - 6,
                y + cell / 2 - 5
            );
        }
    }
    body + "</g>"
}
