//! Functions and their calls.

use super::advice::advised;
use super::variables::suggestion;
use super::{Resolver, Signature, Symbol, Unit, Usage, Walk};
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::{counted, say};
use crate::base::source::{Sources, Span};
use crate::script::interpreter::builtins::{self, Builtin};
use crate::script::syntax::tree::Name;
use crate::script::syntax::{Keyword, not_assignable};

pub struct Call {
    name: Name,
    whole: Span,
    arguments: u32,
    unit: Unit,
    is_assigned: bool,
}

impl Walk<'_, '_> {
    pub fn define_function(&mut self, name: Name, arity: u32) {
        let text = name.text(self.source);
        let signature = Signature { name: name.0, arity };
        let names = &mut *self.resolver.names;
        let (index, earlier) = names.functions.insert_full(text.as_ref().into(), signature);
        let symbol = Symbol::Function(index as u32);
        let earlier = earlier.unwrap_or(signature).name;
        let is_included_again =
            names.unit_of(earlier) == self.unit && earlier.source != name.0.source;
        let is_from_earlier_entry = self.resolver.entry.is_some_and(|entry| earlier.source < entry);
        self.mention(name, symbol, Usage::Definition);
        if earlier != name.0 && !is_included_again && !is_from_earlier_entry {
            let title = say!("the function {text} is defined twice", text = quoted(&text));
            self.report(
                Diagnostic::error(Code::DuplicateName, title)
                    .label(name.0, say!("defined again here"))
                    .label(earlier, say!("first defined here"))
                    .help(say!("Give one of them another name.")),
            );
            self.excuse(name);
        }
    }

    /// A call on the left of `=`. Only at the end is it known that no function has taken its name.
    pub fn edited(&mut self, name: Name, arguments: usize, whole: Span) {
        let arguments = arguments as u32;
        let found =
            builtins::find(&name.text(self.source)).filter(|(_, found)| found.set.is_some());
        let symbol = found.map_or(Symbol::Unknown, |(index, _)| Symbol::Builtin(index));
        self.mention(name, symbol, Usage::Call { arguments });
        match found {
            Some(_) => self.resolver.pending.push(Call {
                name,
                whole,
                arguments,
                unit: self.unit,
                is_assigned: true,
            }),
            None => self.report(not_assignable(whole)),
        }
    }

    pub fn call(&mut self, name: Name, arguments: usize, whole: Span) {
        let arguments = arguments as u32;
        let call = Call { name, whole, arguments, unit: self.unit, is_assigned: false };
        // In an entry, even a known function may be about to be defined again.
        let known = match self.resolver.entry {
            None => self.resolver.own_function(&name.text(self.source), &call, self.errors),
            Some(_) => None,
        };
        let symbol = known.unwrap_or_else(|| {
            self.resolver.pending.push(call);
            Symbol::Pending(self.resolver.pending.len() as u32 - 1)
        });
        self.mention(name, symbol, Usage::Call { arguments });
    }
}

impl Resolver<'_> {
    /// What each pending call turned out to mean.
    pub fn finish(&self, sources: &Sources, errors: &mut Vec<Diagnostic>) -> Vec<Symbol> {
        // These may come before any of the errors so far, so they have their own allowance.
        let mut late = Vec::new();
        let settle = |call: &Call| {
            let name = call.name.text(sources.get(call.whole.source));
            let own = self.own_function(&name, call, &mut late);
            if call.is_assigned && own.is_some() && self.may_report(&name, &late) {
                let help = say!(
                    "The script has a function `{name}` of its own, which hides the built-in.",
                    name
                );
                late.push(not_assignable(call.whole).help(help));
            }
            own.unwrap_or_else(|| self.builtin(&name, call, sources, &mut late))
        };
        let settled = self.pending.iter().map(settle).collect();
        errors.append(&mut late);
        settled
    }

    fn own_function(
        &self,
        name: &str,
        call: &Call,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Symbol> {
        let (index, signature) = self.names.function(name, call.unit)?;
        if call.arguments != signature.arity && self.may_report(name, errors) {
            errors.push(signature.wrong_argument_count(name, call.arguments, call.whole));
        }
        Some(Symbol::Function(index))
    }

    fn builtin(
        &self,
        name: &str,
        call: &Call,
        sources: &Sources,
        errors: &mut Vec<Diagnostic>,
    ) -> Symbol {
        let Some((index, builtin)) = builtins::find(name) else {
            if self.may_report_unknown(name, errors) {
                let report = self.unknown_function(name, call);
                errors.push(advised(report, call.name, sources.get(call.whole.source)));
            }
            return Symbol::Unknown;
        };
        errors.extend(wrong_use(builtin, call).filter(|_| self.may_report(name, errors)));
        Symbol::Builtin(index)
    }

    fn unknown_function(&self, name: &str, call: &Call) -> Diagnostic {
        let span = call.name.0;
        let known = (self.names.functions.keys().map(|name| &**name))
            .chain(builtins::ALL.iter().map(|builtin| builtin.name))
            .chain([Keyword::Print.text(), Keyword::Expect.text()]);
        let define = match self.entry {
            None => say!("Define it with `fn`, anywhere at the top level."),
            Some(_) => {
                say!(
                    "Define it with `fn`, first or in the same entry. A function can be defined \
                     again later."
                )
            }
        };
        let help = match self.names.variable(name, call.unit).is_some() {
            true => say!(
                "{name} is a variable. To index a list, use square brackets.",
                name = quoted(name)
            )
            .into(),
            false => suggestion(name, span, known).unwrap_or_else(|| define.into()),
        };
        Diagnostic::error(Code::UnknownName, say!("unknown function {name}", name = quoted(name)))
            .label(span, say!("no function has this name"))
            .help(help)
    }
}

fn wrong_use(builtin: &Builtin, call: &Call) -> Option<Diagnostic> {
    let name = builtin.name;
    if call.is_assigned && call.arguments == 3 {
        return Some(not_assignable(call.whole).help(say!(
            "Only the current world can be edited. Make it current with `use`, and write \
             `{signature} = …`.",
            signature = builtin.signature()
        )));
    }
    let title = match builtin.arity() {
        Some(arity) if arity.contains(&(call.arguments as usize)) => return None,
        Some(arity) if arity.start() + 1 == *arity.end() => {
            say!(
                "`{name}` takes {fewer} or {arguments}",
                name,
                fewer = arity.start(),
                arguments = counted(arity.end(), "argument")
            )
        }
        Some(arity) if arity.start() < arity.end() => {
            say!(
                "`{name}` takes at least {arguments}",
                name,
                arguments = counted(arity.start(), "argument")
            )
        }
        Some(arity) => {
            say!("`{name}` takes {arguments}", name, arguments = counted(arity.start(), "argument"))
        }
        None => say!("`{name}` is not a function", name),
    };
    let signature = builtin.signature();
    let help = match builtin.signature_with_world().filter(|_| !call.is_assigned) {
        Some(with_world) => say!("Write `{signature}` or `{with_world}`.", signature, with_world),
        None => say!("Write `{signature}`.", signature),
    };
    Some(
        Diagnostic::error(Code::ArgumentCount, title)
            .label(call.whole, say!("called with {arguments}", arguments = call.arguments))
            .help(help),
    )
}
