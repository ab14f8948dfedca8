//! Other languages' habits, each with one sentence on what to write here. The first pattern that
//! matches decides; `pattern.rs` says how to read them.

use super::pattern::is_in;
use crate::base::i18n::Phrase;
use crate::script::syntax::scanner::Token;

type Habits = &'static [(&'static str, Phrase)];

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
const NO_LAMBDAS: Phrase = Phrase(
    "A function is not a value: define it with `fn`, and call it in a loop. To sort by a key, sort \
     a list of `[key, item]` pairs.",
);
pub const NO_FRACTIONS: Phrase = Phrase("Numbers are whole; there are no fractions.");
const NO_SETS: Phrase = Phrase(
    "A map serves as a set: write `[1: true, 2: true]`, and ask with `x in m`. A list is written \
     `[1, 2]`.",
);
const MAPS: Phrase =
    Phrase("A map is written `[:]` or `[\"a\": 1]`. To count, write `m[k] = get(m, k, 0) + 1`.");
const LISTS: Phrase =
    Phrase("Write `let`, with no type, as in `let xs = []`, or `let xs = [0] * 10` for ten zeros.");
const SEVERAL_NAMES: Phrase = Phrase(
    "To declare several names, write `let [a, b] = [1, 2]`. To swap two values, keep one in a \
     third variable.",
);
const SORTING: Phrase = Phrase("Write `xs = sorted(xs)` or `xs = reversed(xs)`.");
const SLICING: Phrase = Phrase("Write `slice(xs, 1, 3)`, which stops short of index 3.");
const PRINTING: Phrase = Phrase("Write `print a, b`.");
const REMOVING: Phrase = Phrase(
    "To remove a value, write `xs = without(xs, find(xs, value))`. To remove what is at an index \
     or a key, write `xs = without(xs, i)`.",
);
pub const UNTYPED_FUNCTION: Phrase =
    Phrase("Write `fn`, with no types, as in `fn double(n) { return n * 2 }`.");
pub const CHOOSING: Phrase = Phrase("Write `if … { … } else { … }`.");
pub const APPENDING: Phrase = Phrase("Write `xs += [item]`.");
pub const LENGTH: Phrase = Phrase("Write `len(xs)`.");
pub const NO_POWERS: Phrase = Phrase("There are no powers. Multiply in a loop instead.");
const COUNTING: Phrase =
    Phrase("To count, write `for i in 1 to n`, which includes the end. Add `step 2` to skip.");
pub const C_LOOP: Phrase = Phrase(
    "Write `for i in 0 to n - 1 { … }` or `for x in xs { … }`. If the end changes while the loop \
     runs, use `while`.",
);

/// Habits that shape a whole statement.
const STATEMENTS: Habits = &[
    ("TYPE main (", TOP_LEVEL),
    ("^ public class", TOP_LEVEL),
    ("^ class Main|Solution", TOP_LEVEL),
    ("^ if __name__ ==", TOP_LEVEL),
    (
        "^ class|struct NAME",
        Phrase(
            "There are no classes. Keep the fields in a map, as in `[\"row\": 1, \"col\": 2]`, and \
             write functions with `fn`.",
        ),
    ),
    ("^ using namespace NAME", NO_IMPORTS),
    ("^ import NAME", NO_IMPORTS),
    ("^ from NAME import", NO_IMPORTS),
    ("^ for ( … ;|:|of", C_LOOP),
    (
        "^ print ( ) $",
        Phrase("Write `print \"\"` for an empty line, or `print` alone for the current world."),
    ),
    (
        "^ print ( … , end =",
        Phrase(
            "`print` always ends its line. Start with `let line = \"\"`, add each piece with `line \
             += str(x)`, and then `print line`.",
        ),
    ),
    ("^ cout|System|console <|.", PRINTING),
    ("^ std : : cout", PRINTING),
    (
        "^ double|float NAME",
        Phrase("Numbers are whole; there are no fractions. Write `let`, as in `let n = 3`."),
    ),
    ("^ do {", Phrase("Write `while true { … }`, and end its block with `if not (…) { break }`.")),
    ("^ switch (", Phrase("Write `if x == 1 { … } else if x == 2 { … } else { … }`.")),
    (
        "^ global|nonlocal NAME",
        Phrase("Delete this line: a function can change the variables declared above it."),
    ),
    (
        "^ try :|{",
        Phrase("Errors cannot be caught. Test first with `if`, as in `if k in m { … }`."),
    ),
    ("^ raise NAME", Phrase("To stop with a message, write `expect false, \"why\"`.")),
    (
        "^ left|right|up|down , … =",
        Phrase(
            "Sides and directions are reserved words. Choose other names, as in `let [low, high] = \
             [0, 9]`.",
        ),
    ),
    ("^ NAME , … =", SEVERAL_NAMES),
    ("^ [ NAME , … ] =", SEVERAL_NAMES),
    ("^ del NAME $", Phrase("Delete this line: a variable ends with its block.")),
    ("^ del|delete NAME [", REMOVING),
    (
        "^ def|fn|function NAME ( … = … ) :|{",
        Phrase("A parameter has no default. Leave it out, and give the value in each call."),
    ),
    ("^ def|fn NAME ( … ) - >", UNTYPED_FUNCTION),
    ("^ static|public|private … NAME ( … ) {", UNTYPED_FUNCTION),
    ("^ NAME < … > NAME ( … ) {", UNTYPED_FUNCTION),
    ("^ map|unordered_map|Map|HashMap <", MAPS),
    ("^ set|unordered_set|Set|HashSet <", NO_SETS),
    ("^ NAME < … > NAME", LISTS),
    ("^ std : : NAME <", LISTS),
    ("^ TYPE [ ]", LISTS),
    ("^ TYPE NAME [", LISTS),
    ("^ let NAME :", Phrase("Write `let`, as in `let n = 3`.")),
    ("^ return NAME|NUMBER ,", Phrase("To return several values, write `return [a, b]`.")),
];

