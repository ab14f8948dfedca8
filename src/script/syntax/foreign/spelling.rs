//! Pointing at another language's word or operator. There is a quick fix only where one token
//! replaces another.

use super::habits::{
    APPENDING, C_LOOP, CHOOSING, LENGTH, NO_FRACTIONS, NO_POWERS, UNTYPED_FUNCTION,
};
use super::pattern::is_type;
use crate::base::diagnostic::{Advice, Code, Diagnostic, quoted};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::script::syntax::mistakes::BadStatement;
use crate::script::syntax::scanner::{Kind, Token};

fn report(span: Span, bad: &BadStatement, help: impl Into<Advice>) -> Diagnostic {
    Diagnostic::error(
        Code::ForeignSyntax,
        say!("{text} is not part of this language", text = quoted(bad.source.slice(span))),
    )
    .label(span, say!("another language's spelling"))
    .help(help)
}

/// The report for the token at `index`, if it starts another language's operator.
pub fn operator(bad: &BadStatement, index: usize) -> Option<Diagnostic> {
    let token = bad.tokens[index];
    let before = bad.tokens[..index].last();
    let after = bad.tokens.get(index + 1);
    let joined = after.filter(|after| after.start == token.end()).map_or("", |after| after.text);
    let is_number = |token: Option<&Token>| token.is_some_and(|token| token.kind == Kind::Number);
    let alone = bad.span(token);
    let with_next = after.map_or(alone, |after| alone.to(bad.span(*after)));
    let twin = match token.text {
        "&&" => Some("and"),
        "||" => Some("or"),
        "===" => Some("=="),
        "!==" => Some("!="),
        _ => None,
    };
    if let Some(twin) = twin {
        let help = Advice::fixing(say!("Write `{twin}`.", twin), alone, spaced(twin, alone, bad));
        return Some(report(alone, bad, help));
    }
    if token.text == "//" && index == 0 {
        let help = Advice::fixing(say!("A comment starts with `#`.").to_owned(), alone, "#");
        return Some(report(alone, bad, help));
    }
    // `a--b` subtracts a negative number.
    let ends_decrement = |next: &Token| next.is_name() && next.start == token.end() + 1;
    let (span, help) = match (token.text, joined) {
        ("for", _) if index == 0 && bad.text(1) == "(" => (with_next, C_LOOP.said()),
        ("&", _) => {
            (alone, say!("Between conditions, write `and`. For the lowest bit, write `n % 2`."))
        }
        ("|", _) => {
            (alone, say!("Between conditions, write `or`. There are no operators on bits."))
        }
        ("!", _) => (alone, say!("Write `not`.")),
        ("//", _) => {
            (alone, say!("A comment starts with `#`. To divide, write `/`, which rounds down."))
        }
        ("/*", _) => (alone, say!("A comment starts with `#` and ends with its line.")),
        ("++", _) => (alone, say!("Write `n += 1`.")),
        ("-", "-") if bad.tokens.get(index + 2).is_none_or(ends_decrement) => {
            (with_next, say!("Write `n -= 1`."))
        }
        ("..", _) => (
            alone,
            say!("Write `to`, which includes the end. To stop short of `n`, write `to n - 1`."),
        ),
        ("<", ">") => (with_next, say!("Write `!=`.")),
        ("=", "<" | ">") => (with_next, say!("Write `<=` or `>=`, with the `=` last.")),
        ("-", ">") | ("<", "-") if bad.text(0) == "move" => {
            (with_next, say!("Write `east` or `west`, or the arrow `→` or `←`."))
        }
        ("<", "<") | (">", ">") => {
            (with_next, say!("There are no shifts or streams. Multiply, divide, or use `print`."))
        }
        (":=", _) => (alone, say!("Write `let`, as in `let n = 3`.")),
        ("**", _) => (alone, NO_POWERS.said()),
        ("^", _) => {
            (alone, say!("There are no powers, and no operators on bits. For a power, multiply."))
        }
        ("?", _) => (alone, CHOOSING.said()),
        ("'" | "`", _) => (alone, say!("Strings go between double quotes: `\"text\"`.")),
        (":", _) if after.is_none() => {
            (alone, say!("A block goes between `{` and `}`, with the `{` on this line."))
        }
        (".", _) if is_number(before) && is_number(after) => (alone, NO_FRACTIONS.said()),
        (".", "append" | "push" | "push_back" | "add") => (with_next, APPENDING.said()),
        (".", "size" | "length" | "len") => (with_next, LENGTH.said()),
        ("not", _) if bad.text(index + 1) == "in" => (with_next, say!("Write `not (x in xs)`.")),
        _ => return None,
    };
    Some(report(span, bad, help))
}

