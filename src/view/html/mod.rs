//! A replay as one page that needs nothing else: the frames as JSON, and a player.

mod listing;

use serde::Serialize;

use self::listing::{Listing, Listings, Place};
use super::frame::{Frame, Mark};
use super::replay::{Replay, escaped};
use crate::diagnostic::characters::sanitised;
use crate::engine::{Puzzle, Snapshot};
use crate::source::Sources;

/// `player.js` describes these for the other side.
#[derive(Serialize)]
struct Data {
    preface: String,
    deepest: u64,
    listings: Vec<Listing>,
    frames: Vec<Record>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    step: u64,
    phase: &'static str,
    command: Option<String>,
    summary: String,
    caption: String,
    total: String,
    place: Place,
    cols: usize,
    is_cave: bool,
    stick: Option<Stick>,
    /// A letter for each cell: see [`letter`].
    cells: String,
    /// A field's amounts, when they do not follow from the last frame's.
    water: Option<Vec<u64>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stick {
    row: usize,
    hit: Option<usize>,
    flies_right: bool,
}

pub fn draw(replay: &Replay, sources: &Sources) -> String {
    let listings = Listings::new(replay, sources);
    let frames = replay.shots.iter().enumerate().map(|(index, shot)| {
        let frame = &shot.frame;
        let previous =
            frame.command.and(index.checked_sub(1)).map(|index| &replay.shots[index].frame);
        Record {
            step: frame.step,
            phase: frame.phase.name(),
            command: frame.command.map(|command| command.to_string()),
            summary: frame.summary.clone(),
            caption: sanitised(&shot.caption),
            total: frame.total().to_string(),
            place: listings.place(shot.at),
            cols: frame.marks.cols(),
            is_cave: match frame.puzzle() {
                Puzzle::Cave => true,
                Puzzle::Rain => false,
            },
            stick: frame.stick().map(|(row, hit)| Stick {
                row,
                hit,
                flies_right: frame.flies_right(),
            }),
            cells: (0..frame.marks.cells().len())
                .map(|cell| letter(frame, previous, cell))
                .collect(),
            water: match &frame.cells {
                Snapshot::Rain(baskets) if previous.is_none() => {
                    Some(baskets.water().cells().to_vec())
                }
                _ => None,
            },
        }
    });
    let data = Data {
        preface: sanitised(&replay.preface),
        deepest: replay.deepest(),
        frames: frames.collect(),
        listings: listings.into_vec(),
    };
    // With no `<` left, nothing in the data can end its element.
    let data = serde_json::to_string(&data).unwrap_or_default().replace('<', "\\u003c");
    format!(
        include_str!("page.html"),
        title = escaped(&replay.title),
        style = include_str!("player.css"),
        script = include_str!("player.js"),
        data = data
    )
}

/// In a cave: `.` air, `x` mineral, `o` falling, `:` vacated. In a field: the change since the
/// last frame, from `a` for -2 to `g` for +4, in capitals under a cloud.
fn letter(frame: &Frame, previous: Option<&Frame>, cell: usize) -> char {
    match (&frame.cells, frame.marks.cells()[cell]) {
        (Snapshot::Rain(baskets), _) => {
            let basket = baskets.cells()[cell];
            let before = match previous.map(|frame| &frame.cells) {
                Some(Snapshot::Rain(before)) => before.cells()[cell].water,
                _ => basket.water,
            };
            char::from(if basket.cloud { b'A' } else { b'a' } + (basket.water + 2 - before) as u8)
        }
        (_, Mark::Falling) => 'o',
        (_, Mark::Vacated) => ':',
        (Snapshot::Cave(minerals), _) if minerals.cells()[cell] => 'x',
        _ => '.',
    }
}
