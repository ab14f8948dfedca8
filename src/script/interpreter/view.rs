//! What a typed entry sees of a paused run.

#[cfg(feature = "cli")]
use super::program::{Address, Program};
use super::resolve::Unit;
#[cfg(feature = "cli")]
use super::state::State;
use super::value::Value;
#[cfg(feature = "cli")]
use crate::base::source::Sources;
use crate::base::source::Span;

/// One call, or the blocks that are open at the top level.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct View {
    /// How many calls it is from the innermost.
    pub frame: usize,
    /// The file that it is in.
    pub(super) unit: Unit,
    /// Copies of its variables. They are an entry's first registers.
    pub(super) locals: Vec<Variable>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) struct Variable {
    pub name: String,
    pub declared: Span,
    /// Its place among all the registers of the run.
    pub register: usize,
    pub value: Value,
}

#[cfg(feature = "cli")]
impl View {
    /// The names that are in scope there. They have no values, and their call starts at register 0.
    pub fn at(address: Address, program: &Program, sources: &Sources, state: &State) -> Self {
        let locals = program.visible_at(address, sources).into_iter().map(|local| Variable {
            name: local.text(sources).into_owned(),
            declared: local.name,
            register: local.register as usize,
            value: Value::Nothing,
        });
        let unit = state.names.unit_of(program.sites[address as usize].whole);
        Self { frame: 0, unit, locals: locals.collect() }
    }
}
