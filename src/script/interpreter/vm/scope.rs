//! Showing the variables in scope where a run failed.

use std::collections::HashSet;

use super::Machine;
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::say;
use crate::script::interpreter::program::Address;
use crate::script::interpreter::value::Value;

const MOST_VARIABLES: usize = 12;
/// A counterexample is there to be pasted back, so it is cropped only if it is huge.
const COUNTEREXAMPLE_VARIABLES: usize = 60;
const COUNTEREXAMPLE_CHARACTERS: usize = 12_000;

impl Machine<'_> {
    /// Adds the innermost function's or block's variables to a failed `expect`.
    pub fn with_variables(&self, report: Diagnostic) -> Diagnostic {
        let here = self.next as Address - 1;
        let lines = self.variables(here, self.base, MOST_VARIABLES, Value::preview);
        if report.code != Code::ExpectFailed || lines.is_empty() {
            return report;
        }
        let heading = match self.calls.last() {
            Some(caller) => {
                let name = self.program.sites[caller.call as usize].focus();
                say!("The variables in {text}:", text = quoted(self.context.sources.slice(name)))
            }
            None => say!("The variables in this block:").to_owned(),
        };
        report.note(heading).note(lines)
    }

    /// Locates the failure of a `forall`'s round, and adds the variables of the loop's block.
    pub fn with_block_variables(&self, report: Diagnostic) -> Diagnostic {
        let report = self.located(report);
        let (report, at) = match self.calls.first() {
            Some(outermost) => (self.with_variables(report), outermost.call),
            None => (report, self.next as Address - 1),
        };
        let whole = |value: &Value| value.literal(COUNTEREXAMPLE_CHARACTERS);
        match self.variables(at, self.fixed, COUNTEREXAMPLE_VARIABLES, whole) {
            lines if lines.is_empty() => report,
            lines => report.note(say!("The variables in the `forall`:")).note(lines),
        }
    }

    /// A line for each variable at `address`, whose registers start at `base`.
    fn variables(
        &self,
        address: Address,
        base: usize,
        most: usize,
        show: fn(&Value) -> String,
    ) -> String {
        let mut locals: Vec<_> = self.program.locals_at(address).collect();
        locals.sort_by_key(|local| std::cmp::Reverse(local.register));
        let mut seen = HashSet::new();
        let mut visible: Vec<_> = (locals.into_iter())
            .map(|local| (self.context.sources.slice(local.name), base + local.register as usize))
            .filter(|&(name, _)| seen.insert(name))
            .filter_map(|(name, slot)| Some((name, self.state.slots.get(slot)?)))
            .filter(|(_, value)| !matches!(value, Value::Nothing))
            .collect();
        let hidden = visible.len().saturating_sub(most);
        visible.truncate(most);
        let lines =
            visible.into_iter().rev().map(|(name, value)| format!("  {name} = {}\n", show(value)));
        (hidden > 0)
            .then(|| format!("  {}\n", say!("… and {hidden} more", hidden)))
            .into_iter()
            .chain(lines)
            .collect()
    }
}
