//! The calls that a run is in, and their variables.

use std::borrow::Cow;

use super::{Caller, Machine};
use crate::base::source::{Sources, Span};
use crate::script::interpreter::program::{Address, Local, Op, Program};
use crate::script::interpreter::value::Value;

/// Enough to tell one call from another, with room for several on a line.
const ARGUMENT_CHARACTERS: usize = 32;
const MOST_ARGUMENTS: usize = 6;

#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub registers: &'a [Value],
    pub calls: &'a [Caller],
    /// The instruction that the innermost call is at, and where its registers start.
    pub at: Address,
    pub base: usize,
}

/// A call in progress, or the top level. Its stack ends with it.
#[derive(Clone, Copy)]
pub struct Frame<'a>(Stack<'a>);

impl Machine<'_> {
    /// At the instruction that has just failed.
    pub fn stack(&self) -> Stack<'_> {
        Stack {
            program: self.program,
            sources: self.context.sources,
            registers: &self.state.slots[self.fixed..],
            calls: &self.run.calls,
            at: self.next as Address - 1,
            base: self.base - self.fixed,
        }
    }
}

impl<'a> Stack<'a> {
    /// The innermost first.
    pub fn frames(self) -> impl Iterator<Item = Frame<'a>> {
        std::iter::successors(Some(Frame(self)), |Frame(inner)| {
            let (caller, calls) = inner.calls.split_last()?;
            let base = inner.base - caller.distance as usize;
            Some(Frame(Stack { calls, at: caller.call, base, ..*inner }))
        })
    }
}

impl<'a> Frame<'a> {
    #[cfg(feature = "cli")]
    pub fn address(&self) -> Address {
        self.0.at
    }

    pub fn place(&self) -> Span {
        self.0.program.sites[self.0.at as usize].whole
    }

    /// The function's name, where it was called. The top level has none.
    pub fn called_at(&self) -> Option<Span> {
        Some(self.0.program.sites[self.0.calls.last()?.call as usize].focus())
    }

    /// Its parameters as they are now, such as `n = 1, xs = [2]`.
    pub fn arguments(&self) -> String {
        let call = self.0.calls.last().map(|caller| self.0.program.code[caller.call as usize]);
        let Some(Op::Call { arguments, .. }) = call else { return String::new() };
        let locals = self.0.program.locals_at(self.0.at);
        let mut parameters: Vec<_> = locals.filter(|it| it.register < arguments.count).collect();
        parameters.sort_by_key(|parameter| parameter.register);
        let shown = parameters.iter().take(MOST_ARGUMENTS).map(|parameter| {
            let value = &self.0.registers[self.0.base + parameter.register as usize];
            format!(
                "{} = {}",
                parameter.text(self.0.sources),
                value.preview_in(ARGUMENT_CHARACTERS)
            )
        });
        let more = (parameters.len() > MOST_ARGUMENTS).then(|| "…".to_owned());
        shown.chain(more).collect::<Vec<_>>().join(", ")
    }

    /// Where its registers start.
    #[cfg(feature = "cli")]
    pub(super) fn base(&self) -> usize {
        self.0.base
    }

    /// Those that are in scope and have a value, the oldest first.
    pub(super) fn variables(&self) -> Vec<(Cow<'a, str>, &'a Value)> {
        let locals = self.0.program.visible_at(self.0.at, self.0.sources).into_iter();
        let value = |local: &Local| &self.0.registers[self.0.base + local.register as usize];
        let variables = locals.map(|local| (local.text(self.0.sources), value(local)));
        variables.filter(|(_, value)| !matches!(value, Value::Nothing)).collect()
    }
}
