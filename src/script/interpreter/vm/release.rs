//! In `xs = add(xs, 1)` the variable's old value is about to be replaced. Letting go of it early
//! leaves the argument as its only holder, so that the call can change it and read it by turns.

use super::Machine;
use crate::base::budget::Stop;
use crate::script::interpreter::program::{Op, Registers, Release, Slot};
use crate::script::interpreter::value::{Lazy, Value};

impl Machine<'_> {
    pub fn release(&mut self, operand: Slot, index: u32) -> Result<(), Stop> {
        // The report on a rerun shows the variables, and so does a debugger.
        if self.run.tape.is_some() || self.pauses.is_retracing || self.is_watched(index) {
            return Ok(());
        }
        let operand = self.state.slots[operand.index(self.base)].clone();
        if let Some(place) = self.released_place(index)?.filter(|place| place.is_same(&operand)) {
            *place = Value::Nothing;
        }
        Ok(())
    }

    /// After a built-in has failed, so that the report can show the variable.
    #[cold]
    pub fn take_back_releases(&mut self, arguments: Registers) {
        for op in self.program.code[..self.next - 1].iter().rev() {
            let &Op::Release { operand, index } = op else { return };
            let argument = self.arguments[operand.register() - arguments.first as usize].clone();
            if let Ok(Some(place @ Value::Nothing)) = self.released_place(index) {
                *place = argument;
            }
        }
    }

    /// The variable or the item, unless it is inside something that is shared.
    fn released_place(&mut self, index: u32) -> Result<Option<&mut Value>, Stop> {
        let release = &self.program.releases[index as usize];
        let value = |slot: Slot| self.state.slots[slot.index(self.base)].clone();
        let indexes: Vec<_> = release.indexes.iter().map(|&slot| value(slot)).collect();
        let mut place = Some(&mut self.state.slots[release.variable.index(self.base)]);
        for index in &indexes {
            place = match (place, index) {
                (Some(Value::List(list)), &Value::Integer(index)) => Lazy::if_own(list)
                    .and_then(|list| list.items_mut().get_mut(usize::try_from(index).ok()?)),
                (Some(Value::Map(map)), key) => match Lazy::if_own(map) {
                    Some(map) => map.get_mut(key, self.context.cancel)?,
                    None => None,
                },
                _ => None,
            };
        }
        Ok(place)
    }

    /// Whether a function, or a pause inside one, could see the variable before it gets its new value.
    fn is_watched(&mut self, index: u32) -> bool {
        let Release { variable, code, .. } = &self.program.releases[index as usize];
        *self.watched.entry(index).or_insert_with(|| {
            self.program.functions_reached(code.clone(), self.state.functions.all()).any(|entry| {
                let may_pause = matches!(self.program.code[entry as usize], Op::Statement { .. });
                may_pause || self.program.bodies[&entry].variables.contains(variable)
            })
        })
    }
}
