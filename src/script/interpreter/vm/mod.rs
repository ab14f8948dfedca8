//! The virtual machine.
//!
//! `hot` runs the common instructions for as long as they need no memory, no host and no report.
//! Whatever it stops at, `general` carries out.

mod commands;
mod compare;
mod expect;
mod forall;
mod general;
mod hot;
mod loops;
mod operators;
mod print;
mod release;
mod scope;
mod slots;
mod trace;

use std::collections::HashSet;

use foldhash::HashMap;

use super::choices::Tape;
use super::context::Context;
use super::host::{Failure, Host};
use super::program::{Address, Op, Program, Routine, Slot};
use super::state::State;
use super::value::Value;
use crate::base::budget::memory::Charge;
use crate::base::budget::{Cancel, Stop};
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::say;
use crate::base::source::{Sources, Span};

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
        context: Context {
            host,
            cancel,
            sources,
            site: &program.sites[next],
            held: None,
            is_rerun: false,
        },
        next,
        fixed,
        base: fixed,
        calls: Vec::new(),
        slot_charge: Charge::new(0),
        arguments: Vec::new(),
        line: String::new(),
        failed_check: None,
        warned: HashSet::new(),
        watched: HashMap::default(),
        tape: None,
        fuel: None,
        is_explained: false,
    };
    let result = machine.run(routine).map_err(|failure| match failure {
        Failure::Runtime(report) if !machine.is_explained => {
            machine.with_variables(machine.located(*report)).into()
        }
        other => other,
    });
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
    /// For each release, whether a function could see its variable.
    watched: HashMap<u32, bool>,
    /// While a `forall` reruns a round: its choices, and the loop rounds and calls that it has left.
    tape: Option<Tape>,
    fuel: Option<u64>,
    /// Whether a `forall` has already said all that there is to say of the failure.
    is_explained: bool,
}

impl Machine<'_> {
    fn run(&mut self, routine: &Routine) -> Result<(), Failure> {
        self.make_room(self.base + routine.registers as usize)?;
        self.run_to(routine.code.end)
    }

    /// Runs until it has passed a pause, and is at `end` or beyond.
    fn run_to(&mut self, end: Address) -> Result<(), Failure> {
        loop {
            hot::run(self);
            let op = self.program.code[self.next];
            self.context.site = &self.program.sites[self.next];
            self.next += 1;
            if matches!(op, Op::Pause) && self.next >= end as usize {
                return Ok(());
            }
            if self.fuel == Some(0) {
                return Err(Stop::TimedOut.into());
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

    /// Changes the value in `slot`. It is moved out meanwhile, so that it need not be copied.
    fn change(
        &mut self,
        slot: Slot,
        change: impl FnOnce(&mut Self, &mut Value) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut value = std::mem::take(&mut self.state.slots[slot.index(self.base)]);
        if matches!(value, Value::Nothing) {
            return Err(self.undeclared(slot));
        }
        let result = change(self, &mut value);
        self.put(slot, value);
        result
    }

    #[inline]
    fn put(&mut self, slot: Slot, value: Value) {
        self.state.slots[slot.index(self.base)] = value;
    }

    #[cold]
    fn undeclared(&self, slot: Slot) -> Failure {
        let report = |title| {
            Diagnostic::error(Code::NoValue, title)
                .label(self.context.site.whole, say!("used here"))
        };
        let Some(declared) = self.state.declaration(slot) else {
            return report(say!("a variable has no value yet").to_owned()).into();
        };
        report(say!("{text} has no value yet", text = quoted(self.context.sources.slice(declared))))
            .label(declared, say!("this `let` has not run"))
            .help(say!("Move the `let` above the first use, or the first call that uses it."))
            .into()
    }
}
