//! In `xs = add(xs, 1)` the variable's old value is about to be replaced. Letting go of it early
//! leaves the operand as its only holder, so that it can be changed in place and not copied.

use std::collections::HashSet;
use std::rc::Rc;

use super::Machine;
use crate::base::budget::Stop;
use crate::script::interpreter::program::{Op, Release, Slot};
use crate::script::interpreter::value::Value;

impl Machine<'_> {
    pub fn release(&mut self, operand: Slot, index: u32) -> Result<(), Stop> {
        let release = &self.program.releases[index as usize];
        // The report on a rerun shows the variables.
        if self.tape.is_some() || release.variable.is_top_level() && self.is_watched(index) {
            return Ok(());
        }
        let value = |slot: Slot| self.state.slots[slot.index(self.base)].clone();
        let operand = value(operand);
        let indexes: Vec<_> = release.indexes.iter().map(|&slot| value(slot)).collect();
        let mut place = Some(&mut self.state.slots[release.variable.index(self.base)]);
        for index in &indexes {
            place = match (place, index) {
                (Some(Value::List(list)), &Value::Integer(index)) => Rc::get_mut(list)
                    .and_then(|list| list.items_mut().get_mut(usize::try_from(index).ok()?)),
                (Some(Value::Map(map)), key) => match Rc::get_mut(map) {
                    Some(map) => map.get_mut(key, self.context.cancel)?,
                    None => None,
                },
                _ => None,
            };
        }
        if let Some(place) = place.filter(|place| place.is_same(&operand)) {
            *place = Value::Nothing;
        }
        Ok(())
    }

    /// Whether a function could see the variable before it gets its new value.
    fn is_watched(&mut self, index: u32) -> bool {
        let Release { variable, code, .. } = &self.program.releases[index as usize];
        *self.watched.entry(index).or_insert_with(|| {
            let mut pending = vec![code.clone()];
            let mut seen = HashSet::new();
            while let Some(code) = pending.pop() {
                for op in &self.program.code[code.start as usize..code.end as usize] {
                    if let Op::Call { function, .. } = *op
                        && seen.insert(function)
                    {
                        let entry = self.state.functions[function as usize].entry;
                        let body = &self.program.bodies[&entry];
                        if body.variables.contains(variable) {
                            return true;
                        }
                        pending.push(entry..body.end);
                    }
                }
            }
            false
        })
    }
}
