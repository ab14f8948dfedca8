//! Bytecode for a register machine.

mod op;
mod slot;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub use self::op::{Binary, NOWHERE, Op, Small, Test};
pub use self::slot::{Registers, Slot};
use crate::budget::memory::Charge;
use crate::source::{SourceId, Span};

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

/// All the code of a session. Each entry adds to its end, and nothing before that ever changes.
#[derive(Debug)]
pub struct Program {
    pub(super) code: Vec<Op>,
    pub(super) sites: Vec<Site>,
    /// The `include` that brought in each source.
    pub(super) included_at: HashMap<SourceId, Span>,
    pub(super) judge_inputs: HashSet<SourceId>,
    charge: Charge,
}

impl Default for Program {
    fn default() -> Self {
        Self {
            code: Vec::new(),
            sites: Vec::new(),
            included_at: HashMap::new(),
            judge_inputs: HashSet::new(),
            charge: Charge::new(0),
        }
    }
}

impl Program {
    /// Drops the code from `address` on, which nothing may call any more.
    pub fn truncate(&mut self, address: Address) {
        self.code.truncate(address as usize);
        self.sites.truncate(address as usize);
        self.update_charge();
    }

    fn update_charge(&mut self) {
        self.charge.set(self.code.len() * (size_of::<Op>() + size_of::<Site>()));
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
