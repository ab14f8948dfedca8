//! Getting at the current world, when it is of the right kind.

use super::{Call, Outcome};
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Basket, Cave, Field, Position, Puzzle, World};
use crate::interpreter::context::Context;
use crate::interpreter::host::Failure;
use crate::interpreter::value::{Placed, Value};
use crate::source::Span;
use crate::text::counted;

/// `user` is the statement or built-in that needs the cave. The span is where that was made.
pub fn current_cave<'a>(
    current: &'a mut Option<Placed>,
    user: &str,
    context: &Context,
) -> Result<(&'a mut Cave, Span), Failure> {
    match current {
        Some(Placed { world: World::Cave(cave), origin, .. }) => Ok((cave, *origin)),
        Some(other) => Err(wrong_world(user, Puzzle::Cave, other, context)),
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
        Some(other) => Err(wrong_world(user, Puzzle::Rain, other, context)),
        None => Err(no_world(user, Some(Puzzle::Rain), context)),
    }
}

const KINDS: &str = "A cave takes `throw`, and a rain field takes `move`.";

fn wrong_world(user: &str, wanted: Puzzle, current: &Placed, context: &Context) -> Failure {
    let (title, need) = match wanted {
        Puzzle::Cave => (
            format!("`{user}` needs a cave, but the current world is a rain field"),
            "this needs a cave",
        ),
        Puzzle::Rain => (
            format!("`{user}` needs a rain field, but the current world is a cave"),
            "this needs a rain field",
        ),
    };
    let found = match current.world.puzzle() {
        Puzzle::Cave => "this cave is current",
        Puzzle::Rain => "this rain field is current",
    };
    Diagnostic::error(Code::WrongWorld, title)
        .label(context.site.whole, need)
        .label(current.origin, found)
        .help(format!("{KINDS} Make another world current with a literal or with `use`."))
        .into()
}

pub fn no_world(user: &str, wanted: Option<Puzzle>, context: &Context) -> Failure {
    let title = match wanted {
        Some(Puzzle::Cave) => format!("`{user}` needs a cave, but no world is current yet"),
        Some(Puzzle::Rain) => format!("`{user}` needs a rain field, but no world is current yet"),
        None => format!("`{user}` needs a world, but no world is current yet"),
    };
    let advice =
        "Start with a world, such as `cave { .x; xx }` or `rain { 0 1; 2 3 }`, or `use` one.";
    Diagnostic::error(Code::NoWorld, title)
        .label(context.site.whole, "nothing to act on")
        .help(format!("{advice} {KINDS}"))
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
    fn place(&self, down: Axis, across: Axis) -> Result<(usize, usize), Failure> {
        let placed = self.placed()?;
        let (rows, cols) = placed.world.size();
        let row = down.check(self.integer(0)?, rows, placed.origin, self.context)?;
        let col = across.check(self.integer(1)?, cols, placed.origin, self.context)?;
        Ok((row - 1, col - 1))
    }
}

#[derive(Clone, Copy)]
pub enum Axis {
    CaveHeight,
    CaveColumn,
    FieldRow,
    FieldColumn,
}

impl Axis {
    /// Fails unless `number` is from 1 to `length`. `origin` is where the world was made.
    #[inline]
    pub fn check(
        self,
        number: i64,
        length: usize,
        origin: Span,
        context: &Context,
    ) -> Result<usize, Failure> {
        let inside = usize::try_from(number).ok().filter(|number| (1..=length).contains(number));
        inside.ok_or_else(|| self.outside(number, length, origin, context))
    }

    #[cold]
    fn outside(self, number: i64, length: usize, origin: Span, context: &Context) -> Failure {
        let title = match self {
            Self::CaveHeight => format!("height {number} is outside the cave"),
            Self::CaveColumn => format!("column {number} is outside the cave"),
            Self::FieldRow => format!("row {number} is outside the rain field"),
            Self::FieldColumn => format!("column {number} is outside the rain field"),
        };
        let range = match self {
            Self::CaveHeight => format!("heights go from 1 to {length}"),
            Self::FieldRow => format!("rows go from 1 to {length}"),
            Self::CaveColumn | Self::FieldColumn => format!("columns go from 1 to {length}"),
        };
        let size = match self {
            Self::CaveHeight => format!("this cave has {}", counted(length, "row")),
            Self::CaveColumn => format!("this cave has {}", counted(length, "column")),
            Self::FieldRow => format!("this rain field has {}", counted(length, "row")),
            Self::FieldColumn => format!("this rain field has {}", counted(length, "column")),
        };
        context.error(Code::OutOfRange, title, range).label(origin, size).into()
    }
}

pub fn cave_position(call: &mut Call) -> Result<Position, Failure> {
    let rows = call.cave()?.rows();
    let (above_floor, col) = call.place(Axis::CaveHeight, Axis::CaveColumn)?;
    Ok((rows - 1 - above_floor, col))
}

pub fn field_position(call: &mut Call) -> Result<Position, Failure> {
    call.field()?;
    call.place(Axis::FieldRow, Axis::FieldColumn)
}

pub fn mineral(call: &mut Call) -> Outcome {
    let position = cave_position(call)?;
    Ok(Value::Boolean(call.cave()?.mineral(position)))
}

pub fn basket(call: &mut Call) -> Result<Basket, Failure> {
    let position = field_position(call)?;
    Ok(call.field()?.basket(position))
}
