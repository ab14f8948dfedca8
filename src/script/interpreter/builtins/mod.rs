//! The built-in names.

mod collections;
mod current;
mod editing;
mod general;
mod making;
mod strings;
mod table;

use std::ops::RangeInclusive;

pub(super) use self::current::{Axis, current_cave, current_field, no_world};
use self::editing::Setter;
pub use self::table::ALL;
use super::choices::Chooser;
use super::context::Context;
use super::host::Failure;
use super::value::{Placed, Value};
use crate::base::i18n::{Phrase, say};

#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub struct Builtin {
    pub name: &'static str,
    /// `None` for a name that is used without parentheses.
    pub parameters: Option<&'static [&'static str]>,
    pub meaning: Phrase,
    /// Whether it asks about the current world, or about any that is given as a first argument.
    pub is_question: bool,
    pub(super) run: fn(&mut Call) -> Outcome,
    /// For those that can be assigned to.
    pub(super) set: Option<Setter>,
}

type Outcome = Result<Value, Failure>;

/// One use of a built-in. The number of arguments has been checked.
pub(super) struct Call<'a, 'b> {
    pub name: &'static str,
    pub arguments: &'a mut [Value],
    pub context: &'a mut Context<'b>,
    pub world: &'a mut Option<Placed>,
    /// The world that a question was given, in place of the current one.
    pub asked: Option<&'a Placed>,
    pub chooser: Chooser<'a>,
}

/// What an argument must be.
#[derive(Clone, Copy)]
enum Wanted {
    Integer,
    String,
    List,
    Map,
    Collection,
    World,
    Field,
    ListOrString,
    ListOfRows,
    LoneList,
}

impl Call<'_, '_> {
    /// Runs a question on the world that is its first argument.
    pub fn ask(self, question: &Builtin) -> Outcome {
        let first = std::mem::take(&mut self.arguments[0]);
        let Value::World(asked) = &first else {
            return Err(self.wrong_type(Wanted::World, &first));
        };
        let Self { name, arguments, context, world, chooser, .. } = self;
        let (arguments, asked) = (&mut arguments[1..], Some(&asked.0));
        (question.run)(&mut Call { name, arguments, context, world, asked, chooser })
    }

    fn wrong_type(&self, wanted: Wanted, found: &Value) -> Failure {
        let name = self.name;
        let title = match wanted {
            Wanted::Integer => say!("an argument of `{name}` must be an integer", name),
            Wanted::String => say!("an argument of `{name}` must be a string", name),
            Wanted::List => say!("an argument of `{name}` must be a list", name),
            Wanted::Map => say!("an argument of `{name}` must be a map", name),
            Wanted::Collection => {
                say!("an argument of `{name}` must be a list, a map or a string", name)
            }
            Wanted::Field => say!("an argument of `{name}` must be a rain field", name),
            Wanted::World => say!("an argument of `{name}` must be a world", name),
            Wanted::ListOrString => {
                say!("an argument of `{name}` must be a list or a string", name)
            }
            Wanted::ListOfRows => say!("an argument of `{name}` must be a list of rows", name),
            Wanted::LoneList => {
                say!("an argument of `{name}` must be a list, if it is the only one", name)
            }
        };
        self.context.wrong_type(title, found)
    }

    fn integer(&self, index: usize) -> Result<i64, Failure> {
        match &self.arguments[index] {
            Value::Integer(number) => Ok(*number),
            other => Err(self.wrong_type(Wanted::Integer, other)),
        }
    }
}

/// As a last parameter: any number of arguments may be added, or the one before it left out. A
/// last parameter that ends in `?` is optional.
const MORE: &str = "…";

/// A built-in, and its index in [`ALL`].
pub fn find(name: &str) -> Option<(u8, &'static Builtin)> {
    (0..).zip(ALL).find(|(_, builtin)| builtin.name == name)
}

impl Builtin {
    const fn set_by(self, set: Setter) -> Self {
        Self { set: Some(set), ..self }
    }

    const fn question(self) -> Self {
        Self { is_question: true, ..self }
    }

    /// Such as `steps` or `rows`: every name without parentheses but the one constant.
    pub fn is_about_the_world(&self) -> bool {
        self.parameters.is_none() && self.name != "directions"
    }

    /// What its shortest call takes, if it can be called.
    pub fn call_parameters(&self) -> Option<&'static [&'static str]> {
        self.parameters.or(self.is_question.then_some(&["world"]))
    }

    /// Whether the first of so many arguments is the world that it is asked about.
    pub(super) fn is_given_a_world(&self, arguments: usize) -> bool {
        self.is_question && arguments > self.parameters.map_or(0, <[_]>::len)
    }

    /// Every way to write it.
    #[cfg(feature = "tools")]
    pub fn forms(&self, separator: &str) -> String {
        let forms = [self.signature()].into_iter().chain(self.signature_with_world());
        forms.collect::<Vec<_>>().join(separator)
    }

    /// How a question is asked of any world: `rows(world)`.
    pub(super) fn signature_with_world(&self) -> Option<String> {
        let parameters = [&["world"], self.parameters.unwrap_or_default()].concat();
        self.is_question.then(|| format!("{}({})", self.name, parameters.join(", ")))
    }

    /// How it is written: `rows`, or `basket(row, col)`.
    pub fn signature(&self) -> String {
        self.parameters.map_or_else(
            || self.name.to_owned(),
            |parameters| format!("{}({})", self.name, parameters.join(", ")),
        )
    }

    pub(super) fn arity(&self) -> Option<RangeInclusive<usize>> {
        let parameters = self.call_parameters()?;
        Some(match parameters.last() {
            _ if self.is_question => parameters.len()..=self.parameters.map_or(0, <[_]>::len) + 1,
            Some(&MORE) => parameters.len() - 2..=usize::MAX,
            Some(last) if last.ends_with('?') => parameters.len() - 1..=parameters.len(),
            _ => parameters.len()..=parameters.len(),
        })
    }
}
