//! A section on the sheet: its heading and caption, above a panel for each phase.

use std::fmt::Write;

use super::drawing::{Drawing, GLYPH, LINE, block_width};
use super::grid;
use super::style::{FAINT, INK, RULE, rest_colour};
use crate::replay::frame::{Frame, Phase};
use crate::replay::section::{Section, Shot};

pub const GAP: usize = 20;
const LEAST_PANEL_WIDTH: usize = 25 * GLYPH;
/// A caption that needs more height than this above its own panels takes the sheet's width.
const SHORT_CAPTION: usize = 3 * LINE;

/// What all the cards of a sheet share.
#[derive(Clone, Copy)]
pub struct Layout {
    pub sheet_width: usize,
    pub panel_width: usize,
    /// The top of the scale of shades.
    pub deepest: u64,
}

/// It is in two parts so that the panels of neighbouring cards can be level.
pub struct Card {
    pub head: Drawing,
    pub body: Drawing,
}

pub fn panel_width(frame: &Frame, deepest: u64) -> usize {
    grid::width(frame, deepest).max(LEAST_PANEL_WIDTH)
}

/// How many panels wide a card is. One with no panel is as wide as one.
pub fn panel_count(shots: &[Shot]) -> usize {
    shots.iter().filter(|shot| !shot.is_idle()).count().max(1)
}

/// The width of `panels` side by side, or of as many as fit in `room`, and at least of one.
pub fn row_width(panels: usize, panel_width: usize, room: usize) -> usize {
    let fitting = (room + GAP) / (panel_width + GAP);
    panels.min(fitting).max(1) * (panel_width + GAP) - GAP
}

impl Card {
    pub fn new(section: &Section, shots: &[Shot], layout: Layout) -> Self {
        let own_width = row_width(panel_count(shots), layout.panel_width, layout.sheet_width);
        let width =
            if is_caption_short(section, own_width) { own_width } else { layout.sheet_width };
        let (leading, others) =
            shots.split_at(shots.iter().take_while(|shot| shot.is_idle()).count());
        Self { head: head(section, leading, width), body: body(section, others, width, layout) }
    }
}

fn is_caption_short(section: &Section, width: usize) -> bool {
    let mut trial = Drawing::new(width);
    trial.caption(&section.caption);
    trial.height <= SHORT_CAPTION && block_width(&section.caption) <= width
}

/// `idle` are the phases before the first in which something happened.
fn head(section: &Section, idle: &[Shot], width: usize) -> Drawing {
    let mut head = Drawing::new(width);
    head.text(&section.heading(), &format!(r#"font-weight="600" fill="{INK}""#));
    let y = head.height + 1;
    let _ = write!(head.body, r#"<rect y="{y}" width="{width}" height="1" fill="{RULE}"/>"#);
    head.height += 3;
    head.caption(&section.caption);
    for shot in idle {
        summarise(shot.frame, &mut head);
    }
    head.height += 6;
    head
}

/// A phase in which nothing happened is a line below the panels.
fn body(section: &Section, shots: &[Shot], width: usize, layout: Layout) -> Drawing {
    let mut body = Drawing::new(width);
    let mut x = 0;
    let mut y = 0;
    for shot in shots.iter().filter(|shot| !shot.is_idle()) {
        if x + layout.panel_width > width {
            x = 0;
            y = body.height + GAP / 2;
        }
        body.place(&panel(section, shot.frame, layout), x, y);
        x += layout.panel_width + GAP;
    }
    for shot in shots.iter().filter(|shot| shot.is_idle()) {
        summarise(shot.frame, &mut body);
    }
    let landing = &section.landing;
    if let (Some(description), Some(rest)) = (landing.description(), landing.chief_rest()) {
        body.height += 4;
        body.text(description, &format!(r#"fill="{}""#, rest_colour(rest.on)));
    }
    body
}

fn panel(section: &Section, frame: &Frame, layout: Layout) -> Drawing {
    let rests = if frame.phase == Phase::Fall { section.landing.rests.as_slice() } else { &[] };
    let mut panel = Drawing::new(layout.panel_width);
    panel.place(&grid::draw(frame, rests, layout.deepest), 0, 0);
    summarise(frame, &mut panel);
    panel
}

fn summarise(frame: &Frame, drawing: &mut Drawing) {
    let text = match frame.phase {
        Phase::Start => frame.summary.clone(),
        phase => format!("{}: {}", phase.word(), frame.summary),
    };
    drawing.text(&text, &format!(r#"fill="{FAINT}""#));
}
