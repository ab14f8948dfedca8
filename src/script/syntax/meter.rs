//! Measuring a script before pest sees it. pest recurses at each brace and bracket, and holds all
//! of a top-level statement in memory at once.

use super::Keyword;
use super::scanner::{Kind, Token, Tokens};
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::Source;

/// What pest and the tree take for each token, at the most.
const BYTES_PER_TOKEN: usize = 200;

/// How many statements the grammar's `some` takes at once.
const STRETCH: usize = 16;
const MOST_TOKENS: usize = limits::MEMORY / BYTES_PER_TOKEN;

pub struct Measure {
    /// Whether a stretch of top-level statements is sure to fit in memory together.
    pub has_short_statements: bool,
    /// The offset of the first top-level statement that passes a limit, and the report.
    pub excess: Option<(usize, Diagnostic)>,
}

#[derive(Default)]
struct Meter {
    blocks: usize,
    brackets: usize,
    start: usize,
    tokens: usize,
    /// Whether a statement could start at the next token.
    follows_separator: bool,
}

pub fn measure(source: &Source) -> Measure {
    let mut meter = Meter::default();
    let mut longest = 0;
    let excess = Tokens::new(&source.text).opened().find_map(|token| {
        meter.count(token);
        longest = longest.max(meter.tokens);
        let report = meter.refusal()?.label(source.span(token.range()), say!("passed here"));
        Some((meter.start, report))
    });
    Measure { has_short_statements: longest <= MOST_TOKENS / STRETCH, excess }
}

impl Meter {
    fn count(&mut self, token: Token) {
        self.tokens += match token.kind {
            Kind::Grid { .. } => token.text.bytes().filter(|byte| b"\r\n;#".contains(byte)).count(),
            _ => 1,
        };
        let is_separator = token.text == ";" && self.brackets == 0;
        if matches!(token.kind, Kind::LineEnd | Kind::Comment) || is_separator {
            self.follows_separator = true;
            return;
        }
        if std::mem::take(&mut self.follows_separator) {
            let keyword = token.keyword();
            if keyword.is_some_and(Keyword::only_starts_statements) {
                self.brackets = 0;
            }
            let goes_on = keyword == Some(Keyword::Else) || token.text == "{";
            if self.blocks + self.brackets == 0 && !goes_on {
                (self.start, self.tokens) = (token.start, 0);
            }
        }
        match token.text {
            "(" | "[" => self.brackets += 1,
            ")" | "]" => self.brackets = self.brackets.saturating_sub(1),
            "{" => (self.blocks, self.brackets) = (self.blocks + 1, 0),
            "}" => (self.blocks, self.brackets) = (self.blocks.saturating_sub(1), 0),
            _ => {}
        }
    }

    fn refusal(&self) -> Option<Diagnostic> {
        let limit = limits::NESTING;
        let too_deep = |title, help| Some(Diagnostic::error(Code::NestingLimit, title).help(help));
        let is_between = self.follows_separator && self.blocks + self.brackets == 0;
        if self.blocks > limit {
            let title = say!("blocks are nested deeper than the limit of {limit}", limit);
            too_deep(title, say!("Move the inner blocks into a function."))
        } else if self.brackets > limit {
            let title = say!("brackets are nested deeper than the limit of {limit}", limit);
            too_deep(title, say!("Give the inner parts names with `let`."))
        } else if self.tokens > MOST_TOKENS && !is_between {
            Some(Diagnostic::out_of_memory().help(say!(
                "This one statement is too long to read. Split a block into functions, and build a \
                 list in parts with `+=`."
            )))
        } else {
            None
        }
    }
}
