//! Saying how a run got to where it failed.

use indexmap::IndexMap;

use super::Machine;
use crate::base::diagnostic::{Diagnostic, quoted};
use crate::base::i18n::{counted, grouped, say};
use crate::base::source::Span;
use crate::script::interpreter::program::Address;

/// Lines of calls, and of includes, before the rest are summed up.
const SHOWN: usize = 8;

impl Machine<'_> {
    /// Gives a runtime error its place, if it has none, and the calls and includes that led there.
    pub fn located(&self, mut report: Diagnostic) -> Diagnostic {
        let here = self.context.site.whole;
        if report.labels.is_empty() {
            report = report.label(here, say!("while running this"));
        }
        let outermost = self
            .calls
            .first()
            .map_or(here, |caller| self.program.sites[caller.call as usize].whole);
        let includes = std::iter::successors(Some(outermost), |span| {
            self.program.included_at.get(&span.source).copied()
        });
        let includes =
            includes.skip(1).map(|span| say!("included at {place}", place = self.place(span)));
        let calls = shortened(self.call_lines(), |hidden| {
            say!("… and {calls} …", calls = counted(hidden, "more call"))
        });
        let includes = shortened(includes.collect(), |hidden| {
            say!("… and {includes} …", includes = counted(hidden, "more include"))
        });
        report.trace = [calls, includes].concat().into();
        report
    }

    /// A line for each place that a call was made from, innermost first. Counting, not just
    /// folding neighbours, keeps mutual and branching recursion short too.
    fn call_lines(&self) -> Vec<String> {
        let mut counts: IndexMap<Address, usize> = IndexMap::new();
        for caller in self.calls.iter().rev() {
            *counts.entry(caller.call).or_default() += 1;
        }
        let line = |(call, count): (Address, usize)| {
            let call_site = self.program.sites[call as usize].focus();
            let name = quoted(self.context.sources.slice(call_site));
            let place = self.place(call_site);
            match count {
                1 => say!("in {name}, called at {place}", name, place),
                count => say!(
                    "in {name}, called at {place} ({count} times)",
                    name,
                    place,
                    count = grouped(count)
                ),
            }
        };
        counts.into_iter().map(line).collect()
    }

    fn place(&self, span: Span) -> String {
        let source = self.context.sources.get(span.source);
        let location = source.locate(span.start());
        format!("{}:{}:{}", source.name, location.line, location.column)
    }
}

/// Keeps both ends of a long chain. `summary` gives the line for so many that are left out.
fn shortened(mut lines: Vec<String>, summary: fn(usize) -> String) -> Vec<String> {
    if lines.len() > SHOWN + 1 {
        let hidden = SHOWN - 2..lines.len() - 2;
        lines.splice(hidden.clone(), [summary(hidden.len())]);
    }
    lines
}
