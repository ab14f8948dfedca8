//! Reading a script into its tree. It never fails: a mistake is reported, and becomes a broken node.

use pest::Parser as _;
use pest::iterators::Pairs;

use super::grammar::{Grammar, Node, Rule, is_comment};
use super::meter::{Measure, measure};
use super::recovery::Recovery;
use super::scanner::Tokens;
use super::statement::Builder;
use super::tree::Statement;
#[cfg(feature = "tools")]
use super::tree::Tree;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
#[cfg(feature = "cli")]
use crate::base::source::Sources;
use crate::base::source::{Source, Span};

/// The whole tree of `source`.
#[cfg(feature = "tools")]
pub fn parse(source: &Source, errors: &mut Vec<Diagnostic>) -> Tree {
    let mut parser = Parser::new(source);
    parser.comments = Some(Vec::new());
    let statements = std::iter::from_fn(|| parser.next(errors)).collect();
    Tree { statements, comments: parser.comments.unwrap_or_default() }
}

/// Whether `source` has no syntax errors. It stops at the first.
pub fn accepts(source: &Source) -> bool {
    let mut parser = Parser::new(source);
    let mut errors = Vec::new();
    while errors.is_empty() && parser.next(&mut errors).is_some() {}
    errors.is_empty()
}

/// How [`left_open`] ends inside a grid.
#[cfg(feature = "cli")]
pub const OPEN_GRID: &str = "cave {";

/// What is still open after `line`: nothing, if the entry is finished. `before` is what this gave
/// for the line before, and stands in for all the earlier lines, so a long entry stays quick.
#[cfg(feature = "cli")]
pub fn left_open(before: &str, line: &str) -> String {
    let source = Sources::default().add("", format!("{before}\n{line}\n"));
    if measure(&source).excess.is_some() {
        return String::new();
    }
    let mut open = String::new();
    for node in Grammar::parse(Rule::script, &source.text).into_iter().flat_map(|all| all.flatten())
    {
        let goes_on = node.as_span().end() == source.text.len();
        match node.as_rule() {
            Rule::block if goes_on => open += "{",
            Rule::brackets if goes_on => open += "(",
            Rule::grid if goes_on => open += OPEN_GRID,
            // It has probably swallowed the closing brackets.
            Rule::open_string => open.truncate(open.trim_end_matches('(').len()),
            _ => {}
        }
    }
    open
}

/// Gives one top-level statement at a time, so that a long script need not be held whole.
pub struct Parser<'a> {
    source: &'a Source,
    measure: Measure,
    /// What pest has read ahead, and the offset that it started from.
    ahead: Option<Pairs<'a, Rule>>,
    offset: usize,
    /// The end of what has been given.
    at: usize,
    recovery: Recovery<'a>,
    has_given_up: bool,
    /// The comments passed so far, if they are wanted.
    comments: Option<Vec<Span>>,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            measure: measure(source),
            ahead: None,
            offset: 0,
            at: 0,
            recovery: Recovery::default(),
            has_given_up: false,
            comments: None,
        }
    }

    /// Whether a limit kept it from reading to the end.
    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    pub fn next(&mut self, errors: &mut Vec<Diagnostic>) -> Option<Statement> {
        loop {
            let node = self.next_node(errors)?;
            let mut builder = Builder::new(self.source, self.offset, errors, &mut self.recovery);
            self.at = builder.span(&node).end();
            if let Some(comments) = &mut self.comments
                && node.as_str().contains(['#', '`', '~'])
            {
                let all = std::iter::once(node.clone()).chain(node.clone().into_inner().flatten());
                comments.extend(all.filter(is_comment).map(|comment| builder.span(&comment)));
            }
            if !is_comment(&node) {
                return Some(builder.top_statement(node));
            }
        }
    }

    fn next_node(&mut self, errors: &mut Vec<Diagnostic>) -> Option<Node<'a>> {
        if let Some(node) = self.ahead.as_mut().and_then(Iterator::next) {
            return Some(node);
        }
        let Measure { has_short_statements, excess } = &self.measure;
        let rule = if *has_short_statements { Rule::some } else { Rule::top_statement };
        let end = excess.as_ref().map_or(self.source.text.len(), |&(start, _)| start);
        self.offset = self.at;
        // Lets go of the last stretch before the next is read.
        self.ahead = None;
        self.ahead = Grammar::parse(rule, &self.source.text[self.at..end]).ok();
        if self.ahead.is_none() {
            let refusal = self.out_of_stack(end).or(excess.clone().map(|(_, report)| report));
            self.has_given_up = refusal.is_some();
            errors.extend(refusal);
        }
        self.ahead.as_mut()?.next()
    }

    /// pest fails at the end of the text, and otherwise only on a thread with a small stack.
    fn out_of_stack(&self, end: usize) -> Option<Diagnostic> {
        let mut tokens = Tokens::from(&self.source.text[..end], self.at).meaningful();
        let start = tokens.find(|token| token.text != ";")?;
        let report =
            Diagnostic::error(Code::NestingLimit, say!("this is nested too deeply to read"));
        Some(report.label(self.source.span(start.range()), say!("in this statement")))
    }
}
