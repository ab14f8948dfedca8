//! Finding the statements of a script that was compiled to be stepped through.

use std::collections::HashSet;
use std::ops::Range;

use super::{Address, Op, Program, Routine, Sort};
use crate::base::source::Span;
use crate::script::interpreter::functions::Function;

/// A place where a run can pause.
#[derive(Clone, Copy)]
pub struct Mark {
    pub address: Address,
    pub span: Span,
    /// How many blocks and includes are around it.
    pub depth: u16,
}

impl Program {
    /// Those in `code`, apart from definitions.
    pub fn marks(&self, code: Range<Address>) -> impl Iterator<Item = Mark> {
        code.filter_map(|address| match self.code[address as usize] {
            Op::Statement { sort: Sort::Definition, .. } => None,
            _ => self.mark_at(address),
        })
    }

    pub fn first_mark_in(&self, function: &Function) -> Option<Mark> {
        self.marks(function.entry..self.bodies[&function.entry].end).next()
    }

    /// The innermost statement whose code holds `address`.
    pub fn mark_around(&self, address: Address) -> Option<Mark> {
        let holds_it = |&start: &Address| matches!(self.code[start as usize], Op::Statement { end, .. } if start == address || end > address);
        self.mark_at((0..=address).rev().find(holds_it)?)
    }

    fn mark_at(&self, address: Address) -> Option<Mark> {
        let Op::Statement { depth, .. } = self.code[address as usize] else { return None };
        Some(Mark { address, span: self.sites[address as usize].whole, depth })
    }

    /// The index of the first routine that may throw, move or loop, by itself or through a call.
    pub fn first_action<'a>(
        &self,
        mut routines: impl Iterator<Item = &'a Routine>,
        functions: &[Function],
    ) -> Option<usize> {
        let mut called = HashSet::new();
        routines.position(|routine| {
            let mut pending = vec![routine.code.clone()];
            while let Some(mut code) = pending.pop() {
                while let Some(address) = code.next() {
                    match self.code[address as usize] {
                        Op::Statement { sort: Sort::Action, .. } => return true,
                        Op::Statement { sort: Sort::Definition, end, .. } => code.start = end,
                        // An included function has no mark, and is jumped over.
                        Op::Jump { target } if self.bodies.contains_key(&(address + 1)) => {
                            code.start = target
                        }
                        Op::Call { function, .. } if called.insert(function) => {
                            let entry = functions[function as usize].entry;
                            pending.push(entry..self.bodies[&entry].end);
                        }
                        _ => {}
                    }
                }
            }
            false
        })
    }
}

impl Routine {
    pub fn code(&self) -> Range<Address> {
        self.code.clone()
    }
}
