//! Making worlds from lists and from random numbers, and lists from worlds.

use super::editing::amount;
use super::{Axis, Call, Outcome, Wanted};
use crate::base::diagnostic::{Code, quoted};
use crate::base::i18n::{counted, say};
use crate::puzzle::engine::{Grid, Puzzle, Snapshot, World};
use crate::puzzle::notation::{cave_row, read_cave_row};
use crate::puzzle::rows::check_size;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::value::{Placed, Value};

impl Call<'_, '_> {
    pub(super) fn world_argument(&self) -> Result<&World, Failure> {
        match &self.arguments[0] {
            Value::World(placed) => Ok(&placed.0.world),
            other => Err(self.wrong_type(Wanted::World, other)),
        }
    }

    fn made(&self, cells: &Snapshot) -> Value {
        Value::world(Placed {
            world: World::new(cells),
            origin: self.context.site.whole,
            floating_at: None,
        })
    }

    fn check_size(&self, puzzle: Puzzle, rows: u64, cols: u64) -> Result<(), Failure> {
        let side = |number| usize::try_from(number).unwrap_or(usize::MAX);
        check_size(puzzle, side(rows), side(cols)).map_err(|report| {
            let label = say!("this is {rows}×{cols}", rows, cols);
            report.label(self.context.site.whole, label).into()
        })
    }

    /// The first argument as a grid. `read_row` adds the cells of the row with that index.
    fn grid_argument<T>(
        &self,
        puzzle: Puzzle,
        read_row: impl Fn(usize, &Value, &mut Vec<T>) -> Result<(), Failure>,
    ) -> Result<Grid<T>, Failure> {
        let Value::List(list) = &self.arguments[0] else {
            return Err(self.wrong_type(Wanted::ListOfRows, &self.arguments[0]));
        };
        let rows = list.items().len() as u64;
        let mut cells = Vec::new();
        let mut cols = 0;
        for (index, row) in list.items().iter().enumerate() {
            read_row(index, row, &mut cells)?;
            let found = cells.len() - index * cols;
            if index == 0 {
                cols = found;
                self.check_size(puzzle, rows, cols as u64)?;
            } else if found != cols {
                let label = say!(
                    "the row at index {index} has {cells}, and the first has {cols}",
                    index,
                    cells = counted(found, "cell"),
                    cols
                );
                let title = say!("the rows differ in length");
                return Err(self.context.error_at_whole(Code::RaggedRow, title, label).into());
            }
        }
        self.check_size(puzzle, rows, cols as u64).map(|()| Grid::new(cols, cells))
    }
}

pub fn cave_of(call: &mut Call) -> Outcome {
    let minerals = call.grid_argument(Puzzle::Cave, |index, row, cells| {
        let Value::Text(text) = row else {
            let title = say!("each row of a cave must be a string");
            return Err(call.context.wrong_type(title, row));
        };
        read_cave_row(text.as_str(), cells).map_err(|flaw| {
            let title = say!("{text} is not a cave cell", text = quoted(&text.as_str()[flaw.at]));
            let label = say!("in the row at index {index}", index);
            let help = say!("Write `x` for a mineral and `.` for air.");
            call.context.error_at_whole(Code::BadCell, title, label).help(help).into()
        })
    })?;
    Ok(call.made(&Snapshot::Cave(minerals)))
}

pub fn rain_of(call: &mut Call) -> Outcome {
    let water = call.grid_argument(Puzzle::Rain, |index, row, cells| {
        let Value::List(row) = row else {
            let title = say!("each row of a field must be a list");
            return Err(call.context.wrong_type(title, row));
        };
        for item in row.items() {
            cells.push(amount(call, item, |amount| {
                say!("the row at index {index} holds {amount}", index, amount)
            })?);
        }
        Ok(())
    })?;
    if call.arguments.len() == 1 {
        return Ok(call.made(&Snapshot::Rain(Grid::with_usual_clouds(&water))));
    }
    let mut baskets = Grid::cloudless(&water);
    let origin = call.context.site.whole;
    for cloud in call.list(1)? {
        let pair = if let Value::List(pair) = cloud { pair.items() } else { &[] };
        let &[Value::Integer(row), Value::Integer(col)] = pair else {
            let title = say!("each cloud must be a [row, col] pair");
            return Err(call.context.wrong_type(title, cloud));
        };
        let row = Axis::FieldRow.check(row, water.rows(), origin, call.context)?;
        let col = Axis::FieldColumn.check(col, water.cols(), origin, call.context)?;
        baskets[(row - 1, col - 1)].cloud = true;
    }
    Ok(call.made(&Snapshot::Rain(baskets)))
}

pub fn clouds_of(call: &mut Call) -> Outcome {
    let World::Rain(field) = call.world_argument()?.clone() else {
        return Err(call.wrong_type(Wanted::Field, &call.arguments[0]));
    };
    let baskets = field.grid();
    let mut pairs = Vec::new();
    for (row, col) in baskets.positions().filter(|&position| baskets[position].cloud) {
        call.reserve_items(pairs.len())?;
        pairs.push(Value::list(vec![Value::count(row + 1), Value::count(col + 1)]));
    }
    Ok(Value::list(pairs))
}

pub fn grid(call: &mut Call) -> Outcome {
    Ok(Value::list(match call.world_argument()?.snapshot() {
        Snapshot::Cave(minerals) => {
            minerals.lines().map(|row| Value::text(cave_row(row))).collect()
        }
        Snapshot::Rain(baskets) => baskets
            .lines()
            .map(|row| Value::list(row.iter().map(|basket| Value::count(basket.water)).collect()))
            .collect(),
    }))
}

pub fn random_world(call: &mut Call, puzzle: Puzzle) -> Outcome {
    let rows = call.integer(0)?.max(0).cast_unsigned();
    let cols = call.integer(1)?.max(0).cast_unsigned();
    call.check_size(puzzle, rows, cols)?;
    let cells = call.chooser.world(puzzle, rows as usize, cols as usize);
    Ok(call.made(&cells))
}
