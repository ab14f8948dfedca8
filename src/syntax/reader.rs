//! Reading a script piece by piece, carrying on past mistakes.

use pest::Parser;
use pest::error::InputLocation;

use super::grammar::{Grammar, Rule};
use super::split::{self, Cut};
use super::token::{self, Kind, Tokens, is_name_char};
use super::tree::{Piece, PieceKind};
use super::{build, literal, mistakes};
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::source::{Source, Span};

pub struct Reader<'a> {
    source: &'a Source,
    at: usize,
    /// The `}` just read, if that was the last piece.
    last_close: Option<Span>,
    /// Reserved words that the script has tried to use as names.
    misused: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, at: 0, last_close: None, misused: Vec::new() }
    }

    /// Whether `source` has no syntax errors. It stops at the first.
    pub fn accepts(source: &'a Source) -> bool {
        let (mut reader, mut errors) = (Self::new(source), Vec::new());
        while errors.is_empty() && reader.next(&mut errors).is_some() {}
        errors.is_empty()
    }

    /// The next piece. One with a mistake adds one report to `errors` and comes back as `Broken`.
    pub fn next(&mut self, errors: &mut Vec<Diagnostic>) -> Option<Piece> {
        let mut cut = split::next_piece(self.source, self.at)?;
        self.at = cut.resume;
        let span = self.source.span(cut.range.clone());
        let kind = self.parse(&mut cut, span).unwrap_or_else(|report| {
            if !self.repeats_a_misuse(&report) {
                errors.push(report);
            }
            if let Some(end) = self.end_of_intended_grid(span) {
                (self.at, cut.opens) = (end, false);
            }
            PieceKind::Broken {
                declares: self.declared_names(span),
                closes: cut.closes,
                opens: cut.opens,
            }
        });
        self.last_close = matches!(kind, PieceKind::Close).then_some(span);
        Some(Piece { kind, span })
    }

    fn parse(&self, cut: &mut Cut, span: Span) -> Result<PieceKind, Diagnostic> {
        let text = self.source.slice(span);
        if text == "}" {
            return Ok(PieceKind::Close);
        }
        if let Some(report) = cut.over_limit.take() {
            return Err(report);
        }
        if cut.is_suspect {
            return Err(mistakes::explain(self.source, cut, span.end()));
        }
        let stuck_at = match Grammar::parse(Rule::piece, text) {
            Ok(nodes) => {
                let kind = build::piece(nodes, span, self.source)?;
                return self.check_separated(span).map(|()| kind);
            }
            Err(error) => match error.location {
                InputLocation::Pos(at) | InputLocation::Span((at, _)) => at,
            },
        };
        Err(mistakes::explain(self.source, cut, span.start() + stuck_at))
    }

    /// After `cvae {`, or `cave` with its `{` on the next line, come rows and not statements.
    fn end_of_intended_grid(&self, piece: Span) -> Option<usize> {
        let mut backwards =
            self.source.slice(piece).trim_end_matches('{').trim_end().rsplit(|c| !is_name_char(c));
        let (word, is_alone) = (backwards.next()?, backwards.next().is_none());
        let is_meant = matches!(word, "cave" | "rain")
            || is_alone && closest(word, ["cave", "rain"]).is_some();
        let from = piece.end() - usize::from(self.source.slice(piece).ends_with('{'));
        let brace = Tokens::from(&self.source.text, from)
            .meaningful()
            .next()
            .filter(|token| is_meant && token.text == "{")?;
        Some(brace.start + token::grid(&self.source.text[brace.start..]).1)
    }

    /// Once a reserved word has been refused as a name, every use of that name fails to parse too.
    fn repeats_a_misuse(&mut self, report: &Diagnostic) -> bool {
        let Some(at) =
            report.span().filter(|_| matches!(report.code, Code::ReservedWord | Code::Syntax))
        else {
            return false;
        };
        let (source, before) = (self.source, &self.source.text[..at.start()]);
        let word_before = &before[before.trim_end_matches(is_name_char).len()..];
        if self.misused.contains(&source.slice(at)) || self.misused.contains(&word_before) {
            return true;
        }
        self.misused.extend((report.code == Code::ReservedWord).then(|| source.slice(at)));
        false
    }

    /// A block is a statement too, so something must end it before the next begins.
    fn check_separated(&self, piece: Span) -> Result<(), Diagnostic> {
        match self.last_close {
            Some(close)
                if !self.source.slice(piece).starts_with('}')
                    && !self.source.text[close.end()..piece.start()]
                        .contains(['\n', '\r', ';']) =>
            {
                Err(Diagnostic::error(Code::Syntax, "two statements with nothing between them")
                    .label(piece, "this starts right after a block")
                    .help("Start a new line after the `}`, or put a `;` there."))
            }
            _ => Ok(()),
        }
    }

    /// The names that a broken piece may have meant to declare.
    fn declared_names(&self, span: Span) -> Vec<String> {
        let tokens = Tokens::new(self.source.slice(span)).meaningful().take(100);
        let before_value = tokens.take_while(|token| {
            !matches!(
                token.text,
                "in" | "print" | "throw" | "move" | "expect" | "use" | "return" | "if" | "while"
            )
        });
        let mut names = Vec::new();
        for token in before_value {
            if token.kind == Kind::Word {
                names.push(literal::name_text(token.text));
            } else if token.text == "=" {
                break;
            }
        }
        names
    }
}
