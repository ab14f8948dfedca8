//! What can be said of a move.

use super::measure::{At, Measure, from, given, when};
use crate::base::i18n::Phrase;
use crate::judge::right_run::MoveFacts;
use crate::puzzle::engine::Position;
use crate::puzzle::input::Problem;

const DIAGONALS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

impl At<'_> {
    fn this_move(&self) -> &MoveFacts {
        &self.run.moves[self.index]
    }

    fn side(&self) -> usize {
        self.run.rows
    }

    fn distance(&self) -> usize {
        self.this_move().movement.distance as usize
    }

    fn has_clouds(&self) -> bool {
        !self.this_move().clouds.is_empty()
    }

    fn heads(&self, way: impl Fn((i8, i8)) -> bool) -> bool {
        way(self.this_move().movement.direction.delta())
    }

    fn goes(&self, number: usize) -> bool {
        self.this_move().movement.direction.number() == number
    }

    /// Whether any cloud would end like this, if the field did not wrap.
    fn ends(&self, how: impl Fn(isize, isize) -> bool) -> bool {
        let (down, right) = self.this_move().movement.direction.delta();
        let along = |start: usize, sign: i8| {
            start.cast_signed() + isize::from(sign) * self.distance().cast_signed()
        };
        self.this_move().clouds.iter().any(|&(row, col)| how(along(row, down), along(col, right)))
    }

    fn edge(&self) -> isize {
        self.side().cast_signed()
    }

    fn rains(&self, on: impl Fn(Position) -> bool) -> bool {
        self.this_move().rained.iter().copied().any(on)
    }

    fn forms(&self, on: impl Fn(Position) -> bool) -> bool {
        self.this_move().formed.iter().copied().any(on)
    }

    fn water_after_rain(&self, basket: Position) -> u64 {
        self.this_move().before[basket].water + u64::from(self.this_move().is_rained[basket])
    }

    /// Whether a basket that is rained on has a diagonal neighbour like this.
    fn has_diagonal(&self, like: impl Fn(Position) -> bool) -> bool {
        let grid = &self.this_move().before;
        self.rains(|basket| DIAGONALS.iter().filter_map(|&way| grid.offset(basket, way)).any(&like))
    }

    fn has_wet_diagonal(&self, like: impl Fn(Position) -> bool) -> bool {
        self.has_diagonal(|basket| self.water_after_rain(basket) > 0 && like(basket))
    }

    fn has_wet_diagonal_at(&self, way: (isize, isize)) -> bool {
        let grid = &self.this_move().before;
        self.rains(|basket| {
            grid.offset(basket, way).is_some_and(|it| self.water_after_rain(it) > 0)
        })
    }

    fn waters(&self) -> impl Iterator<Item = usize> {
        self.this_move().after.cells().iter().map(|basket| basket.water as usize)
    }
}

