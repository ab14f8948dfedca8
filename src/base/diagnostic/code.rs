//! The stable code of each kind of report. `docs/errors.md` explains them all.

macro_rules! codes {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(not(any(feature = "cli", test)), expect(dead_code))]
        pub enum Code {
            $($variant,)*
        }

        impl Code {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    Encoding "encoding",
    Syntax "syntax",
    Unclosed "unclosed",
    StrayCharacter "stray-character",
    ForeignSyntax "foreign-syntax",
    ReservedWord "reserved-word",
    UnknownStatement "unknown-statement",
    BadCommand "bad-command",
    BadNumber "bad-number",
    BadEscape "bad-escape",
    ChainedComparison "chained-comparison",
    UnusedValue "unused-value",
    BadAssignment "bad-assignment",
    Misplaced "misplaced",
    UnknownName "unknown-name",
    DuplicateName "duplicate-name",
    ArgumentCount "argument-count",
    MissingInclude "missing-include",
    CircularInclude "circular-include",
    BadCell "bad-cell",
    RaggedRow "ragged-row",
    GridTooSmall "grid-too-small",
    AmbiguousNumber "ambiguous-number",
    MissingSize "missing-size",
    InputTooShort "input-too-short",
    BadInput "bad-input",
    IllegalInput "illegal-input",
    NotConvertible "not-convertible",
    NotDrawable "not-drawable",
    NoWorld "no-world",
    WrongWorld "wrong-world",
    WrongType "wrong-type",
    OutOfRange "out-of-range",
    MissingKey "missing-key",
    Overflow "overflow",
    DivisionByZero "division-by-zero",
    NoValue "no-value",
    ExpectFailed "expect-failed",
    Interrupted "interrupted",
    SourceLimit "source-limit",
    GridLimit "grid-limit",
    NestingLimit "nesting-limit",
    ExpressionLimit "expression-limit",
    CallLimit "call-limit",
    MemoryLimit "memory-limit",
    Timeout "timeout",
    FloatingStart "floating-start",
    SeveralFall "several-fall",
    TrailingText "trailing-text",
    WrongAnswer "wrong-answer",
    LostChange "lost-change",
    LostSteps "lost-steps",
    UnusedVariable "unused-variable",
    Unreachable "unreachable",
    UnfilledBraces "unfilled-braces",
}

impl Code {
    /// Whether only `check` and the editors give this warning.
    #[cfg(feature = "tools")]
    pub fn is_lint(self) -> bool {
        matches!(self, Self::UnusedVariable | Self::Unreachable | Self::UnfilledBraces)
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn the_manual_lists_every_code_and_no_other() {
        let rows = include_str!("../../../docs/errors.md").lines();
        let mut listed: Vec<_> =
            rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
        let mut codes: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
        listed.sort_unstable();
        codes.sort_unstable();
        assert_eq!(listed, codes);
    }
}
