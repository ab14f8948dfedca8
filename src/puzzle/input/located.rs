//! A judge input once it is read, and the warnings that only running it can give.

use super::Case;
use super::written::Written;
use crate::base::budget::{Cancel, Stop};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::{Source, Span};
use crate::puzzle::engine::Position;
use crate::puzzle::rows::cell_span;

/// A case, and where each part of it was written.
pub struct Input {
    pub case: Case,
    pub spans: Spans,
    /// The answer that the file gives for it.
    pub written: Option<Written>,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Spans {
    pub size_line: Span,
    pub row_count: Span,
    pub col_count: Span,
    pub step_count: Span,
    pub rows: Vec<Span>,
    pub steps: Vec<Span>,
}

impl Input {
    /// The warning for a written answer that is wrong. It takes every step to find out.
    pub fn check_written(&self, cancel: &Cancel) -> Result<Option<Diagnostic>, Stop> {
        let Some(written) = &self.written else { return Ok(None) };
        let mut world = self.case.start();
        world.settle(cancel)?;
        for step in self.case.steps() {
            cancel.check()?;
            world.apply(step);
        }
        Ok(written.check(&world))
    }

    pub fn cell_span(&self, (row, col): Position, source: &Source) -> Span {
        cell_span(self.case.puzzle(), self.spans.rows[row], col, source)
    }
}

pub fn several_fall_warning(throw: Span) -> Diagnostic {
    Diagnostic::warning(Code::SeveralFall, say!("a throw makes more than one cluster fall"))
        .label(throw, say!("this throw"))
        .help(say!(
            "They drop together here. The judge never asks this, and accepted solutions disagree \
             on it."
        ))
}
