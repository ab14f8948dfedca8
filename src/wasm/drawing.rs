//! Drawing on a world's literal.

use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::json;
use super::literals::{LONGEST_SIDE, Literal, literals_for};
use super::script::{Edit, Script};
use crate::base::budget::limits;
use crate::base::text::{is_blank, is_line_end, lines};
use crate::puzzle::engine::{Basket, Grid, Position, Snapshot};
use crate::puzzle::notation::{literal_keyword, world_rows};
use crate::replay::{Replay, Section, Subject};
use crate::script::format::format;
use crate::script::syntax::tree::WorldLiteral;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Change {
    Mineral { cells: Vec<Position>, is_there: bool },
    Cloud { cells: Vec<Position>, is_there: bool },
    Water { cells: Vec<Position>, amount: u64 },
    Size { rows: usize, cols: usize },
}

/// The literals that may be meant at `offset`, as written, the likeliest first. Each is in the
/// player's JSON.
#[wasm_bindgen]
pub fn sketches(text: String, offset: usize) -> Vec<String> {
    let script = Script::new(text);
    let sketch = |Literal { span, value }| {
        let section = Section::new(Subject::Start, &value.world, 0, span);
        Replay::new(vec![section]).player_data(&script.sources)
    };
    literals_for(&script.source, script.byte_offset(offset)).into_iter().map(sketch).collect()
}

/// The edit that makes `change` to the first literal that [`sketches`] gives.
#[wasm_bindgen]
pub fn draw(text: String, offset: usize, change: &str) -> Option<String> {
    let script = Script::new(text);
    let Literal { span, value } =
        literals_for(&script.source, script.byte_offset(offset)).into_iter().next()?;
    let insert = redrawn(script.source.slice(span), &value, serde_json::from_str(change).ok()?)?;
    Some(json(&Edit { at: script.stretch(span.range()), insert }))
}

fn redrawn(written: &str, literal: &WorldLiteral, change: Change) -> Option<String> {
    let world = changed(literal, change);
    let rows: Vec<_> = match &world {
        // Clouds that were not written stay so, for as long as they are the usual ones.
        Snapshot::Rain(baskets) if !literal.states_clouds && baskets.has_usual_clouds() => {
            let bare = Snapshot::Rain(Grid::cloudless(&baskets.water()));
            world_rows(&bare).take(baskets.rows()).collect()
        }
        _ => world_rows(&world).collect(),
    };
    let inside = written.split_once('{')?.1.strip_suffix('}')?;
    let text = format!("{} {{{}}}", literal_keyword(world.puzzle()), with_rows(inside, rows));
    Some(format(&Script::new(text).source).ok()?.trim_end().to_owned())
}

fn changed(literal: &WorldLiteral, change: Change) -> Snapshot {
    let mut world = literal.world.snapshot();
    match (&mut world, change) {
        (Snapshot::Cave(minerals), Change::Mineral { cells, is_there }) => {
            paint(minerals, &cells, |mineral| *mineral = is_there);
        }
        (Snapshot::Rain(baskets), Change::Cloud { cells, is_there }) => {
            paint(baskets, &cells, |basket| basket.cloud = is_there);
        }
        (Snapshot::Rain(baskets), Change::Water { cells, amount }) => {
            paint(baskets, &cells, |basket| basket.water = amount.min(limits::BASKET));
        }
        // A cave grows and shrinks at the top, so that it still stands on the floor.
        (Snapshot::Cave(minerals), Change::Size { rows, cols }) => {
            let rows = rows.clamp(1, LONGEST_SIDE);
            let down = minerals.rows().cast_signed() - rows.cast_signed();
            *minerals = Grid::from_fn(rows, cols.clamp(1, LONGEST_SIDE), |cell| {
                minerals.offset(cell, (down, 0)).is_some_and(|old| minerals[old])
            });
        }
        (Snapshot::Rain(baskets), Change::Size { rows, cols }) => {
            let [rows, cols] = [rows, cols].map(|side| side.clamp(2, LONGEST_SIDE));
            let empty = Basket { water: 0, cloud: false };
            *baskets = Grid::from_fn(rows, cols, |cell| {
                baskets.offset(cell, (0, 0)).map_or(empty, |old| baskets[old])
            });
            if !literal.states_clouds {
                *baskets = Grid::with_usual_clouds(&baskets.water());
            }
        }
        (Snapshot::Cave(_), Change::Cloud { .. } | Change::Water { .. })
        | (Snapshot::Rain(_), Change::Mineral { .. }) => {}
    }
    world
}

