//! A replay as one sheet of frames. It uses no script, style sheet or outside file, and has a
//! ground of its own, so it looks the same on any page.

use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::caption::Passage;
use super::frame::{Frame, Mark, Phase};
use super::replay::{Replay, escaped};
use super::section::Section;
use crate::engine::{Basket, Grid, Puzzle, Snapshot};

const MARGIN: usize = 20;
const GAP: usize = 20;
/// The width that frames are packed into, unless one is wider.
const SHEET: usize = 900;
const LINE: usize = 16;
/// The width of a column of text.
const GLYPH: usize = 7;
const GUTTER: usize = 22;
const LEAST_COLUMNS: usize = 25;

const TEXT_FONT: &str = "system-ui, -apple-system, 'Segoe UI', 'Malgun Gothic', sans-serif";
const CODE_FONT: &str = "ui-monospace, Menlo, Consolas, monospace";
/// A path, from its bottom left corner.
const CLOUD: &str = "a3 3 0 0 1 0-6a5 5 0 0 1 9-1a3.5 3.5 0 0 1 2 7z";

const INK: &str = "#22303c";
const FAINT: &str = "#5f6c78";
const AIR: &str = "#ece7dc";
const MINERAL: &str = "#4b5a6b";
const FALLING: &str = "#f0a020";
const STICK: &str = "#b3261e";

/// Something drawn from its own top left corner.
struct Panel {
    body: String,
    width: usize,
    height: usize,
}

pub fn draw(replay: &Replay) -> String {
    let deepest = replay.deepest();
    let frames: Vec<_> = replay.frames().collect();
    let mut panels = Vec::new();
    for section in &replay.sections {
        panels.extend((0..section.frames.len()).map(|index| panel(section, index, deepest)));
    }
    if let Some(last) = panels.last_mut() {
        last.caption(&replay.closing);
    }
    let widest = panels.iter().map(|panel| panel.width).max().unwrap_or(0);
    // Whole steps stay together on a line when they fit.
    let phases = if frames.iter().any(|frame| frame.phase == Phase::Drift) { 4 } else { 2 };
    let fitting = ((SHEET + GAP) / (widest + GAP)).max(1);
    let across = if panels.len() <= fitting { panels.len() } else { fitting };
    let by_steps = panels.len() > across && across >= phases;
    let across = if by_steps { across / phases * phases } else { across };
    let width = across * (widest + GAP) - GAP;

    let mut head = Panel { body: String::new(), width, height: 0 };
    head.text(&replay.title, &format!(r#"font-weight="700" fill="{INK}""#));
    let mut body = format!(r#"<g transform="translate({MARGIN} {MARGIN})">{}</g>"#, head.body);
    let mut column = 0;
    let mut top = MARGIN + head.height + 10;
    let mut bottom = 0;
    for (index, panel) in panels.iter().enumerate() {
        let is_start = |index: usize| frames[index].phase == Phase::Start;
        if column == across || by_steps && column > 0 && (is_start(index) || is_start(index - 1)) {
            column = 0;
            top = bottom + GAP;
        }
        let _ = write!(
            body,
            "\n<g transform=\"translate({} {top})\">{}</g>",
            MARGIN + column * (widest + GAP),
            panel.body
        );
        column += 1;
        bottom = bottom.max(top + panel.height);
    }
    let width = width + 2 * MARGIN;
    let height = bottom + MARGIN;
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let font = format!(r#"font-family="{TEXT_FONT}" font-size="12""#);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" {font}>
<title>{}</title>
<rect width="{width}" height="{height}" rx="10" fill="#fbfaf7"/>
{body}
</svg>
"##,
        escaped(&replay.title)
    )
}

fn panel(section: &Section, index: usize, deepest: u64) -> Panel {
    let frame = &section.frames[index];
    let (rows, cols) = frame.cells.size();
    let cell = match frame.puzzle() {
        Puzzle::Cave => (480 / rows.max(cols)).clamp(6, 24),
        Puzzle::Rain => (deepest.to_string().len() * 8 + 12).max(if cols <= 4 { 40 } else { 32 }),
    };
    let mut panel = Panel {
        body: String::new(),
        width: (GUTTER + cols * cell + 8).max(LEAST_COLUMNS * GLYPH),
        height: 0,
    };
    let command = frame.command.map_or(frame.title(), |command| {
        format!("{}. {command}: {}", section.step, frame.phase.name())
    });
    panel.text(&command, &format!(r#"font-weight="600" fill="{INK}""#));
    if index == 0 {
        panel.caption(&section.caption);
    }
    panel.height += 6;
    let _ = write!(
        panel.body,
        r#"<g transform="translate({GUTTER} {})">{}"#,
        panel.height,
        row_numbers(frame, cell)
    );
    panel.body += &match &frame.cells {
        Snapshot::Cave(minerals) => cave(frame, minerals, cell),
        Snapshot::Rain(baskets) => field(frame, baskets, cell, deepest),
    };
    panel.body += "</g>";
    panel.height += rows * cell + 8;
    panel.text(&frame.summary, &format!(r#"fill="{FAINT}""#));
    panel
}

impl Panel {
    /// Adds lines of text below what is there, wrapped to the panel.
    fn text(&mut self, text: &str, attributes: &str) {
        for line in text.lines().flat_map(|line| wrapped(line, self.width / GLYPH)) {
            self.height += LINE;
            let _ = write!(
                self.body,
                r#"<text y="{}" {attributes}>{}</text>"#,
                self.height - 4,
                escaped(line)
            );
        }
    }

    fn caption(&mut self, passages: &[Passage]) {
        let font = format!(r#"font-family="{CODE_FONT}" font-size="11.5""#);
        for passage in passages {
            self.text(&passage.text, &format!(r#"xml:space="preserve" {font} fill="{INK}""#));
        }
    }
}

/// Breaks after a space where there is one.
fn wrapped(mut line: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    loop {
        let mut used = 0;
        let overflow = line.char_indices().find(|&(_, c)| {
            used += c.width().unwrap_or(1);
            used > columns
        });
        let Some((end, _)) = overflow else { break };
        let end = line[..end]
            .rfind(' ')
            .filter(|&space| line[..space].width() > columns / 3)
            .map_or(end, |space| space + 1);
        lines.push(&line[..end]);
        line = &line[end..];
    }
    lines.push(line);
    lines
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
