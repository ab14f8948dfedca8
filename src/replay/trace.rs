//! Frames as `--trace` streams them: unmarked, so that they can be compared with a program's own
//! output.

use std::io::{self, Write};

use serde::Serialize;

use super::Frame;
use crate::puzzle::engine::Snapshot;
use crate::puzzle::notation::{cave_row, world_rows};

pub fn write_text(frame: &Frame, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "== {}", frame.heading())?;
    // This leaves out the `no clouds` row, which two phases of every move would have.
    world_rows(&frame.cells).take(frame.cells.size().0).try_for_each(|row| writeln!(out, "{row}"))
}

/// Just the minerals or the water, as an input writes them.
pub fn write_bare(frame: &Frame, out: &mut dyn Write) -> io::Result<()> {
    match &frame.cells {
        Snapshot::Cave(grid) => grid.lines().try_for_each(|row| writeln!(out, "{}", cave_row(row))),
        Snapshot::Rain(grid) => grid.lines().try_for_each(|row| {
            let amounts: Vec<_> = row.iter().map(|basket| basket.water.to_string()).collect();
            writeln!(out, "{}", amounts.join(" "))
        }),
    }
}

#[derive(Serialize)]
struct Record {
    step: u64,
    phase: &'static str,
    grid: Rows,
    #[serde(skip_serializing_if = "Option::is_none")]
    clouds: Option<Vec<[usize; 2]>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Rows {
    Cave(Vec<String>),
    Rain(Vec<Vec<u64>>),
}

pub fn write_json(frame: &Frame, out: &mut dyn Write) -> io::Result<()> {
    let (grid, clouds) = match &frame.cells {
        Snapshot::Cave(grid) => (Rows::Cave(grid.lines().map(cave_row).collect()), None),
        Snapshot::Rain(grid) => {
            let water = grid.water().lines().map(<[u64]>::to_vec).collect();
            let clouds = grid.positions().filter(|&position| grid[position].cloud);
            (Rows::Rain(water), Some(clouds.map(|(row, col)| [row + 1, col + 1]).collect()))
        }
    };
    let mut line =
        serde_json::to_vec(&Record { step: frame.step, phase: frame.phase.name(), grid, clouds })?;
    line.push(b'\n');
    out.write_all(&line)
}

/// One part of a `print` record, whose text may be too long to hold at once.
pub fn write_json_print(
    step: u64,
    text: &str,
    is_first: bool,
    is_last: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    if is_first {
        write!(out, r#"{{"step":{step},"phase":"print","text":""#)?;
    }
    let quoted = serde_json::to_vec(text)?;
    out.write_all(&quoted[1..quoted.len() - 1])?;
    out.write_all(if is_last { b"\"}\n" } else { b"" })
}