fn paint<T>(grid: &mut Grid<T>, cells: &[Position], brush: impl Fn(&mut T)) {
    let (rows, cols) = grid.size();
    for &cell in cells.iter().filter(|&&(row, col)| row < rows && col < cols) {
        brush(&mut grid[cell]);
    }
}

/// The text between a literal's braces, with other rows but the same comments.
fn with_rows(inside: &str, rows: Vec<String>) -> String {
    if !inside.contains(is_line_end) {
        return rows.join(";");
    }
    let parts: Vec<_> = lines(inside)
        .map(|line| line.split_at(line.find('#').unwrap_or(line.len())))
        .map(|(cells, comment)| {
            (cells.split(';').filter(|row| !row.chars().all(is_blank)).count(), comment)
        })
        .collect();
    let last = parts.iter().rposition(|&(count, _)| count > 0);
    let mut rows = rows.into_iter();
    let mut text = String::new();
    for (index, &(count, comment)) in parts.iter().enumerate() {
        let mut here = rows.by_ref().take(count).collect::<Vec<_>>().join("\n");
        here += &format!(" {comment}");
        if last == Some(index) {
            here.extend(rows.by_ref().map(|row| format!("\n{row}")));
        }
        if count == 0 || !here.trim().is_empty() {
            text += &here;
            text.push('\n');
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(text: &str, change: Change) -> Option<String> {
        let source = Script::new(text.to_owned()).source;
        let literal = literals_for(&source, 0).pop()?;
        redrawn(source.slice(literal.span), &literal.value, change)
    }

    #[test]
    fn drawing_keeps_the_layout_and_the_comments() {
        let mineral = || Change::Mineral { cells: vec![(0, 0), (5, 5)], is_there: true };
        assert_eq!(drawn("let c = cave { ..; .x }", mineral()).as_deref(), Some("cave { x.; .x }"));
        assert_eq!(
            drawn("cave {\n  .. # the roof\n  .x\n}", mineral()).as_deref(),
            Some("cave {\n  x.  # the roof\n  .x\n}")
        );
    }

    #[test]
    fn a_cave_changes_size_at_the_top() {
        let cave = "cave {\n  x.\n  xx\n}";
        let sized = |rows, cols| drawn(cave, Change::Size { rows, cols });
        assert_eq!(sized(3, 3).as_deref(), Some("cave {\n  ...\n  x..\n  xx.\n}"));
        assert_eq!(sized(0, 1).as_deref(), Some("cave {\n  x\n}"));
    }

    #[test]
    fn clouds_are_written_only_when_they_are_not_the_usual_ones() {
        let field = "rain { 1 2; 3 4 }";
        let water = Change::Water { cells: vec![(0, 1)], amount: 9 };
        let clear = |cells| Change::Cloud { cells, is_there: false };
        assert_eq!(drawn(field, water).as_deref(), Some("rain { 1 9; 3 4 }"));
        assert_eq!(drawn(field, clear(vec![(0, 0)])).as_deref(), Some("rain { 1 2*; 3* 4* }"));
        assert_eq!(
            drawn("rain { 1* 2; 3 4 }", clear(vec![(0, 0)])).as_deref(),
            Some("rain { 1 2; 3 4; no clouds }")
        );
    }
}
