//! What can be said of a throw.

use super::measure::{At, Measure, from, given, when};
use crate::base::i18n::Phrase;
use crate::judge::right_run::{Fall, ThrowFacts};
use crate::puzzle::engine::{Position, Side};
use crate::puzzle::input::Problem;

impl At<'_> {
    fn facts(&self) -> &ThrowFacts {
        &self.run.throws[self.index]
    }

    fn is_hit(&self) -> bool {
        self.facts().outcome.hit.is_some()
    }

    fn is_from(&self, side: Side) -> bool {
        self.facts().throw.side == side
    }

    fn hits_column(&self, column: usize) -> bool {
        self.facts().outcome.hit == Some(column)
    }

    fn lands(&self, how: impl Fn(&Fall) -> bool) -> bool {
        self.facts().fall.as_ref().is_some_and(how)
    }

    fn of_fall(&self, count: impl Fn(&Fall) -> usize) -> usize {
        self.facts().fall.as_ref().map_or(0, count)
    }

    /// Whether the falling cluster touched the broken mineral on this side.
    fn was_joined(&self, (down, right): (isize, isize)) -> bool {
        let beside =
            |(row, col): Position| (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        self.lands(|fall| fall.cells.contains(&beside(fall.hit)))
    }

    fn stands_in(&self, col: usize) -> bool {
        self.facts().after.mineral((self.run.rows - 1, col))
    }

    fn largest(&self) -> usize {
        *Problem::Cave.sides().end()
    }
}

