//! The instructions.

use std::cmp::Ordering;

use super::{Address, Registers, Slot};
use crate::script::syntax::tree::{Arithmetic, Comparison};

#[derive(Clone, Copy, Debug)]
pub struct Binary {
    pub into: Slot,
    pub left: Slot,
    pub right: Slot,
}

#[derive(Clone, Copy, Debug)]
pub struct Small {
    pub into: Slot,
    pub left: Slot,
    pub right: i32,
}

/// A comparison, and the result of it that takes a branch.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub comparison: Comparison,
    pub wanted: bool,
    /// The orderings of two integers that take the branch: bits for less, equal and greater.
    orderings: u8,
}

impl Branch {
    pub fn new(comparison: Comparison, wanted: bool) -> Self {
        let holding = match comparison {
            Comparison::Less => 0b001,
            Comparison::Equal | Comparison::In => 0b010,
            Comparison::LessOrEqual => 0b011,
            Comparison::Greater => 0b100,
            Comparison::NotEqual => 0b101,
            Comparison::GreaterOrEqual => 0b110,
        };
        Self { comparison, wanted, orderings: if wanted { holding } else { !holding } }
    }

    #[inline(always)]
    pub fn accepts(self, ordering: Ordering) -> bool {
        let bit = match ordering {
            Ordering::Less => 0b001,
            Ordering::Equal => 0b010,
            Ordering::Greater => 0b100,
        };
        self.orderings & bit != 0
    }
}

/// What a debugger needs to know of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A function or a test, whose block does not run where it stands.
    Definition,
    /// A throw, a move or a loop.
    Action,
    Other,
}

