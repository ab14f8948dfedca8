//! Bytecode for a register machine.

mod op;
mod slot;
#[cfg(feature = "cli")]
mod statements;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub use self::op::{Binary, Branch, NOWHERE, Op, Small, Sort};
pub use self::slot::{Registers, Slot};
#[cfg(feature = "cli")]
pub use self::statements::Mark;
use super::functions::Function;
use crate::base::budget::memory::Charge;
use crate::base::source::{SourceId, Sources, Span};
use crate::script::syntax::tree::Name;

/// An instruction's index in the program.
pub type Address = u32;

/// Where an instruction was written, and the part of that which reports usually point at.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub whole: Span,
    focus: (u32, u32),
}

impl Site {
    pub fn new(whole: Span, focus: Span) -> Self {
        Self { whole, focus: (focus.start() as u32, focus.end() as u32) }
    }

    pub fn focus(&self) -> Span {
        Span::new(self.whole.source, self.focus.0 as usize..self.focus.1 as usize)
    }
}

impl From<Span> for Site {
    fn from(span: Span) -> Self {
        Self::new(span, span)
    }
}

/// A variable of a block or a function, and the code in which it has a value.
#[derive(Debug)]
pub struct Local {
    pub name: Span,
    pub register: u32,
    pub code: Range<Address>,
}

impl Local {
    pub fn text<'a>(&self, sources: &'a Sources) -> Cow<'a, str> {
        Name(self.name).text(sources.get(self.name.source))
    }
}

/// A variable, or an item of one, that `code` works out a new value for without naming it.
#[derive(Debug)]
pub struct Release {
    pub variable: Slot,
    pub indexes: Box<[Slot]>,
    pub code: Range<Address>,
}

#[derive(Debug)]
pub struct Body {
    pub end: Address,
    /// The top-level variables that the function names.
    pub variables: Box<[Slot]>,
}

/// All the code of a session. Each entry adds to its end, and nothing before that ever changes.
#[derive(Debug, Default)]
pub struct Program {
    pub(super) code: Vec<Op>,
    pub(super) sites: Vec<Site>,
    /// The `include` that brought in each source.
    pub(super) included_at: HashMap<SourceId, Span>,
    /// In the order of their ends.
    pub(super) locals: Vec<Local>,
    pub(super) releases: Vec<Release>,
    /// In a REPL, where each top-level variable is given a value, in order.
    pub(super) assignments: Vec<(Address, Slot)>,
    /// Of each function, by its entry.
    pub(super) bodies: HashMap<Address, Body>,
    charge: Charge,
}

impl Program {
    /// Drops the code from `address` on, which nothing may call any more.
    #[cfg(feature = "cli")]
    pub fn truncate(&mut self, address: Address) {
        self.code.truncate(address as usize);
        self.sites.truncate(address as usize);
        while self.locals.pop_if(|local| local.code.end > address).is_some() {}
        while self.releases.pop_if(|release| release.code.start >= address).is_some() {}
        while self.assignments.pop_if(|assignment| assignment.0 >= address).is_some() {}
        self.update_charge();
    }

    /// The top-level variables that running `routine` may change. Some may come several times.
    #[cfg(feature = "cli")]
    pub(super) fn changed_by(&self, routine: &Routine, functions: &[Function]) -> Vec<Slot> {
        let from = |address| self.assignments.partition_point(|it| it.0 < address);
        let own = self.assignments[from(routine.code.start)..from(routine.code.end)]
            .iter()
            .map(|it| it.1);
        let called = self.functions_reached(routine.code.clone(), functions);
        own.chain(called.flat_map(|entry| self.bodies[&entry].variables.iter().copied())).collect()
    }

    /// The entry of each function that `code` calls, by itself or through others.
    pub(super) fn functions_reached(
        &self,
        code: Range<Address>,
        functions: &[Function],
    ) -> impl Iterator<Item = Address> + use<> {
        let mut pending = vec![code];
        let mut entries = HashSet::new();
        while let Some(code) = pending.pop() {
            for op in &self.code[code.start as usize..code.end as usize] {
                if let Op::Call { function, .. } = *op
                    && let entry = functions[function as usize].entry
                    && entries.insert(entry)
                {
                    pending.push(entry..self.bodies[&entry].end);
                }
            }
        }
        entries.into_iter()
    }

    fn update_charge(&mut self) {
        self.charge.set(self.code.len() * (size_of::<Op>() + size_of::<Site>()));
    }

    pub(super) fn locals_at(&self, address: Address) -> impl Iterator<Item = &Local> {
        let ended = self.locals.partition_point(|local| local.code.end <= address);
        self.locals[ended..].iter().filter(move |local| local.code.start <= address)
    }

    /// The variables at `address` that no later one hides, the oldest first.
    pub(super) fn visible_at(&self, address: Address, sources: &Sources) -> Vec<&Local> {
        let mut locals: Vec<_> = self.locals_at(address).collect();
        locals.sort_by_key(|local| std::cmp::Reverse(local.register));
        let mut seen = HashSet::new();
        locals.retain(|local| seen.insert(local.text(sources)));
        locals.reverse();
        locals
    }

    pub fn next_address(&self) -> Address {
        self.code.len() as Address
    }

    pub(super) fn push(&mut self, op: Op, site: Site) -> Address {
        self.code.push(op);
        self.sites.push(site);
        self.update_charge();
        self.next_address() - 1
    }
}

/// Top-level code to run. Its last instruction is a `Pause`.
#[derive(Clone, Debug)]
pub struct Routine {
    pub(super) code: Range<Address>,
    pub(super) registers: u32,
}

impl Routine {
    /// Its code from `start` on.
    pub(super) fn from(&self, start: Address) -> Self {
        Self { code: start..self.code.end, ..*self }
    }
}

/// A `test` block of the main script. The script's own routine jumps over it.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct TestBlock {
    pub name: String,
    pub span: Span,
    /// The script's code from the previous test, or from its start, up to this one.
    pub lead_up: Routine,
    pub body: Routine,
}
