//! Everything that running a script changes. Undo and rollback restore a saved copy of it.

use std::rc::Rc;

use super::program::{Address, Slot};
#[cfg(feature = "cli")]
use super::resolve::Unit;
use super::resolve::{Names, Signature};
use super::value::{Placed, Value};
#[cfg(feature = "tools")]
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::puzzle::engine::World;
use crate::puzzle::random::Random;
#[cfg(feature = "tools")]
use crate::puzzle::rows::floating_warning;

#[derive(Debug)]
pub struct State {
    /// Constants and top-level variables. While code runs, its registers follow them.
    pub(super) slots: Vec<Value>,
    names: Names,
    /// The slot of each variable in `names`.
    variables: Vec<Slot>,
    pub(super) functions: Rc<Vec<Function>>,
    pub(super) world: Option<Placed>,
    pub(super) random: Random,
    /// The seed that the run started from.
    pub(super) seed: i64,
    /// Whether any `expect` has run.
    pub has_expected: bool,
}

/// A state at one moment. Constants never change and names are only ever added, so it holds
/// neither, and stays small however long the session.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Saved {
    slot_count: usize,
    variable_count: usize,
    variables: Vec<(Slot, Value)>,
    functions: Rc<Vec<Function>>,
    world: Option<Placed>,
    random: Random,
    has_expected: bool,
}

impl Saved {
    /// What it holds beyond the values that it shares.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        size_of_val(self.variables.as_slice())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function {
    /// The name in its definition.
    pub name: Span,
    pub arity: u32,
    pub(super) entry: Address,
    pub(super) registers: u32,
}

impl Function {
    pub(super) fn signature(&self) -> Signature {
        Signature { name: self.name, arity: self.arity }
    }
}

/// The parts of a state that compiling adds to.
pub(super) struct Globals<'a> {
    pub slots: &'a mut Vec<Value>,
    pub variables: &'a mut Vec<Slot>,
    pub functions: &'a mut Rc<Vec<Function>>,
}

impl State {
    pub fn new(seed: i64) -> Self {
        Self {
            slots: Vec::new(),
            names: Names::default(),
            variables: Vec::new(),
            functions: Rc::default(),
            world: None,
            random: Random::new(seed),
            seed,
            has_expected: false,
        }
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref().map(|placed| &placed.world)
    }

    pub(super) fn for_loading(&mut self) -> (&mut Names, Globals<'_>) {
        let Self { names, slots, variables, functions, .. } = self;
        (names, Globals { slots, variables, functions })
    }

    fn value(&self, variable: Slot) -> &Value {
        &self.slots[variable.fixed_index()]
    }

    /// Where the top-level variable in `slot` is declared.
    pub(super) fn declaration(&self, slot: Slot) -> Option<Span> {
        let index = self.variables.iter().position(|&variable| variable == slot)?;
        Some(self.names.declaration(index))
    }

    /// The variables that have a value, oldest first, each with a short form of it.
    #[cfg(feature = "cli")]
    pub fn variables(&self) -> Vec<(&str, String)> {
        (self.visible_variables())
            .map(|(index, name)| (name, self.value(self.variables[index as usize])))
            .filter(|(_, value)| !matches!(value, Value::Nothing))
            .map(|(name, value)| (name, value.preview()))
            .collect()
    }

    #[cfg(feature = "cli")]
    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.visible_variables().map(|(_, name)| name)
    }

    /// Those that the main script can use, with their indexes.
    #[cfg(feature = "cli")]
    pub fn visible_variables(&self) -> impl Iterator<Item = (u32, &str)> {
        self.names.variables_in(Unit::default())
    }

    /// The warnings that the literals compiled so far will give if they become current.
    #[cfg(feature = "tools")]
    pub fn floating_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.slots.iter().filter_map(|value| {
            let Value::World(placed) = value else { return None };
            floating_warning(&placed.0.world, placed.0.floating_at?)
        })
    }

    /// Every function in force, by the index that calls use.
    #[cfg(feature = "cli")]
    pub fn functions(&self) -> &Rc<Vec<Function>> {
        &self.functions
    }

    pub fn save(&self) -> Saved {
        let variables = self.variables.iter().map(|&slot| (slot, self.value(slot).clone()));
        Saved {
            slot_count: self.slots.len(),
            variable_count: self.variables.len(),
            variables: variables.collect(),
            functions: Rc::clone(&self.functions),
            world: self.world.clone(),
            random: self.random.clone(),
            has_expected: self.has_expected,
        }
    }

    /// Lets go of the variables that are as they were. The states saved after this one must then be
    /// restored before it, each in turn.
    #[cfg(feature = "cli")]
    pub fn trim(&self, saved: &mut Saved) {
        saved.variables.retain(|(slot, value)| !value.is_same(self.value(*slot)));
        saved.variables.shrink_to_fit();
    }

    /// Like [`State::restore`], within one run, so no name has been added since.
    pub(super) fn rewind(&mut self, saved: &Saved) {
        for (slot, value) in &saved.variables {
            self.slots[slot.fixed_index()] = value.clone();
        }
        self.world.clone_from(&saved.world);
        self.random.clone_from(&saved.random);
        self.has_expected = saved.has_expected;
    }

    /// `saved` is from this state, and nothing older has been restored since.
    #[cfg(feature = "cli")]
    pub fn restore(&mut self, saved: Saved) {
        self.rewind(&saved);
        self.slots.truncate(saved.slot_count);
        self.variables.truncate(saved.variable_count);
        self.names.truncate_variables(saved.variable_count);
        self.names.functions.truncate(saved.functions.len());
        for (signature, function) in self.names.functions.values_mut().zip(&*saved.functions) {
            *signature = function.signature();
        }
        self.functions = saved.functions;
    }

    #[cfg(all(test, feature = "cli"))]
    pub fn random(&self) -> &Random {
        &self.random
    }
}
