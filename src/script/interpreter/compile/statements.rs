//! Statements.

use super::Compiler;
use crate::base::source::Span;
use crate::script::interpreter::program::{Op, Registers, Site, Slot, Sort};
use crate::script::syntax::tree::{Expr, ExprKind, Statement, StatementKind};

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        let mark = self.sort_of(&statement.kind).and_then(|sort| self.mark(span, sort));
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
                let value = value.as_ref().map(|value| self.operand(value));
                self.leave_function(value, span);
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
        self.land(mark);
    }

    /// `None` for an include, which is marked before its file is compiled.
    fn sort_of(&self, kind: &StatementKind) -> Option<Sort> {
        Some(match kind {
            StatementKind::Include { .. } => return None,
            StatementKind::Test { .. } if self.enters_next_test() => Sort::Action,
            StatementKind::Function { .. } | StatementKind::Test { .. } => Sort::Definition,
            StatementKind::Throw { .. }
            | StatementKind::Move { .. }
            | StatementKind::Explain { step: Some(_), .. }
            | StatementKind::Loop { .. } => Sort::Action,
            _ => Sort::Other,
        })
    }

    pub(super) fn leave_function(&mut self, value: Option<Slot>, span: Span) {
        self.put_back_worlds(0, span);
        if self.is_stepped {
            self.emit(Op::Returning(value), span);
        }
        let live = self.frame.live();
        self.emit(
            value.map_or(Op::ReturnNothing { live }, |value| Op::Return { value, live }),
            span,
        );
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
