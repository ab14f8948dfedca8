//! Whether the open file's names and includes can stay just as they are written.
//!
//! They can unless what was typed reaches into them, as by replacing a library's function.

use std::collections::{HashMap, HashSet};

use super::entries::{Destination, Journal, Placed};
use crate::script::interpreter::outline::Role;
use crate::script::interpreter::resolve::{Symbol, Usage};

/// The variables and functions of the open file and its includes, each with its own name.
/// `added` is as for [`super::Naming::new`].
pub fn names(
    journal: &Journal,
    placed: &[Placed],
    varying: &HashSet<Symbol>,
    added: &[(bool, &str)],
    destination: Destination,
) -> Option<HashMap<Symbol, (bool, String)>> {
    let all = journal.file.iter().flat_map(|statement| &statement.items);
    let definitions = all.flat_map(|item| &item.mentions).filter(|mention| {
        mention.usage == Usage::Definition && !matches!(mention.symbol, Symbol::Local(_))
    });
    let names: HashMap<_, _> = definitions.map(|it| (it.symbol, journal.spelling(it))).collect();
    let spellings: HashSet<_> =
        names.values().map(|(is_called, name)| (*is_called, &**name)).collect();
    if added.iter().any(|spelling| spellings.contains(spelling)) {
        return None;
    }
    let mut declared = HashSet::new();
    for &Placed { item, is_opened } in placed {
        let mut mentions = item.mentions.iter();
        let can_stay = match (is_opened, item.is_included) {
            (true, false) => true,
            // Nothing can be edited in an include that stays.
            (true, true) => {
                destination.reaches_includes
                    && item.role != Role::Parameter
                    && !mentions.any(|mention| varying.contains(&mention.symbol))
            }
            // Written out in the script, it would see the script's names and not its own.
            (false, true) => !mentions.any(|mention| {
                let (is_called, name) = journal.spelling(mention);
                !matches!(mention.symbol, Symbol::Local(_))
                    && spellings.contains(&(is_called, &*name))
            }),
            // It was compiled after the whole file, so it may name what is not declared yet.
            (false, false) => !mentions.any(|mention| {
                matches!(mention.symbol, Symbol::Variable(_))
                    && names.contains_key(&mention.symbol)
                    && !declared.contains(&mention.symbol)
            }),
        };
        if !can_stay {
            return None;
        }
        declared.extend(item.mentions.iter().map(|mention| mention.symbol));
    }
    Some(names)
}
