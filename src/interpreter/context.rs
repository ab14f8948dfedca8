//! What an instruction may use besides its operands.

use super::host::{Event, Failure, Host};
use super::program::Site;
use super::value::Value;
use crate::budget::{Cancel, memory};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Sources;

pub struct Context<'a> {
    pub host: &'a mut dyn Host,
    pub cancel: &'a Cancel,
    pub sources: &'a Sources,
    /// Where the running instruction was written.
    pub site: &'a Site,
}

impl Context<'_> {
    pub fn notify(&mut self, event: Event) -> Result<(), Failure> {
        self.host.notify(event, self.sources)
    }

    /// Fails unless `bytes` more fit within the memory limit.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Failure> {
        while !memory::has_room(bytes) {
            if !self.host.free_memory() {
                return Err(Diagnostic::out_of_memory().into());
            }
        }
        Ok(())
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

    /// `role` completes "… must be": `a height`, `an integer`.
    pub fn wrong_type(&self, role: &str, wanted: &str, found: &Value) -> Diagnostic {
        self.error(
            Code::WrongType,
            format!("{role} must be {wanted}"),
            format!("found {}", found.describe()),
        )
    }

    #[inline]
    pub fn integer(&self, role: &str, value: &Value) -> Result<i64, Failure> {
        match value {
            Value::Integer(number) => Ok(*number),
            _ => Err(self.wrong_type(role, "an integer", value).into()),
        }
    }

    pub fn boolean(&self, value: &Value) -> Result<bool, Failure> {
        let help = match value {
            Value::Boolean(truth) => return Ok(*truth),
            Value::List(_) | Value::Text(_) => "Compare it with something, as in `len(xs) > 0`.",
            _ => "Compare it with something, as in `n != 0`.",
        };
        let report = Diagnostic::error(Code::WrongType, "a condition must be `true` or `false`");
        Err(report.label(self.site.whole, format!("found {}", value.describe())).help(help).into())
    }

    pub fn overflow(&self, what: String) -> Failure {
        self.error(Code::Overflow, "the result does not fit in 64 bits", what)
            .help(format!("Integers go from {} to {}.", i64::MIN, i64::MAX))
            .into()
    }
}
