//! What other languages have and this one has not, and how to do without it.

use super::context::Context;
use super::line::{is_head, outer};
use super::pattern::matched;
use crate::base::i18n::{Phrase, say};
use crate::script::syntax::scanner::Token;

const TOP_LEVEL: Phrase = Phrase(
    "A script runs from its first line, with no `main` or class around it. Keep only the \
     statements that are inside, without any `return 0`.",
);
const NO_IMPORTS: Phrase = Phrase(
    "Delete this line: the built-ins need no import. To run another script, write `include \
     \"file.drip\"`.",
);
const NO_INPUT: Phrase = Phrase(
    "A script reads no input. Write the value in it, as in `let n = 5`, or run a judge input with \
     `include \"input.txt\"`.",
);
const NO_NULL: Phrase = Phrase(
    "There is no empty value. Use one of the same type that cannot occur, such as `-1`, `\"\"` or \
     `[]`, and compare with `==`.",
);
const NO_LAMBDAS: Phrase = Phrase(
    "A function is not a value: define it with `fn`, and call it in a loop. To sort by a key, sort \
     a list of `[key, item]` pairs.",
);
const NO_FRACTIONS: Phrase = Phrase("Numbers are whole; there are no fractions.");
const NO_RECORDS: Phrase = Phrase(
    "There are no classes. Keep the fields in a map, as in `[\"row\": 1, \"col\": 2]`, and write \
     functions with `fn`.",
);
const NO_METHODS: Phrase = Phrase(
    "There are no methods. A value goes between a function's parentheses, as in `len(xs)`. If no \
     built-in does this, define it with `fn`.",
);
const NO_SETS: Phrase = Phrase(
    "A map serves as a set: write `[1: true, 2: true]`, and ask with `x in m`. A list is written \
     `[1, 2]`.",
);
const ONE_LINE: Phrase = Phrase(
    "`print` always ends its line. Start with `let line = \"\"`, add each piece with `line += \
     str(x)`, and then `print line`.",
);

/// Whole statements, by their patterns.
const STATEMENTS: &[(&str, Phrase)] = &[
    ("T main(E) G", TOP_LEVEL),
    ("public class E", TOP_LEVEL),
    ("class Main|Solution E", TOP_LEVEL),
    ("if __name__ == E", TOP_LEVEL),
    ("class|struct N E", NO_RECORDS),
    ("using namespace N", NO_IMPORTS),
    ("import N E", NO_IMPORTS),
    ("from N import E", NO_IMPORTS),
    (
        "print()",
        Phrase("Write `print \"\"` for an empty line, or `print` alone for the current world."),
    ),
    ("print(E, end = G)", ONE_LINE),
    (
        "double|float N E",
        Phrase("Numbers are whole; there are no fractions. Write `let`, as in `let n = 3`."),
    ),
    ("do {", Phrase("Write `while true { … }`, and end its block with `if not (…) { break }`.")),
    ("switch (E) G", Phrase("Write `if x == 1 { … } else if x == 2 { … } else { … }`.")),
    (
        "global|nonlocal N E",
        Phrase("Delete this line: a function can change the variables declared above it."),
    ),
    ("try :|{", Phrase("Errors cannot be caught. Test first with `if`, as in `if k in m { … }`.")),
    ("raise N E", Phrase("To stop with a message, write `expect false, \"why\"`.")),
    (
        "left|right|up|down, E = G",
        Phrase(
            "Sides and directions are reserved words. Choose other names, as in `let [low, high] = \
             [0, 9]`.",
        ),
    ),
    ("del N", Phrase("Delete this line: a variable ends with its block.")),
    (
        "def|fn|function N(E = G) Z",
        Phrase("A parameter has no default. Leave it out, and give the value in each call."),
    ),
];

/// Runs of tokens anywhere in a statement that could not be rewritten.
const FEATURES: &[(&str, Phrase)] = &[
    ("cin >", NO_INPUT),
    ("scanf|input|Scanner|BufferedReader (", NO_INPUT),
    (". stdin|nextInt|nextLine|readLine|readline|readFileSync", NO_INPUT),
    ("lambda N", NO_LAMBDAS),
    ("=>", NO_LAMBDAS),
    ("key =", NO_LAMBDAS),
    (
        ". remove (",
        Phrase(
            "To remove a value, write `xs = without(xs, find(xs, value))`. To remove what is at an \
             index or a key, write `xs = without(xs, i)`.",
        ),
    ),
    (". join (", Phrase("Write `join(items, separator)`.")),
    (". sqrt|ceil|round (", NO_FRACTIONS),
    ("[ : : K", Phrase("A slice has no step. Loop, as in `for i in 0 to len(xs) - 1 step 2`.")),
    ("N . V (", NO_METHODS),
    ("{ K ,|}", NO_SETS),
    ("{ Q ,|}", NO_SETS),
];

/// Names that nothing has declared.
const NAMES: &[(&str, Phrase)] = &[
    ("None null NULL nullptr nil undefined", NO_NULL),
    ("pass", Phrase("Delete it: a block may be empty.")),
    (
        "inf Infinity INF INT_MAX LLONG_MAX",
        Phrase("Write a large number, such as `1_000_000_000`."),
    ),
];

/// Functions that nothing has defined.
const FUNCTIONS: &[(&str, Phrase)] = &[
    ("input scanf readline prompt", NO_INPUT),
    ("float double sqrt round floor ceil", NO_FRACTIONS),
    (
        "range",
        Phrase("To count, write `for i in 1 to n`, which includes the end. Add `step 2` to skip."),
    ),
    (
        "enumerate zip",
        Phrase("Count the indexes, as in `for i in 0 to len(xs) - 1`, and use `xs[i]`."),
    ),
    ("println printf puts", Phrase("Write `print a, b`.")),
    ("assert", Phrase("Write `expect a == b`.")),
    ("append push", Phrase("Write `xs += [item]`.")),
    ("pow", Phrase("There are no powers. Multiply in a loop instead.")),
    (
        "dict defaultdict",
        Phrase(
            "A map is written `[:]` or `[\"a\": 1]`. To count, write `m[k] = get(m, k, 0) + 1`.",
        ),
    ),
    ("set", NO_SETS),
    (
        "any all",
        Phrase("Make a list of the conditions, and ask `true in xs` or `not (false in xs)`."),
    ),
    (
        "ord chr",
        Phrase(
            "Characters have no codes. Use a string of them, as in `find(\"abc\", c)` and \
             `\"abc\"[i]`.",
        ),
    ),
];

pub fn statement(tokens: &[Token]) -> Option<&'static str> {
    let is_it = |pattern| matched(pattern, tokens, Context::default()).is_some();
    STATEMENTS.iter().find(|(pattern, _)| is_it(pattern)).map(|row| row.1.said())
}

pub fn feature(tokens: &[Token]) -> Option<&'static str> {
    let runs = || (2..=4).flat_map(|length| tokens.windows(length));
    let is_in = |pattern| runs().any(|run| matched(pattern, run, Context::default()).is_some());
    let has_colon = is_head(tokens.first()?.text) && outer(tokens).any(|at| tokens[at].text == ":");
    let feature = FEATURES.iter().find(|(pattern, _)| is_in(pattern)).map(|row| row.1.said());
    feature.or(has_colon.then_some(say!("In place of the `:`, put the block between `{` and `}`.")))
}

pub fn name(name: &str, is_called: bool) -> Option<&'static str> {
    let table = if is_called { FUNCTIONS } else { NAMES };
    table
        .iter()
        .find(|(names, _)| names.split(' ').any(|known| known == name))
        .map(|row| row.1.said())
}
