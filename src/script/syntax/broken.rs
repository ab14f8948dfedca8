//! Broken statements and unpaired braces. One mistake should get one report.

use pest::Parser;
use pest::error::InputLocation;

use super::grammar::{Grammar, Node, Rule, children};
use super::mistakes::{BadStatement, unclosed, unopened};
use super::scanner::{Kind, Tokens, is_name_char};
use super::statement::Builder;
use super::tree::{Block, Name, StatementKind};
use super::{Keyword, Role};
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic, closest};
use crate::base::i18n::say;
use crate::base::source::Span;

impl Builder<'_, '_> {
    /// What seems misplaced in the `statement` may only follow the block that lacks its `}`.
    pub fn report_unclosed_block(&mut self, statement: Span) {
        let suspect = self.recovery.outdented.take();
        if let Some(innermost) = self.recovery.unclosed.take() {
            let is_inside =
                |span: Span| span.source == statement.source && span.end() > statement.start();
            self.errors.retain(|error| {
                error.code != Code::Misplaced || !error.span().is_some_and(is_inside)
            });
            self.errors.push(unclosed(suspect.unwrap_or(innermost), self.source));
        }
    }

    /// Once a reserved word has been refused as a name, every use of that name fails to parse too.
    pub fn refuse(&mut self, report: Diagnostic) {
        let misused = &mut self.recovery.misused;
        if let (Some(at), Code::ReservedWord | Code::Syntax) = (report.span(), report.code) {
            let before = &self.source.text[..at.start()];
            let word_before = &before[before.trim_end_matches(is_name_char).len()..];
            if misused.contains(&self.source.slice(at)) || misused.contains(&word_before) {
                return;
            }
            misused.extend((report.code == Code::ReservedWord).then(|| self.source.slice(at)));
        }
        if self.errors.len() < limits::REPORTS {
            self.errors.push(report);
        }
    }

    /// Reports a `}` that closes nothing, unless an earlier mistake probably opened it, or an
    /// `else` follows, which gets a report of its own.
    pub fn stray_brace(&mut self, span: Span) -> StatementKind {
        let next = Tokens::from(&self.source.text, span.end()).meaningful().next();
        if self.errors.is_empty() && next.and_then(|next| next.keyword()) != Some(Keyword::Else) {
            self.errors.push(unopened(span, self.source));
        }
        self.recovery.closer = span;
        self.unreadable(span, None)
    }

    pub fn broken(&mut self, node: Node, span: Span) -> StatementKind {
        let block = children(node).last().filter(|last| last.as_rule() == Rule::block);
        let head = block.as_ref().map_or(span, |block| span.to(self.span(block).part(0..1)));
        if self.errors.len() < limits::REPORTS
            && let Some(report) = self.explain(head)
        {
            self.refuse(report);
        }
        let block = block.filter(|_| !is_meant_as_grid(self.source.slice(head)));
        let body = block.map(|block| self.block(block, span.start()));
        if body.is_some() {
            self.recovery.broken_closer = self.recovery.closer;
        }
        self.unreadable(head, body)
    }

    fn explain(&self, head: Span) -> Option<Diagnostic> {
        let text = self.source.slice(head);
        let closer = self.recovery.closer;
        let is_else = Keyword::starting(text) == Some(Keyword::Else);
        let mut after_closer = Tokens::from(&self.source.text, closer.end()).meaningful();
        let follows_block = closer != Span::default()
            && after_closer.next().is_some_and(|next| next.start == head.start());
        let stuck_at = match Grammar::parse(Rule::retry, text).map_err(|error| error.location) {
            Err(InputLocation::Pos(at) | InputLocation::Span((at, _))) => head.start() + at,
            Ok(_) if is_else && !follows_block => head.start(),
            Ok(_) if is_else && closer == self.recovery.broken_closer => return None,
            Ok(_) if is_else => {
                let report = Diagnostic::error(Code::Misplaced, say!("`else` without an `if`"));
                let label = say!("the block before this is not an `if` or an `else if`");
                return Some(report.label(closer.to(head), label));
            }
            Ok(_) => {
                let title = say!("two statements with nothing between them");
                return Some(
                    Diagnostic::error(Code::Syntax, title)
                        .label(head, say!("this starts right after a block"))
                        .help(say!("Start a new line after the `}`, or put a `;` there.")),
                );
            }
        };
        Some(BadStatement::new(self.source, head, stuck_at, follows_block).explain())
    }

    /// Makes a broken statement. Any word before its value may be a name that it meant to declare.
    pub fn unreadable(&self, span: Span, body: Option<Block>) -> StatementKind {
        let tokens = Tokens::from(&self.source.text[..span.end()], span.start()).meaningful();
        let before_value = tokens.take(100).take_while(|token| match token.keyword() {
            Some(Keyword::Let | Keyword::Fn | Keyword::For | Keyword::Repeat) => true,
            Some(keyword) => keyword != Keyword::In && !keyword.only_starts_statements(),
            None => token.text != "=",
        });
        let words = before_value.filter(|token| token.kind == Kind::Word);
        let may_declare = words.map(|word| Name(self.source.span(word.range()))).collect();
        StatementKind::Broken { may_declare, body }
    }
}

/// After `cvae {`, or `cave` with its `{` on the next line, come rows and not statements.
fn is_meant_as_grid(head: &str) -> bool {
    let mut words = head.trim_end_matches('{').trim_end().rsplit(|c| !is_name_char(c));
    let last = words.next().unwrap_or_default();
    let is_misspelt = || closest(last, [Keyword::Cave, Keyword::Rain].map(Keyword::text)).is_some();
    Keyword::of(last).map(Keyword::role) == Some(Role::Grid)
        || words.next().is_none() && is_misspelt()
}
