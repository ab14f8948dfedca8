//! Why a statement did not parse, in the user's terms. pest's own messages are never shown.

mod tokens;
mod unexpected;

use super::scanner::{Kind, Token, Tokens};
use super::{Keyword, Role, foreign};
use crate::base::diagnostic::{Advice, Code, Diagnostic, closest, quoted};
use crate::base::i18n::{Phrase, say};
use crate::base::source::{Source, Span};
use crate::base::text::is_line_end;

/// A statement that did not parse, up to the `{` of its block.
pub struct BadStatement<'a> {
    pub source: &'a Source,
    /// Never empty.
    pub tokens: Vec<Token<'a>>,
    /// The offset of the furthest point that the parser reached.
    stuck_at: usize,
    follows_block: bool,
}

impl<'a> BadStatement<'a> {
    pub fn new(source: &'a Source, span: Span, stuck_at: usize, follows_block: bool) -> Self {
        let tokens = Tokens::from(&source.text[..span.end()], span.start()).meaningful().collect();
        Self { source, tokens, stuck_at, follows_block }
    }

    /// The likeliest cause comes first: each check may assume that those before it found nothing.
    pub fn explain(&self) -> Diagnostic {
        (self.crowded_fence())
            .or_else(|| self.hidden_character())
            .or_else(|| self.loose_row())
            .unwrap_or_else(|| {
                let report = self.fault();
                if matches!(report.code, Code::BadCommand | Code::ReservedWord) {
                    return report;
                }
                foreign::advised(report, self.source, self.tokens[0].start)
            })
    }

    /// Where it goes wrong. Its help is for that one place.
    fn fault(&self) -> Diagnostic {
        foreign::statement(self)
            .or_else(|| self.first_bad_token())
            .or_else(|| self.reserved_word())
            .or_else(|| self.misspelt_statement())
            .or_else(|| self.bad_bracket())
            .or_else(|| self.bad_shape())
            .unwrap_or_else(|| self.unexpected())
    }

    /// The keyword that it starts with.
    pub fn keyword(&self) -> Option<Keyword> {
        let first = self.tokens.first()?;
        first.keyword().filter(|_| !first.is_name() || first.is_special_before(self.tokens.get(1)))
    }

    fn is_head(&self) -> bool {
        self.keyword().is_some_and(Keyword::takes_a_block)
    }

    pub fn span(&self, token: Token) -> Span {
        self.source.span(token.range())
    }

    /// The text of a token, or nothing past the end.
    pub fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    fn unclosed(&self, opener: Token) -> Diagnostic {
        unclosed(self.span(opener).part(0..1), self.source)
    }

    fn reserved_word(&self) -> Option<Diagnostic> {
        let declared = match self.keyword() {
            Some(Keyword::Let | Keyword::For) if self.text(1) == "[" => {
                2..self.tokens.iter().position(|token| token.text == "]")?
            }
            Some(Keyword::Let) => 1..2,
            Some(Keyword::For) if self.text(1) != "in" => 1..2,
            Some(Keyword::Fn) => 1..self.tokens.len(),
            _ if matches!(self.text(1), "=" | "+=" | "-=" | "*=" | "/=" | "%=") => 0..1,
            _ => return None,
        };
        let word = self
            .tokens
            .get(declared)?
            .iter()
            .find(|token| token.kind == Kind::Word && !token.is_name())?;
        let title = say!("`{text}` is a reserved word", text = word.text);
        Some(
            Diagnostic::error(Code::ReservedWord, title)
                .label(self.span(*word), say!("cannot be a name"))
                .help(say!("Choose another name, such as `my_{text}`.", text = word.text)),
        )
    }

    fn misspelt_statement(&self) -> Option<Diagnostic> {
        let first = *self.tokens.first().filter(|first| first.is_name())?;
        if self.keyword().is_some() {
            return None;
        }
        let second = self.tokens.get(1)?;
        let is_spaced_bracket = matches!(second.text, "(" | "[") && second.start > first.end();
        let starts_value = second.kind != Kind::Symbol
            && (second.role() != Some(Role::Operator) || second.keyword() == Some(Keyword::Not));
        if !(starts_value || is_spaced_bracket || second.text == "{") {
            return None;
        }
        let title = say!("unknown statement {text}", text = quoted(first.text));
        let report = Diagnostic::error(Code::UnknownStatement, title)
            .label(self.span(first), say!("no statement starts with this"));
        Some(match closest(first.text, Keyword::statements()) {
            Some(meant) => report.help(Advice::meant(self.span(first), meant)),
            None if is_spaced_bracket => report.help(NO_SPACE_BEFORE_BRACKET),
            None => report.help(say!(
                "Statements start with words such as `cave`, `rain`, `throw`, `move`, `print` and \
                 `let`. A comment starts with `#`."
            )),
        })
    }

