//! The virtual machine.
//!
//! `hot` runs the common instructions for as long as they need no memory, no host and no report.
//! Whatever it stops at, `general` carries out.

mod commands;
mod compare;
mod expect;
mod general;
mod hot;
mod loops;
mod operators;
mod print;
mod slots;
mod trace;

use std::collections::HashSet;

use super::context::Context;
use super::host::{Failure, Host};
use super::program::{Address, Op, Program, Routine, Slot};
use super::state::State;
use super::value::Value;
use crate::budget::Cancel;
use crate::budget::memory::Charge;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::source::{Sources, Span};

/// What a run borrows besides the state.
pub struct Runtime<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub host: &'a mut dyn Host,
    pub cancel: &'a Cancel,
}

pub fn run(
    routine: &Routine,
    state: &mut State,
    Runtime { program, sources, host, cancel }: Runtime,
) -> Result<(), Failure> {
    let (fixed, next) = (state.slots.len(), routine.code.start as usize);
    let mut machine = Machine {
        program,
        state,
        context: Context { host, cancel, sources, site: &program.sites[next] },
        next,
        fixed,
        base: fixed,
        calls: Vec::new(),
        slot_charge: Charge::new(0),
        arguments: Vec::new(),
        line: String::new(),
        failed_check: None,
        warned: HashSet::new(),
    };
    let result = machine.run(routine).map_err(|failure| machine.located(failure));
    state.slots.truncate(fixed);
    result
}

/// Where a call in progress was made from.
#[derive(Clone, Copy)]
struct Caller {
    call: Address,
    /// How far below the callee's its registers start.
    distance: u32,
}

struct Machine<'a> {
    program: &'a Program,
    state: &'a mut State,
    context: Context<'a>,
    /// The address of the next instruction.
    next: usize,
    /// How many slots come before the registers.
    fixed: usize,
    /// The index of the current call's first register.
    base: usize,
    calls: Vec<Caller>,
    slot_charge: Charge,
    /// Buffers, kept so that built-ins and `print` need not allocate.
    arguments: Vec<Value>,
    line: String,
    /// The report of an `expect` whose message is being worked out.
    failed_check: Option<Diagnostic>,
    /// What has been warned about, so that a loop warns once.
    warned: HashSet<Span>,
}

impl Machine<'_> {
    fn run(&mut self, routine: &Routine) -> Result<(), Failure> {
        self.make_room(self.base + routine.registers as usize)?;
        loop {
            hot::run(self);
            let op = self.program.code[self.next];
            self.context.site = &self.program.sites[self.next];
            self.next += 1;
            if matches!(op, Op::Pause) && self.next == routine.code.end as usize {
                return Ok(());
            }
            self.context.cancel.check()?;
            self.execute(op)?;
            self.context.reserve(0)?;
        }
    }

    fn make_room(&mut self, length: usize) -> Result<(), Failure> {
        if let Some(extra) = length.checked_sub(self.state.slots.len()) {
            self.context.reserve(extra * size_of::<Value>())?;
            self.state.slots.resize(length, Value::Nothing);
            self.slot_charge.set(length * size_of::<Value>());
        }
        Ok(())
    }

    /// The value in `slot`. A temporary is emptied.
    #[inline]
    fn fetch(&mut self, slot: Slot) -> Result<Value, Failure> {
        let value = &mut self.state.slots[slot.index(self.base)];
        match value {
            Value::Nothing => Err(self.undeclared(slot)),
            _ if slot.is_temporary() => Ok(std::mem::take(value)),
            _ => Ok(value.clone()),
        }
    }

    /// The value in `slot`, moved out so that it can change without being copied.
    fn take(&mut self, slot: Slot) -> Result<Value, Failure> {
        match std::mem::take(&mut self.state.slots[slot.index(self.base)]) {
            Value::Nothing => Err(self.undeclared(slot)),
            value => Ok(value),
        }
    }

    #[inline]
    fn put(&mut self, slot: Slot, value: Value) {
        self.state.slots[slot.index(self.base)] = value;
    }

    #[cold]
    fn undeclared(&self, slot: Slot) -> Failure {
        let variable = self
            .state
            .names
            .variables
            .values()
            .find(|variable| variable.slot as usize == slot.index(self.base));
        let name = variable.map_or("a variable".to_owned(), |variable| {
            quoted(self.context.sources.slice(variable.declared))
        });
        let report = Diagnostic::error(Code::NoValue, format!("{name} has no value yet"))
            .label(self.context.site.whole, "used here");
        match variable {
            Some(variable) => report
                .label(variable.declared, "this `let` has not run")
                .help("Move the `let` above the first use, or the first call that uses it."),
            None => report,
        }
        .into()
    }
}
