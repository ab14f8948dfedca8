//! Everything that running a script changes. Undo and rollback restore a saved copy of it.

use super::functions::{Functions, Version};
use super::program::Slot;
#[cfg(feature = "cli")]
use super::program::{Program, Routine};
use super::resolve::Names;
use super::value::{Placed, Value};
use super::view::{Variable, View};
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
    pub(super) names: Names,
    /// The slot of each variable in `names`.
    variables: Vec<Slot>,
    pub functions: Functions,
    pub(super) world: Option<Placed>,
    pub(super) random: Random,
    /// The seed that the run started from.
    pub(super) seed: i64,
    /// Whether any `expect` has run.
    pub has_expected: bool,
    /// What `_` is in the REPL.
    pub(super) last_shown: Value,
    pub view: View,
}

/// A state at one moment. Constants never change and names are only ever added, so it holds
/// neither, and stays small however long the session.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Saved {
    slot_count: usize,
    variable_count: usize,
    variables: Vec<(Slot, Value)>,
    functions: Version,
    world: Option<Placed>,
    random: Random,
    has_expected: bool,
    last_shown: Value,
    view: View,
}

impl Saved {
    /// What it holds beyond the values that it shares.
    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> usize {
        size_of_val(self.variables.as_slice())
    }
}

/// The parts of a state that compiling adds to.
pub(super) struct Globals<'a> {
    pub slots: &'a mut Vec<Value>,
    pub variables: &'a mut Vec<Slot>,
    pub functions: &'a mut Functions,
    pub locals: &'a [Variable],
}

impl State {
    pub fn new(seed: i64) -> Self {
        Self {
            slots: Vec::new(),
            names: Names::default(),
            variables: Vec::new(),
            functions: Functions::default(),
            world: None,
            random: Random::new(seed),
            seed,
            has_expected: false,
            last_shown: Value::Nothing,
            view: View::default(),
        }
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref().map(|placed| &placed.world)
    }

    pub(super) fn for_loading(&mut self) -> (&mut Names, Globals<'_>) {
        let Self { names, slots, variables, functions, view, .. } = self;
        (names, Globals { slots, variables, functions, locals: &view.locals })
    }

    fn value(&self, variable: Slot) -> &Value {
        &self.slots[variable.fixed_index()]
    }

    /// Where the top-level variable in `slot` is declared.
    pub(super) fn declaration(&self, slot: Slot) -> Option<Span> {
        let index = self.variables.iter().position(|&variable| variable == slot)?;
        Some(self.names.declaration(index))
    }

    /// The value of the top-level variable that `name` means at that place.
    pub(super) fn value_of(&self, name: &str, at: Span) -> Option<&Value> {
        let index = self.names.variable(name, self.names.unit_of(at))?;
        Some(self.value(*self.variables.get(index as usize)?))
    }

    /// The variables in view that have a value, each with a short form of it. The local ones come
    /// first, and then the oldest.
    #[cfg(feature = "cli")]
    pub fn variables(&self) -> Vec<(&str, String)> {
        let locals = &self.view.locals;
        let top_level = (self.visible_variables())
            .filter(|(_, name)| locals.iter().all(|local| local.name != *name))
            .map(|(index, name)| (name, self.value(self.variables[index as usize])));
        (locals.iter().map(|local| (&*local.name, &local.value)).chain(top_level))
            .filter(|(_, value)| !matches!(value, Value::Nothing))
            .map(|(name, value)| (name, value.preview()))
            .collect()
    }

    #[cfg(feature = "cli")]
    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        let locals = self.view.locals.iter().map(|local| &*local.name);
        locals.chain(self.visible_variables().map(|(_, name)| name))
    }

    /// The top-level variables that an entry can use, with their indexes.
    #[cfg(feature = "cli")]
    pub fn visible_variables(&self) -> impl Iterator<Item = (u32, &str)> {
        self.names.variables_in(self.view.unit)
    }

    /// The warnings that the literals compiled so far will give if they become current.
    #[cfg(feature = "tools")]
    pub fn floating_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.slots.iter().filter_map(|value| {
            let Value::World(placed) = value else { return None };
            floating_warning(&placed.0.world, placed.0.floating_at?)
        })
    }

    pub fn save(&self) -> Saved {
        let variables = self.variables.iter().map(|&slot| (slot, self.value(slot).clone()));
        Saved { variables: variables.collect(), ..self.save_without_variables() }
    }

    /// Adds to `saved` the variables that `routine` may change. The states saved after it must then
    /// be restored before it, each in turn.
    #[cfg(feature = "cli")]
    pub fn save_variables(&self, saved: &mut Saved, routine: &Routine, program: &Program) {
        let mut slots = program.changed_by(routine, self.functions.all());
        slots.sort_by_key(|slot| slot.fixed_index());
        slots.dedup();
        saved.variables.extend(slots.into_iter().map(|slot| (slot, self.value(slot).clone())));
    }

    pub fn save_without_variables(&self) -> Saved {
        Saved {
            slot_count: self.slots.len(),
            variable_count: self.variables.len(),
            variables: Vec::new(),
            functions: self.functions.version(),
            world: self.world.clone(),
            random: self.random.clone(),
            has_expected: self.has_expected,
            last_shown: self.last_shown.clone(),
            view: self.view.clone(),
        }
    }

    /// Lets go of the variables that are as they were.
    #[cfg(feature = "cli")]
    pub fn trim(&self, saved: &mut Saved) {
        saved.variables.retain(|(slot, value)| !value.is_same(self.value(*slot)));
        saved.variables.shrink_to_fit();
    }

    /// Whether every variable and function is as it was. `saved` has not been trimmed.
    #[cfg(feature = "cli")]
    pub fn has_same_names_and_values(&self, saved: &Saved) -> bool {
        let mut locals = self.view.locals.iter().zip(&saved.view.locals);
        self.variables.len() == saved.variable_count
            && self.functions.version() == saved.functions
            && saved.variables.iter().all(|(slot, value)| value.is_same(self.value(*slot)))
            && locals.all(|(now, before)| now.value.is_same(&before.value))
    }

    #[cfg(feature = "cli")]
    pub fn has_drawn_since(&self, saved: &Saved) -> bool {
        self.random != saved.random
    }

    #[cfg(feature = "cli")]
    pub fn put_back_random_numbers(&mut self, saved: &Saved) {
        self.random.clone_from(&saved.random);
    }

    /// Like [`State::restore`], within one run, so no name has been added since.
    pub fn rewind(&mut self, saved: &Saved) {
        for (slot, value) in &saved.variables {
            self.slots[slot.fixed_index()] = value.clone();
        }
        self.world.clone_from(&saved.world);
        self.random.clone_from(&saved.random);
        self.has_expected = saved.has_expected;
        self.view.clone_from(&saved.view);
    }

    /// `saved` is from this state, and nothing older has been restored since.
    #[cfg(feature = "cli")]
    pub fn restore(&mut self, saved: Saved) {
        self.rewind(&saved);
        self.slots.truncate(saved.slot_count);
        self.variables.truncate(saved.variable_count);
        self.names.truncate_variables(saved.variable_count);
        self.functions.restore(saved.functions);
        self.names.functions.truncate(self.functions.all().len());
        for (signature, function) in self.names.functions.values_mut().zip(self.functions.all()) {
            *signature = function.signature();
        }
        self.last_shown = saved.last_shown;
    }

    #[cfg(all(test, feature = "cli"))]
    pub fn random(&self) -> &Random {
        &self.random
    }
}