/// The target of a check that has no message to work out first.
pub const NOWHERE: Address = Address::MAX;

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Op {
    Copy {
        into: Slot,
        from: Slot,
    },
    Add(Binary),
    Subtract(Binary),
    Multiply(Binary),
    Divide(Binary),
    Remainder(Binary),
    // The commonest arithmetic again, with a small constant in place of the right slot.
    AddSmall(Small),
    SubtractSmall(Small),
    /// The constant is above 0.
    RemainderSmall(Small),
    Negate {
        into: Slot,
        from: Slot,
    },
    /// `into = left[right]`.
    Index(Binary),
    NewList {
        into: Slot,
        items: Registers,
    },
    /// The registers hold keys and values in turn.
    NewMap {
        into: Slot,
        items: Registers,
    },
    Unpack {
        list: Slot,
        into: Registers,
    },
    /// Assigns to a cell of the current world. The registers from `first` hold its place and the value.
    Edit {
        builtin: u8,
        operator: Option<Arithmetic>,
        first: u32,
    },
    /// Lets go of what is being replaced, if `operand` holds it too. The index is into `releases`.
    Release {
        operand: Slot,
        index: u32,
    },
    /// `list += [item]`.
    Push {
        list: Slot,
        item: Slot,
    },
    /// `list[index] = value`.
    Store {
        list: Slot,
        index: Slot,
        value: Slot,
    },
    /// Any other assignment to an item. The registers from `first` hold the indexes.
    Update {
        operator: Option<Arithmetic>,
        depth: u16,
        list: Slot,
        first: u32,
        value: Slot,
    },
    Clear(Registers),
    /// Fails if a top-level variable's `let` has not run.
    Declared(Slot),
    NeedInteger(Slot),

    Jump {
        target: Address,
    },
    /// Jumps on a comparison other than `in`.
    Branch {
        test: Branch,
        left: Slot,
        right: Slot,
        target: Address,
    },
    BranchSmall {
        test: Branch,
        left: Slot,
        right: i32,
        target: Address,
    },
    /// Jumps on `left % divisor` against `right`, as in `turn % 2 == 0`. The divisor is above 0.
    BranchOnRemainder {
        test: Branch,
        left: Slot,
        divisor: u16,
        right: u16,
        target: Address,
    },
    BranchIn {
        wanted: bool,
        item: Slot,
        within: Slot,
        target: Address,
    },
    BranchOn {
        wanted: bool,
        value: Slot,
        target: Address,
    },
    /// Jumps on `list[index]`, with no temporary in between.
    BranchOnItem {
        wanted: bool,
        list: Slot,
        index: Slot,
        target: Address,
    },
    /// The registers from `first` are the counter, the end, the step and the variable.
    RangeStart {
        first: u32,
        target: Address,
    },
    RangeNext {
        first: u32,
        target: Address,
    },
    /// The registers from `first` are the items, the position and the variable.
    EachNext {
        first: u32,
        target: Address,
    },
    RepeatNext {
        counter: u32,
        target: Address,
    },

    /// Its body follows it, and then a `NextRound` and an `EndForall`, up to `target`.
    Forall {
        count: Slot,
        target: Address,
    },

    /// The callee's registers start at the arguments, and the first receives the result.
    Call {
        needs_value: bool,
        function: u32,
        arguments: Registers,
    },
    CallBuiltin {
        needs_value: bool,
        builtin: u8,
        arguments: Registers,
    },
    /// A built-in name that is not called.
    Query {
        builtin: u8,
        into: Slot,
    },
    /// `live` registers are emptied on the way out.
    Return {
        value: Slot,
        live: u32,
    },
    ReturnNothing {
        live: u32,
    },
    /// After a top-level statement, and around a `test`: a run may end here.
    Pause,
    NextRound,
    EndForall,
    /// Only a script that is stepped through has this and the next. A statement's code starts here,
    /// and goes up to `end`. `depth` counts the blocks and includes around it.
    Statement {
        #[cfg_attr(not(feature = "cli"), expect(dead_code))]
        sort: Sort,
        depth: u16,
        end: Address,
    },
    /// A call is about to end, with this value.
    Returning(Option<Slot>),

    Use(Slot),
    /// Makes `world` current. The `earlier` register keeps the one that was, or `false`.
    With {
        world: Slot,
        earlier: u32,
    },
    PutBack {
        earlier: u32,
    },
    Throw {
        explains: bool,
        side: Option<Slot>,
        height: Slot,
    },
    Move {
        explains: bool,
        direction: Slot,
        distance: Slot,
    },
    /// `explain` alone.
    Draw,
    /// Several values are in temporaries that follow each other; a lone one may be anywhere.
    Print {
        first: Slot,
        count: u32,
    },
    /// The value of a REPL entry, if it has one.
    Show(Slot),
    /// Reads `_` into the slot.
    LastShown(Slot),

    // A failed check jumps to its target, which works out the message for `Fail`.
    CheckTrue {
        value: Slot,
        target: Address,
    },
    Check {
        comparison: Comparison,
        left: Slot,
        right: Slot,
        target: Address,
    },
    CheckWorld {
        with_clouds: bool,
        expected: Slot,
        target: Address,
    },
    Fail {
        why: Slot,
    },
}

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    pub fn arithmetic(operator: Arithmetic, operands: Binary) -> Self {
        match operator {
            Arithmetic::Add => Self::Add(operands),
            Arithmetic::Subtract => Self::Subtract(operands),
            Arithmetic::Multiply => Self::Multiply(operands),
            Arithmetic::Divide => Self::Divide(operands),
            Arithmetic::Remainder => Self::Remainder(operands),
        }
    }

    /// The same instruction with its right operand inside it, if `small` knows that as a constant.
    pub fn with_constant(self, small: impl Fn(Slot) -> Option<i32>) -> Option<Self> {
        let inlined =
            |Binary { into, left, right }| Some(Small { into, left, right: small(right)? });
        match self {
            Self::Add(operands) => inlined(operands).map(Self::AddSmall),
            Self::Subtract(operands) => inlined(operands).map(Self::SubtractSmall),
            Self::Remainder(operands) => {
                inlined(operands).filter(|operands| operands.right > 0).map(Self::RemainderSmall)
            }
            Self::Branch { test, left, right, target } => {
                Some(Self::BranchSmall { test, left, right: small(right)?, target })
            }
            _ => None,
        }
    }

    pub fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump { target }
            | Self::Branch { target, .. }
            | Self::BranchSmall { target, .. }
            | Self::BranchOnRemainder { target, .. }
            | Self::BranchIn { target, .. }
            | Self::BranchOn { target, .. }
            | Self::BranchOnItem { target, .. }
            | Self::RangeStart { target, .. }
            | Self::Forall { target, .. }
            | Self::Statement { end: target, .. }
            | Self::CheckTrue { target, .. }
            | Self::Check { target, .. }
            | Self::CheckWorld { target, .. } => Some(target),
            _ => None,
        }
    }
}
