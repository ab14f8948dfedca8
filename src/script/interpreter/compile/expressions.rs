//! Compiling expressions to code that leaves their values in slots.

use super::Compiler;
use super::assignments::Replaced;
use super::emit::Constant;
use crate::base::source::Span;
use crate::script::interpreter::builtins;
use crate::script::interpreter::program::{Binary, Op, Registers, Site, Slot};
use crate::script::interpreter::resolve::Symbol;
use crate::script::interpreter::value::{Placed, Value};
use crate::script::syntax::tree::{Expr, ExprKind, Name, Prefix};

/// Where an expression's last instruction writes.
#[derive(Clone, Copy)]
struct Target {
    /// The first register that the expression may use.
    mark: u32,
    /// The slot to write to. With `None`, it is a temporary in the register `mark`.
    preferred: Option<Slot>,
}

impl Compiler<'_> {
    /// Where the value of `expr` will be: a constant, a variable or a new temporary.
    pub(super) fn operand(&mut self, expr: &Expr) -> Slot {
        self.evaluate(expr, None, None)
    }

    pub(super) fn evaluate_into(&mut self, expr: &Expr, into: Slot, replaced: Option<&Replaced>) {
        let mark = self.frame.next_register;
        let from = match replaced {
            Some(replaced) => self.replacement(expr, Some(into), replaced),
            None => self.evaluate(expr, Some(into), None),
        };
        self.copy(into, from, expr.span);
        self.frame.next_register = mark;
    }

    /// Like [`Compiler::operand`], when `later` runs before the value is used. A call in it could
    /// change a top-level variable, which is then copied first.
    pub(super) fn operand_before(&mut self, expr: &Expr, later: &Expr) -> Slot {
        let from = self.operand(expr);
        if !from.is_top_level() || !later.has_call {
            return from;
        }
        let into = Slot::temporary(self.frame.allocate());
        self.copy(into, from, expr.span);
        into
    }

    pub(super) fn operands(&mut self, left: &Expr, right: &Expr) -> (Slot, Slot) {
        let left = self.operand_before(left, right);
        (left, self.operand(right))
    }

    pub(super) fn in_next_register(&mut self, expr: &Expr) {
        let mark = self.frame.next_register;
        let from = self.operand(expr);
        let into = self.claim(Target { mark, preferred: None });
        self.copy(into, from, expr.span);
    }

    pub(super) fn consecutive<'a>(
        &mut self,
        exprs: impl IntoIterator<Item = &'a Expr>,
    ) -> Registers {
        let first = self.frame.next_register;
        exprs.into_iter().for_each(|expr| self.in_next_register(expr));
        Registers { first, count: self.frame.next_register - first }
    }

    fn copy(&mut self, into: Slot, from: Slot, span: Span) {
        if from != into {
            self.emit(Op::Copy { into, from }, span);
        }
    }

    /// Frees the registers that the operands used, and returns the slot for the result.
    fn claim(&mut self, Target { mark, preferred }: Target) -> Slot {
        self.frame.next_register = mark;
        preferred.unwrap_or_else(|| Slot::temporary(self.frame.allocate()))
    }

    /// Only the last instruction writes to `preferred`, so `expr` may also read it.
    pub(super) fn evaluate(
        &mut self,
        expr: &Expr,
        preferred: Option<Slot>,
        replaced: Option<&Replaced>,
    ) -> Slot {
        let span = expr.span;
        let target = Target { mark: self.frame.next_register, preferred };
        match expr.bare() {
            &ExprKind::Integer(number) => self.constant(Constant::Integer(number)),
            &ExprKind::Boolean(truth) => self.constant(Constant::Boolean(truth)),
            &ExprKind::Side(side) => self.constant(Constant::Side(side)),
            &ExprKind::Direction(direction) => self.constant(Constant::Direction(direction)),
            ExprKind::Text(text) => self.new_constant(Value::text(text.clone())),
            ExprKind::Fstring(parts) => {
                let arguments = self.consecutive(parts);
                let builtin = builtins::find("str").map_or(0, |(index, _)| index);
                self.emit(Op::CallBuiltin { needs_value: true, builtin, arguments }, span);
                self.claim(Target { preferred: None, ..target })
            }
            ExprKind::World(literal) => self.new_constant(Value::world(Placed {
                world: literal.world.clone(),
                origin: span,
                floating_at: literal.floating_at,
            })),
            ExprKind::Call { name, arguments } => self.call(*name, arguments, true, span, replaced),
            &ExprKind::Name(name) => match self.symbol(name) {
                Symbol::Builtin(builtin) => {
                    self.result(target, span, |into| Op::Query { builtin, into })
                }
                Symbol::LastShown => self.result(target, span, Op::LastShown),
                _ => self.variable(name).unwrap_or_else(|| self.claim(target)),
            },
            ExprKind::List(items) => {
                let items = self.consecutive(items);
                self.result(target, span, |into| Op::NewList { into, items })
            }
            ExprKind::Map(items) => {
                let items = self.consecutive(items);
                self.result(target, span, |into| Op::NewMap { into, items })
            }
            ExprKind::Prefix { operator: Prefix::Negate, signs, operand } => {
                let mut from = self.operand(operand);
                for sign in signs[1..].iter().rev() {
                    let into = self.claim(Target { preferred: None, ..target });
                    self.emit(Op::Negate { into, from }, sign.to(operand.span));
                    from = into;
                }
                self.result(target, span, |into| Op::Negate { into, from })
            }
            ExprKind::Index { parts, brackets } => {
                let (left, right) = self.last_index(parts, brackets);
                let site = Site::new(span, parts[parts.len() - 1].span);
                self.result(target, site, |into| Op::Index(Binary { into, left, right }))
            }
            ExprKind::Arithmetic { operands: parts, operators } => {
                let (left, right) = self.last_link(parts, |index, operands| {
                    let so_far = parts[0].span.to(parts[index + 1].span);
                    (Op::arithmetic(operators[index], operands), so_far.into())
                });
                let last = operators[operators.len() - 1];
                self.result(target, span, |into| Op::arithmetic(last, Binary { into, left, right }))
            }
            ExprKind::Prefix { operator: Prefix::Not, .. }
            | ExprKind::Compare(..)
            | ExprKind::And(_)
            | ExprKind::Or(_) => self.truth_of(expr, target),
            ExprKind::Parentheses(_) | ExprKind::Broken => self.claim(target),
        }
    }

    fn result(&mut self, target: Target, site: impl Into<Site>, op: impl Fn(Slot) -> Op) -> Slot {
        let into = self.claim(target);
        self.emit(op(into), site);
        into
    }

    /// Combines `parts` from the left, up to the last operator, and returns that one's operands.
    /// `link` gives the instruction for each earlier operator, by its index.
    fn last_link(
        &mut self,
        parts: &[Expr],
        link: impl Fn(usize, Binary) -> (Op, Site),
    ) -> (Slot, Slot) {
        let target = Target { mark: self.frame.next_register, preferred: None };
        let (mut left, mut right) = self.operands(&parts[0], &parts[1]);
        for (index, part) in parts[2..].iter().enumerate() {
            let into = self.claim(target);
            let (op, site) = link(index, Binary { into, left, right });
            self.emit(op, site);
            left = into;
            right = self.operand(part);
        }
        (left, right)
    }

    pub(super) fn last_index(&mut self, parts: &[Expr], brackets: &[Span]) -> (Slot, Slot) {
        self.last_link(parts, |index, operands| {
            let site = Site::new(parts[0].span.to(brackets[index]), parts[index + 1].span);
            (Op::Index(operands), site)
        })
    }

    /// Returns the temporary that receives the result.
    pub(super) fn call(
        &mut self,
        name: Name,
        arguments: &[Expr],
        needs_value: bool,
        span: Span,
        replaced: Option<&Replaced>,
    ) -> Slot {
        let first = self.frame.next_register;
        let registers = self.consecutive(arguments);
        if let Some(replaced) = replaced {
            for (register, argument) in (first..).zip(arguments) {
                if self.is_named_in(replaced, argument.span) {
                    self.release(replaced, Slot::temporary(register), argument.span);
                }
            }
        }
        let function = match self.symbol(name) {
            Symbol::Function(index) => index,
            Symbol::Pending(index) => {
                self.pending_calls.push((self.next_address(), index));
                0
            }
            _ => 0,
        };
        self.emit(
            Op::Call { needs_value, function, arguments: registers },
            Site::new(span, name.0),
        );
        self.claim(Target { mark: first, preferred: None })
    }

    fn truth_of(&mut self, condition: &Expr, target: Target) -> Slot {
        let span = condition.span;
        let when_false = self.branch(condition, false);
        let into = self.claim(target);
        let [no, yes] = [false, true].map(|truth| self.constant(Constant::Boolean(truth)));
        self.copy(into, yes, span);
        let done = self.jump(span);
        self.land(when_false);
        self.copy(into, no, span);
        self.land([done]);
        into
    }
}
