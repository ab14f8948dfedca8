//! What changes the current world: `use`, `throw`, `move` and edits.

use super::{Machine, operators};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{Phrase, say};
use crate::base::source::Span;
use crate::puzzle::engine::{Direction, Move, Side, Step, Throw, World};
use crate::puzzle::rows::floating_warning;
use crate::script::interpreter::builtins::{self, Axis, current_cave, current_field};
use crate::script::interpreter::context::{Context, found};
use crate::script::interpreter::host::{Event, Failure};
use crate::script::interpreter::program::Slot;
use crate::script::interpreter::value::{Placed, Value};
use crate::script::syntax::tree::Arithmetic;

impl Machine<'_> {
    pub fn make_current(&mut self, world: Slot) -> Result<(), Failure> {
        let written = match self.fetch(world)? {
            Value::World(placed) => placed,
            other => {
                let title = say!("what `use` takes must be a world");
                return Err(self.context.wrong_type(title, &other));
            }
        };
        let at = written.0.floating_at.unwrap_or(written.0.origin);
        self.state.world = Some(written.0.clone());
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
        if let Some(warning) = warning(written, at).filter(|_| self.warned.insert(at)) {
            self.context.notify(Event::Warning(&warning))?;
        }
        world.settle(self.context.cancel)?;
        self.context.notify(Event::Start { world, written, at: self.context.site.whole })
    }

    pub fn throw(&mut self, side: Option<Slot>, height: Slot) -> Result<(), Failure> {
        let side = side.map(|side| self.fetch(side)).transpose()?;
        let height = self.fetch(height)?;
        let (cave, origin) = current_cave(&mut self.state.world, "throw", &self.context)?;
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
        let throw = Throw { side, height };
        cave.throw(throw);
        self.stepped(Step::Throw(throw))
    }

    pub fn advance(&mut self, direction: Slot, distance: Slot) -> Result<(), Failure> {
        let direction = self.fetch(direction)?;
        let distance = self.fetch(distance)?;
        let field = current_field(&mut self.state.world, "move", &self.context)?;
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
        let movement = Move { direction, distance };
        field.advance(movement);
        self.stepped(Step::Move(movement))
    }

    fn bad_first_argument(&self, title: &str, value: &Value) -> Failure {
        self.context.error_at_whole(Code::WrongType, title, found(value)).into()
    }

    fn stepped(&mut self, step: Step) -> Result<(), Failure> {
        let at = self.context.site.whole;
        self.state
            .world()
            .map_or(Ok(()), |world| self.context.notify(Event::Step { step, world, at }))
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
