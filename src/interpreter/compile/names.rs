//! Declaring and finding variables.

use unicode_normalization::UnicodeNormalization;

use super::{Compiler, Mode};
use crate::diagnostic::characters::LookAlike;
use crate::diagnostic::{Code, Diagnostic, clipped, closest, quoted};
use crate::interpreter::builtins;
use crate::interpreter::outline::{Mention, Role, Symbol};
use crate::interpreter::program::Slot;
use crate::interpreter::state::{Names, Unit, Variable, visible};
use crate::interpreter::value::Value;
use crate::source::Span;
use crate::syntax::tree::Name;
use crate::syntax::words;

impl Compiler<'_> {
    pub(super) fn unit(&self) -> Unit {
        self.files.last().map(|file| file.unit).unwrap_or_default()
    }

    pub(super) fn mention(&mut self, span: Span, symbol: Symbol, arguments: Option<u32>) {
        if self.mode != Mode::Script {
            self.mentions.push(Mention { span, symbol, arguments });
        }
    }

    fn top_level_variable(&self, name: &str) -> Option<Variable> {
        self.state.names.variables.get(&*Names::key(name, self.unit())).copied()
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.frame.find(name).is_some() || self.top_level_variable(name).is_some()
    }

    pub(super) fn variable(&mut self, name: &str, span: Span) -> Option<Slot> {
        if let Some((register, _)) = self.frame.find(name) {
            return Some(Slot::local(register));
        }
        let slot = self.top_level_variable(name)?.slot;
        self.mention(span, Symbol::Variable(slot), None);
        Some(Slot::top_level(slot as usize))
    }

    /// The slot that a top-level `let` of this name will fill. Another file's or entry's variable
    /// of the same name is the same variable.
    pub(super) fn top_level_slot(&mut self, name: &Name) -> Slot {
        match self.top_level_variable(&name.text) {
            Some(earlier) => {
                if earlier.declared.source == name.span.source && self.mode != Mode::Entry {
                    self.declared_twice(name, earlier.declared);
                }
                Slot::top_level(earlier.slot as usize)
            }
            None => {
                self.state.slots.push(Value::Nothing);
                Slot::top_level(self.state.slots.len() - 1)
            }
        }
    }

    pub(super) fn declare_top_level(&mut self, name: &Name, slot: Slot) {
        let (key, slot) = (Names::key(&name.text, self.unit()), slot.index(0) as u32);
        self.state.names.variables.insert(key.into(), Variable { slot, declared: name.span });
        self.mention(name.span, Symbol::Variable(slot), None);
        self.role = Role::Let;
    }

    /// `block_start` is the first register of the block that the variable belongs to.
    pub(super) fn declare_local(&mut self, name: &Name, block_start: u32) {
        if let Some((_, earlier)) =
            self.frame.find(&name.text).filter(|&(register, _)| register >= block_start)
        {
            self.declared_twice(name, earlier);
        }
        self.frame.declare(Some((&name.text, name.span)));
    }

    fn declared_twice(&mut self, name: &Name, earlier: Span) {
        self.errors.push(
            Diagnostic::error(
                Code::DuplicateName,
                format!("{} is already declared in this block", quoted(&name.text)),
            )
            .label(name.span, "declared again here")
            .label(earlier, "first declared here")
            .help("To change a variable, leave out `let`. For a new one, choose another name."),
        );
    }

    pub(super) fn is_forgiven(&self, name: &str) -> bool {
        self.lacks_a_file || self.forgiven.contains(name)
    }

    pub(super) fn unknown_variable(&mut self, name: &str, span: Span) {
        if self.is_forgiven(name) || self.is_finished() {
            return;
        }
        let is_function = self.state.names.functions.contains_key(name);
        let help = match builtins::find(name) {
            Some((_, builtin)) => {
                format!("`{name}` is a function: call it, as in `{}`.", builtin.signature())
            }
            None if is_function => {
                format!("{} is a function: call it, with parentheses.", quoted(name))
            }
            None => {
                let variables = self
                    .frame
                    .names()
                    .chain(visible(&self.state.names.variables).map(|(name, _)| name));
                let queries = builtins::ALL
                    .iter()
                    .filter(|builtin| builtin.parameters.is_none())
                    .map(|builtin| builtin.name);
                let known = variables
                    .chain(queries)
                    .chain(words::expression_words().map(|word| -> &str { word }));
                suggestion(name, known).unwrap_or_else(|| "Declare it with `let`, above this line and in this block or one around it. Text goes between double quotes.".to_owned())
            }
        };
        self.errors.push(
            Diagnostic::error(Code::UnknownName, format!("unknown name {}", quoted(name)))
                .label(span, "no variable has this name")
                .help(help),
        );
    }

    pub(super) fn cannot_assign(&mut self, name: &Name) {
        let text = &name.text;
        if self.is_forgiven(text) {
            return;
        }
        let variables =
            self.frame.names().chain(visible(&self.state.names.variables).map(|(name, _)| name));
        let declare = format!("To declare a variable, write `let {} = …`.", clipped(text, 40));
        let report = match builtins::find(text) {
            Some(_) => Diagnostic::error(
                Code::BadAssignment,
                format!("the built-in `{text}` cannot be assigned to"),
            )
            .label(name.span, "not a variable")
            .help(declare),
            None => Diagnostic::error(Code::UnknownName, format!("unknown name {}", quoted(text)))
                .label(name.span, "no variable has this name")
                .help(
                    suggestion(text, variables)
                        .map_or_else(|| declare.clone(), |meant| format!("{meant} {declare}")),
                ),
        };
        self.errors.push(report);
        self.forgiven.insert(text.clone());
    }
}

/// Did you mean…? It also names a letter that only looks like the one meant.
pub fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let known: Vec<_> = known.collect();
    let plain: String = name.nfkc().collect();
    let meant =
        known.iter().copied().find(|&known| known == plain).or_else(|| closest(&plain, known))?;
    let odd =
        name.chars().filter(|&c| !meant.contains(c)).find_map(|c| Some((c, LookAlike::of(c)?)));
    Some(format!(
        "Did you mean `{meant}`?{}",
        odd.map_or(String::new(), |(c, found)| format!(" The `{c}` here is {}.", found.name))
    ))
}
