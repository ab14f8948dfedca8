//! Instructions, registers and constants.

use foldhash::HashMap;

use super::Compiler;
use crate::base::source::Span;
use crate::puzzle::engine::{Direction, Side};
use crate::script::interpreter::program::{Address, Local, Op, Registers, Site, Slot};
use crate::script::interpreter::value::Value;
use crate::script::syntax::tree::Name;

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
    /// For each register that is a variable, its name and first address, if the script names it.
    locals: Vec<Option<(Span, Address)>>,
    registers: HashMap<Span, u32>,
    pub is_function: bool,
    /// How many blocks deep the code being compiled is.
    pub depth: usize,
    pub next_register: u32,
    pub most_registers: u32,
}

impl Frame {
    pub fn of_function() -> Self {
        Self { is_function: true, ..Self::default() }
    }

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
    pub fn reserve(&mut self) -> u32 {
        self.release_temporaries();
        self.locals.push(None);
        self.allocate()
    }

    /// Makes a variable of one that a paused run has.
    pub fn adopt(&mut self, declared: Span) {
        let register = self.reserve();
        self.registers.insert(declared, register);
    }

    pub fn find(&self, declared: Span) -> Option<u32> {
        self.registers.get(&declared).copied()
    }
}

impl Compiler<'_> {
    /// Makes a variable called `name` of the first register that is not one yet.
    pub(super) fn declare(&mut self, Name(name): Name) {
        let register = self.frame.reserve();
        self.frame.locals[register as usize] = Some((name, self.next_address()));
        self.frame.registers.insert(name, register);
    }

    /// Ends all but the first `live` variables.
    pub(super) fn forget(&mut self, live: u32) {
        let end = self.next_address();
        for (register, local) in (live..).zip(self.frame.locals.drain(live as usize..)) {
            if let Some((name, start)) = local {
                self.frame.registers.remove(&name);
                self.program.locals.push(Local { name, register, code: start..end });
            }
        }
        self.frame.release_temporaries();
    }

    pub(super) fn emit(&mut self, op: Op, site: impl Into<Site>) -> Address {
        let small = |slot: Slot| match self.globals.slots.get(slot.index(0)) {
            Some(&Value::Integer(number)) if slot.is_constant() => i32::try_from(number).ok(),
            _ => None,
        };
        self.program.push(op.with_constant(small).unwrap_or(op), site.into())
    }

    /// Emits a jump whose target [`Compiler::land`] fills in later.
    pub(super) fn jump(&mut self, span: Span) -> Address {
        self.emit(Op::Jump { target: 0 }, span)
    }

    /// Makes the next instruction the target of `jumps`.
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
        self.globals.slots.push(value);
        Slot::constant(self.globals.slots.len() - 1)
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
}
