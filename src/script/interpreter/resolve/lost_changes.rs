//! Warning of a change to a parameter that nothing reads, as in `fn add(xs) { xs += [1] }`. Those
//! who come from Python or Java expect it to reach the caller.

use foldhash::{HashMap, HashSet};

use super::{Mention, Symbol, Usage, Walk};
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::script::syntax::tree::Name;

/// What the walk through one function has seen.
#[derive(Default)]
pub struct Changes {
    /// Where its body starts. Only its parameters are declared before that.
    pub body_start: usize,
    /// Where the code starts that the outermost loop around the walk repeats.
    pub loop_start: Option<usize>,
    assignments: Vec<Assignment>,
    /// The mentions of a parameter that only serve to work out its next value.
    not_reads: HashSet<Span>,
}

struct Assignment {
    parameter: Span,
    statement: Span,
    /// A read from here on may see what it assigned.
    seen_from: usize,
}

impl Walk<'_, '_> {
    /// `first` is the index of the statement's first mention, which is of what it assigns to.
    pub fn note_assignment(&mut self, statement: Span, first: usize) {
        let Some(target @ Mention { symbol: Symbol::Local(parameter), .. }) =
            self.mentions.get(first).copied()
        else {
            return;
        };
        if parameter.start() >= self.changes.body_start {
            return;
        }
        let mentions = &self.mentions[first..];
        // A function of the script's own may print what it is given.
        let has_call = mentions.iter().any(|it| matches!(it.usage, Usage::Call { .. }));
        let own = mentions.iter().filter(|it| it.symbol == target.symbol);
        let not_reads = own.take(if has_call { 1 } else { usize::MAX });
        self.changes.not_reads.extend(not_reads.map(|it| it.span));
        let seen_from = self.changes.loop_start.unwrap_or(statement.end());
        self.changes.assignments.push(Assignment { parameter, statement, seen_from });
    }

    /// At the end of a function. Each parameter is warned of once.
    pub fn warn_of_lost_changes(&mut self) {
        let Changes { assignments, not_reads, .. } = std::mem::take(&mut self.changes);
        if assignments.is_empty() {
            return;
        }
        let mut last_reads = HashMap::default();
        for mention in self.mentions.iter().filter(|it| !not_reads.contains(&it.span)) {
            let last = last_reads.entry(mention.symbol).or_insert(0);
            *last = mention.span.start().max(*last);
        }
        for Assignment { parameter, statement, seen_from } in assignments {
            let symbol = Symbol::Local(parameter);
            if last_reads.get(&symbol).is_some_and(|&last| last < seen_from) {
                last_reads.remove(&symbol);
                // One warning is enough, so it is not also called unused.
                self.note_read(Some(symbol));
                self.resolver.warnings.push(warning(&Name(parameter).text(self.source), statement));
            }
        }
    }
}

fn warning(name: &str, at: Span) -> Diagnostic {
    let title = say!("this change to the parameter {name} is lost", name = quoted(name));
    Diagnostic::warning(Code::LostChange, title)
        .label(at, say!("nothing reads it after this"))
        .help(say!(
            "A function gets a copy of each argument. To change the caller's, `return` the new \
             value, and assign the result of the call."
        ))
}
