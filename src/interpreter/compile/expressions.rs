//! Expressions, for their values.

use super::Compiler;
use super::emit::Constant;
use crate::engine::World;
use crate::interpreter::builtins;
use crate::interpreter::outline::Symbol;
use crate::interpreter::program::{Binary, Op, Registers, Site, Slot};
use crate::interpreter::value::Value;
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Expr, ExprKind};

impl Compiler<'_> {
    /// Where the value of `expr` will be: a constant, a variable or a new temporary.
    pub(super) fn operand(&mut self, expr: Expr) -> Slot {
        self.evaluate(expr, None)
    }

    pub(super) fn evaluate_into(&mut self, expr: Expr, into: Slot) {
        let (span, mark) = (expr.span, self.frame.next_register);
        let from = self.evaluate(expr, Some(into));
        if from != into {
            self.emit(Op::Copy { into, from }, span);
        }
        self.frame.next_register = mark;
    }

    /// Like [`Compiler::operand`], when `later` runs before the value is used. A call in it could
    /// change a top-level variable, which is then copied first.
    pub(super) fn operand_before(&mut self, expr: Expr, later: &Expr) -> Slot {
        if matches!(&expr.kind, ExprKind::Name(name) if self.frame.find(name).is_none())
            && self.may_call_a_function(later)
        {
            return self.in_next_register(expr);
        }
        self.operand(expr)
    }

    pub(super) fn operands(&mut self, [left, right]: [Expr; 2]) -> (Slot, Slot) {
        (self.operand_before(left, &right), self.operand(right))
    }

    pub(super) fn in_next_register(&mut self, expr: Expr) -> Slot {
        let (span, register) = (expr.span, self.frame.next_register);
        let (from, into) = (self.operand(expr), Slot::temporary(register));
        if from != into {
            self.emit(Op::Copy { into, from }, span);
        }
        self.frame.next_register = register;
        self.frame.allocate();
        into
    }

    pub(super) fn consecutive(&mut self, exprs: Vec<Expr>) -> Registers {
        let registers = Registers { first: self.frame.next_register, count: exprs.len() as u32 };
        for expr in exprs {
            self.in_next_register(expr);
        }
        registers
    }

    /// Only the last instruction writes to `preferred`, so `expr` may also read it.
    fn evaluate(&mut self, expr: Expr, preferred: Option<Slot>) -> Slot {
        let (span, mark) = (expr.span, self.frame.next_register);
        let result = |compiler: &mut Self| {
            compiler.frame.next_register = mark;
            preferred.unwrap_or_else(|| Slot::temporary(compiler.frame.allocate()))
        };
        let (into, op, focus) = match expr.kind {
            ExprKind::Integer(number) => return self.constant(Constant::Integer(number)),
            ExprKind::Boolean(truth) => return self.constant(Constant::Boolean(truth)),
            ExprKind::Side(side) => return self.constant(Constant::Side(side)),
            ExprKind::Direction(direction) => return self.constant(Constant::Direction(direction)),
            ExprKind::Text(text) => return self.new_constant(Value::text(text)),
            ExprKind::World(literal) => {
                return self.world_constant(World::new(&literal.cells), span, &literal.rows);
            }
            ExprKind::Call { name, arguments } => return self.call(&name, arguments, true, span),
            ExprKind::Name(name) => {
                if let Some(variable) = self.variable(&name, span) {
                    return variable;
                }
                let (builtin, into) = (self.query(&name, span), result(self));
                (into, Op::Query { builtin, into }, span)
            }
            ExprKind::List(items) => {
                let (items, into) = (self.consecutive(items), result(self));
                (into, Op::NewList { into, items }, span)
            }
            ExprKind::Negate(inner) => {
                let (from, into) = (self.operand(*inner), result(self));
                (into, Op::Negate { into, from }, span)
            }
            ExprKind::Index(pair) => {
                let focus = pair[1].span;
                let ((left, right), into) = (self.operands(*pair), result(self));
                (into, Op::Index(Binary { into, left, right }), focus)
            }
            ExprKind::Arithmetic(operator, pair) => {
                return self.arithmetic(operator, *pair, span, result);
            }
            ExprKind::Not(_) | ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) => {
                return self.truth_of(expr, result);
            }
        };
        self.emit(op, Site::new(span, focus));
        into
    }

    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        pair: [Expr; 2],
        span: Span,
        result: impl Fn(&mut Self) -> Slot,
    ) -> Slot {
        let ((left, right), into) = (self.operands(pair), result(self));
        self.emit(Op::arithmetic(operator, Binary { into, left, right }), span);
        into
    }

    fn truth_of(&mut self, condition: Expr, result: impl Fn(&mut Self) -> Slot) -> Slot {
        let span = condition.span;
        let when_false = self.branch(condition, false);
        let into = result(self);
        let [no, yes] = [false, true].map(|truth| self.constant(Constant::Boolean(truth)));
        self.emit(Op::Copy { into, from: yes }, span);
        let done = self.jump(span);
        self.land(when_false);
        self.emit(Op::Copy { into, from: no }, span);
        self.land([done]);
        into
    }

    /// The index of the built-in that `name` is. If it is none, the error makes the index moot.
    fn query(&mut self, name: &str, span: Span) -> u8 {
        let found = builtins::find(name).filter(|(_, builtin)| builtin.parameters.is_none());
        match found {
            Some(_) => self.mention(span, Symbol::Builtin, None),
            None => self.unknown_variable(name, span),
        }
        found.map_or(0, |(index, _)| index)
    }
}
