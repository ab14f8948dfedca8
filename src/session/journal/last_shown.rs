//! A script has no `_`. So each expression whose value `_` reads is kept in a variable instead.

use std::collections::HashSet;

use super::entries::{Journal, Part, Placed};
use crate::base::source::Span;
use crate::script::interpreter::outline::Role;
use crate::script::interpreter::resolve::Symbol;

impl Journal<'_> {
    /// Those expressions, or `None` if one of them is in an entry that the script leaves out.
    pub(super) fn read_as_last_shown(&self) -> Option<HashSet<Span>> {
        let mut read = HashSet::new();
        let mut is_wanted = false;
        for entry in self.entries.iter().rev() {
            if is_wanted && matches!(entry.parts[..], [Part::Unwritten]) && !entry.shown.is_empty()
            {
                return None;
            }
            let items: Vec<_> = entry.parts.iter().flat_map(|part| self.items(part)).collect();
            for Placed { item, .. } in items.into_iter().rev() {
                let is_read = entry.shown.contains(&item.span) && std::mem::take(&mut is_wanted);
                read.extend(is_read.then_some(item.span));
                is_wanted |= (is_read || item.role != Role::Value)
                    && item.mentions.iter().any(|mention| mention.symbol == Symbol::LastShown);
            }
        }
        Some(read)
    }
}
