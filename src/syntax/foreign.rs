//! Habits from C++, Java and Python, and how this language spells the same things.

use super::mistakes::Scene;
use super::token::{Kind, Token};
use super::words;
use crate::diagnostic::{Code, Diagnostic, clipped, quoted};
use crate::source::Span;

fn report(span: Span, scene: &Scene, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(
        Code::ForeignSyntax,
        format!("{} is not part of this language", quoted(scene.source.slice(span))),
    )
    .label(span, "another language's spelling")
    .help(help)
}

/// The report for the token at `index`, if it starts another language's operator.
pub fn operator(scene: &Scene, index: usize) -> Option<Diagnostic> {
    let token = scene.tokens[index];
    let (before, after) =
        (index.checked_sub(1).map(|index| scene.tokens[index]), scene.tokens.get(index + 1));
    let neighbours = [before, after.copied(), scene.tokens.get(index + 2).copied()];
    let subject = neighbours
        .into_iter()
        .flatten()
        .find(Token::is_name)
        .map_or("n".to_owned(), |name| clipped(name.text, 24));
    let joined = after.filter(|after| after.start == token.end()).map_or("", |after| after.text);
    let mut span = scene.span(token);
    let mut with_next = |help: String| {
        span = after.map_or(span, |after| span.to(scene.span(*after)));
        help
    };
    let is_number = |token: Option<&Token>| token.is_some_and(|token| token.kind == Kind::Number);
    let help = match (token.text, joined) {
        ("for", _) if index == 0 && scene.text(1) == "(" => {
            with_next("Write `for i in 0 to n - 1 { … }`, or `for x in xs { … }`.".into())
        }
        ("&&" | "&", _) => "Write `and`.".into(),
        ("||" | "|", _) => "Write `or`.".into(),
        ("!", _) => "Write `not`.".into(),
        ("//", _) if index == 0 => "A comment starts with `#`.".into(),
        ("//", _) => "A comment starts with `#`. To divide, write `/`, which rounds down.".into(),
        ("/*", _) => "A comment starts with `#` and ends with its line.".into(),
        ("++", _) => format!("Write `{subject} += 1`."),
        ("-", "-")
            if scene
                .tokens
                .get(index + 2)
                .is_none_or(|name| name.is_name() && name.start == token.end() + 1) =>
        {
            with_next(format!("Write `{subject} -= 1`."))
        }
        ("..", _) => match (before, after) {
            (Some(from), Some(to)) if is_number(Some(&from)) && is_number(Some(to)) => {
                format!(
                    "Write `for i in {} to {}`, which includes the end.",
                    clipped(from.text, 20),
                    clipped(to.text, 20)
                )
            }
            _ => "Write `for i in 1 to 5`, which includes the end.".into(),
        },
        ("===", _) => "Write `==`.".into(),
        ("!==", _) => "Write `!=`.".into(),
        ("<", ">") => with_next("Write `!=`.".into()),
        ("=", "<" | ">") => with_next(format!("Write `{joined}=`.")),
        ("-", ">") | ("<", "-") if scene.text(0) == "move" => {
            with_next("Write `east` or `west`, or the arrow `→` or `←`.".into())
        }
        ("<", "<") | (">", ">") => {
            with_next("There are no shifts or streams. Multiply, divide, or use `print`.".into())
        }
        ("*=" | "/=" | "%=", _) => format!(
            "Write `{subject} = {subject} {} …`. Only `+=` and `-=` have a short form.",
            &token.text[..1]
        ),
        (":=", _) => format!("Write `let {subject} = …`."),
        ("**" | "^", _) => "There are no powers. Multiply instead.".into(),
        ("?", _) => "Write `if … { … } else { … }`.".into(),
        ("'" | "`", _) => "Strings go between double quotes: `\"text\"`.".into(),
        (":", _) if after.is_none() => {
            "A block goes between `{` and `}`, with the `{` on this line.".into()
        }
        (".", _) if is_number(before.as_ref()) && is_number(after) => {
            "Numbers are whole; there are no fractions.".into()
        }
        (".", "append" | "push" | "push_back" | "add") => {
            with_next(format!("Write `{subject} += [item]`."))
        }
        (".", "size" | "length" | "len") => with_next(format!("Write `len({subject})`.")),
        ("not", _) if scene.text(index + 1) == "in" => with_next("Write `not (x in xs)`.".into()),
        _ => return None,
    };
    Some(report(span, scene, help))
}

/// The report for a piece that starts as another language's statement would.
pub fn statement(scene: &Scene) -> Option<Diagnostic> {
    let first = *scene.tokens.first()?;
    let names_something = scene.tokens.get(1).is_some_and(|second| second.is_name());
    let help = match first.text {
        "def" | "function" | "func" | "fun" | "void" if names_something => {
            "Write `fn`, as in `fn double(n) { return n * 2 }`."
        }
        "int" | "long" | "bool" | "boolean" | "string" | "String"
            if names_something && scene.text(2) == "(" =>
        {
            "Write `fn`, with no types, as in `fn double(n) { return n * 2 }`."
        }
        "var" | "const" | "val" | "auto" | "int" | "long" | "bool" | "boolean" | "string"
        | "String"
            if names_something =>
        {
            "Write `let`, as in `let n = 3`."
        }
        "let" if scene.text(1) == "mut" && scene.text(2) != "=" => {
            return Some(report(
                scene.span(scene.tokens[1]),
                scene,
                "Leave it out: every variable can change.",
            ));
        }
        "elif" | "elsif" | "elseif" => "Write `else if`.",
        "import" | "require" => "Write `include \"file.drip\"`.",
        "assert" => "Write `expect`.",
        "puts" | "echo" | "println" | "printf" => "Write `print`.",
        "loop" | "do" if scene.text(1) == "{" => "Write `while true { … }`.",
        "print" if scene.text(1) == "(" && is_argument_list(scene) => {
            let span = scene.span(scene.tokens[1]).to(scene.span(*scene.tokens.last()?));
            let report = Diagnostic::error(Code::ForeignSyntax, "`print` takes no parentheses")
                .label(span, "another language's spelling");
            return Some(
                report.help("Write `print a, b`, or `print` alone for the current world."),
            );
        }
        "throw" | "move" if scene.tokens.iter().take(4).any(|token| token.text == ",") => {
            let comma = scene.tokens.iter().find(|token| token.text == ",")?;
            let report = Diagnostic::error(
                Code::BadCommand,
                format!("`{}` takes no commas or parentheses", first.text),
            )
            .label(scene.span(*comma), "a space is enough");
            return Some(
                report.help(format!("Write `{}`.", words::statement(first.text)?.example)),
            );
        }
        _ => return None,
    };
    Some(report(scene.span(first), scene, help))
}

/// Whether the parentheses after `print` are empty, or hold several values.
fn is_argument_list(scene: &Scene) -> bool {
    let mut depth = 0;
    let has_comma = scene.tokens.iter().any(|token| {
        depth +=
            i64::from(matches!(token.text, "(" | "[")) - i64::from(matches!(token.text, ")" | "]"));
        depth == 1 && token.text == ","
    });
    scene.text(scene.tokens.len() - 1) == ")" && (has_comma || scene.tokens.len() == 3)
}
