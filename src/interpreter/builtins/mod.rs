//! The built-in names. One entry feeds resolution, did-you-mean, completion and `:help`.

mod current;
mod general;
mod making;

use std::ops::RangeInclusive;

pub(super) use self::current::{Axis, current_cave, current_field, no_world};
use super::context::Context;
use super::host::Failure;
use super::value::{Placed, Value};
use crate::random::Random;

pub struct Builtin {
    pub name: &'static str,
    /// `None` for a name that is used without parentheses.
    pub parameters: Option<&'static [&'static str]>,
    pub meaning: &'static str,
    pub(super) run: fn(&mut Call) -> Outcome,
}

type Outcome = Result<Value, Failure>;

/// One use of a built-in. The number of arguments has been checked.
pub(super) struct Call<'a, 'b> {
    pub name: &'static str,
    pub arguments: &'a [Value],
    pub context: &'a mut Context<'b>,
    pub world: &'a mut Option<Placed>,
    pub random: &'a mut Random,
}

impl Call<'_, '_> {
    fn wrong_type(&self, wanted: &str, found: &Value) -> Failure {
        self.context.wrong_type(&format!("an argument of `{}`", self.name), wanted, found).into()
    }

    fn integer(&self, index: usize) -> Result<i64, Failure> {
        match &self.arguments[index] {
            Value::Integer(number) => Ok(*number),
            other => Err(self.wrong_type("an integer", other)),
        }
    }
}

/// As a last parameter: any number of arguments may be added, or the one before it left out.
const MORE: &str = "…";

const fn query(
    name: &'static str,
    meaning: &'static str,
    run: fn(&mut Call) -> Outcome,
) -> Builtin {
    Builtin { name, parameters: None, meaning, run }
}

const fn function(
    name: &'static str,
    parameters: &'static [&'static str],
    meaning: &'static str,
    run: fn(&mut Call) -> Outcome,
) -> Builtin {
    Builtin { name, parameters: Some(parameters), meaning, run }
}

#[rustfmt::skip]
pub static ALL: &[Builtin] = &[
    query("world", "The current world.", |call| Ok(Value::world(call.placed()?.clone()))),
    query("rows", "The current world's number of rows.", |call| Ok(Value::count(call.placed()?.world.size().0))),
    query("cols", "The current world's number of columns.", |call| Ok(Value::count(call.placed()?.world.size().1))),
    query("steps", "The throws or moves that the current world has had.", |call| Ok(Value::count(call.placed()?.world.steps()))),

    query("minerals", "The number of minerals in the cave.", |call| Ok(Value::count(call.cave()?.minerals()))),
    query("clusters", "The number of clusters in the cave.", |call| Ok(Value::count(call.cave()?.clusters()))),
    function("mineral", &["height", "col"], "Whether the cave has a mineral there. Both count from 1, heights from the floor.", current::mineral),
    query("hit", "The column that the last throw hit, or 0 for a miss.", |call| Ok(Value::count(call.cave()?.last_outcome().hit.unwrap_or(0)))),
    query("fallen", "The number of minerals that fell in the last throw.", |call| Ok(Value::count(call.cave()?.last_outcome().fallen))),
    query("fallen_clusters", "The number of clusters that fell in the last throw.", |call| Ok(Value::count(call.cave()?.last_outcome().fallen_clusters))),
    query("hooked", "Whether the last throw landed a cluster on none of the lowest cells of its columns.", |call| Ok(Value::Boolean(call.cave()?.last_outcome().hooked))),

    query("water", "The total water in the field.", |call| Ok(Value::count(call.field()?.water()))),
    query("clouds", "The number of clouds over the field.", |call| Ok(Value::count(call.field()?.clouds()))),
    function("basket", &["row", "col"], "The water in that basket. Both count from 1 at the top left.", |call| Ok(Value::count(current::basket(call)?.water))),
    function("cloud", &["row", "col"], "Whether a cloud is over that basket.", |call| Ok(Value::Boolean(current::basket(call)?.cloud))),

    function("cave_of", &["strings"], "A cave from a list of rows, such as [\".x\", \"xx\"].", making::cave_of),
    function("rain_of", &["lists"], "A field under the usual four clouds, from a list of rows, such as [[0, 1], [2, 3]].", making::rain_of),
    function("grid", &["world"], "A world's rows, as `cave_of` or `rain_of` takes them.", making::grid),
    function("random_cave", &["rows", "cols"], "A random cave in which nothing floats.", making::random_cave),
    function("random_rain", &["rows", "cols"], "A random field with 0 to 100 in each basket.", making::random_rain),

    query("directions", "A list of the eight directions, in the judge's order.", general::directions),
    function("random", &["low", "high"], "A random integer; both ends are included.", general::random),
    function("seed", &["n"], "Starts the random numbers afresh from that seed.", general::seed),
    function("len", &["value"], "The number of items in a list, or characters in a string.", general::len),
    function("min", &["a", "b", MORE], "The least of some integers, or of one list of them.", |call| general::extreme(call, i64::min)),
    function("max", &["a", "b", MORE], "The greatest of some integers, or of one list of them.", |call| general::extreme(call, i64::max)),
    function("abs", &["n"], "An integer without its sign.", general::abs),
    function("str", &["value"], "The text that `print` would give for a value.", general::str),
];

/// A built-in, and its index in [`ALL`].
pub fn find(name: &str) -> Option<(u8, &'static Builtin)> {
    (0..).zip(ALL).find(|(_, builtin)| builtin.name == name)
}

impl Builtin {
    /// How it is written: `rows`, or `basket(row, col)`.
    pub fn signature(&self) -> String {
        self.parameters.map_or_else(
            || self.name.to_owned(),
            |parameters| format!("{}({})", self.name, parameters.join(", ")),
        )
    }

    pub(super) fn arity(&self) -> Option<RangeInclusive<usize>> {
        let parameters = self.parameters?;
        Some(if parameters.last() == Some(&MORE) {
            parameters.len() - 2..=usize::MAX
        } else {
            parameters.len()..=parameters.len()
        })
    }
}
