//! Declarations and assignments.

use super::Compiler;
use crate::base::source::Span;
use crate::script::interpreter::program::{Binary, Op, Registers, Release, Site, Slot};
use crate::script::interpreter::resolve::Symbol;
use crate::script::interpreter::value::Value;
use crate::script::syntax::tree::{Arithmetic, Expr, ExprKind, Name};

/// A variable, or an item of one, whose value is being replaced.
pub struct Replaced {
    symbol: Symbol,
    variable: Slot,
    indexes: Box<[Slot]>,
}

impl Compiler<'_> {
    pub(super) fn declaration(&mut self, name: Name, value: &Expr) {
        match self.existing_slot(name) {
            Some(slot) => self.evaluate_into(value, slot, None),
            None => {
                self.in_next_register(value);
                self.declare(name);
            }
        }
    }

    /// `None` for a new local variable. An entry may declare again one that a paused run has.
    fn existing_slot(&mut self, name: Name) -> Option<Slot> {
        let Symbol::Variable(index) = self.symbol(name) else { return self.variable(name) };
        if index as usize == self.globals.variables.len() {
            self.globals.variables.push(Slot::top_level(self.globals.slots.len()));
            self.globals.slots.push(Value::Nothing);
        }
        Some(self.assigned(self.globals.variables[index as usize]))
    }

    fn assigned(&mut self, variable: Slot) -> Slot {
        // Only a session that can undo needs to know.
        if variable.is_top_level() && (self.is_stepped || self.entry.is_some()) {
            self.program.assignments.push((self.next_address(), variable));
        }
        variable
    }

    /// Declares `names` as the items of `list`, which was written `at` there.
    pub(super) fn unpack(&mut self, names: &[Name], list: Slot, at: Span) {
        let into = Registers { first: self.frame.live(), count: names.len() as u32 };
        let pattern = names[0].0.to(names[names.len() - 1].0);
        self.emit(Op::Unpack { list, into }, Site::new(at, pattern));
        self.frame.release_temporaries();
        for &name in names {
            match self.existing_slot(name) {
                Some(into) => {
                    let from = Slot::temporary(self.frame.allocate());
                    self.emit(Op::Copy { into, from }, name.0);
                }
                None => self.declare(name),
            }
        }
    }

    pub(super) fn assignment(
        &mut self,
        target: &Expr,
        operator: Option<Arithmetic>,
        value: &Expr,
        span: Span,
    ) {
        let (whole, indexes) = target.indexed();
        let name = match whole.bare() {
            ExprKind::Name(name) => *name,
            ExprKind::Call { name, arguments } => {
                let Symbol::Builtin(builtin) = self.symbol(*name) else { return };
                let first = self.consecutive(arguments.iter().chain([value])).first;
                self.emit(Op::Edit { builtin, operator, first }, span);
                return;
            }
            _ => return,
        };
        let Some(variable) = self.variable(name) else { return };
        let (variable, symbol) = (self.assigned(variable), self.symbol(name));
        let replaced = |indexes: &[Slot]| Replaced { symbol, variable, indexes: indexes.into() };
        let focus = indexes.last().map_or(span, |last| indexes[0].span.to(last.span));
        let op = match (&indexes[..], operator) {
            ([], None) => {
                // A function, or an entry typed while a file is paused, can run before the `let` has.
                if variable.is_top_level() && (self.entry.is_some() || self.frame.is_function) {
                    self.emit(Op::Declared(variable), whole.span);
                }
                return self.evaluate_into(value, variable, Some(&replaced(&[])));
            }
            ([], Some(operator)) => self.modification(variable, operator, value),
            ([index], None) => {
                let index = self.operand_before(index, value);
                let value = self.replacement(value, None, &replaced(&[index]));
                Op::Store { list: variable, index, value }
            }
            _ => {
                let Registers { first, count } = self.consecutive(indexes);
                let slots: Vec<_> = (first..first + count).map(Slot::local).collect();
                let value = match operator {
                    None => self.replacement(value, None, &replaced(&slots)),
                    Some(_) => self.operand(value),
                };
                Op::Update { operator, depth: count as u16, list: variable, first, value }
            }
        };
        self.emit(op, Site::new(span, focus));
    }

    fn modification(&mut self, variable: Slot, operator: Arithmetic, value: &Expr) -> Op {
        if let (Arithmetic::Add, ExprKind::List(items)) = (operator, value.bare())
            && let [item] = &**items
        {
            return Op::Push { list: variable, item: self.operand(item) };
        }
        let right = self.operand(value);
        Op::arithmetic(operator, Binary { into: variable, left: variable, right })
    }

    pub(super) fn replacement(
        &mut self,
        value: &Expr,
        preferred: Option<Slot>,
        replaced: &Replaced,
    ) -> Slot {
        let earlier = self.program.releases.len();
        let slot = self.evaluate(value, preferred, Some(replaced));
        let end = self.next_address();
        self.program.releases[earlier..].iter_mut().for_each(|release| release.code.end = end);
        slot
    }

    pub(super) fn is_named_in(&self, replaced: &Replaced, span: Span) -> bool {
        let from = self.mentions.partition_point(|mention| mention.span.start() < span.start());
        let within =
            self.mentions[from..].iter().take_while(|mention| mention.span.end() <= span.end());
        within.map(|mention| mention.symbol).any(|symbol| symbol == replaced.symbol)
    }

    /// Lets go of the replaced value if `operand` holds it too. Nothing after may name its variable.
    pub(super) fn release(&mut self, replaced: &Replaced, operand: Slot, span: Span) {
        let index = self.program.releases.len() as u32;
        let start = self.emit(Op::Release { operand, index }, span);
        let Replaced { variable, indexes, .. } = replaced;
        let release = Release { variable: *variable, indexes: indexes.clone(), code: start..start };
        self.program.releases.push(release);
    }
}