pub const MEASURES: &[Measure] = &[
    when(Phrase("an earlier move had no clouds"), |at| !at.has_clouds()).earlier(),
    when(Phrase("a move has no clouds"), |at| !at.has_clouds()),
    given(|at| at.index > 0),
    given(|at| at.forms(|_| true)),
    from(5, Phrase("there are {count} or more moves"), |at| at.run.moves.len()).of_input(),
    when(Phrase("N is the largest, 50"), |at| at.side() == *Problem::Rain.sides().end()).of_input(),
    when(Phrase("N is the smallest, 2"), |at| at.side() == 2).of_input(),
    when(Phrase("N is odd"), |at| at.side() % 2 == 1).of_input(),
    when(Phrase("N is even"), |at| at.side() % 2 == 0).of_input(),
    when(Phrase("M is greater than N"), |at| at.run.moves.len() > at.side()).of_input(),
    when(Phrase("M is less than N"), |at| at.run.moves.len() < at.side()).of_input(),
    when(Phrase("M is not N"), |at| at.run.moves.len() != at.side()).of_input(),
    when(Phrase("a move has direction 1, ←"), |at| at.goes(1)),
    when(Phrase("a move has direction 2, ↖"), |at| at.goes(2)),
    when(Phrase("a move has direction 3, ↑"), |at| at.goes(3)),
    when(Phrase("a move has direction 4, ↗"), |at| at.goes(4)),
    when(Phrase("a move has direction 5, →"), |at| at.goes(5)),
    when(Phrase("a move has direction 6, ↘"), |at| at.goes(6)),
    when(Phrase("a move has direction 7, ↓"), |at| at.goes(7)),
    when(Phrase("a move has direction 8, ↙"), |at| at.goes(8)),
    when(Phrase("a move has direction 2 or 4, ↖ or ↗"), |at| at.goes(2) || at.goes(4)),
    when(Phrase("a move has direction 6 or 8, ↘ or ↙"), |at| at.goes(6) || at.goes(8)),
    when(Phrase("a move has direction 4 or 8, ↗ or ↙"), |at| at.goes(4) || at.goes(8)),
    when(Phrase("a move is diagonal"), |at| at.heads(|(down, right)| down != 0 && right != 0)),
    when(Phrase("a move goes up: ↖, ↑ or ↗"), |at| at.heads(|(down, _)| down < 0)),
    when(Phrase("a move goes down: ↙, ↓ or ↘"), |at| at.heads(|(down, _)| down > 0)),
    when(Phrase("a move goes left: ↖, ← or ↙"), |at| at.heads(|(_, right)| right < 0)),
    when(Phrase("a move goes right: ↗, → or ↘"), |at| at.heads(|(_, right)| right > 0)),
    when(Phrase("a move is not along a row"), |at| at.heads(|(down, _)| down != 0)),
    when(Phrase("a move is not along a column"), |at| at.heads(|(_, right)| right != 0)),
    when(Phrase("a move's distance is past N"), |at| at.distance() > at.side()),
    when(Phrase("a move's distance is N or more"), |at| at.distance() >= at.side()),
    when(Phrase("a move's distance is a multiple of N"), |at| at.distance() % at.side() == 0),
    from(2, Phrase("a move's distance is {count} times N or more"), |at| at.distance() / at.side()),
    from(2, Phrase("a move's distance is {count} or more"), |at| at.distance()),
    when(Phrase("a cloud crosses the top edge"), |at| at.ends(|row, _| row < 0)),
    when(Phrase("a cloud crosses the left edge"), |at| at.ends(|_, col| col < 0)),
    when(Phrase("a cloud crosses the bottom edge"), |at| at.ends(|row, _| row >= at.edge())),
    when(Phrase("a cloud crosses the right edge"), |at| at.ends(|_, col| col >= at.edge())),
    when(Phrase("a cloud crosses the top or the left edge"), |at| {
        at.ends(|row, col| row.min(col) < 0)
    }),
    when(Phrase("a cloud crosses the bottom or the right edge"), |at| {
        at.ends(|row, col| row.max(col) >= at.edge())
    }),
    when(Phrase("a cloud crosses an edge"), |at| {
        at.ends(|row, col| row.min(col) < 0 || row.max(col) >= at.edge())
    }),
    when(Phrase("a cloud goes more than N past the top or the left edge"), |at| {
        at.ends(|row, col| row.min(col) < -at.edge())
    }),
    when(Phrase("a cloud lands where another started"), |at| {
        at.distance() % at.side() > 0 && at.rains(|basket| at.this_move().before[basket].cloud)
    }),
    when(Phrase("it rains on an empty basket"), |at| {
        at.rains(|basket| at.this_move().before[basket].water == 0)
    }),
    when(Phrase("it rains in the first row or column"), |at| {
        at.rains(|(row, col)| row.min(col) == 0)
    }),
    when(Phrase("it rains in the last row or column"), |at| {
        at.rains(|(row, col)| row.max(col) == at.side() - 1)
    }),
    when(Phrase("it rains in the first row"), |at| at.rains(|(row, _)| row == 0)),
    when(Phrase("it rains in the first column"), |at| at.rains(|(_, col)| col == 0)),
    when(Phrase("it rains in the last row"), |at| at.rains(|(row, _)| row == at.side() - 1)),
    when(Phrase("it rains in the last column"), |at| at.rains(|(_, col)| col == at.side() - 1)),
    when(Phrase("a rained-on basket has an empty diagonal neighbour"), |at| {
        at.has_diagonal(|basket| at.water_after_rain(basket) == 0)
    }),
    when(Phrase("a rained-on basket has a diagonal neighbour that holds exactly 1"), |at| {
        at.has_diagonal(|basket| at.water_after_rain(basket) == 1)
    }),
    when(Phrase("a rained-on basket has a diagonal neighbour that holds 2 or more"), |at| {
        at.has_diagonal(|basket| at.water_after_rain(basket) >= 2)
    }),
    when(Phrase("two diagonal neighbours are both rained on"), |at| {
        at.has_diagonal(|basket| at.this_move().is_rained[basket])
    }),
    when(
        Phrase("a rained-on basket has a diagonal neighbour that was empty until this rain"),
        |at| at.has_wet_diagonal(|basket| at.this_move().before[basket].water == 0),
    ),
    when(
        Phrase("a rained-on basket has a wet diagonal neighbour in the first row or column"),
        |at| at.has_wet_diagonal(|(row, col)| row.min(col) == 0),
    ),
    when(
        Phrase("a rained-on basket has a wet diagonal neighbour in the last row or column"),
        |at| at.has_wet_diagonal(|(row, col)| row.max(col) == at.side() - 1),
    ),
    when(Phrase("a rained-on basket has a wet neighbour at ↖"), |at| {
        at.has_wet_diagonal_at(DIAGONALS[0])
    }),
    when(Phrase("a rained-on basket has a wet neighbour at ↗"), |at| {
        at.has_wet_diagonal_at(DIAGONALS[1])
    }),
    when(Phrase("a rained-on basket has a wet neighbour at ↙"), |at| {
        at.has_wet_diagonal_at(DIAGONALS[2])
    }),
    when(Phrase("a rained-on basket has a wet neighbour at ↘"), |at| {
        at.has_wet_diagonal_at(DIAGONALS[3])
    }),
    when(Phrase("no new cloud forms"), |at| !at.forms(|_| true)),
    given(|at| at.forms(|_| true)).earlier(),
    when(Phrase("a cloud forms on a basket that holds exactly 2"), |at| {
        at.forms(|basket| at.this_move().before[basket].water == 2)
    }),
    when(Phrase("a cloud forms on a basket that holds 4 or more"), |at| {
        at.forms(|basket| at.this_move().before[basket].water >= 4)
    }),
    when(Phrase("a basket that is not rained on holds exactly 1"), |at| {
        let facts = at.this_move();
        facts
            .before
            .positions()
            .any(|basket| facts.before[basket].water == 1 && !facts.is_rained[basket])
    }),
    when(Phrase("a cloud forms in the first row or column"), |at| {
        at.forms(|(row, col)| row.min(col) == 0)
    }),
    when(Phrase("a cloud forms in the last row or column"), |at| {
        at.forms(|(row, col)| row.max(col) == at.side() - 1)
    }),
    when(Phrase("a cloud forms where one started the move"), |at| {
        at.forms(|basket| at.this_move().before[basket].cloud)
    }),
    when(Phrase("a cloud forms on a basket that was rained on in an earlier move"), |at| {
        at.forms(|basket| {
            at.run.moves[..at.index].iter().rev().any(|facts| facts.is_rained[basket])
        })
    }),
    from(10, Phrase("N is {count} or more"), |at| at.side()).of_input(),
    from(5, Phrase("{count} or more clouds form in one move"), |at| at.this_move().formed.len()),
    from(10, Phrase("a basket holds {count} or more"), |at| at.waters().max().unwrap_or(0)),
    from(100, Phrase("the field holds {count} or more in all"), |at| at.waters().sum()),
];
