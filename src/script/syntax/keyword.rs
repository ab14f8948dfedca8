//! The words of the language. A test holds them equal to the grammar's.

use crate::base::i18n::say;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Starts a grid, as a statement or as a value.
    Grid,
    /// Starts a statement that has no block.
    Simple,
    /// Starts a statement that has one.
    Compound,
    Operator,
    Value,
    /// Special only in its place, and elsewhere a name.
    Contextual,
}

macro_rules! keywords {
    ($($role:ident: $($variant:ident $text:literal),*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $($($variant,)*)*
        }

        impl Keyword {
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            pub fn of(word: &str) -> Option<Self> {
                match word {
                    $($($text => Some(Self::$variant),)*)*
                    _ => None,
                }
            }

            pub fn text(self) -> &'static str {
                match self {
                    $($(Self::$variant => $text,)*)*
                }
            }

            pub fn role(self) -> Role {
                match self {
                    $($(Self::$variant)|* => Role::$role,)*
                }
            }
        }
    };
}

keywords! {
    Grid: Cave "cave", Rain "rain";
    Simple: Use "use", Throw "throw", Move "move", Print "print", Expect "expect", Let "let",
        Break "break", Continue "continue", Return "return", Include "include";
    Compound: If "if", Else "else", Repeat "repeat", While "while", For "for", Fn "fn";
    Operator: And "and", Or "or", Not "not", In "in";
    Value: True "true", False "false", Left "left", Right "right", Up "up", Down "down",
        West "west", Northwest "northwest", North "north", Northeast "northeast", East "east",
        Southeast "southeast", South "south", Southwest "southwest";
    Contextual: To "to", Step "step", Forall "forall", With "with", Test "test",
        Explain "explain";
}

/// How a statement is written, and what it does.
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub struct Usage {
    pub example: &'static str,
    pub meaning: &'static str,
}

impl Keyword {
    /// The keyword that is the first word of `text`.
    pub fn starting(text: &str) -> Option<Self> {
        Self::of(text.split(|c| !super::scanner::is_name_char(c)).next()?)
    }

    pub fn starts_statements(self) -> bool {
        matches!(self.role(), Role::Grid | Role::Simple | Role::Compound)
    }

    /// Whether a block follows the statement that it starts.
    pub fn takes_a_block(self) -> bool {
        self.role() == Role::Compound || matches!(self, Self::Forall | Self::With | Self::Test)
    }

    /// Whether it can never be part of an expression.
    pub fn only_starts_statements(self) -> bool {
        matches!(self.role(), Role::Simple | Role::Compound)
    }

    pub fn statements() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().filter(|keyword| keyword.usage().is_some()).map(|keyword| keyword.text())
    }

    pub fn usage(self) -> Option<Usage> {
        let usage = |example, meaning| Some(Usage { example, meaning });
        match self {
            Self::Cave => usage(
                "cave { .x; xx }",
                say!(
                    "Makes a cave current. `x` is a mineral and `.` is air; rows end at a line end \
                     or `;`."
                ),
            ),
            Self::Rain => usage(
                "rain { 0 1; 2 3 }",
                say!(
                    "Makes a rain field current. `8*` puts a cloud over a basket; with no `*` the \
                     usual four apply, unless the last row is `no clouds`."
                ),
            ),
            Self::Use => usage("use random_cave(8, 8)", say!("Makes a world current.")),
            Self::With => usage(
                "with start { … }",
                say!("Makes a world current for the block, and then puts the earlier one back."),
            ),
            Self::Explain => usage(
                "explain throw left 3",
                say!(
                    "Takes a throw or a move, and prints each of its phases. Alone, draws the \
                     current world with its row and column numbers."
                ),
            ),
            Self::Test => usage(
                "test \"a name\" { … }",
                say!(
                    "Names a test, at the top level. `dripstone test` runs the block, and then \
                     undoes what it did. `dripstone run` skips it."
                ),
            ),
            Self::Throw => usage(
                "throw left 3",
                say!(
                    "Throws a stick from that side, at a height counted from the floor. `throw 3` \
                     alternates sides, starting from the left."
                ),
            ),
            Self::Move => usage(
                "move ↗ 5",
                say!(
                    "Drifts the clouds, rains, copies and evaporates. The direction is an arrow, a \
                     word such as `northeast`, or the judge's number, 1 to 8."
                ),
            ),
            Self::Print => usage(
                "print \"total:\", water",
                say!(
                    "Prints values with spaces between them. Alone, prints the current world. To \
                     put values inside a string, write `f\"{rows * cols} cells\"`."
                ),
            ),
            Self::Expect => usage(
                "expect minerals == 8, \"why\"",
                say!(
                    "Stops the script if the condition is false. `expect cave { … }` and `expect \
                     rain { … }` compare the current world."
                ),
            ),
            Self::Let => usage(
                "let n = 3",
                say!(
                    "Declares a variable until the end of its block. Change it with `=` or with \
                     `+= -= *= /= %=`, or an item of it with `xs[0] = 1`. `let [a, b] = pair` \
                     unpacks a list."
                ),
            ),
            Self::If => usage(
                "if n > 2 { … } else if n > 1 { … } else { … }",
                say!("Runs the first block whose condition is true."),
            ),
            Self::Else => usage(
                "if n > 2 { … } else { … }",
                say!("Runs when the conditions before it were false."),
            ),
            Self::Repeat => usage("repeat 3 { … }", say!("Runs a block that many times.")),
            Self::While => usage(
                "while minerals > 0 { … }",
                say!("Runs a block for as long as the condition is true."),
            ),
            Self::For => usage(
                "for i in 1 to 9 step 2 { … }",
                say!(
                    "Counts up to and including the end; `step` is optional. `for x in xs { … }` \
                     goes through a list, a string or the keys of a map."
                ),
            ),
            Self::Forall => usage(
                "forall 500 { … }",
                say!(
                    "Repeats a block that uses random numbers, at the top level or in a `test`. If \
                     a round fails, it looks for simpler random choices that fail too, and shows \
                     the block's variables."
                ),
            ),
            Self::Break => usage("break", say!("Leaves the loop.")),
            Self::Continue => usage("continue", say!("Goes on to the loop's next round.")),
            Self::Fn => usage(
                "fn double(n) { return n * 2 }",
                say!("Defines a function, at the top level."),
            ),
            Self::Return => {
                usage("return n * 2", say!("Leaves a function, with a value or without."))
            }
            Self::Include => usage(
                "include \"other.drip\"",
                say!("Runs another script or a judge input in place, at the top level."),
            ),
            _ => None,
        }
    }
}