pub const MEASURES: &[Measure] = &[
    given(|at| at.lands(|_| true)),
    given(|at| at.is_hit()),
    given(|at| at.index > 0),
    when(Phrase("a stick misses"), |at| !at.is_hit()),
    when(Phrase("a stick from the right hits a mineral"), |at| {
        at.is_from(Side::Right) && at.is_hit()
    }),
    when(Phrase("a stick from the left hits a mineral"), |at| {
        at.is_from(Side::Left) && at.is_hit()
    }),
    when(Phrase("a stick from the right misses"), |at| at.is_from(Side::Right) && !at.is_hit()),
    when(Phrase("a stick from the left misses"), |at| at.is_from(Side::Left) && !at.is_hit()),
    when(Phrase("the cave is taller than it is wide"), |at| at.run.rows > at.run.cols).of_input(),
    when(Phrase("the cave is wider than it is tall"), |at| at.run.cols > at.run.rows).of_input(),
    when(Phrase("the cave is not square"), |at| at.run.rows != at.run.cols).of_input(),
    when(Phrase("the cave has the largest height, 100"), |at| at.run.rows == at.largest())
        .of_input(),
    when(Phrase("the cave has the largest width, 100"), |at| at.run.cols == at.largest())
        .of_input(),
    when(Phrase("the cave has the largest height or width, 100"), |at| {
        at.run.rows.max(at.run.cols) == at.largest()
    })
    .of_input(),
    when(Phrase("the cave has one row"), |at| at.run.rows == 1).of_input(),
    when(Phrase("the cave has one column"), |at| at.run.cols == 1).of_input(),
    when(Phrase("the number of throws is odd"), |at| at.run.throws.len() % 2 == 1).of_input(),
    when(Phrase("the number of throws is even"), |at| at.run.throws.len() % 2 == 0).of_input(),
    when(Phrase("there are more throws than rows"), |at| at.run.throws.len() > at.run.rows)
        .of_input(),
    when(Phrase("an earlier stick missed"), |at| !at.is_hit()).earlier(),
    when(Phrase("an earlier throw brought a cluster down"), |at| at.lands(|_| true)).earlier(),
    when(Phrase("a stick is thrown at height 1"), |at| at.facts().throw.height == 1),
    when(Phrase("a stick is thrown along the top row"), |at| {
        at.facts().throw.height == at.run.rows
    }),
    when(Phrase("a stick hits a mineral on the floor"), |at| {
        at.facts().throw.height == 1 && at.is_hit()
    }),
    when(Phrase("a stick hits the first column"), |at| at.hits_column(1)),
    when(Phrase("a stick hits the last column"), |at| at.hits_column(at.run.cols)),
    when(Phrase("a stick from the right hits the first column"), |at| {
        at.is_from(Side::Right) && at.hits_column(1)
    }),
    when(Phrase("a stick from the left hits the last column"), |at| {
        at.is_from(Side::Left) && at.hits_column(at.run.cols)
    }),
    when(Phrase("a stick is thrown at the same height as an earlier one"), |at| {
        let earlier = &at.run.throws[..at.index];
        earlier.iter().any(|facts| facts.throw.height == at.facts().throw.height)
    }),
    when(Phrase("no mineral is left"), |at| at.facts().after.minerals() == 0),
    when(Phrase("a cluster lands on the floor"), |at| at.lands(|fall| fall.is_on_floor)),
    when(Phrase("a cluster lands on another one"), |at| at.lands(|fall| !fall.is_on_floor)),
    when(Phrase("a cluster lands on a cell above its lowest row"), |at| {
        at.lands(|fall| fall.is_on_overhang)
    }),
    when(Phrase("a cluster lands on a hook"), |at| at.facts().outcome.hooked),
    when(Phrase("a falling cluster passes a mineral side by side"), |at| {
        at.lands(|fall| fall.has_brushed)
    }),
    when(Phrase("a falling cluster has a gap between two of its cells in one column"), |at| {
        at.lands(|fall| fall.least_gap.is_some())
    }),
    when(Phrase("a cluster falls further than a gap within it is tall"), |at| {
        at.facts().is_hollow_fall()
    }),
    when(Phrase("a falling cluster was not joined to the top of the broken mineral"), |at| {
        at.lands(|_| !at.was_joined((-1, 0)))
    }),
    when(Phrase("a falling cluster hung below the broken mineral"), |at| at.was_joined((1, 0))),
    when(Phrase("a falling cluster was joined to the left of the broken mineral"), |at| {
        at.was_joined((0, -1))
    }),
    when(Phrase("a falling cluster was joined to the right of the broken mineral"), |at| {
        at.was_joined((0, 1))
    }),
    when(Phrase("a falling cluster reaches below the stick's row"), |at| {
        at.lands(|fall| *fall.rows.end() > fall.hit.0)
    }),
    when(Phrase("a falling cluster starts in the top row"), |at| {
        at.lands(|fall| fall.rows.contains(&0))
    }),
    when(Phrase("a falling cluster is in the first column"), |at| {
        at.lands(|fall| fall.cols.contains(&0))
    }),
    when(Phrase("a falling cluster is in the last column"), |at| {
        at.lands(|fall| fall.cols.contains(&(at.run.cols - 1)))
    }),
    when(Phrase("a cluster falls from the top row to the floor"), |at| {
        at.facts().outcome.drop + 1 == at.run.rows && at.lands(|_| true)
    }),
    when(Phrase("a cluster falls exactly one row"), |at| at.facts().outcome.drop == 1),
    from(2, Phrase("a cluster falls {count} rows or more"), |at| at.facts().outcome.drop),
    from(2, Phrase("a falling cluster is {count} or more rows tall"), |at| {
        at.of_fall(|fall| fall.rows.clone().count())
    }),
    from(2, Phrase("a falling cluster is {count} or more columns wide"), |at| {
        at.of_fall(|fall| fall.cols.clone().count())
    }),
    from(2, Phrase("a falling cluster has {count} or more minerals"), |at| {
        at.facts().outcome.fallen
    }),
    from(2, Phrase("the cave has {count} or more clusters"), |at| at.facts().after.clusters()),
    when(Phrase("a mineral stands on the floor in the first column"), |at| at.stands_in(0)),
    when(Phrase("a mineral stands on the floor in the last column"), |at| {
        at.stands_in(at.run.cols - 1)
    }),
    from(5, Phrase("there are {count} or more throws"), |at| at.run.throws.len()).of_input(),
    from(10, Phrase("the cave has {count} or more rows"), |at| at.run.rows).of_input(),
    from(10, Phrase("the cave has {count} or more columns"), |at| at.run.cols).of_input(),
    from(10, Phrase("the cave has {count} or more rows or columns"), |at| {
        at.run.rows.max(at.run.cols)
    })
    .of_input(),
    from(10, Phrase("a stick is thrown at height {count} or more"), |at| at.facts().throw.height),
    from(40, Phrase("the cave has {count} or more minerals"), |at| at.facts().before.minerals())
        .of_input(),
];
