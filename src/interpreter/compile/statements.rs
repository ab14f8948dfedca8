//! Simple statements.

use super::names::suggestion;
use super::{Compiler, Mode};
use crate::budget::Stop;
use crate::diagnostic::{Code, Diagnostic, clipped, quoted};
use crate::interpreter::builtins;
use crate::interpreter::outline::Role;
use crate::interpreter::program::{Binary, Op, Registers, Site, Slot};
use crate::notation::characters::is_cave_cell;
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Comparison, Expr, ExprKind, Name, Statement};
use crate::syntax::words;

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: Statement, span: Span) -> Result<(), Stop> {
        match statement {
            Statement::Use(world) => {
                let (site, world) = (Site::new(span, world.span), self.operand(world));
                self.emit(Op::Use(world), site);
            }
            Statement::Throw { side, height } => {
                let side = side.map(|side| self.operand_before(side, &height));
                let (site, height) = (Site::new(span, height.span), self.operand(height));
                self.emit(Op::Throw { side, height }, site);
            }
            Statement::Move { direction, distance } => {
                let (site, (direction, distance)) =
                    (Site::new(span, distance.span), self.operands([direction, distance]));
                self.emit(Op::Move { direction, distance }, site);
            }
            Statement::Print(mut values) => {
                let count = values.len() as u32;
                let first = match values.pop_if(|_| count == 1) {
                    Some(only) => self.operand(only),
                    None => Slot::temporary(self.consecutive(values).first),
                };
                self.emit(Op::Print { first, count }, span);
            }
            Statement::Expect { condition, why } => self.expect(condition, why, span),
            Statement::Let { name, value } => self.declaration(&name, value),
            Statement::Assign { name, indexes, operator, value } => {
                self.assignment(&name, indexes, operator, value, span)
            }
            Statement::Return(value) => self.leave_function(value, span),
            Statement::Break => self.leave_loop(true, span),
            Statement::Continue => self.leave_loop(false, span),
            Statement::Include { path, span } => self.include(&path, span)?,
            Statement::Expression(expr) => self.expression_statement(expr),
        }
        Ok(())
    }

    /// The name is not in scope in its own value.
    fn declaration(&mut self, name: &Name, value: Expr) {
        if let Some(block_start) = self.blocks.last().map(|block| block.first_register) {
            self.in_next_register(value);
            self.declare_local(name, block_start);
        } else {
            let slot = self.top_level_slot(name);
            self.evaluate_into(value, slot);
            self.declare_top_level(name, slot);
        }
    }

    fn assignment(
        &mut self,
        name: &Name,
        mut indexes: Vec<Expr>,
        operator: Option<Arithmetic>,
        value: Expr,
        span: Span,
    ) {
        let Some(variable) = self.variable(&name.text, name.span) else {
            self.cannot_assign(name);
            self.operand(value);
            return;
        };
        let site =
            Site::new(span, indexes.last().map_or(span, |last| indexes[0].span.to(last.span)));
        let op = match (indexes.pop(), operator) {
            (None, None) => return self.overwrite(variable, name, value),
            (None, Some(operator)) => self.modification(variable, operator, value),
            (Some(index), None) if indexes.is_empty() => {
                let (index, value) = self.operands([index, value]);
                Op::Store { list: variable, index, value }
            }
            (Some(last), _) => {
                indexes.push(last);
                let Registers { first, count } = self.consecutive(indexes);
                Op::Update {
                    operator,
                    depth: count as u16,
                    list: variable,
                    first,
                    value: self.operand(value),
                }
            }
        };
        self.emit(op, site);
    }

    fn overwrite(&mut self, variable: Slot, name: &Name, value: Expr) {
        // A function, or an entry typed while a file is paused, can run before the `let` has.
        if variable.is_top_level() && (self.mode == Mode::Entry || self.is_in_function()) {
            self.emit(Op::Declared(variable), name.span);
        }
        self.evaluate_into(value, variable);
    }

    fn modification(&mut self, variable: Slot, operator: Arithmetic, mut value: Expr) -> Op {
        if let (Arithmetic::Add, ExprKind::List(items)) = (operator, &mut value.kind)
            && items.len() == 1
        {
            return Op::Push { list: variable, item: self.operand(items.remove(0)) };
        }
        Op::arithmetic(
            operator,
            Binary { into: variable, left: variable, right: self.operand(value) },
        )
    }

    fn expression_statement(&mut self, expr: Expr) {
        let span = expr.span;
        let is_shown = self.mode == Mode::Entry && self.blocks.is_empty() && self.files.len() == 1;
        match expr.kind {
            ExprKind::Call { name, arguments } => {
                let (first, result) =
                    (self.frame.next_register, self.call(&name, arguments, false, span));
                self.emit(
                    if is_shown {
                        Op::Show(result)
                    } else {
                        Op::Clear(Registers { first, count: 1 })
                    },
                    span,
                );
            }
            ExprKind::Name(name)
                if !self.is_variable(&name)
                    && builtins::find(&name).is_none()
                    && !self.state.names.functions.contains_key(&*name) =>
            {
                self.lone_word(&name, span);
            }
            _ if is_shown => {
                self.role = if expr.has_call { Role::Shown } else { Role::Omitted };
                let value = self.operand(expr);
                self.emit(Op::Show(value), span);
            }
            _ => self.unused_value(expr),
        }
    }

    /// An unknown word alone on its line is as likely a statement as a name.
    fn lone_word(&mut self, word: &str, span: Span) {
        let help = match word {
            "exit" | "quit" | "help" | "undo" if self.mode == Mode::Entry => {
                Some(format!("Did you mean `:{}`?", word.replace("exit", "quit")))
            }
            _ if word.len() > 1 && word.chars().all(is_cave_cell) => {
                Some("The rows of a cave go between `cave {` and `}`.".to_owned())
            }
            _ => suggestion(word, words::STATEMENTS.iter().map(|keyword| keyword.word)),
        };
        match help {
            Some(help) if !self.is_forgiven(word) => {
                self.errors.push(
                    Diagnostic::error(
                        Code::UnknownStatement,
                        format!("unknown statement {}", quoted(word)),
                    )
                    .label(span, "no statement starts with this")
                    .help(help),
                );
            }
            _ => self.unknown_variable(word, span),
        }
    }

    fn unused_value(&mut self, expr: Expr) {
        let (span, reported) = (expr.span, self.errors.len());
        let text = clipped(self.sources.slice(span), 40);
        let help = match expr.kind {
            ExprKind::Compare(Comparison::Equal, _) => {
                format!("To check it, write `expect {text}`. To assign, write one `=`.")
            }
            _ => format!("To see it, write `print {text}`."),
        };
        self.operand(expr);
        if self.errors.len() == reported {
            self.errors.push(
                Diagnostic::error(Code::UnusedValue, "this value is not used")
                    .label(span, "not a statement")
                    .help(help),
            );
        }
    }
}
