//! `use`, `throw` and `move`.

use super::Machine;
use crate::diagnostic::worlds::floating_warning;
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Direction, Move, Puzzle, Side, Step, Throw};
use crate::interpreter::builtins::{Axis, current_cave, current_field};
use crate::interpreter::host::{Event, Failure};
use crate::interpreter::program::Slot;
use crate::interpreter::value::Value;
use crate::judge::several_fall_warning;
use crate::source::Span;

impl Machine<'_> {
    pub fn make_current(&mut self, world: Slot) -> Result<(), Failure> {
        let written = match self.fetch(world)? {
            Value::World(placed) => placed,
            other => {
                return Err(self.context.wrong_type("what `use` takes", "a world", &other).into());
            }
        };
        let (written, mut placed) = (&written.0.world, written.0.clone());
        let at = placed.floating_at.unwrap_or(placed.origin);
        if let Some(warning) = floating_warning(written, at) {
            self.warn_once(at, warning)?;
            placed.world.settle(self.context.cancel)?;
        }
        let placed = self.state.world.insert(placed);
        self.context.notify(Event::Start {
            world: &placed.world,
            written,
            at: self.context.site.whole,
        })
    }

    pub fn throw(&mut self, side: Option<Slot>, height: Slot) -> Result<(), Failure> {
        let (side, height) = (side.map(|side| self.fetch(side)).transpose()?, self.fetch(height)?);
        let (cave, origin) = current_cave(&mut self.state.world, "throw", &self.context)?;
        let side = match side {
            None => cave.next_side(),
            Some(Value::Side(side)) => side,
            Some(other) => {
                return Err(self.bad_first_argument("a side must be `left` or `right`", &other));
            }
        };
        let heights = Axis { name: "height", length: cave.rows(), puzzle: Puzzle::Cave, origin };
        let throw = Throw {
            side,
            height: heights.check(self.context.integer("a height", &height)?, &self.context)?,
        };
        let outcome = cave.throw(throw);
        let at = self.context.site.whole;
        if outcome.fallen_clusters > 1 && self.program.judge_inputs.contains(&at.source) {
            self.warn_once(Span::new(at.source, 0..0), several_fall_warning(at))?;
        }
        self.stepped(Step::Throw(throw))
    }

    pub fn advance(&mut self, direction: Slot, distance: Slot) -> Result<(), Failure> {
        let (direction, distance) = (self.fetch(direction)?, self.fetch(distance)?);
        let field = current_field(&mut self.state.world, "move", &self.context)?;
        let direction = match direction {
            Value::Direction(direction) => direction,
            Value::Side(Side::Left) => Direction::West,
            Value::Side(Side::Right) => Direction::East,
            Value::Integer(number) => {
                Direction::from_number(number.cast_unsigned()).ok_or_else(|| {
                    Diagnostic::error(Code::OutOfRange, format!("there is no direction {number}"))
                    .label(self.context.site.whole, "directions go from 1 to 8")
                    .help("They are ← ↖ ↑ ↗ → ↘ ↓ ↙. The direction comes first, then the distance.")
                })?
            }
            other => {
                return Err(self.bad_first_argument(
                    "a direction must be an arrow, a word such as `north`, or 1 to 8",
                    &other,
                ));
            }
        };
        let distance = self.context.integer("a distance", &distance)?;
        let distance = u64::try_from(distance).map_err(|_| {
            self.context
                .error(
                    Code::OutOfRange,
                    "a distance cannot be negative",
                    format!("this is {distance}"),
                )
                .help("Move in the opposite direction instead.")
        })?;
        let movement = Move { direction, distance };
        field.advance(movement);
        self.stepped(Step::Move(movement))
    }

    fn bad_first_argument(&self, title: &str, found: &Value) -> Failure {
        Diagnostic::error(Code::WrongType, title)
            .label(self.context.site.whole, format!("found {}", found.describe()))
            .into()
    }

    fn stepped(&mut self, step: Step) -> Result<(), Failure> {
        let at = self.context.site.whole;
        self.state
            .world()
            .map_or(Ok(()), |world| self.context.notify(Event::Step { step, world, at }))
    }

    fn warn_once(&mut self, subject: Span, warning: Diagnostic) -> Result<(), Failure> {
        if self.warned.insert(subject) {
            self.context.notify(Event::Warning(&warning))
        } else {
            Ok(())
        }
    }
}
