//! Expressions, for where they lead: branches and `expect`.

use super::Compiler;
use crate::interpreter::program::{Address, NOWHERE, Op, Site, Test};
use crate::source::Span;
use crate::syntax::tree::{Comparison, Expr, ExprKind};

impl Compiler<'_> {
    /// Returns jumps, not yet aimed, that are taken when `condition` is `wanted`.
    pub(super) fn branch(&mut self, condition: Expr, wanted: bool) -> Vec<Address> {
        let (span, mark) = (condition.span, self.frame.next_register);
        let mut site = Site::from(span);
        let op = match condition.kind {
            ExprKind::Not(inner) => return self.branch(*inner, !wanted),
            ExprKind::And(pair) => return self.short_circuit(*pair, false, wanted),
            ExprKind::Or(pair) => return self.short_circuit(*pair, true, wanted),
            ExprKind::Compare(comparison, pair) => match (comparison, self.operands(*pair)) {
                (Comparison::In, (item, within)) => {
                    Op::BranchIn { wanted, item, within, target: 0 }
                }
                (_, (left, right)) => {
                    Op::Branch { test: Test::new(comparison, wanted), left, right, target: 0 }
                }
            },
            ExprKind::Index(pair) => {
                site = Site::new(span, pair[1].span);
                let (list, index) = self.operands(*pair);
                Op::BranchOnItem { wanted, list, index, target: 0 }
            }
            _ => Op::BranchOn { wanted, value: self.operand(condition), target: 0 },
        };
        self.frame.next_register = mark;
        vec![self.emit(op, site)]
    }

    /// `decisive` is the value of the left side that settles the whole.
    fn short_circuit(
        &mut self,
        [left, right]: [Expr; 2],
        decisive: bool,
        wanted: bool,
    ) -> Vec<Address> {
        let mut settled = self.branch(left, decisive);
        let taken = self.branch(right, wanted);
        if decisive == wanted {
            settled.extend(taken);
            return settled;
        }
        self.land(settled);
        taken
    }

    /// The message is only worked out if the condition fails.
    pub(super) fn expect(&mut self, condition: Expr, why: Option<Expr>, statement: Span) {
        let mut checks = Vec::new();
        self.check(condition, statement, &mut checks);
        if let Some(why) = why {
            let passed = self.jump(statement);
            self.land(checks);
            let (span, why) = (why.span, self.operand(why));
            self.emit(Op::Fail { why }, span);
            self.land([passed]);
        }
    }

    /// Each side of an `and` is checked by itself, so that a report can show its values.
    fn check(&mut self, condition: Expr, statement: Span, checks: &mut Vec<Address>) {
        let site = Site::new(statement, condition.span);
        let op = match condition.kind {
            ExprKind::And(pair) => {
                return pair.into_iter().for_each(|side| self.check(side, statement, checks));
            }
            ExprKind::Compare(comparison, pair) => {
                let (left, right) = self.operands(*pair);
                Op::Check { comparison, left, right, target: NOWHERE }
            }
            ExprKind::World(ref literal) => Op::CheckWorld {
                with_clouds: literal.states_clouds,
                expected: self.operand(condition),
                target: NOWHERE,
            },
            _ => Op::CheckTrue { value: self.operand(condition), target: NOWHERE },
        };
        self.frame.release_temporaries();
        checks.push(self.emit(op, site));
    }
}
