//! Saying how a run got to where it failed.

use std::collections::HashMap;

use super::Machine;
use crate::diagnostic::quoted;
use crate::interpreter::host::Failure;
use crate::notation::{counted, grouped};
use crate::source::Span;

/// Lines of calls, and of includes, before the rest are summed up.
const SHOWN: usize = 8;

impl Machine<'_> {
    /// Gives a runtime error its place, if it has none, and the calls and includes that led there.
    pub fn located(&self, failure: Failure) -> Failure {
        let Failure::Runtime(mut report) = failure else { return failure };
        let here = self.context.site.whole;
        if report.labels.is_empty() {
            *report = report.label(here, "while running this");
        }
        let outermost = self
            .calls
            .first()
            .map_or(here, |caller| self.program.sites[caller.call as usize].whole);
        let includes = std::iter::successors(Some(outermost), |span| {
            self.program.included_at.get(&span.source).copied()
        });
        report.notes.extend(shortened(self.call_lines(), "call"));
        report.notes.extend(shortened(
            includes.skip(1).map(|span| format!("included at {}", self.place(span))).collect(),
            "include",
        ));
        Failure::Runtime(report)
    }

    /// A line for each place that a call was made from, innermost first. Counting, not just
    /// folding neighbours, keeps mutual and branching recursion short too.
    fn call_lines(&self) -> Vec<String> {
        let mut counts = HashMap::new();
        let mut order = Vec::new();
        for caller in self.calls.iter().rev() {
            *counts.entry(caller.call).or_insert_with(|| {
                order.push(caller.call);
                0usize
            }) += 1;
        }
        let line = |call| {
            let (name, count) = (self.program.sites[call as usize].focus(), counts[&call]);
            let times =
                if count > 1 { format!(" ({} times)", grouped(count)) } else { String::new() };
            format!(
                "in {}, called at {}{times}",
                quoted(self.context.sources.slice(name)),
                self.place(name)
            )
        };
        order.into_iter().map(line).collect()
    }

    fn place(&self, span: Span) -> String {
        let source = self.context.sources.get(span.source);
        let location = source.locate(span.start());
        format!("{}:{}:{}", source.name, location.line, location.column)
    }
}

/// Keeps both ends of a long chain.
fn shortened(mut lines: Vec<String>, noun: &str) -> Vec<String> {
    if lines.len() > SHOWN + 1 {
        let hidden = SHOWN - 2..lines.len() - 2;
        lines.splice(
            hidden.clone(),
            [format!("… and {} …", counted(hidden.len(), &format!("more {noun}")))],
        );
    }
    lines
}
