//! Compiling conditions to jumps, for branches and `expect`.

use super::Compiler;
use crate::base::source::Span;
use crate::script::interpreter::program::{Address, Branch, NOWHERE, Op, Site};
use crate::script::syntax::tree::{Arithmetic, Comparison, Expr, ExprKind, Prefix};

impl Compiler<'_> {
    /// Returns jumps, not yet aimed, that are taken when `condition` is `wanted`.
    pub(super) fn branch(&mut self, condition: &Expr, wanted: bool) -> Vec<Address> {
        let mark = self.frame.next_register;
        let mut site = Site::from(condition.span);
        let op = match condition.bare() {
            ExprKind::Prefix { operator: Prefix::Not, signs, operand } => {
                return self.branch(operand, wanted == signs.len().is_multiple_of(2));
            }
            ExprKind::And(parts) => return self.short_circuit(parts, false, wanted),
            ExprKind::Or(parts) => return self.short_circuit(parts, true, wanted),
            ExprKind::Compare(Comparison::In, pair) => {
                let (item, within) = self.operands(&pair[0], &pair[1]);
                Op::BranchIn { wanted, item, within, target: 0 }
            }
            ExprKind::Compare(comparison, pair)
                if let Some(((left, divisor), right)) =
                    remainder(&pair[0]).zip(small(&pair[1])) =>
            {
                site = pair[0].span.into();
                let (test, left) = (Branch::new(*comparison, wanted), self.operand(left));
                Op::BranchOnRemainder { test, left, divisor, right, target: 0 }
            }
            ExprKind::Compare(comparison, pair) => {
                let (left, right) = self.operands(&pair[0], &pair[1]);
                Op::Branch { test: Branch::new(*comparison, wanted), left, right, target: 0 }
            }
            ExprKind::Index { parts, brackets } => {
                let (list, index) = self.last_index(parts, brackets);
                site = Site::new(condition.span, parts[parts.len() - 1].span);
                Op::BranchOnItem { wanted, list, index, target: 0 }
            }
            _ => Op::BranchOn { wanted, value: self.operand(condition), target: 0 },
        };
        self.frame.next_register = mark;
        vec![self.emit(op, site)]
    }

    /// `decisive` is the value of any one part that settles the whole.
    fn short_circuit(&mut self, parts: &[Expr], decisive: bool, wanted: bool) -> Vec<Address> {
        let Some((last, others)) = parts.split_last() else { return Vec::new() };
        let mut settled: Vec<_> =
            others.iter().flat_map(|part| self.branch(part, decisive)).collect();
        let taken = self.branch(last, wanted);
        if decisive == wanted {
            settled.extend(taken);
            return settled;
        }
        self.land(settled);
        taken
    }

    /// The message is only worked out if the condition fails.
    pub(super) fn expect(&mut self, condition: &Expr, why: Option<&Expr>, statement: Span) {
        let mut checks = Vec::new();
        self.check(condition, statement, &mut checks);
        if let Some(message) = why {
            let passed = self.jump(statement);
            self.land(checks);
            let why = self.operand(message);
            self.emit(Op::Fail { why }, message.span);
            self.land([passed]);
        }
    }

    /// Each side of an `and` is checked by itself, so that a report can show its values.
    fn check(&mut self, condition: &Expr, statement: Span, checks: &mut Vec<Address>) {
        let op = match condition.bare() {
            ExprKind::And(parts) => {
                return parts.iter().for_each(|part| self.check(part, statement, checks));
            }
            &ExprKind::Compare(comparison, ref pair) => {
                let (left, right) = self.operands(&pair[0], &pair[1]);
                Op::Check { comparison, left, right, target: NOWHERE }
            }
            ExprKind::World(literal) => Op::CheckWorld {
                with_clouds: literal.states_clouds,
                expected: self.operand(condition),
                target: NOWHERE,
            },
            _ => Op::CheckTrue { value: self.operand(condition), target: NOWHERE },
        };
        self.frame.release_temporaries();
        checks.push(self.emit(op, Site::new(statement, condition.span)));
    }
}

/// The two sides of a `%` by a small number above 0.
fn remainder(expr: &Expr) -> Option<(&Expr, u16)> {
    let ExprKind::Arithmetic { operands, operators } = &expr.kind else { return None };
    let divisor = small(&operands[1]).filter(|&divisor| divisor > 0)?;
    (**operators == [Arithmetic::Remainder]).then_some((&operands[0], divisor))
}

fn small(expr: &Expr) -> Option<u16> {
    let ExprKind::Integer(number) = expr.kind else { return None };
    number.try_into().ok()
}
