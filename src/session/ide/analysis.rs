//! A script that has been checked, with every name in it and in its includes.

use std::rc::Rc;

use crate::base::budget::Cancel;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Sources, Span};
use crate::script::interpreter::resolve::{Mention, Symbol, Usage};
use crate::script::interpreter::{Failure, Loader, Survey};
use crate::script::syntax::scanner::{Kind, Token, Tokens};
use crate::session::{Session, Text, WarningsOnly};

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Analysis {
    pub sources: Sources,
    /// The script itself.
    pub source: Rc<Source>,
    /// What `check` reports.
    pub reports: Vec<Diagnostic>,
    pub has_errors: bool,
    pub survey: Survey,
}

impl Analysis {
    pub fn of(text: Text, loader: impl Loader + 'static) -> Self {
        let mut session = Session::new(loader, &Cancel::default(), 0);
        session.survey = Some(Survey::default());
        let mut reports = Vec::new();
        let result =
            session.check(text, &mut WarningsOnly(|warning, _| reports.push(warning.clone())));
        Self::after(session, reports, &result)
    }

    /// Builds the analysis from a session that kept a survey, with its warnings and its result.
    pub fn after(
        session: Session,
        mut reports: Vec<Diagnostic>,
        result: &Result<(), Failure>,
    ) -> Self {
        reports.extend_from_slice(result.as_ref().err().map_or(&[], Failure::reports));
        let mut sources = session.sources;
        // A text over the limit is never taken in.
        let first = sources.iter().next().cloned();
        let source = first.unwrap_or_else(|| sources.add("", String::new()));
        let survey = session.survey.unwrap_or_default();
        Self { sources, source, reports, has_errors: result.is_err(), survey }
    }

    /// `span` if it is in the script itself, or else the `include` there that leads to it.
    pub fn in_script(&self, mut span: Span) -> Span {
        while span.source != self.source.id {
            let include = self.survey.includes.iter().find(|(_, file)| *file == span.source);
            span = include.map_or(self.source.span(0..0), |&(at, _)| at);
        }
        span
    }

    /// The token that `offset` is in. A word also counts if it ends there.
    pub fn token_at(&self, offset: usize) -> Option<Token<'_>> {
        let holds = |token: &Token| {
            offset < token.end() || offset == token.end() && token.kind == Kind::Word
        };
        Tokens::new(&self.source.text).opened().find(holds).filter(|token| token.start <= offset)
    }

    /// The tokens up to `offset`. In a hole of an f-string, they are those of the hole alone.
    pub(super) fn tokens_before(&self, offset: usize) -> Tokens<'_> {
        let around = Tokens::new(&self.source.text).find(|token| offset < token.end());
        let mut holes = around.into_iter().flat_map(Token::holes);
        let hole = holes.find(|hole| (hole.start..=hole.end).contains(&offset));
        Tokens::from(&self.source.text[..offset], hole.map_or(0, |hole| hole.start))
    }

    /// What the name at `offset` means. In a broken statement, that goes by what is in scope.
    pub fn symbol_at(&self, offset: usize) -> Option<(Span, Symbol)> {
        let token = self.token_at(offset).filter(Token::is_name)?;
        let span = self.source.span(token.range());
        let symbol = self
            .mention(span)
            .map(|mention| mention.symbol)
            .or_else(|| Some(self.mention(self.declared_as(token.text, offset)?.name)?.symbol));
        symbol.filter(|&symbol| symbol != Symbol::Unknown).map(|symbol| (span, symbol))
    }

    fn mention(&self, span: Span) -> Option<&Mention> {
        self.survey.mentions.iter().find(|mention| mention.span == span)
    }

    pub fn mentions_of(&self, symbol: Symbol) -> impl Iterator<Item = &Mention> {
        self.survey.mentions.iter().filter(move |mention| mention.symbol == symbol)
    }

    /// Where the name at `offset` is declared, or the start of the file that is included there.
    pub fn definition(&self, offset: usize) -> Option<Span> {
        let is_here = |at: &Span| at.source == self.source.id && at.range().contains(&offset);
        if let Some(&(_, file)) = self.survey.includes.iter().find(|(at, _)| is_here(at)) {
            return Some(Span::new(file, 0..0));
        }
        let Some((span, symbol)) = self.symbol_at(offset) else {
            return Some(self.declared_as(self.token_at(offset)?.text, offset)?.name);
        };
        // Several files may declare one variable. The last before this use is in force.
        let mentions: Vec<_> = self.mentions_of(symbol).collect();
        let before = mentions.iter().position(|it| it.span == span).map_or(0, |index| index + 1);
        let mut nearest_first = mentions[..before].iter().rev().chain(&mentions[before..]);
        nearest_first.find(|it| it.usage == Usage::Definition).map(|it| it.span)
    }
}
