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
mod pauses;
mod print;
mod release;
mod report;
mod run;
mod slots;
mod stack;

use foldhash::HashMap;

#[cfg(feature = "cli")]
pub use self::forall::Shrunk;
#[cfg(feature = "cli")]
pub use self::pauses::Level;
pub use self::pauses::{Leg, Pauses};
pub use self::run::Run;
#[cfg(feature = "cli")]
pub use self::stack::Frame;
use super::context::Context;
use super::host::{Failure, Host};
use super::program::{Address, Op, Program, Routine, Slot};
use super::state::State;
use super::value::Value;
use crate::base::budget::memory::Charge;
use crate::base::budget::{Cancel, Stop};
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::say;
use crate::base::source::Sources;

/// What a run borrows besides the state.
pub struct Runtime<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub host: &'a mut dyn Host,
    pub cancel: &'a Cancel,
}

/// Runs `routine` to its end. Its first registers are the variables in the state's view.
pub fn run(routine: &Routine, state: &mut State, runtime: Runtime) -> Result<(), Failure> {
    let mut run = Run::new(routine, 0);
    for (register, local) in run.registers.iter_mut().zip(&mut state.view.locals) {
        std::mem::swap(register, &mut local.value);
    }
    let result = resume(&mut run, &Pauses::NONE, state, runtime);
    for (register, local) in run.registers.into_iter().zip(&mut state.view.locals) {
        local.value = register;
    }
    result.map(drop)
}

/// Takes `run` on, to its end or to the first of the `pauses`. After a failure, it is left where
/// it failed.
pub fn resume(
    run: &mut Run,
    pauses: &Pauses,
    state: &mut State,
    Runtime { program, sources, host, cancel }: Runtime,
) -> Result<Leg, Failure> {
    let fixed = state.slots.len();
    state.slots.append(&mut run.registers);
    let (site, held) = (&program.sites[run.at as usize], run.held.take());
    let mut machine = Machine {
        program,
        context: Context { host, cancel, sources, site, held, is_rerun: false },
        next: run.at as usize,
        fixed,
        base: fixed + run.base,
        slot_charge: Charge::new((state.slots.len() - fixed) * size_of::<Value>()),
        state,
        arguments: Vec::new(),
        line: String::new(),
        watched: HashMap::default(),
        fuel: None,
        pauses,
        leg: Leg::starting_at(run.statements),
        run: std::mem::take(run),
    };
    let result = machine.run_to(machine.run.end).map_err(|failure| machine.explained(failure));
    let at = machine.next - usize::from(result.is_err());
    let Machine { context, base, leg, .. } = machine;
    *run = Run { at: at as Address, base: base - fixed, held: context.held, ..machine.run };
    run.registers = state.slots.split_off(fixed);
    result.map(|()| leg)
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
    /// The rest of what a pause has to keep.
    run: Run,
    slot_charge: Charge,
    /// Buffers, kept so that built-ins and `print` need not allocate.
    arguments: Vec<Value>,
    line: String,
    /// For each release, whether anything could see its variable.
    watched: HashMap<u32, bool>,
    /// While a `forall` reruns a round, the loop rounds and calls that it has left.
    fuel: Option<u64>,
    pauses: &'a Pauses<'a>,
    leg: Leg,
}

impl Machine<'_> {
    /// Runs until it pauses, or has passed the end of a routine or a round at `end` or beyond.
    fn run_to(&mut self, end: Address) -> Result<(), Failure> {
        loop {
            hot::run(self);
            let op = self.program.code[self.next];
            self.context.site = &self.program.sites[self.next];
            self.next += 1;
            match op {
                Op::Pause | Op::NextRound | Op::EndForall if self.next >= end as usize => {
                    return Ok(());
                }
                Op::Statement { depth, .. } if self.pauses_before(depth) => {
                    (self.next, self.leg.is_paused) = (self.next - 1, true);
                    return Ok(());
                }
                _ => {}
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
