//! Why a statement did not parse, in the user's terms. pest's own messages are never shown.

use super::scanner::{Kind, Token, Tokens};
use super::{Keyword, Role, fence, foreign};
use crate::diagnostic::characters::{LookAlike, is_hidden_in_names};
use crate::diagnostic::{Advice, Code, Diagnostic, closest, quoted};
use crate::notation::{Flaw, FlawKind, is_cave_cell};
use crate::rows::flaw_report;
use crate::source::{Source, Span};
use crate::text::{Phrase, is_digit, is_line_end, is_zero_width, say};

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
                match foreign::advice(self.source, self.tokens[0].start, None) {
                    Some(advice) => report.help(advice),
                    None => report,
                }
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
        self.tokens.first()?.keyword()
    }

    fn is_head(&self) -> bool {
        self.keyword().is_some_and(|word| word.role() == Role::Compound || word == Keyword::Forall)
    }

    pub fn span(&self, token: Token) -> Span {
        self.source.span(token.range())
    }

    /// The text of a token, or nothing past the end.
    pub fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    fn stray(&self, at: usize) -> Option<Diagnostic> {
        let c = self.source.text[at..].chars().next()?;
        let span = self.source.span(at..at + c.len_utf8());
        let report = |title: String| Diagnostic::error(Code::StrayCharacter, title);
        Some(match LookAlike::of(c) {
            Some(found) => report(say!("this is {character}", character = found.name))
                .label(span, say!("here"))
                .help(found.advice(span)),
            None => report(say!(
                "`{c}` (U+{code}) means nothing here",
                c,
                code = format!("{:04X}", c as u32)
            ))
            .label(span, say!("not part of the language"))
            .help(say!(
                "Delete it. If it is text, put it between double quotes, or after `#` as a \
                 comment."
            )),
        })
    }

    fn crowded_fence(&self) -> Option<Diagnostic> {
        let first = self.tokens.first()?;
        fence::after_fence(&self.source.text[first.start..self.tokens.last()?.end()])?;
        Some(fence::crowded(Code::StrayCharacter, self.span(*first)))
    }

    /// A zero-width space inside what looks like one word or number.
    fn hidden_character(&self) -> Option<Diagnostic> {
        self.tokens.windows(2).find_map(|pair| {
            let gap = &self.source.text[pair[0].end()..pair[1].start];
            let are_words =
                pair.iter().all(|token| matches!(token.kind, Kind::Word | Kind::Number));
            if !are_words || gap.is_empty() || !gap.chars().all(is_zero_width) {
                return None;
            }
            if pair[0].kind == Kind::Number && pair[1].kind == Kind::Number {
                let flaw = Flaw { kind: FlawKind::Ambiguous, at: pair[0].start..pair[1].end() };
                return Some(flaw_report(&flaw, &self.source.text, self.source.span(0..0)));
            }
            Some(
                self.stray(pair[0].end())?
                    .help(say!("Delete it, or replace it with an ordinary space.")),
            )
        })
    }

    fn loose_row(&self) -> Option<Diagnostic> {
        let row = self.span(*self.tokens.first()?).to(self.span(*self.tokens.last()?));
        self.tokens.iter().all(|token| token.text.chars().all(is_cave_cell)).then(|| {
            Diagnostic::error(Code::Syntax, say!("a row outside a grid"))
                .label(row, say!("this looks like part of a cave"))
                .help(say!("Put the rows between `cave {` and `}`."))
        })
    }

    /// A `:` belongs in a map, whose `[` does not touch a value as that of an index does.
    fn first_bad_token(&self) -> Option<Diagnostic> {
        let mut in_map = Vec::new();
        self.tokens.iter().enumerate().find_map(|(index, token)| {
            let before = self.tokens[..index].last().filter(|before| before.end() == token.start);
            match token.text {
                "(" | "[" => in_map.push(token.text == "[" && !before.is_some_and(ends_value)),
                ")" | "]" => _ = in_map.pop(),
                ":" if in_map.last() == Some(&true) => return None,
                _ => {}
            }
            self.bad_token(index)
        })
    }

    fn bad_token(&self, index: usize) -> Option<Diagnostic> {
        let token = self.tokens[index];
        if let Some(report) = foreign::operator(self, index) {
            return Some(report);
        }
        let is_whole = |part: &str| !part.is_empty() && part.chars().all(is_digit);
        match token.kind {
            Kind::Word => {
                let may_be_keyword = index == 0 && token.text.contains(|c: char| c.is_ascii());
                let is_odd =
                    |c| is_hidden_in_names(c) || may_be_keyword && LookAlike::of(c).is_some();
                self.stray(token.start + token.text.find(is_odd)?)
            }
            Kind::Symbol if !token.text.starts_with(|c| "()[]{},;=<>+-*/%!".contains(c)) => {
                self.stray(token.start)
            }
            Kind::Number if !token.text.split('_').all(is_whole) => Some(
                Diagnostic::error(
                    Code::BadNumber,
                    say!("{text} is not a number", text = quoted(token.text)),
                )
                .label(self.span(token), say!("only digits, with single `_` between them"))
                .help(say!(
                    "Numbers are whole and decimal, such as `1_000`. A name cannot start with a \
                     digit."
                )),
            ),
            Kind::Text { closed: false } => match token.text.find(['”', '“']) {
                Some(curly) => self.stray(token.start + curly),
                None => Some(self.unclosed(token).help(say!(
                    "Add a `\"` before the end of the line. For a line end inside a string, write \
                     `\\n`."
                ))),
            },
            Kind::Grid { closed: false } => {
                Some(self.unclosed(token).help(say!("Add a `}` after the last row.")))
            }
            _ => None,
        }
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
            _ if matches!(self.text(1), "=" | "+=" | "-=") => 0..1,
            _ => return None,
        };
        let word = self
            .tokens
            .get(declared)?
            .iter()
            .find(|token| token.kind == Kind::Word && !token.is_name())?;
        Some(
            Diagnostic::error(
                Code::ReservedWord,
                say!("`{text}` is a reserved word", text = word.text),
            )
            .label(self.span(*word), say!("cannot be a name"))
            .help(say!("Choose another name, such as `my_{text}`.", text = word.text)),
        )
    }

    fn misspelt_statement(&self) -> Option<Diagnostic> {
        let first = *self.tokens.first().filter(|first| first.is_name() && !self.is_head())?;
        let second = self.tokens.get(1)?;
        let is_spaced_bracket = matches!(second.text, "(" | "[") && second.start > first.end();
        let starts_value = second.kind != Kind::Symbol
            && (second.role() != Some(Role::Operator) || second.keyword() == Some(Keyword::Not));
        if !(starts_value || is_spaced_bracket || second.text == "{") {
            return None;
        }
        let report = Diagnostic::error(
            Code::UnknownStatement,
            say!("unknown statement {text}", text = quoted(first.text)),
        )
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

    fn unexpected(&self) -> Diagnostic {
        let last = self.tokens[self.tokens.len() - 1];
        let end = self.span(last).after();
        let is_whole_head = last.kind != Kind::Symbol || matches!(last.text, ")" | "]");
        let syntax = |title: String| Diagnostic::error(Code::Syntax, title);
        let found = match self.tokens.iter().position(|token| token.end() > self.stuck_at) {
            Some(0) if matches!(self.keyword(), Some(Keyword::Fn | Keyword::Let)) => {
                self.misfit_in_declaration()
            }
            found => found,
        };
        let report = match found.map(|index| self.tokens[index]) {
            Some(token) => syntax(say!("unexpected {text}", text = quoted(token.text)))
                .label(self.span(token), say!("this does not fit here")),
            None if self.is_head() && is_whole_head => {
                syntax(say!("this line needs a block").to_owned()).label(end, say!("expected `{`"))
            }
            None => syntax(say!("something is missing after {text}", text = quoted(last.text)))
                .label(end, say!("the statement ends too soon")),
        };
        let usage = || {
            Some(say!(
                "It is written like `{example}`.",
                example = self.keyword()?.usage()?.example
            ))
        };
        Diagnostic { help: found.and_then(|index| self.hint(index)).or_else(usage), ..report }
    }

    /// pest does not say where it missed a bracket, a comma or an `=`, and would blame the keyword.
    fn misfit_in_declaration(&self) -> Option<usize> {
        let is_function = self.keyword() == Some(Keyword::Fn);
        (1..self.tokens.len()).find(|&index| {
            let token = self.tokens[index];
            let fits = match self.text(index - 1) {
                "fn" => token.is_name(),
                "let" => token.is_name() || token.text == "[",
                "(" | "[" | "," => token.is_name() || matches!(token.text, ")" | "]"),
                ")" => token.text == "{",
                "]" => token.text == "=",
                _ if index == 2 => token.text == if is_function { "(" } else { "=" },
                _ => matches!(token.text, "," | ")" | "]"),
            };
            !fits
        })
    }

    /// A guess at what was meant, when the token at `index` is where things went wrong.
    fn hint(&self, index: usize) -> Option<String> {
        let token = self.tokens[index];
        let previous = self.tokens[index.checked_sub(1)?];
        let word = token.text;
        let is_bracket = |token: &Token| matches!(token.text, "(" | "[");
        let is_in_list =
            self.keyword() == Some(Keyword::Print) || self.tokens[..index].iter().any(is_bracket);
        if token.role() == Some(Role::Grid) {
            Some(say!(
                "`{word}` is a reserved word that starts a grid, as in `{word} { … }`. The current \
                 world is `world`.",
                word
            ))
        } else if token.keyword().is_some_and(Keyword::only_starts_statements) && !self.is_head() {
            Some(say!("`{word}` starts a statement. Put it on a new line, or after a `;`.", word))
        } else if word == "{" && previous.text == "=" {
            Some(
                say!("A list or a map goes between `[` and `]`: `[1, 2]`, `[\"a\": 1]`.")
                    .to_owned(),
            )
        } else if is_bracket(&token) && previous.is_name() && self.keyword() != Some(Keyword::Fn) {
            Some(NO_SPACE_BEFORE_BRACKET.into())
        } else if self.keyword() == Some(Keyword::For) && token.is_name() {
            closest(word, [Keyword::In, Keyword::To, Keyword::Step].map(Keyword::text))
                .map(|meant| say!("Did you mean `{meant}`?", meant))
        } else if ends_value(&previous) && token.kind != Kind::Symbol && is_in_list {
            Some(say!("Put a `,` or an operator between two values.").to_owned())
        } else {
            None
        }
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
    Diagnostic::error(
        Code::Unclosed,
        say!("this `{text}` is never closed", text = source.slice(opener)),
    )
    .label(opener, say!("opened here"))
    .help(say!("Add the missing `{closer}`.", closer))
}

pub fn unopened(closer: Span, source: &Source) -> Diagnostic {
    Diagnostic::error(
        Code::Syntax,
        say!("this `{text}` closes nothing", text = source.slice(closer)),
    )
    .label(closer, say!("never opened"))
    .help(say!("Delete it, or add what it was meant to close."))
}
