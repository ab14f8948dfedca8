//! Every built-in. One entry feeds resolution, did-you-mean, completion and `:help`.

use super::{
    Builtin, Call, MORE, Outcome, collections, current, editing, general, making, strings,
};
use crate::base::i18n::Phrase;
use crate::puzzle::engine::Puzzle;
use crate::script::interpreter::value::Value;

const fn value(name: &'static str, meaning: Phrase, run: fn(&mut Call) -> Outcome) -> Builtin {
    Builtin { name, parameters: None, meaning, is_question: false, run, set: None }
}

const fn query(name: &'static str, meaning: Phrase, run: fn(&mut Call) -> Outcome) -> Builtin {
    value(name, meaning, run).question()
}

const fn function(
    name: &'static str,
    parameters: &'static [&'static str],
    meaning: Phrase,
    run: fn(&mut Call) -> Outcome,
) -> Builtin {
    Builtin { parameters: Some(parameters), ..value(name, meaning, run) }
}

pub static ALL: &[Builtin] = &[
    value("world", Phrase("The current world."), |call| Ok(Value::world(call.placed()?.clone()))),
    query("rows", Phrase("The current world's number of rows."), |call| {
        Ok(Value::count(call.placed()?.world.size().0))
    }),
    query("cols", Phrase("The current world's number of columns."), |call| {
        Ok(Value::count(call.placed()?.world.size().1))
    }),
    query("steps", Phrase("The throws or moves that the current world has had."), |call| {
        Ok(Value::count(call.placed()?.world.steps()))
    }),
    query("minerals", Phrase("The number of minerals in the cave."), |call| {
        Ok(Value::count(call.cave()?.minerals()))
    }),
    query("clusters", Phrase("The number of clusters in the cave."), |call| {
        Ok(Value::count(call.cave()?.clusters()))
    }),
    function(
        "mineral",
        &["height", "col"],
        Phrase(
            "Whether the cave has a mineral there. Both count from 1, heights from the floor. \
             `mineral(h, c) = false` takes it away.",
        ),
        current::mineral,
    )
    .question()
    .set_by(editing::mineral),
    query("hit", Phrase("The column that the last throw hit, or 0 for a miss."), |call| {
        Ok(Value::count(call.cave()?.last_outcome().hit.unwrap_or(0)))
    }),
    query("fallen", Phrase("The number of minerals that fell in the last throw."), |call| {
        Ok(Value::count(call.cave()?.last_outcome().fallen))
    }),
    query(
        "fallen_clusters",
        Phrase("The number of clusters that fell in the last throw."),
        |call| Ok(Value::count(call.cave()?.last_outcome().fallen_clusters)),
    ),
    query(
        "hooked",
        Phrase(
            "Whether the last throw landed a cluster on none of the lowest cells of its columns.",
        ),
        |call| Ok(Value::Boolean(call.cave()?.last_outcome().hooked)),
    ),
    query("water", Phrase("The total water in the field."), |call| {
        Ok(Value::count(call.field()?.water()))
    }),
    query("clouds", Phrase("The number of clouds over the field."), |call| {
        Ok(Value::count(call.field()?.clouds()))
    }),
    function(
        "basket",
        &["row", "col"],
        Phrase(
            "The water in that basket. Both count from 1 at the top left. `basket(r, c) = 5` sets \
             it.",
        ),
        |call| Ok(Value::count(current::basket(call)?.water)),
    )
    .question()
    .set_by(editing::basket),
    function(
        "cloud",
        &["row", "col"],
        Phrase("Whether a cloud is over that basket. `cloud(r, c) = true` puts one there."),
        |call| Ok(Value::Boolean(current::basket(call)?.cloud)),
    )
    .question()
    .set_by(editing::cloud),
    function(
        "cave_of",
        &["strings"],
        Phrase("A cave from a list of rows, such as [\".x\", \"xx\"]."),
        making::cave_of,
    ),
    function(
        "rain_of",
        &["lists", "clouds?"],
        Phrase(
            "A field from a list of rows, such as [[0, 1], [2, 3]]. Its clouds are the [row, col] \
             pairs given, or else the usual four.",
        ),
        making::rain_of,
    ),
    function(
        "grid",
        &["world"],
        Phrase("A world's rows, as `cave_of` or `rain_of` takes them."),
        making::grid,
    ),
    function(
        "random_cave",
        &["rows", "cols"],
        Phrase("A random cave in which nothing floats."),
        |call| making::random_world(call, Puzzle::Cave),
    ),
    function(
        "random_rain",
        &["rows", "cols"],
        Phrase("A random field with 0 to 100 in each basket."),
        |call| making::random_world(call, Puzzle::Rain),
    ),
    value(
        "directions",
        Phrase("A list of the eight directions, in the judge's order."),
        general::directions,
    ),
    function(
        "random",
        &["low", "high"],
        Phrase("A random integer; both ends are included."),
        general::random,
    ),
    function(
        "seed",
        &["n"],
        Phrase("Starts the random numbers afresh from that seed."),
        general::seed,
    ),
    function(
        "len",
        &["value"],
        Phrase("The number of items in a list, keys in a map, or characters in a string."),
        collections::len,
    ),
    function(
        "min",
        &["a", "b", MORE],
        Phrase("The least of some integers, or of one list of them."),
        |call| general::extreme(call, i64::min),
    ),
    function(
        "max",
        &["a", "b", MORE],
        Phrase("The greatest of some integers, or of one list of them."),
        |call| general::extreme(call, i64::max),
    ),
    function("abs", &["n"], Phrase("An integer without its sign."), general::abs),
    function(
        "str",
        &["value"],
        Phrase("The text that `print` would give for a value."),
        strings::str,
    ),
    // Those below came after the first release.
    query("fall_rows", Phrase("How many rows the last throw's furthest cluster fell."), |call| {
        Ok(Value::count(call.cave()?.last_outcome().drop))
    }),
    function(
        "floats",
        &["world"],
        Phrase("Whether a cave has minerals that nothing holds up."),
        |call| Ok(Value::Boolean(call.world_argument()?.first_floating().is_some())),
    ),
    function(
        "clouds_of",
        &["field"],
        Phrase("A field's clouds, as [row, col] pairs."),
        making::clouds_of,
    ),
    function(
        "keys",
        &["map"],
        Phrase("A map's keys, in the order that they were added."),
        |call| collections::column(call, |entry| &entry.key),
    ),
    function("values", &["map"], Phrase("A map's values, in the order of its keys."), |call| {
        collections::column(call, |entry| &entry.value)
    }),
    function(
        "get",
        &["map", "key", "default"],
        Phrase("A key's value, or the default if the map lacks it."),
        collections::get,
    ),
    function(
        "sorted",
        &["list"],
        Phrase("A list in ascending order. Lists compare item by item."),
        collections::sorted,
    ),
    function(
        "reversed",
        &["value"],
        Phrase("A list or a string, backwards."),
        collections::reversed,
    ),
    function("sum", &["list"], Phrase("The total of a list of integers."), collections::sum),
    function(
        "slice",
        &["value", "start", "end"],
        Phrase("The part of a list or a string from the start up to the end, which is left out."),
        collections::slice,
    ),
    function(
        "find",
        &["value", "item"],
        Phrase(
            "The first index of an item in a list, or of a string in a string; -1 if it is absent.",
        ),
        collections::find,
    ),
    function(
        "without",
        &["value", "index_or_key"],
        Phrase("A list or a string without that index, or a map without that key."),
        collections::without,
    ),
    function(
        "join",
        &["list", "separator"],
        Phrase("The items as `print` gives them, with the separator between."),
        strings::join,
    ),
    function(
        "split",
        &["string", "separator"],
        Phrase("The parts of a string between separators; with \"\", its characters."),
        strings::split,
    ),
    function("int", &["string"], Phrase("The integer that a string spells."), strings::int),
    function(
        "pad",
        &["value", "width"],
        Phrase("A value's text with spaces before it, to fill that many columns."),
        strings::pad,
    ),
];
