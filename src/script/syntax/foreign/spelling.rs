//! Pointing at another language's word or operator. The help here serves when the statement cannot
//! be rewritten whole.

use super::types;
use crate::base::diagnostic::{Advice, Code, Diagnostic, clipped, quoted};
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
    let (before, after) =
        (index.checked_sub(1).map(|index| bad.tokens[index]), bad.tokens.get(index + 1));
    let neighbours = [before, after.copied(), bad.tokens.get(index + 2).copied()];
    let subject = neighbours
        .into_iter()
        .flatten()
        .find(Token::is_name)
        .map_or("n".to_owned(), |name| clipped(name.text, 24));
    let joined = after.filter(|after| after.start == token.end()).map_or("", |after| after.text);
    let mut span = bad.span(token);
    let mut with_next = |help: String| {
        span = after.map_or(span, |after| span.to(bad.span(*after)));
        help
    };
    let is_number = |token: Option<&Token>| token.is_some_and(|token| token.kind == Kind::Number);
    let twin = match token.text {
        "&&" => Some("and"),
        "||" => Some("or"),
        "===" => Some("=="),
        "!==" => Some("!="),
        _ => None,
    };
    if let Some(twin) = twin {
        let span = bad.span(token);
        let help = Advice::fixing(say!("Write `{twin}`.", twin), span, spaced(twin, span, bad));
        return Some(report(span, bad, help));
    }
    let help = match (token.text, joined) {
        ("for", _) if index == 0 && bad.text(1) == "(" => with_next(
            say!("Write `for i in 0 to n - 1 { … }` or `for x in xs { … }`, or use `while`.")
                .into(),
        ),
        ("&", _) => {
            say!("Between conditions, write `and`. For the lowest bit, write `n % 2`.").into()
        }
        ("|", _) => say!("Between conditions, write `or`. There are no operators on bits.").into(),
        ("!", _) => say!("Write `not`.").into(),
        ("//", _) if index == 0 => {
            let help = Advice::fixing(say!("A comment starts with `#`.").to_owned(), span, "#");
            return Some(report(span, bad, help));
        }
        ("//", _) => {
            say!("A comment starts with `#`. To divide, write `/`, which rounds down.").into()
        }
        ("/*", _) => say!("A comment starts with `#` and ends with its line.").into(),
        ("++", _) => say!("Write `{subject} += 1`.", subject),
        ("-", "-")
            if bad
                .tokens
                .get(index + 2)
                .is_none_or(|name| name.is_name() && name.start == token.end() + 1) =>
        {
            with_next(say!("Write `{subject} -= 1`.", subject))
        }
        ("..", _) => match (before, after) {
            (Some(from), Some(to)) if is_number(Some(&from)) && is_number(Some(to)) => {
                let name = clipped(if bad.text(0) == "for" { bad.text(1) } else { "i" }, 24);
                let [from, to] = [from.text, to.text].map(|number| clipped(number, 20));
                say!(
                    "Write `for {name} in {from} to {to}`, which includes the end, or `to {to} - \
                     1` to stop short of it.",
                    name,
                    from,
                    to
                )
            }
            _ => {
                say!("Write `to`, which includes the end. To stop short of `n`, write `to n - 1`.")
                    .into()
            }
        },
        ("<", ">") => with_next(say!("Write `!=`.").into()),
        ("=", "<" | ">") => with_next(say!("Write `{joined}=`.", joined)),
        ("-", ">") | ("<", "-") if bad.text(0) == "move" => {
            with_next(say!("Write `east` or `west`, or the arrow `→` or `←`.").into())
        }
        ("<", "<") | (">", ">") => with_next(
            say!("There are no shifts or streams. Multiply, divide, or use `print`.").into(),
        ),
        ("*=" | "/=" | "%=", _) => say!(
            "Write `{subject} = {subject} {text} …`. Only `+=` and `-=` have a short form.",
            subject,
            text = &token.text[..1]
        ),
        (":=", _) => say!("Write `let {subject} = …`.", subject),
        ("**", _) => say!("There are no powers. Multiply instead.").into(),
        ("^", _) => {
            say!("There are no powers, and no operators on bits. For a power, multiply.").into()
        }
        ("?", _) => say!("Write `if … { … } else { … }`.").into(),
        ("'" | "`", _) => say!("Strings go between double quotes: `\"text\"`.").into(),
        (":", _) if after.is_none() => {
            say!("A block goes between `{` and `}`, with the `{` on this line.").into()
        }
        (".", _) if is_number(before.as_ref()) && is_number(after) => {
            say!("Numbers are whole; there are no fractions.").into()
        }
        (".", "append" | "push" | "push_back" | "add") => {
            with_next(say!("Write `{subject} += [item]`.", subject))
        }
        (".", "size" | "length" | "len") => with_next(say!("Write `len({subject})`.", subject)),
        ("not", _) if bad.text(index + 1) == "in" => {
            with_next(say!("Write `not (x in xs)`.").into())
        }
        _ => return None,
    };
    Some(report(span, bad, help))
}

/// The report for a statement that starts as another language's would.
pub fn statement(bad: &BadStatement) -> Option<Diagnostic> {
    let first = *bad.tokens.first()?;
    let names_something = bad.tokens.get(1).is_some_and(|second| second.is_name());
    let help = match first.text {
        "def" | "function" | "func" | "fun" | "void" if names_something => {
            say!("Write `fn`, as in `fn double(n) { return n * 2 }`.")
        }
        "int" | "long" | "bool" | "boolean" | "string" | "String"
            if names_something && bad.text(2) == "(" =>
        {
            say!("Write `fn`, with no types, as in `fn double(n) { return n * 2 }`.")
        }
        "var" | "const" | "val" | "auto" | "int" | "long" | "bool" | "boolean" | "string"
        | "String"
            if names_something =>
        {
            say!("Write `let`, as in `let n = 3`.")
        }
        "let" if bad.text(1) == "mut" && bad.text(2) != "=" => {
            return Some(report(
                bad.span(bad.tokens[1]),
                bad,
                say!("Leave it out: every variable can change."),
            ));
        }
        "fn" => {
            let is_typed = |pair: &&[Token]| types::is_type(pair[0].text) && pair[1].is_name();
            let typed = bad.tokens.windows(2).skip(3).find(is_typed)?;
            return Some(report(
                bad.span(typed[0]),
                bad,
                say!("Leave it out: parameters have no types."),
            ));
        }
        "elif" | "elsif" | "elseif" => say!("Write `else if`."),
        "import" | "require" => say!("Write `include \"file.drip\"`."),
        "assert" => say!("Write `expect`."),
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
