//! Everything that running a script changes. Undo and rollback restore a saved copy of it.

use std::borrow::Cow;
use std::path::PathBuf;
use std::rc::Rc;

use indexmap::IndexMap;

use super::builtins;
use super::program::Address;
use super::value::{Placed, Value};
use crate::engine::World;
use crate::random::Random;
use crate::source::Span;

#[derive(Debug)]
pub struct State {
    /// Constants and top-level variables. While code runs, its registers follow them.
    pub(super) slots: Vec<Value>,
    pub(super) names: Names,
    pub(super) functions: Rc<Vec<Function>>,
    pub(super) world: Option<Placed>,
    pub(super) random: Random,
}

/// A state at one moment. Constants never change and names are only ever added, so it holds
/// neither, and stays small however long the session.
pub struct Saved {
    slot_count: usize,
    variables: Vec<(u32, Value)>,
    functions: Rc<Vec<Function>>,
    world: Option<Placed>,
    random: Random,
}

impl Saved {
    /// What it holds beyond the values that it shares.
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

/// A file, however often it is included. The first is the main script, or all of a REPL session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unit(usize);

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub slot: u32,
    pub declared: Span,
}

/// In the order of their declaration.
#[derive(Debug, Default)]
pub struct Names {
    pub variables: IndexMap<Box<str>, Variable>,
    /// Each function's index, and the file that defines it.
    pub functions: IndexMap<Box<str>, (u32, Unit)>,
    included: Vec<PathBuf>,
}

impl Names {
    /// What `name` is filed under. Top-level names are shared by all files, but one that shadows
    /// a built-in does so only in its own.
    pub fn key(name: &str, unit: Unit) -> Cow<'_, str> {
        if unit != Unit::default() && builtins::find(name).is_some() {
            format!("{name}#{}", unit.0).into()
        } else {
            name.into()
        }
    }

    pub fn unit_of(&mut self, identity: &PathBuf) -> Unit {
        let known = self.included.iter().position(|path| path == identity);
        Unit(
            1 + known.unwrap_or_else(|| {
                self.included.push(identity.clone());
                self.included.len() - 1
            }),
        )
    }
}

/// The names in a table that the main script can use.
pub fn visible<T>(table: &IndexMap<Box<str>, T>) -> impl Iterator<Item = (&str, &T)> {
    table.iter().map(|(key, item)| (&**key, item)).filter(|(key, _)| !key.contains('#'))
}

impl State {
    pub fn new(seed: i64) -> Self {
        Self {
            slots: Vec::new(),
            names: Names::default(),
            functions: Rc::default(),
            world: None,
            random: Random::new(seed),
        }
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref().map(|placed| &placed.world)
    }

    /// The variables that have a value, oldest first, each with a short form of it.
    pub fn variables(&self) -> Vec<(&str, String)> {
        let values = visible(&self.names.variables)
            .map(|(name, variable)| (name, &self.slots[variable.slot as usize]));
        values
            .filter(|(_, value)| !matches!(value, Value::Nothing))
            .map(|(name, value)| (name, value.preview()))
            .collect()
    }

    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        visible(&self.names.variables).map(|(name, _)| name)
    }

    /// Every function in force, by the index that calls use.
    pub fn functions(&self) -> &Rc<Vec<Function>> {
        &self.functions
    }

    pub fn save(&self) -> Saved {
        let variables = self
            .names
            .variables
            .values()
            .map(|variable| (variable.slot, self.slots[variable.slot as usize].clone()));
        Saved {
            slot_count: self.slots.len(),
            variables: variables.collect(),
            functions: Rc::clone(&self.functions),
            world: self.world.clone(),
            random: self.random.clone(),
        }
    }

    /// Lets go of the variables that are as they were. The states saved after this one must then be
    /// restored before it, each in turn.
    pub fn trim(&self, saved: &mut Saved) {
        saved.variables.retain(|(slot, value)| !value.is_same(&self.slots[*slot as usize]));
        saved.variables.shrink_to_fit();
    }

    /// `saved` is from this state, and nothing older has been restored since.
    pub fn restore(&mut self, saved: Saved) {
        self.slots.truncate(saved.slot_count);
        for (slot, value) in saved.variables {
            self.slots[slot as usize] = value;
        }
        self.names.variables.retain(|_, variable| (variable.slot as usize) < saved.slot_count);
        self.names.functions.retain(|_, (index, _)| (*index as usize) < saved.functions.len());
        (self.functions, self.world, self.random) = (saved.functions, saved.world, saved.random);
    }

    #[cfg(test)]
    pub fn random(&self) -> &Random {
        &self.random
    }
}