    fn bad_bracket(&self) -> Option<Diagnostic> {
        let mut open = Vec::new();
        for &token in &self.tokens {
            match (token.text, open.last().map(|opener: &Token| opener.text)) {
                ("(" | "[", _) => open.push(token),
                (")", Some("(")) | ("]", Some("[")) => _ = open.pop(),
                (")" | "]", Some(_)) => {
                    let report = self.unclosed(open.pop()?);
                    return Some(report.label(self.span(token), say!("this does not match it")));
                }
                (")" | "]", None) => return Some(unopened(self.span(token), self.source)),
                _ => {}
            }
        }
        open.pop().map(|opener| self.unclosed(opener))
    }

    /// Braces, `else` and `=` in the wrong place.
    fn bad_shape(&self) -> Option<Diagnostic> {
        use Keyword::{Else, Expect, If, Print, Return, While};
        let last = *self.tokens.last()?;
        let syntax = |title: &str, token: Token, label: &str| {
            Diagnostic::error(Code::Syntax, title).label(self.span(token), label)
        };
        if let Some(If | Else | While | Expect | Print | Return) = self.keyword()
            && let Some(&equals) = self.tokens.iter().find(|token| token.text == "=")
        {
            let report =
                Diagnostic::error(Code::ForeignSyntax, say!("`=` assigns, and `==` compares"));
            return Some(
                report
                    .label(self.span(equals), say!("a value is needed here"))
                    .help(Advice::write(self.span(equals), "==")),
            );
        }
        if self.keyword() == Some(Else) && !self.follows_block {
            return Some(
                syntax(
                    say!("`else` without an `if`"),
                    self.tokens[0],
                    say!("no `}` comes before this"),
                )
                .help(say!("Write `if … { … } else { … }`, with `else` on the line of the `}`.")),
            );
        }
        let before = self.tokens.iter().copied().nth_back(1);
        let is_alone =
            |before: Token| self.source.text[before.end()..last.start].contains(is_line_end);
        if last.text != "{" || !before.is_none_or(is_alone) {
            return None;
        }
        Some(match before.filter(|before| before.role() == Some(Role::Grid)) {
            Some(grid) => syntax(
                say!("the grid's `{` is on another line"),
                grid,
                say!("the `{` goes right after this"),
            )
            .help(say!("Write `{text} {`, and the rows below it.", text = grid.text)),
            None => syntax(
                say!("this `{` is on a line of its own"),
                last,
                say!("belongs to the line above"),
            )
            .help(say!(
                "A statement ends with its line, so put the `{` at the end of the line that it \
                 belongs to."
            )),
        })
    }
}

fn ends_value(token: &Token) -> bool {
    token.is_name()
        || !matches!(token.kind, Kind::Symbol | Kind::Word)
        || matches!(token.text, ")" | "]")
}

const NO_SPACE_BEFORE_BRACKET: Phrase =
    Phrase("To call a function or index a list, leave no space before the bracket.");

/// The report for a bracket, brace or quote that nothing closes.
pub fn unclosed(opener: Span, source: &Source) -> Diagnostic {
    let closer = match source.slice(opener) {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        quote => quote,
    };
    let title = say!("this `{text}` is never closed", text = source.slice(opener));
    Diagnostic::error(Code::Unclosed, title)
        .label(opener, say!("opened here"))
        .help(say!("Add the missing `{closer}`.", closer))
}

pub fn unopened(closer: Span, source: &Source) -> Diagnostic {
    let title = say!("this `{text}` closes nothing", text = source.slice(closer));
    Diagnostic::error(Code::Syntax, title)
        .label(closer, say!("never opened"))
        .help(say!("Delete it, or add what it was meant to close."))
}