/// Habits that can stand anywhere in a statement.
const PARTS: Habits = &[
    ("cin >", NO_INPUT),
    ("Scanner|BufferedReader (", NO_INPUT),
    (". stdin|nextInt|nextLine|readLine|readline|readFileSync", NO_INPUT),
    ("lambda NAME", NO_LAMBDAS),
    ("= >", NO_LAMBDAS),
    (", key =", NO_LAMBDAS),
    (
        "[|(|{ … for NAME in",
        Phrase("Build it in a loop, as in `let ys = []; for x in xs { ys += [x * x] }`."),
    ),
    ("=|(|return … if … else", CHOOSING),
    (". append|push|push_back (", APPENDING),
    (". size|length|len", LENGTH),
    (". empty|isEmpty (", Phrase("Write `len(xs) == 0`.")),
    (". contains|containsKey|includes|has (", Phrase("Write `x in xs`.")),
    (". remove|erase|pop|pop_back|pop_front|popleft|poll|shift (", REMOVING),
    (". sort|reverse (", SORTING),
    (
        ". items (",
        Phrase("A loop over a map takes its keys, as in `for k in m { print k, m[k] }`."),
    ),
    (". join (", Phrase("Write `join(items, separator)`.")),
    (". format (", Phrase("Write an f-string, as in `f\"{len(xs)} items\"`.")),
    (". sqrt|ceil|round (", NO_FRACTIONS),
    (
        "NAME|STRING . NAME (",
        Phrase(
            "There are no methods. A value goes between a function's parentheses, as in `len(xs)`. \
             If no built-in does this, define it with `fn`.",
        ),
    ),
    ("[ : : - NUMBER ]", Phrase("To turn a list or a string round, write `reversed(xs)`.")),
    (
        "[ : : NUMBER",
        Phrase("A slice has no step. Loop, as in `for i in 0 to len(xs) - 1 step 2`."),
    ),
    ("NAME [ :", SLICING),
    ("NAME [ NAME|NUMBER :", SLICING),
    ("NAME [ - NUMBER :", SLICING),
    ("= ( NAME|NUMBER ,", Phrase("A list serves as a tuple: write `[1, 2]`.")),
    ("= { NUMBER|STRING ,|}", NO_SETS),
    ("= { }", MAPS),
    ("= { NAME|NUMBER|STRING :", MAPS),
];

/// Names that nothing has declared or defined.
const NAMES: Habits = &[
    (
        "^ None|null|NULL|nullptr|nil|undefined",
        Phrase(
            "There is no empty value. Use one of the same type that cannot occur, such as `-1`, \
             `\"\"` or `[]`, and compare with `==`.",
        ),
    ),
    ("^ pass", Phrase("Delete it: a block may be empty.")),
    (
        "^ inf|Infinity|INF|INT_MAX|LLONG_MAX",
        Phrase("Write a large number, such as `1_000_000_000`."),
    ),
    ("^ input|scanf|readline|prompt (", NO_INPUT),
    ("^ float|double|sqrt|round|floor|ceil (", NO_FRACTIONS),
    ("^ range (", COUNTING),
    (
        "^ enumerate|zip (",
        Phrase("Count the indexes, as in `for i in 0 to len(xs) - 1`, and use `xs[i]`."),
    ),
    ("^ println|printf|puts (", PRINTING),
    ("^ assert (", Phrase("Write `expect a == b`.")),
    ("^ append|push (", APPENDING),
    ("^ size|length|strlen (", LENGTH),
    ("^ sort|reverse (", SORTING),
    ("^ swap (", SEVERAL_NAMES),
    ("^ pow (", NO_POWERS),
    ("^ list|deque|tuple (", LISTS),
    ("^ dict|defaultdict|Counter (", MAPS),
    ("^ set (", NO_SETS),
    (
        "^ any|all (",
        Phrase("Make a list of the conditions, and ask `true in xs` or `not (false in xs)`."),
    ),
    (
        "^ ord|chr (",
        Phrase(
            "Characters have no codes. Use a string of them, as in `find(\"abc\", c)` and \
             `\"abc\"[i]`.",
        ),
    ),
];

/// Python's block, which is looked for last: many of the habits above come with one.
const COLON: Habits = &[(
    "^ if|elif|else|for|while|repeat|forall|with|test|def|fn … :",
    Phrase("In place of the `:`, put the block between `{` and `}`."),
)];

fn first(habits: Habits, tokens: &[Token]) -> Option<&'static str> {
    habits.iter().find(|(pattern, _)| is_in(pattern, tokens)).map(|(_, sentence)| sentence.said())
}

pub fn of_statement(tokens: &[Token]) -> Option<&'static str> {
    first(STATEMENTS, tokens)
}

pub fn in_part(tokens: &[Token]) -> Option<&'static str> {
    let lacks_brace = tokens.last().is_none_or(|last| last.text != "{");
    first(PARTS, tokens).or_else(|| first(COLON, tokens).filter(|_| lacks_brace))
}

/// `tokens` are the name, and the one after it.
pub fn of_name(tokens: &[Token]) -> Option<&'static str> {
    first(NAMES, tokens)
}