/// The report for a statement that starts as another language's would.
pub fn statement(bad: &BadStatement) -> Option<Diagnostic> {
    let first = *bad.tokens.first()?;
    let names_something = bad.tokens.get(1).is_some_and(|second| second.is_name());
    let replaced = |word, help: &str| {
        let span = bad.span(first);
        Some(report(span, bad, Advice::fixing(help.to_owned(), span, word)))
    };
    let help = match first.text {
        "def" | "function" | "func" | "fun" | "void" if names_something => {
            return replaced("fn", say!("Write `fn`, as in `fn double(n) { return n * 2 }`."));
        }
        "int" | "long" | "bool" | "boolean" | "string" | "String"
            if names_something && bad.text(2) == "(" =>
        {
            UNTYPED_FUNCTION.said()
        }
        "var" | "const" | "val" | "auto" | "int" | "long" | "bool" | "boolean" | "string"
        | "String"
            if names_something =>
        {
            let help = say!("Write `let`, as in `let n = 3`.");
            if bad.text(2) == "=" {
                return replaced("let", help);
            }
            help
        }
        "let" if bad.text(1) == "mut" && bad.text(2) != "=" => {
            return Some(report(
                bad.span(bad.tokens[1]),
                bad,
                say!("Leave it out: every variable can change."),
            ));
        }
        "fn" => {
            let is_typed = |pair: &&[Token]| is_type(pair[0].text) && pair[1].is_name();
            let typed = bad.tokens.windows(2).skip(3).find(is_typed)?;
            return Some(report(
                bad.span(typed[0]),
                bad,
                say!("Leave it out: parameters have no types."),
            ));
        }
        "elif" | "elsif" | "elseif" => say!("Write `else if`."),
        "import" | "require" => say!("Write `include \"file.drip\"`."),
        "assert" => return replaced("expect", say!("Write `expect`.")),
        "puts" | "echo" | "println" | "printf" => say!("Write `print`."),
        "loop" | "do" if bad.text(1) == "{" => say!("Write `while true { … }`."),
        "print" if bad.text(1) == "(" && is_argument_list(bad) => {
            let span = bad.span(bad.tokens[1]).to(bad.span(*bad.tokens.last()?));
            let report =
                Diagnostic::error(Code::ForeignSyntax, say!("`print` takes no parentheses"))
                    .label(span, say!("another language's spelling"));
            return Some(
                report.help(say!("Write `print a, b`, or `print` alone for the current world.")),
            );
        }
        "throw" | "move" if bad.tokens.iter().take(4).any(|token| token.text == ",") => {
            let comma = bad.tokens.iter().find(|token| token.text == ",")?;
            let report = Diagnostic::error(
                Code::BadCommand,
                say!("`{text}` takes no commas or parentheses", text = first.text),
            )
            .label(bad.span(*comma), say!("a space is enough"));
            return Some(
                report
                    .help(say!("Write `{example}`.", example = first.keyword()?.usage()?.example)),
            );
        }
        _ => return None,
    };
    Some(report(bad.span(first), bad, help))
}

/// Whether the parentheses after `print` are empty, or hold several values.
fn is_argument_list(bad: &BadStatement) -> bool {
    let mut depth = 0;
    let has_comma = bad.tokens.iter().any(|token| {
        depth +=
            i64::from(matches!(token.text, "(" | "[")) - i64::from(matches!(token.text, ")" | "]"));
        depth == 1 && token.text == ","
    });
    bad.text(bad.tokens.len() - 1) == ")" && (has_comma || bad.tokens.len() == 3)
}

/// `word` with the spaces that it needs in the place of `span`.
fn spaced(word: &str, span: Span, bad: &BadStatement) -> String {
    let text = &bad.source.text;
    let before = if text[..span.start()].ends_with(' ') { "" } else { " " };
    let after = if text[span.end()..].starts_with(' ') { "" } else { " " };
    format!("{before}{word}{after}")
}
