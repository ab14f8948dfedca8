//! `print`, and showing the value of a REPL entry.

use super::Machine;
use crate::base::diagnostic::Code;
use crate::base::i18n::say;
use crate::script::interpreter::builtins::no_world;
use crate::script::interpreter::context::Context;
use crate::script::interpreter::host::{Event, Failure, Shown};
use crate::script::interpreter::program::Slot;
use crate::script::interpreter::value::Value;

/// Bytes gathered before they go to the host, and between polls.
const PART: usize = 1 << 16;

struct Printer<'a, 'b> {
    line: &'a mut String,
    context: &'a mut Context<'b>,
    /// Whether `line` holds rows of a world.
    is_world: bool,
}

impl Printer<'_, '_> {
    /// Keeps the rows of a world in parts of their own.
    fn set_is_world(&mut self, is_world: bool) -> Result<(), Failure> {
        if is_world != self.is_world && !self.line.is_empty() {
            self.send(false)?;
        }
        self.is_world = is_world;
        Ok(())
    }

    fn write(&mut self, mut text: &str) -> Result<(), Failure> {
        while self.line.len() + text.len() > PART {
            let (head, tail) = text.split_at(text.floor_char_boundary(PART));
            self.line.push_str(head);
            self.send(false)?;
            self.context.cancel.check()?;
            text = tail;
        }
        self.line.push_str(text);
        Ok(())
    }

    fn send(&mut self, is_last: bool) -> Result<(), Failure> {
        self.context.notify(Event::Print {
            text: self.line,
            is_world: self.is_world,
            is_last,
            at: self.context.site.whole,
        })?;
        self.line.clear();
        Ok(())
    }
}

impl Machine<'_> {
    pub fn print(&mut self, first: Slot, count: u32) -> Result<(), Failure> {
        let leading = match (count, &self.state.world) {
            (0, Some(current)) => Value::world(current.clone()),
            (0, None) => return Err(no_world("print", None, &self.context)),
            _ => self.fetch(first)?,
        };
        let others = self
            .state
            .slots
            .iter_mut()
            .skip(first.index(self.base) + 1)
            .take((count as usize).saturating_sub(1));
        let mut printer =
            Printer { line: &mut self.line, context: &mut self.context, is_world: false };
        let mut follows_world = None;
        for value in std::iter::once(leading).chain(others.map(std::mem::take)) {
            let is_world = matches!(value, Value::World(_));
            if let Some(follows_world) = follows_world.replace(is_world) {
                printer.set_is_world(false)?;
                printer.write(if follows_world || is_world { "\n" } else { " " })?;
            }
            printer.set_is_world(is_world)?;
            value.write_bare(&mut |text| printer.write(text))?;
        }
        printer.send(true)
    }

    pub fn show(&mut self, slot: Slot) -> Result<(), Failure> {
        // A call that returns nothing leaves its temporary empty.
        let value = if slot.is_temporary() {
            std::mem::take(&mut self.state.slots[slot.index(self.base)])
        } else {
            self.fetch(slot)?
        };
        if !matches!(value, Value::Nothing) {
            self.context
                .notify(Event::Show { value: Shown(&value), at: self.context.site.whole })?;
            self.state.last_shown = value;
        }
        Ok(())
    }

    pub fn last_shown(&mut self, into: Slot) -> Result<(), Failure> {
        if matches!(self.state.last_shown, Value::Nothing) {
            let title = say!("no value has been shown yet");
            let label = say!("this stands for the last value that was shown");
            return Err(self.context.error(Code::NoValue, title, label).into());
        }
        self.put(into, self.state.last_shown.clone());
        Ok(())
    }
}
