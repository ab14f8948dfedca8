//! Instructions, registers and constants.

use std::collections::HashMap;

use super::Compiler;
use crate::budget::limits;
use crate::diagnostic::worlds::floating_warning;
use crate::engine::{Direction, Side, World};
use crate::interpreter::program::{Address, Op, Registers, Site, Slot};
use crate::interpreter::value::{Placed, Value};
use crate::source::Span;
use crate::syntax::grid::cell_span;

/// Beyond this many, a table of constants costs more memory than sharing them saves.
const SHARED_CONSTANTS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Constant {
    Integer(i64),
    Boolean(bool),
    Side(Side),
    Direction(Direction),
}

/// The registers of the function being compiled, or of the top level: variables first, then
/// temporaries, which last for one statement at most.
#[derive(Default)]
pub struct Frame {
    /// For each register that is a variable, its name, if the script gave it one.
    locals: Vec<Option<Box<str>>>,
    /// For each name, the registers that have it and where each was declared, innermost last.
    by_name: HashMap<Box<str>, Vec<(u32, Span)>>,
    pub next_register: u32,
    pub most_registers: u32,
}

impl Frame {
    pub fn live(&self) -> u32 {
        self.locals.len() as u32
    }

    pub fn allocate(&mut self) -> u32 {
        self.next_register += 1;
        self.most_registers = self.most_registers.max(self.next_register);
        self.next_register - 1
    }

    pub fn release_temporaries(&mut self) {
        self.next_register = self.live();
    }

    /// Makes a variable of the first register that is not one yet.
    pub fn declare(&mut self, name: Option<(&str, Span)>) -> u32 {
        self.release_temporaries();
        let register = self.allocate();
        self.locals.push(name.map(|(name, _)| name.into()));
        if let Some((name, span)) = name {
            self.by_name.entry(name.into()).or_default().push((register, span));
        }
        register
    }

    pub fn find(&self, name: &str) -> Option<(u32, Span)> {
        self.by_name.get(name)?.last().copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.locals.iter().flatten().map(|name| &**name)
    }

    /// Ends all but the first `live` variables.
    pub fn forget(&mut self, live: u32) {
        for name in self.locals.drain(live as usize..).flatten() {
            self.by_name.get_mut(&name).and_then(Vec::pop);
        }
        self.release_temporaries();
    }
}

impl Compiler<'_> {
    pub(super) fn emit(&mut self, op: Op, site: impl Into<Site>) -> Address {
        let small = |slot: Slot| match self.state.slots.get(slot.index(0)) {
            Some(&Value::Integer(number)) if slot.is_constant() => i32::try_from(number).ok(),
            _ => None,
        };
        self.program.push(op.with_constant(small).unwrap_or(op), site.into())
    }

    /// A jump that [`Compiler::land`] will aim.
    pub(super) fn jump(&mut self, span: Span) -> Address {
        self.emit(Op::Jump { target: 0 }, span)
    }

    /// Aims `jumps` at the next instruction.
    pub(super) fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.program.next_address();
        for jump in jumps {
            if let Some(target) = self.program.code[jump as usize].target_mut() {
                *target = here;
            }
        }
    }

    /// Empties all but the first `live` variables.
    pub(super) fn clear_from(&mut self, live: u32, span: Span) {
        if self.frame.live() > live {
            self.emit(Op::Clear(Registers { first: live, count: self.frame.live() - live }), span);
        }
    }

    pub(super) fn new_constant(&mut self, value: Value) -> Slot {
        self.state.slots.push(value);
        Slot::constant(self.state.slots.len() - 1)
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Slot {
        if let Some(&slot) = self.constants.get(&constant) {
            return slot;
        }
        let slot = self.new_constant(match constant {
            Constant::Integer(number) => Value::Integer(number),
            Constant::Boolean(truth) => Value::Boolean(truth),
            Constant::Side(side) => Value::Side(side),
            Constant::Direction(direction) => Value::Direction(direction),
        });
        if self.constants.len() < SHARED_CONSTANTS {
            self.constants.insert(constant, slot);
        }
        slot
    }

    /// `rows` are where the world's rows were written.
    pub(super) fn world_constant(&mut self, world: World, origin: Span, rows: &[Span]) -> Slot {
        let floating_at = world.first_floating().map(|(row, col)| {
            cell_span(world.puzzle(), rows[row], col, self.sources.get(origin.source))
        });
        if let Some(at) = floating_at.filter(|_| self.foreseen.len() < limits::REPORTS) {
            self.foreseen.extend(floating_warning(&world, at));
        }
        self.new_constant(Value::world(Placed { world, origin, floating_at }))
    }
}
