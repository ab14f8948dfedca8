//! Getting at the current world or the one that is asked about, when it is of the right kind.

use super::{Call, Outcome};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{Phrase, counted, say};
use crate::base::source::Span;
use crate::puzzle::engine::{Basket, Cave, Field, Position, Puzzle, World};
use crate::script::interpreter::context::Context;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::value::{Placed, Value};

/// `user` is the statement or built-in that needs the cave. The span is where that was made.
pub fn current_cave<'a>(
    current: Option<&'a Placed>,
    user: &str,
    context: &Context,
) -> Result<(&'a Cave, Span), Failure> {
    match current {
        Some(Placed { world: World::Cave(cave), origin, .. }) => Ok((cave, *origin)),
        Some(other) => Err(wrong_world(user, Puzzle::Cave, other, context)),
        None => Err(no_world(user, Some(Puzzle::Cave), context)),
    }
}

pub fn current_field<'a>(
    current: Option<&'a Placed>,
    user: &str,
    context: &Context,
) -> Result<&'a Field, Failure> {
    match current {
        Some(Placed { world: World::Rain(field), .. }) => Ok(field),
        Some(other) => Err(wrong_world(user, Puzzle::Rain, other, context)),
        None => Err(no_world(user, Some(Puzzle::Rain), context)),
    }
}

const KINDS: Phrase = Phrase("A cave takes `throw`, and a rain field takes `move`.");

fn wrong_world(user: &str, wanted: Puzzle, current: &Placed, context: &Context) -> Failure {
    let (title, need) = match wanted {
        Puzzle::Cave => (
            say!("`{user}` needs a cave, but the current world is a rain field", user),
            say!("this needs a cave"),
        ),
        Puzzle::Rain => (
            say!("`{user}` needs a rain field, but the current world is a cave", user),
            say!("this needs a rain field"),
        ),
    };
    let found = match current.world.puzzle() {
        Puzzle::Cave => say!("this cave is current"),
        Puzzle::Rain => say!("this rain field is current"),
    };
    Diagnostic::error(Code::WrongWorld, title)
        .label(context.site.whole, need)
        .label(current.origin, found)
        .help(say!(
            "{kinds} Make another world current with a literal or with `use`.",
            kinds = KINDS
        ))
        .into()
}

pub fn no_world(user: &str, wanted: Option<Puzzle>, context: &Context) -> Failure {
    let title = match wanted {
        Some(Puzzle::Cave) => say!("`{user}` needs a cave, but no world is current yet", user),
        Some(Puzzle::Rain) => {
            say!("`{user}` needs a rain field, but no world is current yet", user)
        }
        None => say!("`{user}` needs a world, but no world is current yet", user),
    };
    let advice =
        say!("Start with a world, such as `cave { .x; xx }` or `rain { 0 1; 2 3 }`, or `use` one.");
    Diagnostic::error(Code::NoWorld, title)
        .label(context.site.whole, say!("nothing to act on"))
        .help(format!("{advice} {KINDS}"))
        .into()
}

impl Call<'_, '_> {
    pub(super) fn placed(&self) -> Result<&Placed, Failure> {
        self.asked.or(self.world.as_ref()).ok_or_else(|| no_world(self.name, None, self.context))
    }

    pub(super) fn cave(&self) -> Result<&Cave, Failure> {
        match self.asked {
            Some(Placed { world: World::Cave(cave), .. }) => Ok(cave),
            Some(other) => Err(self.asked_of_wrong_world(other)),
            None => Ok(current_cave(self.world.as_ref(), self.name, self.context)?.0),
        }
    }

    pub(super) fn field(&self) -> Result<&Field, Failure> {
        match self.asked {
            Some(Placed { world: World::Rain(field), .. }) => Ok(field),
            Some(other) => Err(self.asked_of_wrong_world(other)),
            None => current_field(self.world.as_ref(), self.name, self.context),
        }
    }

    fn asked_of_wrong_world(&self, asked: &Placed) -> Failure {
        let name = self.name;
        let (title, need) = match asked.world.puzzle() {
            Puzzle::Rain => (
                say!("`{name}` needs a cave, but it is given a rain field", name),
                say!("this needs a cave"),
            ),
            Puzzle::Cave => (
                say!("`{name}` needs a rain field, but it is given a cave", name),
                say!("this needs a rain field"),
            ),
        };
        let report = self.context.error_at_whole(Code::WrongWorld, title, need);
        report.label(asked.origin, say!("the world was made here")).into()
    }

    /// The two arguments as a place in the world, from 0.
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
            Self::CaveHeight => say!("height {number} is outside the cave", number),
            Self::CaveColumn => say!("column {number} is outside the cave", number),
            Self::FieldRow => say!("row {number} is outside the rain field", number),
            Self::FieldColumn => say!("column {number} is outside the rain field", number),
        };
        let range = match self {
            Self::CaveHeight => say!("heights go from 1 to {length}", length),
            Self::FieldRow => say!("rows go from 1 to {length}", length),
            Self::CaveColumn | Self::FieldColumn => say!("columns go from 1 to {length}", length),
        };
        let size = match self {
            Self::CaveHeight => say!("this cave has {rows}", rows = counted(length, "row")),
            Self::CaveColumn => {
                say!("this cave has {columns}", columns = counted(length, "column"))
            }
            Self::FieldRow => say!("this rain field has {rows}", rows = counted(length, "row")),
            Self::FieldColumn => {
                say!("this rain field has {columns}", columns = counted(length, "column"))
            }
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
