//! Statements.

use super::Compiler;
use crate::base::source::Span;
use crate::script::interpreter::program::{Op, Registers, Site, Slot};
use crate::script::syntax::tree::{Expr, ExprKind, Statement, StatementKind};

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Use(world) => self.make_current(world, span),
            StatementKind::Throw { .. } | StatementKind::Move { .. } => self.step(statement, false),
            StatementKind::Explain { step: Some(step), .. } => self.step(step, true),
            &StatementKind::Explain { word, step: None } => match self.variable(word) {
                Some(_) => self.expression_statement(&Expr::new(ExprKind::Name(word), span)),
                None => _ = self.emit(Op::Draw, span),
            },
            StatementKind::Print(values) => {
                let first = match &**values {
                    [only] => self.operand(only),
                    several => Slot::temporary(self.consecutive(several).first),
                };
                self.emit(Op::Print { first, count: values.len() as u32 }, span);
            }
            StatementKind::Expect { condition, why } => {
                self.expect(condition, why.as_deref(), span)
            }
            StatementKind::Let { name, value } => self.declaration(*name, value),
            StatementKind::Unpack { names, value } => {
                let list = self.operand(value);
                self.unpack(names, list, value.span);
            }
            StatementKind::Assign { target, operator, value } => {
                self.assignment(target, *operator, value, span);
            }
            StatementKind::Return(value) => {
                let live = self.frame.live();
                let op = match value {
                    Some(value) => Op::Return { value: self.operand(value), live },
                    None => Op::ReturnNothing { live },
                };
                self.put_back_worlds(0, span);
                self.emit(op, span);
            }
            StatementKind::Break => self.leave_loop(span, |exits| &mut exits.breaks),
            StatementKind::Continue => self.leave_loop(span, |exits| &mut exits.continues),
            StatementKind::Expression(expr) => self.expression_statement(expr),
            StatementKind::If { branches, otherwise } => {
                self.if_statement(branches, otherwise.as_ref())
            }
            StatementKind::Loop { rounds, body } => {
                self.loop_statement(rounds, span.to(body.opener()), body);
            }
            StatementKind::Function { name, parameters, body } => {
                self.function(*name, parameters, body);
            }
            StatementKind::With { world, body } => self.with(world, span.to(body.opener()), body),
            StatementKind::Test { name, body } => self.test(name, span, body),
            StatementKind::Include { .. } | StatementKind::Broken { .. } => {}
        }
        self.frame.release_temporaries();
    }

    /// A `throw` or a `move`.
    fn step(&mut self, Statement { kind, span }: &Statement, explains: bool) {
        match kind {
            StatementKind::Throw { side, height } => {
                let site = Site::new(*span, height.span);
                let side = side.as_ref().map(|side| self.operand_before(side, height));
                let height = self.operand(height);
                self.emit(Op::Throw { explains, side, height }, site);
            }
            StatementKind::Move { direction, distance } => {
                let site = Site::new(*span, distance.span);
                let (direction, distance) = self.operands(direction, distance);
                self.emit(Op::Move { explains, direction, distance }, site);
            }
            _ => {}
        }
    }

    fn make_current(&mut self, world: &Expr, span: Span) {
        let slot = self.operand(world);
        self.emit(Op::Use(slot), Site::new(span, world.span));
    }

    fn expression_statement(&mut self, expr: &Expr) {
        let first = self.frame.next_register;
        let value = match expr.bare() {
            ExprKind::World(_) => return self.make_current(expr, expr.span),
            ExprKind::Call { name, arguments } => {
                self.call(*name, arguments, false, expr.span, None)
            }
            _ => self.operand(expr),
        };
        let is_shown = self.entry == Some(expr.span.source) && self.frame.depth == 0;
        let op = if is_shown { Op::Show(value) } else { Op::Clear(Registers { first, count: 1 }) };
        self.emit(op, expr.span);
    }
}
