//! A replay as the data that the player reads. `web/player/` declares the same types for its side.

use serde::Serialize;

use super::listing::{Listing, Listings, Place};
use crate::base::source::Sources;
use crate::puzzle::engine::{Move, Position, Puzzle, Snapshot, Step};
use crate::puzzle::landing::{Landing, Support};
use crate::replay::Replay;
use crate::replay::caption::Passage;
use crate::replay::frame::{Frame, Mark, Phase};
use crate::replay::section::{Section, Shot};

#[derive(Serialize)]
pub struct Data<'a> {
    deepest: u64,
    listings: Vec<Listing>,
    frames: Vec<Record<'a>>,
    closing: &'a [Passage],
}

/// A frame. Its cells are counted from 0, in reading order.
#[derive(Serialize)]
struct Record<'a> {
    puzzle: &'static str,
    step: u64,
    phase: &'static str,
    heading: String,
    summary: &'a str,
    total: String,
    place: Place,
    cols: usize,
    /// A letter for each cell: see [`letter`].
    cells: String,
    /// A field's amounts, when they do not follow from the last frame's.
    water: Option<Vec<u64>>,
    stick: Option<Stick>,
    caption: &'a [Passage],
    /// The cell where the action is.
    focus: usize,
    rests: Vec<Rest>,
    landing: &'static str,
    /// Rows down and columns right.
    drift: Option<[i64; 2]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stick {
    row: usize,
    hit: Option<usize>,
    flies_right: bool,
}

#[derive(Serialize)]
struct Rest {
    cell: usize,
    on: Support,
}

pub fn data<'a>(replay: &'a Replay, sources: &Sources) -> Data<'a> {
    let listings = Listings::new(replay, sources);
    let mut frames = Vec::new();
    for (section, shots) in replay.shots() {
        for (index, shot) in shots.into_iter().enumerate() {
            let caption = if index == 0 { section.caption.as_slice() } else { &[] };
            frames.push(record(section, shot, caption, listings.place(section.at)));
        }
    }
    Data {
        deepest: replay.deepest(),
        listings: listings.into_vec(),
        frames,
        closing: &replay.closing,
    }
}

fn record<'a>(
    section: &Section,
    Shot { frame, previous }: Shot<'a>,
    caption: &'a [Passage],
    place: Place,
) -> Record<'a> {
    let (rows, cols) = frame.cells.size();
    let cell = |(row, col): Position| row * cols + col;
    let landing = if frame.phase == Phase::Fall { &section.landing } else { &Landing::default() };
    let rests = landing.rests.iter().map(|rest| Rest { cell: cell(rest.position), on: rest.on });
    let new_cloud = frame.marks.find(|&mark| mark == Mark::Evaporated);
    Record {
        puzzle: match frame.puzzle() {
            Puzzle::Cave => "cave",
            Puzzle::Rain => "rain",
        },
        step: section.step,
        phase: frame.phase.name(),
        heading: section.heading(),
        summary: &frame.summary,
        total: frame.total().to_string(),
        place,
        cols,
        cells: (0..rows * cols).map(|cell| letter(frame, previous, cell)).collect(),
        water: match &frame.cells {
            Snapshot::Rain(baskets) if previous.is_none() => Some(baskets.water().cells().to_vec()),
            _ => None,
        },
        stick: frame.stick().map(|(row, hit)| Stick { row, hit, flies_right: frame.flies_right() }),
        caption,
        focus: cell(
            landing.chief_rest().map(|rest| rest.position).or(new_cloud).unwrap_or(frame.focus),
        ),
        rests: rests.collect(),
        landing: landing.description().unwrap_or_default(),
        drift: match (frame.phase, frame.command) {
            (Phase::Drift, Some(Step::Move(movement))) => Some(drift(movement, rows, cols)),
            _ => None,
        },
    }
}

/// How far the clouds go in the move's own direction, less any whole laps of the field.
fn drift(movement: Move, rows: usize, cols: usize) -> [i64; 2] {
    let along = |sign: i8, length: usize| {
        i64::from(sign) * (movement.distance % length as u64).cast_signed()
    };
    let (down, right) = movement.direction.delta();
    [along(down, rows), along(right, cols)]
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
