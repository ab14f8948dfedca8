//! What changes the current world: `use`, `with`, `throw`, `move` and edits.

use super::{Machine, operators};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{Phrase, say};
use crate::base::source::Span;
use crate::puzzle::engine::{Direction, Move, Side, Step, Throw, World};
use crate::puzzle::rows::floating_warning;
use crate::script::interpreter::builtins::{self, Axis, current_cave, current_field, no_world};
use crate::script::interpreter::context::{Context, found};
use crate::script::interpreter::host::{Event, Failure};
use crate::script::interpreter::program::Slot;
use crate::script::interpreter::value::{Placed, Value};
use crate::script::syntax::tree::Arithmetic;

impl Machine<'_> {
    pub fn make_current(&mut self, world: Slot) -> Result<(), Failure> {
        let written = self.world_in(world, Phrase("what `use` takes must be a world"))?;
        self.start(written)
    }

    pub fn with(&mut self, world: Slot, earlier: u32) -> Result<(), Failure> {
        let written = self.world_in(world, Phrase("what `with` takes must be a world"))?;
        let kept = self.state.world.take().map_or(Value::Boolean(false), Value::world);
        self.put(Slot::local(earlier), kept);
        self.context.notify(Event::SetAside)?;
        self.start(written)
    }

    pub fn put_back(&mut self, earlier: u32) -> Result<(), Failure> {
        self.state.world = match self.fetch(Slot::temporary(earlier))? {
            Value::World(kept) => Some(kept.0.clone()),
            _ => None,
        };
        self.context.notify(Event::PutBack(self.state.world()))
    }

    /// `title` is for the report if it is no world.
    #[inline(always)]
    fn world_in(&mut self, slot: Slot, title: Phrase) -> Result<Placed, Failure> {
        match self.fetch(slot)? {
            Value::World(placed) => Ok(placed.0.clone()),
            other => Err(self.context.wrong_type(title, &other)),
        }
    }

    fn start(&mut self, written: Placed) -> Result<(), Failure> {
        let at = written.floating_at.unwrap_or(written.origin);
        self.state.world = Some(written);
        self.settle(at, floating_warning)
    }

    /// The registers from `first` hold the cell's place, and the value.
    pub fn edit(
        &mut self,
        builtin: u8,
        operator: Option<Arithmetic>,
        first: u32,
    ) -> Result<(), Failure> {
        let builtin = &builtins::ALL[usize::from(builtin)];
        for register in first..first + 2 {
            let coordinate = self.fetch(Slot::temporary(register))?;
            self.arguments.push(coordinate);
        }
        let mut value = self.fetch(Slot::temporary(first + 2))?;
        let call = &mut self.call_of(builtin);
        if let Some(operator) = operator {
            let change = std::mem::replace(&mut value, (builtin.run)(call)?);
            operators::apply(operator, &mut value, &change, call.context)?;
        }
        builtin.set.map_or(Ok(()), |set| set(call, &value))?;
        self.arguments.clear();
        self.state.world.iter_mut().for_each(|placed| placed.floating_at = None);
        self.settle(self.context.site.whole, edit_warning)
    }

    /// Lets what floats in the new current world fall, with a warning that points `at` there.
    fn settle(
        &mut self,
        at: Span,
        warning: fn(&World, Span) -> Option<Diagnostic>,
    ) -> Result<(), Failure> {
        let Some(Placed { world, .. }) = &mut self.state.world else { return Ok(()) };
        let written = &world.clone();
        // A loop warns once.
        if let Some(warning) = warning(written, at).filter(|_| self.run.warned.insert(at)) {
            self.context.notify(Event::Warning(&warning))?;
        }
        world.settle(self.context.cancel)?;
        self.context.notify(Event::Start { world, written, at: self.context.site.whole })
    }

    pub fn throw_of(&mut self, side: Option<Slot>, height: Slot) -> Result<Step, Failure> {
        let side = side.map(|side| self.fetch(side)).transpose()?;
        let height = self.fetch(height)?;
        let (cave, origin) = current_cave(self.state.world.as_ref(), "throw", &self.context)?;
        let side = match side {
            None => cave.next_side(),
            Some(Value::Side(side)) => side,
            Some(other) => {
                let title = say!("a side must be `left` or `right`");
                return Err(self.bad_first_argument(title, &other));
            }
        };
        let height = self.context.integer(&height, Phrase("a height must be an integer"))?;
        let height = Axis::CaveHeight.check(height, cave.rows(), origin, &self.context)?;
        Ok(Step::Throw(Throw { side, height }))
    }

    pub fn move_of(&mut self, direction: Slot, distance: Slot) -> Result<Step, Failure> {
        let direction = self.fetch(direction)?;
        let distance = self.fetch(distance)?;
        current_field(self.state.world.as_ref(), "move", &self.context)?;
        let direction = match direction {
            Value::Direction(direction) => direction,
            Value::Side(Side::Left) => Direction::West,
            Value::Side(Side::Right) => Direction::East,
            Value::Integer(number) => numbered_direction(number, &self.context)?,
            other => {
                let title = say!("a direction must be an arrow, a word such as `north`, or 1 to 8");
                return Err(self.bad_first_argument(title, &other));
            }
        };
        let distance = self.context.integer(&distance, Phrase("a distance must be an integer"))?;
        let distance = u64::try_from(distance).map_err(|_| {
            let label = say!("this is {distance}", distance);
            self.context
                .error(Code::OutOfRange, say!("a distance cannot be negative"), label)
                .help(say!("Move in the opposite direction instead."))
        })?;
        Ok(Step::Move(Move { direction, distance }))
    }

    fn bad_first_argument(&self, title: &str, value: &Value) -> Failure {
        self.context.error_at_whole(Code::WrongType, title, found(value)).into()
    }

    #[inline(always)]
    pub fn take_step(&mut self, step: Step, explains: bool) -> Result<(), Failure> {
        let Some(Placed { world, .. }) = &mut self.state.world else { return Ok(()) };
        let at = self.context.site.whole;
        if explains {
            self.context.notify(Event::Explain { world, step: Some(step), at })?;
        }
        world.apply(step);
        self.run.has_stepped = true;
        self.context.notify(Event::Step { step, world, at })
    }

    pub fn draw(&mut self) -> Result<(), Failure> {
        let world = self.state.world().ok_or_else(|| no_world("explain", None, &self.context))?;
        self.context.notify(Event::Explain { world, step: None, at: self.context.site.whole })
    }
}

fn edit_warning(world: &World, at: Span) -> Option<Diagnostic> {
    let title = say!("this edit leaves minerals in the air").to_owned();
    let help = say!("They fall at once. To build upwards, add the lowest mineral first.");
    Some(Diagnostic { title, ..floating_warning(world, at)? }.help(help))
}

#[inline]
fn numbered_direction(number: i64, context: &Context) -> Result<Direction, Failure> {
    Direction::from_number(number.cast_unsigned()).ok_or_else(|| {
        Diagnostic::error(Code::OutOfRange, say!("there is no direction {number}", number))
            .label(context.site.whole, say!("directions go from 1 to 8"))
            .help(say!("They are ← ↖ ↑ ↗ → ↘ ↓ ↙. The direction comes first, then the distance."))
            .into()
    })
}
