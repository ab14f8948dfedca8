//! The names that a saved script gives to variables and functions: their own, wherever it can.

use std::collections::{HashMap, HashSet};

use super::entries::{Journal, Placed, defined_function};
use crate::script::interpreter::Function;
use crate::script::interpreter::resolve::Symbol;

pub struct Naming {
    names: HashMap<Symbol, String>,
    /// Each stage has its own copy of these functions.
    pub varying: HashSet<Symbol>,
    last_stage: usize,
    /// Every name in the session, which no made-up name may be.
    in_use: HashSet<String>,
}

impl Naming {
    /// `added` is the built-ins that the script uses besides, each with whether it is called. Those
    /// in `kept` keep their names, even where two have the same.
    pub fn new(
        journal: &Journal,
        placed: &[Placed],
        added: &[(bool, &str)],
        kept: HashMap<Symbol, (bool, String)>,
        varying: HashSet<Symbol>,
        last_stage: usize,
    ) -> Self {
        let mut mentions: Vec<_> = placed.iter().flat_map(|it| &it.item.mentions).collect();
        let builtins =
            mentions.iter().filter(|mention| matches!(mention.symbol, Symbol::Builtin(_)));
        let mut taken: HashSet<_> = builtins.map(|mention| journal.spelling(mention)).collect();
        taken.extend(added.iter().map(|&(is_called, name)| (is_called, name.into())));
        taken.extend(kept.values().cloned());
        let in_use = mentions.iter().map(|mention| journal.spelling(mention).1).collect();
        let names = kept.into_iter().map(|(symbol, (_, name))| (symbol, name)).collect();
        let mut naming = Self { names, varying, last_stage, in_use };

        // Of two variables with one name, the one that the session sees has the first claim.
        let visible = journal.state.visible_variables();
        let visible: HashSet<_> = visible.map(|(index, _)| Symbol::Variable(index)).collect();
        mentions.sort_by_key(|mention| !visible.contains(&mention.symbol));
        for mention in mentions {
            let is_top_level = matches!(mention.symbol, Symbol::Function(_) | Symbol::Variable(_));
            if is_top_level && !naming.names.contains_key(&mention.symbol) {
                let spelling = journal.spelling(mention);
                let own = spelling.1.clone();
                let name =
                    if taken.insert(spelling) { own } else { naming.take(format!("my_{own}")) };
                naming.names.insert(mention.symbol, name);
            }
        }
        let shown = naming.take("shown".to_owned());
        naming.names.insert(Symbol::LastShown, shown);
        naming
    }

    /// `None` for a built-in or a local variable, which stays as it is.
    pub fn name(&self, symbol: Symbol, stage: usize) -> Option<String> {
        let name = self.names.get(&symbol)?;
        let is_old = self.varying.contains(&symbol) && stage < self.last_stage;
        Some(if is_old { self.unused(format!("{name}_v{}", stage + 1)) } else { name.clone() })
    }

    /// A name like `wanted` that is new, and from now on in use.
    pub fn take(&mut self, wanted: String) -> String {
        let name = self.unused(wanted);
        self.in_use.insert(name.clone());
        name
    }

    pub fn unused(&self, mut name: String) -> String {
        while self.in_use.contains(&name) {
            name.push('_');
        }
        name
    }
}

/// The functions that were replaced, or that reach one that was.
pub fn varying(placed: &[Placed], stages: &[Vec<Function>]) -> HashSet<Symbol> {
    let mut callers: HashMap<Symbol, Vec<Symbol>> = HashMap::new();
    for Placed { item, .. } in placed {
        if let Some(caller) = defined_function(item) {
            item.mentions
                .iter()
                .for_each(|callee| callers.entry(callee.symbol).or_default().push(caller));
        }
    }
    let versions = stages.windows(2).flat_map(|pair| (0..).zip(pair[0].iter().zip(&pair[1])));
    let replaced = versions.filter(|(_, (old, new))| old != new);
    let mut pending: Vec<_> = replaced.map(|(index, _)| Symbol::Function(index)).collect();
    let mut varying = HashSet::new();
    while let Some(function) = pending.pop() {
        varying.insert(function);
        pending.extend(callers.remove(&function).unwrap_or_default());
    }
    varying
}
