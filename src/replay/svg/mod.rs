//! A replay as one sheet of frames. It uses no script, style sheet or outside file, and has a
//! ground of its own, so it looks the same on any page.

mod card;
mod drawing;
mod grid;
mod style;

use self::card::{Card, GAP, Layout};
use self::drawing::{Drawing, block_width};
use self::style::{INK, PAPER, TEXT_FONT};
use crate::replay::{Replay, escaped};

const MARGIN: usize = 20;
/// The width that panels are packed into, unless one is wider.
const USUAL_WIDTH: usize = 900;
/// Enough for a caption to read well.
const LEAST_WIDTH: usize = 370;

pub fn draw(replay: &Replay) -> String {
    let content = content(replay);
    let width = content.width + 2 * MARGIN;
    let height = content.height + 2 * MARGIN;
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let font = format!(r#"font-family="{TEXT_FONT}" font-size="12""#);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" {font}>
<title>{title}</title>
<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>
<g transform="translate({MARGIN} {MARGIN})">{body}</g>
</svg>
"#,
        title = escaped(&replay.title),
        body = content.body
    )
}

fn content(replay: &Replay) -> Drawing {
    let layout = layout(replay);
    let mut sheet = Drawing::new(layout.sheet_width);
    sheet.text(&replay.title, &format!(r#"font-size="13" font-weight="700" fill="{INK}""#));
    let cards = replay.shots().map(|(section, shots)| Card::new(section, &shots, layout));
    for row in rows(cards, layout.sheet_width) {
        let top = sheet.height + GAP * 3 / 4;
        let tallest_head = row.iter().map(|card| card.head.height).max().unwrap_or(0);
        let mut x = 0;
        for Card { head, body } in &row {
            sheet.place(head, x, top);
            sheet.place(body, x, top + tallest_head);
            x += head.width + GAP;
        }
    }
    if !replay.closing.is_empty() {
        sheet.height += GAP / 2;
        sheet.caption(&replay.closing);
    }
    sheet
}

fn layout(replay: &Replay) -> Layout {
    let deepest = replay.deepest();
    let panel_widths = replay.frames().map(|frame| card::panel_width(frame, deepest));
    let panel_width = panel_widths.max().unwrap_or(0);
    let panels = replay.shots().map(|(_, shots)| card::panel_count(&shots)).sum();
    let captions = replay.sections.iter().map(|section| &section.caption).chain([&replay.closing]);
    let least = captions.map(|caption| block_width(caption)).fold(LEAST_WIDTH, usize::max);
    let sheet_width = card::row_width(panels, panel_width, USUAL_WIDTH).max(least);
    Layout { sheet_width, panel_width, deepest }
}

/// The cards in order, with as many in each row as fit.
fn rows(cards: impl Iterator<Item = Card>, width: usize) -> Vec<Vec<Card>> {
    let used = |row: &[Card]| row.iter().map(|card| card.head.width + GAP).sum::<usize>();
    let mut rows: Vec<Vec<Card>> = Vec::new();
    for card in cards {
        match rows.last_mut() {
            Some(row) if used(row) + card.head.width <= width => row.push(card),
            _ => rows.push(vec![card]),
        }
    }
    rows
}
