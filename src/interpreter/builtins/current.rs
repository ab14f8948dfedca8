//! Getting at the current world, when it is of the right kind.

use super::{Call, Outcome};
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Basket, Cave, Field, Puzzle, World};
use crate::interpreter::context::Context;
use crate::interpreter::host::Failure;
use crate::interpreter::value::{Placed, Value};
use crate::notation::counted;
use crate::source::Span;

/// `user` is the statement or built-in that needs the cave. The span is where that was made.
pub fn current_cave<'a>(
    current: &'a mut Option<Placed>,
    user: &str,
    context: &Context,
) -> Result<(&'a mut Cave, Span), Failure> {
    match current {
        Some(Placed { world: World::Cave(cave), origin, .. }) => Ok((cave, *origin)),
        Some(Placed { origin, .. }) => Err(wrong_world(user, Puzzle::Cave, context)
            .label(*origin, "this rain field is current")
            .into()),
        None => Err(no_world(user, Some(Puzzle::Cave), context)),
    }
}

pub fn current_field<'a>(
    current: &'a mut Option<Placed>,
    user: &str,
    context: &Context,
) -> Result<&'a mut Field, Failure> {
    match current {
        Some(Placed { world: World::Rain(field), .. }) => Ok(field),
        Some(Placed { origin, .. }) => Err(wrong_world(user, Puzzle::Rain, context)
            .label(*origin, "this cave is current")
            .into()),
        None => Err(no_world(user, Some(Puzzle::Rain), context)),
    }
}

const KINDS: &str = "A cave takes `throw`, and a rain field takes `move`.";

fn wrong_world(user: &str, wanted: Puzzle, context: &Context) -> Diagnostic {
    let found = if wanted == Puzzle::Cave { Puzzle::Rain } else { Puzzle::Cave };
    Diagnostic::error(
        Code::WrongWorld,
        format!("`{user}` needs a {wanted}, but the current world is a {found}"),
    )
    .label(context.site.whole, format!("this needs a {wanted}"))
    .help(format!("{KINDS} Make another world current with a literal or with `use`."))
}

pub fn no_world(user: &str, wanted: Option<Puzzle>, context: &Context) -> Failure {
    let wanted = wanted.map_or("world".to_owned(), |puzzle| puzzle.to_string());
    Diagnostic::error(Code::NoWorld, format!("`{user}` needs a {wanted}, but no world is current yet"))
        .label(context.site.whole, "nothing to act on")
        .help(format!("Start with a world, such as `cave {{ .x; xx }}` or `rain {{ 0 1; 2 3 }}`, or `use` one. {KINDS}"))
        .into()
}

impl Call<'_, '_> {
    pub(super) fn placed(&self) -> Result<&Placed, Failure> {
        self.world.as_ref().ok_or_else(|| no_world(self.name, None, self.context))
    }

    pub(super) fn cave(&mut self) -> Result<&mut Cave, Failure> {
        current_cave(self.world, self.name, self.context).map(|(cave, _)| cave)
    }

    pub(super) fn field(&mut self) -> Result<&mut Field, Failure> {
        current_field(self.world, self.name, self.context)
    }

    /// The two arguments as a place in the current world, from 0.
    fn place(&self, first: &str) -> Result<(usize, usize), Failure> {
        let placed = self.placed()?;
        let (rows, cols) = placed.world.size();
        let coordinate = |index, name, length| {
            Axis { name, length, puzzle: placed.world.puzzle(), origin: placed.origin }
                .check(self.integer(index)?, self.context)
        };
        Ok((coordinate(0, first, rows)? - 1, coordinate(1, "column", cols)? - 1))
    }
}

/// A world's heights, rows or columns, which go from 1 to `length`.
pub struct Axis<'a> {
    pub name: &'a str,
    pub length: usize,
    pub puzzle: Puzzle,
    pub origin: Span,
}

impl Axis<'_> {
    pub fn check(self, number: i64, context: &Context) -> Result<usize, Failure> {
        let Self { name, length, puzzle, origin } = self;
        usize::try_from(number).ok().filter(|number| (1..=length).contains(number)).ok_or_else(
            || {
                let lines = counted(length, if name == "column" { name } else { "row" });
                let report = context.error(
                    Code::OutOfRange,
                    format!("{name} {number} is outside the {puzzle}"),
                    format!("{name}s go from 1 to {length}"),
                );
                report.label(origin, format!("this {puzzle} has {lines}")).into()
            },
        )
    }
}

pub fn mineral(call: &mut Call) -> Outcome {
    let rows = call.cave()?.rows();
    let (above_floor, col) = call.place("height")?;
    Ok(Value::Boolean(call.cave()?.mineral((rows - 1 - above_floor, col))))
}

pub fn basket(call: &mut Call) -> Result<Basket, Failure> {
    call.field()?;
    let position = call.place("row")?;
    Ok(call.field()?.basket(position))
}
