//! Making worlds from lists and from random numbers, and lists from worlds.

use super::{Call, Outcome};
use crate::budget::limits;
use crate::diagnostic::worlds::{check_size, too_much_water};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::engine::{Grid, Puzzle, Snapshot, World};
use crate::interpreter::host::Failure;
use crate::interpreter::value::{Placed, Value};
use crate::notation::{cave_row, counted, read_cave_row};

impl Call<'_, '_> {
    fn made(&self, cells: &Snapshot) -> Value {
        Value::world(Placed {
            world: World::new(cells),
            origin: self.context.site.whole,
            floating_at: None,
        })
    }

    fn check_size(&self, puzzle: Puzzle, rows: usize, cols: usize) -> Result<(), Failure> {
        Ok(check_size(puzzle, rows, cols)
            .map_err(|report| self.point(report, format!("this is {rows}×{cols}")))?)
    }

    fn point(&self, report: Diagnostic, label: String) -> Diagnostic {
        report.label(self.context.site.whole, label)
    }

    fn size_arguments(&self, puzzle: Puzzle) -> Result<(usize, usize), Failure> {
        let side = |index| {
            Ok::<_, Failure>(usize::try_from(self.integer(index)?.max(0)).unwrap_or(usize::MAX))
        };
        let (rows, cols) = (side(0)?, side(1)?);
        self.check_size(puzzle, rows, cols).map(|()| (rows, cols))
    }

    /// The only argument as a grid. `read_row` adds the cells of the row with that index.
    fn grid_argument<T>(
        &self,
        puzzle: Puzzle,
        read_row: impl Fn(usize, &Value, &mut Vec<T>) -> Result<(), Failure>,
    ) -> Result<Grid<T>, Failure> {
        let Value::List(list) = &self.arguments[0] else {
            return Err(self.wrong_type("a list of rows", &self.arguments[0]));
        };
        let (mut cells, mut cols) = (Vec::new(), 0);
        for (index, row) in list.items().iter().enumerate() {
            read_row(index, row, &mut cells)?;
            let found = cells.len() - index * cols;
            if index == 0 {
                cols = found;
                self.check_size(puzzle, list.items().len(), cols)?;
            } else if found != cols {
                let label = format!(
                    "the row at index {index} has {}, and the first has {cols}",
                    counted(found, "cell")
                );
                return Err(self
                    .point(Diagnostic::error(Code::RaggedRow, "the rows differ in length"), label)
                    .into());
            }
        }
        self.check_size(puzzle, list.items().len(), cols).map(|()| Grid::new(cols, cells))
    }
}

pub fn cave_of(call: &mut Call) -> Outcome {
    let minerals = call.grid_argument(Puzzle::Cave, |index, row, cells| {
        let Value::Text(text) = row else {
            return Err(call.context.wrong_type("each row of a cave", "a string", row).into());
        };
        read_cave_row(text.as_str(), cells).map_err(|flaw| {
            let report = Diagnostic::error(
                Code::BadCell,
                format!("{} is not a cave cell", quoted(&text.as_str()[flaw.at])),
            );
            call.point(report, format!("in the row at index {index}"))
                .help("Write `x` for a mineral and `.` for air.")
                .into()
        })
    })?;
    Ok(call.made(&Snapshot::Cave(minerals)))
}

pub fn rain_of(call: &mut Call) -> Outcome {
    let water = call.grid_argument(Puzzle::Rain, |index, row, cells| {
        let Value::List(row) = row else {
            return Err(call.context.wrong_type("each row of a field", "a list", row).into());
        };
        for item in row.items() {
            let amount = call.context.integer("an amount of water", item)?;
            let refuse =
                |report| call.point(report, format!("the row at index {index} holds {amount}"));
            match u64::try_from(amount) {
                Ok(amount) if amount <= limits::BASKET => cells.push(amount),
                Ok(_) => return Err(refuse(too_much_water()).into()),
                Err(_) => {
                    return Err(refuse(Diagnostic::error(
                        Code::BadCell,
                        "a basket cannot hold less than 0",
                    ))
                    .into());
                }
            }
        }
        Ok(())
    })?;
    Ok(call.made(&Snapshot::Rain(Grid::with_usual_clouds(&water))))
}

pub fn grid(call: &mut Call) -> Outcome {
    let Value::World(placed) = &call.arguments[0] else {
        return Err(call.wrong_type("a world", &call.arguments[0]));
    };
    Ok(Value::list(match placed.0.world.snapshot() {
        Snapshot::Cave(minerals) => {
            minerals.lines().map(|row| Value::text(cave_row(row))).collect()
        }
        Snapshot::Rain(baskets) => baskets
            .lines()
            .map(|row| Value::list(row.iter().map(|basket| Value::count(basket.water)).collect()))
            .collect(),
    }))
}

pub fn random_cave(call: &mut Call) -> Outcome {
    let (rows, cols) = call.size_arguments(Puzzle::Cave)?;
    let minerals = call.random.cave(rows, cols);
    Ok(call.made(&Snapshot::Cave(minerals)))
}

pub fn random_rain(call: &mut Call) -> Outcome {
    let (rows, cols) = call.size_arguments(Puzzle::Rain)?;
    let baskets = call.random.rain(rows, cols);
    Ok(call.made(&Snapshot::Rain(baskets)))
}
