//! Finding what each name means, and the mistakes that a tree shows without being run.

mod advice;
mod calls;
mod lints;
mod lost_changes;
mod names;
mod statements;
#[cfg(feature = "cli")]
#[cfg(test)]
mod tests;
mod variables;

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use self::calls::Call;
use self::lints::Reach;
use self::lost_changes::Changes;
pub use self::names::{Names, Signature, Unit};
use crate::base::budget::limits;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, SourceId, Span};
use crate::script::syntax::tree::Statement;

/// One place where a name is written.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub span: Span,
    pub symbol: Symbol,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Definition,
    Use,
    Call { arguments: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// A variable of a block or a function, by where it is declared.
    Local(Span),
    /// A top-level variable or a function, by its index in [`Names`].
    Variable(u32),
    Function(u32),
    Builtin(u8),
    /// The `_` of a REPL entry.
    LastShown,
    /// A function may be defined below its calls, and may shadow a built-in, so what some calls
    /// mean is known only at the end. This is an index into what [`Resolver::finish`] returns.
    Pending(u32),
    Unknown,
}

/// Where a top-level statement is.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub source: &'a Source,
    pub unit: Unit,
}

/// Takes the top-level statements of a source and its includes, in order.
pub struct Resolver<'a> {
    pub names: &'a mut Names,
    /// The source, if it is a REPL entry: that may define names again, and show values.
    entry: Option<SourceId>,
    /// The local variables of a paused run, which an entry sees as if they were declared above it.
    pub paused: HashMap<String, Span>,
    pending: Vec<Call>,
    /// Names whose declaration was a mistake already reported.
    excused: HashSet<String>,
    /// An include failed, so any unknown name may be one of that file's.
    pub lacks_a_file: bool,
    pub warnings: Vec<Diagnostic>,
    /// The source to look for lints in, if any.
    pub linted: Option<SourceId>,
    /// How far the top level of that source can be reached.
    reach: Reach,
}

/// The walk through one top-level statement.
struct Walk<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    source: &'a Source,
    unit: Unit,
    errors: &'a mut Vec<Diagnostic>,
    /// Innermost last.
    scopes: Vec<Scope<'a>>,
    mentions: Vec<Mention>,
    changes: Changes,
    /// For lints, the local variables that have been read.
    read: HashSet<Span>,
}

struct Scope<'a> {
    kind: ScopeKind,
    variables: HashMap<Cow<'a, str>, Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ScopeKind {
    Plain,
    Loop,
    Function,
    /// The block of a `test` or a `with`, which runs once and so may hold a `forall`.
    Once,
    /// Its head was a mistake, so it may have been meant as a loop or a function.
    Broken,
    /// What seems to be inside it may have been meant to follow it.
    Unclosed,
}

impl<'a> Resolver<'a> {
    pub fn new(names: &'a mut Names, entry: Option<SourceId>) -> Self {
        Self {
            names,
            entry,
            paused: HashMap::default(),
            pending: Vec::new(),
            excused: HashSet::default(),
            lacks_a_file: false,
            warnings: Vec::new(),
            linted: None,
            reach: Reach::default(),
        }
    }

    /// Every name in `statement`, in order, whether or not there are errors.
    pub fn resolve(
        &mut self,
        statement: &Statement,
        Place { source, unit }: Place,
        errors: &mut Vec<Diagnostic>,
    ) -> Vec<Mention> {
        let mut walk = Walk {
            resolver: self,
            source,
            unit,
            errors,
            scopes: Vec::new(),
            mentions: Vec::new(),
            changes: Changes::default(),
            read: HashSet::default(),
        };
        walk.statement(statement);
        walk.lint_top_statement(statement);
        walk.mentions.sort_unstable_by_key(|mention| mention.span);
        walk.mentions
    }

    fn is_typed(&self, source: SourceId) -> bool {
        self.entry == Some(source)
    }

    /// Whether to report a mistake in a use of this name, such as a wrong number of arguments.
    fn may_report(&self, name: &str, errors: &[Diagnostic]) -> bool {
        !self.excused.contains(name) && errors.len() < limits::REPORTS
    }

    /// Whether to report that nothing has this name.
    fn may_report_unknown(&self, name: &str, errors: &[Diagnostic]) -> bool {
        !self.lacks_a_file && self.may_report(name, errors)
    }
}

impl Mention {
    /// `settled` is what [`Resolver::finish`] returned.
    pub fn settle(&mut self, settled: &[Symbol]) {
        if let Symbol::Pending(index) = self.symbol {
            self.symbol = settled[index as usize];
        }
    }
}
