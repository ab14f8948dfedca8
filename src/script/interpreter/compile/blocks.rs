//! Statements with blocks.

use super::Compiler;
use super::emit::{Constant, Frame};
use crate::base::source::Span;
use crate::script::interpreter::functions::Function;
use crate::script::interpreter::program::{Address, Body, Op, Site, Slot, Sort, TestBlock};
use crate::script::interpreter::resolve::Symbol;
use crate::script::syntax::tree::{Block, Expr, ExprKind, Name, Rounds};

/// The jumps out of a loop's body, whose targets are filled in when the loop ends.
#[derive(Default)]
pub struct Exits {
    /// The first register after the loop's own.
    body_register: u32,
    pub continues: Vec<Address>,
    pub breaks: Vec<Address>,
}

impl Compiler<'_> {
    fn block(&mut self, block: &Block) {
        let live = self.frame.live();
        self.statements(block);
        self.end_scope(live, block.closer());
    }

    fn statements(&mut self, block: &Block) {
        self.frame.depth += 1;
        block.statements.iter().for_each(|statement| self.statement(statement));
        self.frame.depth -= 1;
    }

    fn end_scope(&mut self, live: u32, span: Span) {
        self.clear_from(live, span);
        self.forget(live);
    }

    pub(super) fn if_statement(&mut self, branches: &[(Expr, Block)], otherwise: Option<&Block>) {
        let mut exits = Vec::new();
        for (index, (condition, body)) in branches.iter().enumerate() {
            let skips = self.branch(condition, false);
            self.block(body);
            if index + 1 < branches.len() || otherwise.is_some() {
                exits.push(self.jump(body.closer()));
            }
            self.land(skips);
        }
        otherwise.into_iter().for_each(|body| self.block(body));
        self.land(exits);
    }

    /// `head` is the statement up to its `{`.
    pub(super) fn loop_statement(&mut self, rounds: &Rounds, head: Span, body: &Block) {
        let first = self.frame.live();
        let mut exits = Exits::default();
        let (again, site) = self.start_loop(rounds, head, &mut exits);
        let start = self.next_address() - 1;
        self.loops.push(Exits { body_register: self.frame.live(), ..exits });
        let live = self.frame.live();
        if let Rounds::Unpack { names, items } = rounds {
            self.unpack(names, Slot::temporary(live - 1), items.span);
        }
        self.statements(body);
        self.end_scope(live, body.closer());
        let exits = self.loops.pop().unwrap_or_default();
        self.land(exits.continues);
        self.emit(again, site);
        self.land(exits.breaks);
        if let Rounds::Forall(_) = rounds {
            self.emit(Op::EndForall, head);
            self.land([start]);
        }
        self.end_scope(first, body.closer());
    }

    /// Returns the instruction that goes round again.
    fn start_loop(&mut self, rounds: &Rounds, head: Span, exits: &mut Exits) -> (Op, Site) {
        let first = self.frame.live();
        match rounds {
            Rounds::While(condition) => {
                let target = self.next_address();
                exits.breaks = self.branch(condition, false);
                (Op::Jump { target }, head.into())
            }
            Rounds::Repeat(count) => {
                self.loop_integer(count);
                exits.continues.push(self.jump(head));
                (Op::RepeatNext { counter: first, target: self.next_address() }, head.into())
            }
            Rounds::Forall(count) => {
                let (site, count) = (Site::new(head, count.span), self.operand(count));
                self.emit(Op::Forall { count, target: 0 }, site);
                self.frame.release_temporaries();
                (Op::NextRound, site)
            }
            Rounds::Each { items, .. } | Rounds::Unpack { items, .. } => {
                self.in_next_register(items);
                self.frame.reserve();
                let position = Slot::local(self.frame.reserve());
                let zero = self.constant(Constant::Integer(0));
                self.emit(Op::Copy { into: position, from: zero }, head);
                match rounds {
                    Rounds::Each { name, .. } => self.declare(*name),
                    _ => _ = self.frame.reserve(),
                }
                exits.continues.push(self.jump(head));
                (Op::EachNext { first, target: self.next_address() }, Site::new(head, items.span))
            }
            Rounds::Range { name, from, to, step } => {
                let one = Expr::new(ExprKind::Integer(1), head);
                let step = step.as_ref().unwrap_or(&one);
                let site = Site::new(head, step.span);
                [from, to, step].into_iter().for_each(|bound| self.loop_integer(bound));
                self.declare(*name);
                exits.breaks.push(self.emit(Op::RangeStart { first, target: 0 }, site));
                (Op::RangeNext { first, target: self.next_address() }, site)
            }
        }
    }

    /// Keeps an integer in a register of the loop's own.
    fn loop_integer(&mut self, expr: &Expr) {
        self.in_next_register(expr);
        let register = self.frame.reserve();
        if !matches!(expr.kind, ExprKind::Integer(_)) {
            self.emit(Op::NeedInteger(Slot::local(register)), expr.span);
        }
    }

    /// `break` or `continue`. `jumps` picks which of the innermost loop's lists gets the jump.
    pub(super) fn leave_loop(&mut self, span: Span, jumps: fn(&mut Exits) -> &mut Vec<Address>) {
        let Some(mut exits) = self.loops.pop() else { return };
        self.put_back_worlds(exits.body_register, span);
        self.clear_from(exits.body_register, span);
        jumps(&mut exits).push(self.jump(span));
        self.loops.push(exits);
    }

    pub(super) fn with(&mut self, world: &Expr, head: Span, body: &Block) {
        let (site, world) = (Site::new(head, world.span), self.operand(world));
        let earlier = self.frame.reserve();
        self.emit(Op::With { world, earlier }, site);
        self.withs.push(earlier);
        self.statements(body);
        // This is the last chance to see the block's world.
        self.frame.depth += 1;
        let end = self.mark(body.closer(), Sort::Other);
        self.frame.depth -= 1;
        self.end_scope(earlier + 1, body.closer());
        self.put_back_worlds(earlier, body.closer());
        self.land(end);
        self.withs.pop();
        self.forget(earlier);
    }

    /// Leaves each `with` that started after the first `live` variables.
    pub(super) fn put_back_worlds(&mut self, live: u32, span: Span) {
        let left = self.withs.iter().rev().take_while(|&&earlier| earlier >= live);
        for earlier in left.copied().collect::<Vec<_>>() {
            self.emit(Op::PutBack { earlier }, span);
        }
    }

    pub(super) fn enters_next_test(&self) -> bool {
        self.includes.is_empty() && self.entered_test == Some(self.tests.len())
    }

    pub(super) fn test(&mut self, name: &str, span: Span, body: &Block) {
        if !self.includes.is_empty() {
            return;
        }
        let lead_up = self.pause(self.after_tests, span);
        self.after_tests = self.next_address();
        let skip = (!self.enters_next_test()).then(|| self.jump(span));
        let start = self.next_address();
        let is_stepped = self.is_stepped;
        self.is_stepped &= skip.is_none();
        self.block(body);
        self.is_stepped = is_stepped;
        let body = self.pause(start, body.closer());
        self.land(skip);
        self.tests.push(TestBlock { name: name.to_owned(), span, lead_up, body });
    }

    pub(super) fn function(&mut self, name: Name, parameters: &[Name], body: &Block) {
        let Symbol::Function(index) = self.symbol(name) else { return };
        let skip = self.jump(name.0);
        let entry = self.next_address();
        let outer = std::mem::replace(&mut self.frame, Frame::of_function());
        parameters.iter().for_each(|&parameter| self.declare(parameter));
        self.statements(body);
        self.leave_function(None, body.closer());
        self.forget(0);
        self.land([skip]);
        let variables = self.mentions.iter().filter_map(|mention| match mention.symbol {
            Symbol::Variable(index) => Some(self.globals.variables[index as usize]),
            _ => None,
        });
        let body = Body { end: self.next_address(), variables: variables.collect() };
        self.program.bodies.insert(entry, body);
        // Even a function with no registers of its own needs one for its result.
        let registers = std::mem::replace(&mut self.frame, outer).most_registers.max(1);
        let function = Function { name: name.0, arity: parameters.len() as u32, entry, registers };
        self.globals.functions.define(index as usize, function);
    }
}
