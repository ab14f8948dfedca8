//! Functions and calls. A function may be defined below its calls, and may shadow a built-in, so
//! calls to names not yet defined are filled in at the end.

use std::collections::HashMap;
use std::rc::Rc;

use super::names::suggestion;
use super::{Compiler, Mode};
use crate::budget::limits;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::interpreter::builtins;
use crate::interpreter::outline::{Role, Symbol};
use crate::interpreter::program::{Address, Op, Site, Slot};
use crate::interpreter::state::{Function, Names, Unit, visible};
use crate::notation::characters::{is_blank, run_length};
use crate::notation::counted;
use crate::source::{Sources, Span};
use crate::syntax::name_text;
use crate::syntax::token::is_name_char;
use crate::syntax::tree::{Expr, ExprKind, Name};

/// The name and the arguments are in the instruction and its site.
pub struct PendingCall {
    address: Address,
    unit: Unit,
}

impl Compiler<'_> {
    /// Returns the temporary that receives the result.
    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: Vec<Expr>,
        needs_value: bool,
        span: Span,
    ) -> Slot {
        let arguments = self.consecutive(arguments);
        self.frame.next_register = arguments.first;
        let call = PendingCall {
            address: self
                .emit(Op::Call { needs_value, function: 0, arguments }, Site::new(span, name.span)),
            unit: self.unit(),
        };
        // In an entry, even a known function may be about to be defined again.
        let symbol =
            if self.mode == Mode::Entry { None } else { self.resolve_function(&name.text, &call) };
        self.mention(name.span, symbol.unwrap_or(Symbol::Pending), Some(arguments.count));
        if symbol.is_none() {
            self.pending_calls.push(call);
        }
        Slot::temporary(self.frame.allocate())
    }

    /// Whether `expr` could run code of the script's, and not just built-ins.
    pub(super) fn may_call_a_function(&self, expr: &Expr) -> bool {
        let is_builtin = |name: &str| {
            let is_shadowed =
                self.state.names.functions.contains_key(&*Names::key(name, self.unit()))
                    || self.files.last().is_none_or(|file| file.may_shadow_a_builtin);
            builtins::find(name).is_some() && !is_shadowed
        };
        let is_own_call =
            matches!(&expr.kind, ExprKind::Call { name, .. } if !is_builtin(&name.text));
        expr.has_call
            && (is_own_call || expr.kind.parts().iter().any(|part| self.may_call_a_function(part)))
    }

    /// Returns the function's index.
    pub(super) fn define_function(&mut self, name: &Name, arity: u32) -> u32 {
        let (unit, function) = (
            self.unit(),
            Function { name: name.span, arity, entry: self.program.next_address(), registers: 0 },
        );
        let functions = Rc::make_mut(&mut self.state.functions);
        let names = &mut self.state.names.functions;
        let (index, defined_in) = *names
            .entry(Names::key(&name.text, unit).into())
            .or_insert((functions.len() as u32, unit));
        match functions.get_mut(index as usize) {
            None => functions.push(function),
            Some(earlier) => {
                // An entry may replace what came before it, and a file may be included twice.
                let is_replacement = (self.mode == Mode::Entry && earlier.entry < self.start)
                    || (defined_in == unit && earlier.name.source != name.span.source);
                if !is_replacement {
                    self.errors.push(
                        Diagnostic::error(
                            Code::DuplicateName,
                            format!("the function {} is defined twice", quoted(&name.text)),
                        )
                        .label(name.span, "defined again here")
                        .label(earlier.name, "first defined here")
                        .help("Give one of them another name."),
                    );
                    self.forgiven.insert(name.text.clone());
                }
                *earlier = function;
            }
        }
        self.mention(name.span, Symbol::Function(index), None);
        self.role = Role::Definition;
        index
    }

    pub(super) fn resolve_pending_calls(&mut self) {
        let mut resolved = HashMap::new();
        let reported_before = self.errors.len();
        for call in std::mem::take(&mut self.pending_calls) {
            let span = self.program.sites[call.address as usize].focus();
            let name = name_text(self.sources.slice(span));
            let symbol =
                self.resolve_function(&name, &call).or_else(|| self.resolve_builtin(&name, &call));
            match symbol {
                Some(symbol) if self.mode != Mode::Script => _ = resolved.insert(span, symbol),
                Some(_) => {}
                None => self.unknown_function(&name, span),
            }
            if self.errors.len() - reported_before >= limits::REPORTS {
                return;
            }
        }
        let items = self.outline.iter_mut().flat_map(|statement| &mut statement.items);
        for mention in items.flat_map(|item| &mut item.mentions) {
            mention.symbol = resolved.get(&mention.span).copied().unwrap_or(mention.symbol);
        }
    }

    fn resolve_function(&mut self, name: &str, call: &PendingCall) -> Option<Symbol> {
        let &(index, _) = self.state.names.functions.get(&*Names::key(name, call.unit))?;
        let Op::Call { function, arguments, .. } = &mut self.program.code[call.address as usize]
        else {
            return None;
        };
        *function = index;
        let (given, defined) = (arguments.count, self.state.functions[index as usize]);
        if given != defined.arity && !self.forgiven.contains(name) {
            self.errors.push(defined.wrong_argument_count(
                given,
                self.program.sites[call.address as usize].whole,
                self.sources,
            ));
        }
        Some(Symbol::Function(index))
    }

    fn resolve_builtin(&mut self, name: &str, call: &PendingCall) -> Option<Symbol> {
        let (index, builtin) = builtins::find(name).filter(|_| !self.forgiven.contains(name))?;
        let op = &mut self.program.code[call.address as usize];
        let Op::Call { needs_value, arguments, .. } = *op else { return None };
        *op = Op::CallBuiltin { needs_value, builtin: index, arguments };
        let title = match builtin.arity() {
            Some(arity) if arity.contains(&(arguments.count as usize)) => {
                return Some(Symbol::Builtin);
            }
            Some(arity) if arity.start() < arity.end() => {
                format!("`{name}` takes at least {}", counted(arity.start(), "argument"))
            }
            Some(arity) => format!("`{name}` takes {}", counted(arity.start(), "argument")),
            None => format!("`{name}` is not a function"),
        };
        let report = Diagnostic::error(Code::ArgumentCount, title).label(
            self.program.sites[call.address as usize].whole,
            format!("called with {}", arguments.count),
        );
        self.errors.push(report.help(format!("Write `{}`.", builtin.signature())));
        Some(Symbol::Builtin)
    }

    fn unknown_function(&mut self, name: &str, span: Span) {
        if self.is_forgiven(name) {
            return;
        }
        let help = match name {
            _ if self.state.names.variables.contains_key(name) => {
                format!("{} is a variable. To index a list, use square brackets.", quoted(name))
            }
            "range" => "To count, write `for i in 1 to n`, which includes the end.".to_owned(),
            "println" | "printf" | "puts" => "Write `print a, b`.".to_owned(),
            "assert" => "Write `expect a == b`.".to_owned(),
            "append" | "push" => "Write `xs += [item]`.".to_owned(),
            _ => {
                let builtins = builtins::ALL.iter().map(|builtin| builtin.name);
                let known = visible(&self.state.names.functions)
                    .map(|(name, _)| name)
                    .chain(builtins)
                    .chain(["print", "expect"]);
                suggestion(name, known)
                    .unwrap_or_else(|| match self.mode {
Mode::Entry => "Define it with `fn`, first or in the same entry. A function can be defined again later.".to_owned(),
_ => "Define it with `fn`, anywhere at the top level.".to_owned(),
})
            }
        };
        self.errors.push(
            Diagnostic::error(Code::UnknownName, format!("unknown function {}", quoted(name)))
                .label(span, "no function has this name")
                .help(help),
        );
    }
}

impl Function {
    pub(in crate::interpreter) fn wrong_argument_count(
        &self,
        given: u32,
        call: Span,
        sources: &Sources,
    ) -> Diagnostic {
        Diagnostic::error(
            Code::ArgumentCount,
            format!(
                "{} takes {}",
                quoted(sources.slice(self.name)),
                counted(self.arity, "argument")
            ),
        )
        .label(call, format!("called with {given}"))
        .label(self.name, "defined here")
    }
}

/// Whether `text` may define a function with a built-in's name. A comment can make it say yes.
pub fn may_shadow_a_builtin(text: &str) -> bool {
    text.match_indices("fn").any(|(at, keyword)| {
        let rest = text[at + keyword.len()..].trim_start_matches(is_blank);
        builtins::find(&rest[..run_length(&rest[..rest.floor_char_boundary(32)], is_name_char)])
            .is_some()
    })
}
