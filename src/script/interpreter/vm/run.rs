//! A run that is under way, as a value: it can be paused, copied and taken up again.

use std::collections::HashSet;
use std::rc::Rc;

use super::Caller;
use super::forall::{Property, Shrunk};
#[cfg(feature = "cli")]
use super::stack::{Frame, Stack};
use crate::base::diagnostic::Diagnostic;
#[cfg(feature = "cli")]
use crate::base::source::Sources;
use crate::base::source::Span;
use crate::script::interpreter::choices::Tape;
use crate::script::interpreter::held::Held;
#[cfg(feature = "cli")]
use crate::script::interpreter::host::{Failure, Host};
#[cfg(feature = "cli")]
use crate::script::interpreter::program::Program;
use crate::script::interpreter::program::{Address, Routine};
use crate::script::interpreter::value::Value;
#[cfg(feature = "cli")]
use crate::script::interpreter::{State, View};

#[derive(Default)]
pub struct Run {
    /// The next instruction, or the one that failed.
    pub at: Address,
    /// How many statements have begun, if the script is stepped through.
    pub statements: u64,
    /// Whether the last of those has thrown or moved.
    pub has_stepped: bool,
    /// After a failure in a `forall`, the simplest form that was found.
    pub shrunk: Option<Rc<Shrunk>>,
    pub(super) end: Address,
    /// Those of every call in progress, and where the innermost's start.
    pub(super) registers: Vec<Value>,
    pub(super) base: usize,
    pub(super) calls: Vec<Caller>,
    /// The report of an `expect` whose message is being worked out.
    pub(super) failed_check: Option<Diagnostic>,
    /// What has been warned about, so that a loop warns once.
    pub(super) warned: HashSet<Span>,
    /// The `forall` that it is in, what the round has done so far, and the choices that the round
    /// makes if it is being run again.
    pub(super) property: Option<Property>,
    pub(super) held: Option<Held>,
    pub(super) tape: Option<Tape>,
}

impl Run {
    /// The count of statements goes on from `statements`.
    pub fn new(routine: &Routine, statements: u64) -> Self {
        let registers = vec![Value::Nothing; routine.registers as usize];
        Self {
            at: routine.code.start,
            end: routine.code.end,
            statements,
            registers,
            ..Self::default()
        }
    }
}

/// A copy leaves out what is held back, so that nothing can be printed twice.
#[cfg(feature = "cli")]
impl Clone for Run {
    fn clone(&self) -> Self {
        Self {
            registers: self.registers.clone(),
            calls: self.calls.clone(),
            failed_check: self.failed_check.clone(),
            warned: self.warned.clone(),
            property: self.property.clone(),
            held: self.held.as_ref().map(|_| Held::default()),
            tape: self.tape.clone(),
            shrunk: None,
            ..*self
        }
    }
}

#[cfg(feature = "cli")]
impl Run {
    /// How many calls are in progress.
    pub fn depth(&self) -> usize {
        self.calls.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.registers.as_slice()) + size_of_val(self.calls.as_slice())
    }

    /// Passes on what a `forall`'s round has held back so far.
    pub fn flush(&mut self, host: &mut dyn Host, sources: &Sources) -> Result<(), Failure> {
        self.held.as_mut().map_or(Ok(()), |held| std::mem::take(held).pass_on(host, sources))
    }

    fn stack<'a>(&'a self, program: &'a Program, sources: &'a Sources) -> Stack<'a> {
        let Self { at, base, .. } = *self;
        Stack { program, sources, registers: &self.registers, calls: &self.calls, at, base }
    }

    /// The innermost call first, and the top level last.
    pub fn frames<'a>(
        &'a self,
        program: &'a Program,
        sources: &'a Sources,
    ) -> impl Iterator<Item = Frame<'a>> {
        self.stack(program, sources).frames()
    }

    /// What an entry would see from that frame.
    pub fn view(&self, frame: usize, program: &Program, sources: &Sources, state: &State) -> View {
        let Some(found) = self.frames(program, sources).nth(frame) else { return View::default() };
        let mut view = View { frame, ..View::at(found.address(), program, sources, state) };
        for local in &mut view.locals {
            local.register += found.base();
            local.value = self.registers[local.register].clone();
        }
        view
    }

    /// Takes what an entry has made of the variables in `view`.
    pub fn take_changes(&mut self, view: &View) {
        view.locals.iter().for_each(|local| self.registers[local.register] = local.value.clone());
        // Running the earlier rounds again would no longer lead here.
        self.property.iter_mut().for_each(Property::forbid_shrinking);
    }

    /// After a failure, goes back to the start of the statement, and undoes nothing.
    pub fn start_statement_again(&mut self, program: &Program) {
        self.at = program.mark_around(self.at).map_or(self.at, |mark| mark.address);
        self.failed_check = None;
    }
}
