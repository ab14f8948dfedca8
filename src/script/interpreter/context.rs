//! What an instruction may use besides its operands.

use super::held::Held;
use super::host::{self, Event, Failure, Host};
use super::program::Site;
use super::value::Value;
use crate::base::budget::{Cancel, limits};
use crate::base::diagnostic::{Code, Diagnostic, clipped};
use crate::base::i18n::{Phrase, say};
use crate::base::source::Sources;

pub struct Context<'a> {
    pub host: &'a mut dyn Host,
    pub cancel: &'a Cancel,
    pub sources: &'a Sources,
    /// Where the running instruction was written.
    pub site: &'a Site,
    /// In a `forall`, what the round has done so far.
    pub held: Option<Held>,
    /// The host hears nothing of a `forall`'s reruns, however much they do.
    pub is_rerun: bool,
}

impl Context<'_> {
    pub fn notify(&mut self, event: Event) -> Result<(), Failure> {
        let Some(held) = &mut self.held else { return self.host.notify(event, self.sources) };
        if self.host.follows_worlds() || !event.changes_the_world() {
            held.keep(event);
        }
        if held.is_full() && !self.is_rerun { self.release() } else { Ok(()) }
    }

    /// Passes on what is held, and holds no more.
    pub fn release(&mut self) -> Result<(), Failure> {
        self.held.take().map_or(Ok(()), |held| held.pass_on(self.host, self.sources))
    }

    /// Fails unless `bytes` more fit within the memory limit.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Failure> {
        host::reserve(bytes, self.host)
    }

    /// Fails if `value` would pass the nesting limit inside `levels` more lists or maps.
    #[inline]
    pub fn check_nesting(&self, value: &Value, levels: usize) -> Result<(), Failure> {
        if value.is_deeper_than(limits::NESTING.saturating_sub(levels)) {
            Err(self.too_deep())
        } else {
            Ok(())
        }
    }

    #[cold]
    fn too_deep(&self) -> Failure {
        let title = say!(
            "lists and maps are nested deeper than the limit of {limit}",
            limit = limits::NESTING
        );
        let report = self.error(Code::NestingLimit, title, say!("passed here"));
        report.help(say!("To add an item to a list, write `xs += [item]`.")).into()
    }

    /// A report that points at the part of the instruction most likely to be at fault.
    pub fn error(
        &self,
        code: Code,
        title: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(code, title).label(self.site.focus(), label)
    }

    /// A report that points at the whole instruction.
    pub fn error_at_whole(
        &self,
        code: Code,
        title: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(code, title).label(self.site.whole, label)
    }

    pub fn wrong_type(&self, title: impl Into<String>, value: &Value) -> Failure {
        self.error(Code::WrongType, title, found(value)).into()
    }

    /// `title` is for the report if it is no integer.
    #[inline]
    pub fn integer(&self, value: &Value, title: Phrase) -> Result<i64, Failure> {
        match value {
            Value::Integer(number) => Ok(*number),
            _ => Err(self.wrong_type(title, value)),
        }
    }

    pub fn boolean(&self, value: &Value) -> Result<bool, Failure> {
        match value {
            Value::Boolean(truth) => Ok(*truth),
            _ => Err(self.not_a_condition(value)),
        }
    }

    #[cold]
    fn not_a_condition(&self, value: &Value) -> Failure {
        let written = clipped(self.sources.slice(self.site.whole), 40);
        let example = match value {
            Value::List(_) | Value::Map(_) | Value::Text(_) => format!("len({written}) > 0"),
            Value::Integer(_) => format!("{written} != 0"),
            _ => format!("{written} == …"),
        };
        let help = say!("Compare it with something, as in `{example}`.", example);
        let title = say!("a condition must be `true` or `false`");
        self.error_at_whole(Code::WrongType, title, found(value)).help(help).into()
    }

    pub fn overflow(&self, what: String) -> Failure {
        self.error(Code::Overflow, say!("the result does not fit in 64 bits"), what)
            .help(say!("Integers go from {least} to {most}.", least = i64::MIN, most = i64::MAX))
            .into()
    }
}

/// The label for a value that is not what was needed.
pub fn found(value: &Value) -> String {
    say!("found {value}", value = value.describe())
}
