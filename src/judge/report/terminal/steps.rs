//! How one step of an input should go.

use std::convert::Infallible;

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use crate::base::i18n::{paragraph, say};
use crate::puzzle::input::Case;
use crate::replay::terminal::{self, Room};
use crate::replay::{self, Frame, Phase};

/// Fixed, so that the report is the same everywhere.
const WIDTH: usize = 80;
const ROOM: Room = Room { lines: 9, width: 38 };
const CROPPED: Room = Room { lines: 4, width: 60 };
const MOST_LINES: usize = 12;
const GAP: usize = 3;

/// All of its phases, side by side, as we cannot tell which one went wrong. Steps count from 1.
pub fn by_phases(case: &Case, step: usize) -> String {
    if case.size().0 > ROOM.lines {
        return in_brief(case, step);
    }
    let before = case.world_after(step - 1);
    let block = |name: &str, frame: &Frame| {
        format!("{name}: {}\n{}", frame.summary, terminal::draw(frame, ROOM))
    };
    let mut blocks = Vec::new();
    let mut last = Frame::start(&before);
    let Ok(()) = replay::for_each_phase(&before, case.step(step - 1), |frame| {
        // A cave's first phase shows what was there before it; a field's has moved the clouds.
        if frame.phase == Phase::Drift {
            blocks.push(format!("{}\n{}", say!("before"), terminal::draw(&last, ROOM)));
        }
        if frame.phase != Phase::Fall || frame.cells != last.cells {
            blocks.push(block(frame.phase.word(), &frame));
        }
        last = frame;
        Ok::<(), Infallible>(())
    });
    let phases = side_by_side(&blocks);
    if phases.lines().count() <= MOST_LINES { phases } else { in_brief(case, step) }
}

/// One picture of the world after it.
pub fn in_brief(case: &Case, step: usize) -> String {
    let frame = replay::overview(&case.world_after(step - 1), case.step(step - 1));
    let room = if case.size().0 > ROOM.lines { CROPPED } else { Room { width: WIDTH, ..ROOM } };
    paragraph(&frame.summary, "") + &terminal::draw(&frame, room)
}

/// As many across as fit, and the rest below.
fn side_by_side(blocks: &[String]) -> String {
    let width = |line: &str| strip_str(line).to_string().width();
    let mut done = Vec::new();
    let mut band: Vec<String> = Vec::new();
    for block in blocks {
        let mut left = band.iter().map(|line| width(line) + GAP).max().unwrap_or(0);
        if left + block.lines().map(width).max().unwrap_or(0) > WIDTH {
            done.append(&mut band);
            left = 0;
        }
        band.resize(band.len().max(block.lines().count()), String::new());
        for (line, added) in band.iter_mut().zip(block.lines()) {
            *line += &(" ".repeat(left - width(line)) + added);
        }
    }
    done.iter().chain(&band).map(|line| format!("{line}\n")).collect()
}
